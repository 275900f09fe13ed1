"""Tying the fields of an import to a file's columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.work.imports.cells import is_blank, text_of
from aso.work.imports.files import HEAD_ROWS, MAX_ROWS, Grid, too_many_rows
from aso.work.imports.frequency import is_frequency
from aso.work.imports.headers import FIELDS, field_of
from aso.work.imports.problems import unreadable
from aso.work.imports.weekdays import weekdays_of_headers

_PLACE_FIELDS = {"place", "placeId", "street", "city"}


@dataclass
class Mapping:
    """`columns` names a header for each field, or seven for `weekdays`.

    `values` gives one value for all rows.
    """

    columns: dict[str, str | list[str]] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, given: Any) -> "Mapping":
        if not isinstance(given, dict) or given.keys() - {"columns", "values"}:
            raise _bad_mapping('It must be an object with "columns" and "values".')
        columns, values = given.get("columns") or {}, given.get("values") or {}
        if not isinstance(columns, dict) or not isinstance(values, dict):
            raise _bad_mapping('"columns" and "values" must be objects.')
        if unknown := (columns.keys() | values.keys()) - set(FIELDS):
            raise _bad_mapping(f"There is no field {min(unknown)!r}. Use: {', '.join(FIELDS)}.")
        for name, column in columns.items():
            is_week = name == "weekdays" and isinstance(column, list) and len(column) == 7
            if not all(isinstance(header, str) for header in (column if is_week else [column])):
                raise _bad_mapping(f"{name} must name one column; only weekdays may name seven.")
        if not all(
            isinstance(value, str | int | float) and len(str(value)) <= 2000
            for value in values.values()
        ):
            raise _bad_mapping("A value must be a short text or a number.")
        return cls(columns, {name: value for name, value in values.items() if text_of(value)})

    def headers(self) -> list[str]:
        return [
            name
            for column in self.columns.values()
            for name in ([column] if isinstance(column, str) else column)
        ]


class Sheet:
    """A grid with its header found, read through a mapping.

    Without columns in it, the headers are recognised.
    """

    def __init__(self, grid: Grid, mapping: Mapping | None = None) -> None:
        mapping = mapping or Mapping()
        self.grid = grid
        self.header_index = _header_index(grid, mapping)
        self.header = _distinct([text_of(cell) for cell in grid.rows[self.header_index]])
        suggested = _suggest(self.header, [row for _, row in islice(self.body(), 50)])
        columns = mapping.columns or {
            name: column for name, column in suggested.items() if name not in mapping.values
        }
        # A GeoJSON's position and the column that a file of held rows adds are never the user's to
        # map.
        implied = ["occurrence", *(["x", "y"] if grid.crs and "lat" not in columns else [])]
        columns = {
            name: name if name in "xy" else suggested[name] for name in implied if name in suggested
        } | columns
        self.mapping = Mapping(columns, ({"crs": grid.crs} if grid.crs else {}) | mapping.values)
        self.row_count = sum(1 for _ in self.body())
        if self.row_count > MAX_ROWS:
            raise too_many_rows()

    def has(self, name: str) -> bool:
        return name in self.mapping.columns or name in self.mapping.values

    def column_of(self, name: str | None) -> str | None:
        column = self.mapping.columns.get(name or "", name)
        return ", ".join(column) if isinstance(column, list) else column

    def body(self) -> Iterator[tuple[int, list[Any]]]:
        """Each row with its number, without blank rows and repeats of the header."""
        header = self.grid.rows[self.header_index]
        for number, row in enumerate(
            self.grid.rows[self.header_index + 1 :], self.header_index + 2
        ):
            if row != header and any(map(text_of, row)):
                yield number, row

    def records(self) -> Iterator[tuple[int, dict[str, Any], list[Any]]]:
        position = {fold(header): index for index, header in reversed(list(enumerate(self.header)))}
        position[""] = -1
        if missing := [name for name in self.mapping.headers() if fold(name) not in position]:
            raise _bad_mapping(
                f"The file has no column {missing[0]!r}. It has: {', '.join(self.header)}."
            )
        if not any(map(self.has, _PLACE_FIELDS)):
            message = f"No column names a place or an address. The file has: {', '.join(self.header)}. Give a mapping."
            raise unreadable("NO_PLACE_COLUMN", message)
        indexes = {
            name: position[fold(column)]
            if isinstance(column, str)
            else [position[fold(day)] for day in column]
            for name, column in self.mapping.columns.items()
        }
        for number, row in self.body():
            cells = row + [None] * max(1, len(self.header) + 1 - len(row))
            found = {
                name: cells[at] if isinstance(at, int) else [cells[day] for day in at]
                for name, at in indexes.items()
            }
            filled = {
                name: cell
                for name, cell in found.items()
                if isinstance(indexes[name], list) or not is_blank(cell)
            }
            yield number, self.mapping.values | filled, row


def _header_index(grid: Grid, mapping: Mapping) -> int:
    wanted = {fold(name) for name in mapping.headers()}

    def likeness(index: int) -> tuple[int, int, int]:
        cells = {fold(text) for text in map(text_of, grid.rows[index]) if text}
        return (
            len(cells & wanted),
            len({field_of(cell) for cell in cells} - {None}),
            min(len(cells), 2),
        )

    best = max(range(min(len(grid.rows), HEAD_ROWS)), key=likeness, default=None)
    if best is None or not any(likeness(best)):
        raise unreadable("EMPTY_FILE", "The file has no rows.")
    return best


def _distinct(header: list[str]) -> list[str]:
    """Repeated and missing headers get their column's number, so that a mapping can name them."""
    names: dict[str, str] = {}
    for number, name in enumerate(header, 1):
        name = name if name and fold(name) not in names else f"{name} ({number})".strip()
        names[fold(name) if fold(name) not in names else f"#{number}"] = name
    return list(names.values())


def _suggest(header: list[str], sample: list[list[Any]]) -> dict[str, str | list[str]]:
    columns: dict[str, str | list[str]] = {}
    for name in header:
        if found := field_of(name):
            columns.setdefault(found, name)
    days = weekdays_of_headers(header)
    if days.keys() >= {1, 2, 3, 4, 5}:
        # Many sheets have no weekend columns; an empty name stands for one.
        columns["weekdays"] = [days.get(day, "") for day in range(1, 8)]
    # Under an unknown header, an overlooked frequency would make every plan weekly.
    for index, name in enumerate(header):
        cells = [text for row in sample if index < len(row) and (text := text_of(row[index])[:200])]
        if not field_of(name) and 2 * sum(map(is_frequency, cells)) > len(cells):
            columns.setdefault("frequency", name)
    return columns


def _bad_mapping(reason: str) -> Problem:
    return unreadable("BAD_MAPPING", f"The mapping does not fit. {reason}")
