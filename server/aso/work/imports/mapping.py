"""Tying the fields of an import to a file's columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.work.imports.cells import is_blank, text_of
from aso.work.imports.files import HEAD_ROWS, MAX_ROWS, Grid, too_many_rows
from aso.work.imports.frequency import is_frequency
from aso.work.imports.headers import FIELDS, field_of
from aso.work.imports.problems import unreadable
from aso.work.imports.weekdays import weekdays_of_headers

_PLACE_FIELDS = {"place", "placeId", "street", "city"}

# A row's filled cells, by the names of the import's fields.
Cells = dict[str, Any]
# A `Mapping`, as the API takes it and the database keeps it.
MappingJson = dict[str, Any]
# A header for each field, or seven for `weekdays`.
Columns = dict[str, str | list[str]]


class Line(NamedTuple):
    # As a spreadsheet shows it.
    number: int
    cells: Cells
    raw: list[Any]


@dataclass
class Mapping:
    columns: Columns = field(default_factory=dict)
    # One value for all rows.
    values: Cells = field(default_factory=dict)

    @classmethod
    def from_json(cls, given: Any) -> "Mapping":
        if not isinstance(given, dict) or given.keys() - {"columns", "values"}:
            raise _bad_mapping('It must be an object with "columns" and "values".')
        columns = given.get("columns") or {}
        values = given.get("values") or {}
        if not isinstance(columns, dict) or not isinstance(values, dict):
            raise _bad_mapping('"columns" and "values" must be objects.')
        unknown = (columns.keys() | values.keys()) - set(FIELDS)
        if unknown:
            raise _bad_mapping(f"There is no field {min(unknown)!r}. Use: {', '.join(FIELDS)}.")
        for name, column in columns.items():
            if not _names_a_column(name, column):
                raise _bad_mapping(f"{name} must name one column; only weekdays may name seven.")
        for value in values.values():
            if not isinstance(value, str | int | float) or len(str(value)) > 2000:
                raise _bad_mapping("A value must be a short text or a number.")
        return cls(columns, {name: value for name, value in values.items() if text_of(value)})

    def headers(self) -> list[str]:
        headers = []
        for column in self.columns.values():
            headers += [column] if isinstance(column, str) else column
        return headers


def _names_a_column(field_name: str, column: object) -> bool:
    if field_name == "weekdays" and isinstance(column, list):
        return len(column) == 7 and all(isinstance(header, str) for header in column)
    return isinstance(column, str)


class Sheet:
    """A grid with its header found, read through a mapping.

    Without columns in it, the headers are recognised.
    """

    def __init__(self, grid: Grid, mapping: Mapping | None = None) -> None:
        mapping = mapping or Mapping()
        self.grid = grid
        self.header_index = _header_index(grid, mapping)
        self.header = _distinct([text_of(cell) for cell in grid.rows[self.header_index]])
        self.mapping = self._completed(mapping)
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
        first = self.header_index + 1
        for number, row in enumerate(self.grid.rows[first:], start=first + 1):
            if row != header and any(map(text_of, row)):
                yield number, row

    def lines(self) -> Iterator[Line]:
        positions = self._positions()
        if not any(map(self.has, _PLACE_FIELDS)):
            raise unreadable(
                "NO_PLACE_COLUMN",
                "No column names a place or an address. "
                f"The file has: {', '.join(self.header)}. Give a mapping.",
            )
        for number, raw in self.body():
            # Short rows are filled up, and the last cell is always a blank one.
            padded = raw + [None] * max(1, len(self.header) + 1 - len(raw))
            cells = dict(self.mapping.values)
            for name, position in positions.items():
                if isinstance(position, list):
                    cells[name] = [padded[day] for day in position]
                elif not is_blank(padded[position]):
                    cells[name] = padded[position]
            yield Line(number, cells, raw)

    def _completed(self, mapping: Mapping) -> Mapping:
        suggested = _suggest(self.header, [row for _, row in islice(self.body(), 50)])
        columns = mapping.columns or {
            name: column for name, column in suggested.items() if name not in mapping.values
        }
        # The column that a file of held rows adds, and a GeoJSON's position, need no mapping.
        implied: Columns = {}
        if "occurrence" in suggested:
            implied["occurrence"] = suggested["occurrence"]
        if self.grid.crs and "lat" not in columns:
            implied |= {name: name for name in ("x", "y") if name in suggested}
        implied_values = {"crs": self.grid.crs} if self.grid.crs else {}
        return Mapping(columns=implied | columns, values=implied_values | mapping.values)

    def _positions(self) -> dict[str, int | list[int]]:
        """Where in a row each field is."""
        # An empty header stands for a column that the file lacks, and reads the blank last cell.
        position_of = {"": -1}
        for position, header in enumerate(self.header):
            position_of.setdefault(fold(header), position)
        for header in self.mapping.headers():
            if fold(header) not in position_of:
                raise _bad_mapping(
                    f"The file has no column {header!r}. It has: {', '.join(self.header)}."
                )
        positions: dict[str, int | list[int]] = {}
        for name, column in self.mapping.columns.items():
            if isinstance(column, str):
                positions[name] = position_of[fold(column)]
            else:
                positions[name] = [position_of[fold(day)] for day in column]
        return positions


def _header_index(grid: Grid, mapping: Mapping) -> int:
    wanted = {fold(name) for name in mapping.headers()}

    def likeness(index: int) -> tuple[int, int, int]:
        cells = {fold(text) for text in map(text_of, grid.rows[index]) if text}
        named_by_mapping = len(cells & wanted)
        recognised = len({field_of(cell) for cell in cells} - {None})
        # A title above the header has one cell.
        return named_by_mapping, recognised, min(len(cells), 2)

    best = max(range(min(len(grid.rows), HEAD_ROWS)), key=likeness, default=None)
    if best is None or not any(likeness(best)):
        raise unreadable("EMPTY_FILE", "The file has no rows.")
    return best


def _distinct(header: list[str]) -> list[str]:
    """Repeated and missing headers get their column's number, so that a mapping can name them."""
    names = []
    seen = set()
    for number, name in enumerate(header, 1):
        if not name or fold(name) in seen:
            name = f"{name} ({number})".strip()
        seen.add(fold(name))
        names.append(name)
    return names


def _suggest(header: list[str], sample: list[list[Any]]) -> Columns:
    columns: Columns = {}
    for name in header:
        found = field_of(name)
        if found:
            columns.setdefault(found, name)
    days = weekdays_of_headers(header)
    if days.keys() >= {1, 2, 3, 4, 5}:
        # Many sheets have no weekend columns; an empty name stands for one.
        columns["weekdays"] = [days.get(day, "") for day in range(1, 8)]
    # Under an unknown header, an overlooked frequency would make every plan weekly.
    for index, name in enumerate(header):
        cells = [row[index] for row in sample if index < len(row)]
        if not field_of(name) and _are_mostly_frequencies(cells):
            columns.setdefault("frequency", name)
    return columns


def _are_mostly_frequencies(cells: list[Any]) -> bool:
    texts = [text[:200] for text in map(text_of, cells) if text]
    return sum(map(is_frequency, texts)) > len(texts) / 2


def _bad_mapping(reason: str) -> Problem:
    return unreadable("BAD_MAPPING", f"The mapping does not fit. {reason}")
