"""Tying the fields of an import to a file's columns."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from aso.foundation.core.problems import Problem
from aso.foundation.core.text import fold
from aso.work.imports.assumptions import Assumption
from aso.work.imports.cells import fill_in_dittos, is_blank, text_of
from aso.work.imports.composite_cells import CompositeCells
from aso.work.imports.coordinates import likely_crs
from aso.work.imports.files import HEAD_ROWS, MAX_COLUMNS, MAX_ROWS, Grid, too_many_rows
from aso.work.imports.header_rows import Layout, column_names, find_layout
from aso.work.imports.headers import BILLING_FIELDS, FIELDS, LEVELS, count_headers, weeks_named_by
from aso.work.imports.problems import unreadable
from aso.work.imports.suggestion import CUSTOMER_FIELDS, Column, Columns, Question, Suggestion
from aso.work.imports.value_kinds import may_say_how_often
from aso.work.plans.recurrence import RuleJson

_PLACE_FIELDS = {"place", "placeId", "street", "city"}
_CONTACT_FIELDS = ("phone", "email", "dic", *BILLING_FIELDS.values())
_SAMPLED_ROWS = 30
_MOST_WORDINGS_CHARACTERS = 200_000

# A row's filled cells, by the names of the import's fields.
Cells = dict[str, Any]
# A `Mapping`, as the API takes it and the database keeps it.
MappingJson = dict[str, Any]


class Line(NamedTuple):
    # As a spreadsheet shows it.
    number: int
    cells: Cells
    raw: list[Any]


@dataclass
class Mapping:
    # A column's position is written as its name would be without a header: "(3)".
    columns: Columns = field(default_factory=dict)
    # One value for all rows.
    values: Cells = field(default_factory=dict)
    # The rules that a person has picked for schedules that cannot be read.
    wordings: dict[str, list[RuleJson]] = field(default_factory=dict)
    # The numbers of the header's rows, which may be none. By default they are looked for.
    header: list[int] | None = None

    @classmethod
    def from_json(cls, given: Any) -> "Mapping":
        if not isinstance(given, dict) or given.keys() - vars(cls()).keys():
            raise _bad_mapping('It must be an object of "columns", "values", "header", "wordings".')
        columns = given.get("columns") or {}
        values = given.get("values") or {}
        if not isinstance(columns, dict) or not isinstance(values, dict):
            raise _bad_mapping('"columns" and "values" must be objects.')
        unknown = (columns.keys() | values.keys()) - set(FIELDS)
        if unknown:
            raise _bad_mapping(f"There is no field {min(unknown)!r}. Use: {', '.join(FIELDS)}.")
        for value in values.values():
            if not isinstance(value, str | int | float) or len(str(value)) > 2000:
                raise _bad_mapping("A value must be a short text or a number.")
        return cls(
            columns={name: _checked_columns(name, column) for name, column in columns.items()},
            values={name: value for name, value in values.items() if text_of(value)},
            wordings=_checked_wordings(given.get("wordings") or {}),
            header=_checked_header(given.get("header")),
        )

    def as_json(self) -> MappingJson:
        document: MappingJson = {"columns": self.columns, "values": self.values}
        if self.wordings:
            document["wordings"] = self.wordings
        if self.header is not None:
            document["header"] = self.header
        return document

    def headers(self) -> list[str]:
        headers = []
        for column in self.columns.values():
            headers += [column] if isinstance(column, str) else column
        return headers


def _checked_columns(field_name: str, given: object) -> str | list[str]:
    if field_name == "weekdays" and isinstance(given, list) and 2 <= len(given) <= 7:
        return [_checked_column(field_name, each) for each in given]
    return _checked_column(field_name, given)


def _checked_column(field_name: str, given: object) -> str:
    if isinstance(given, str):
        return given
    if type(given) is int and 1 <= given <= MAX_COLUMNS:
        return f"({given})"
    raise _bad_mapping(
        f"{field_name} must name one column, or give its position from 1; "
        "only weekdays may name up to seven."
    )


def _checked_header(given: object) -> list[int] | None:
    if given is None or given is True:
        return None
    rows: list[Any] = given if isinstance(given, list) else [given] if given else []
    are_numbers = all(type(row) is int and 1 <= row <= MAX_ROWS for row in rows)
    if not are_numbers or rows[1:] not in ([], [row + 1 for row in rows[:1]]):
        raise _bad_mapping('"header" must be false, the number of a row, or two such as [3, 4].')
    return rows


def _checked_wordings(given: object) -> dict[str, list[RuleJson]]:
    """The rules are checked where they are used, so that a bad one holds only its own rows."""
    if not isinstance(given, dict) or not all(
        isinstance(rules, list) and all(isinstance(rule, dict) for rule in rules)
        for rules in given.values()
    ):
        raise _bad_mapping('"wordings" must give a list of rules for each text.')
    if len(json.dumps(given)) > _MOST_WORDINGS_CHARACTERS:
        raise _bad_mapping('"wordings" is too long.')
    return given


class Sheet:
    """A grid with its header found, read through a mapping.

    Without columns in it, they are suggested.
    """

    def __init__(self, grid: Grid, mapping: Mapping | None = None) -> None:
        mapping = mapping or Mapping()
        if not any(any(map(text_of, row)) for row in grid.rows):
            raise unreadable("EMPTY_FILE", "The file has no rows.")
        self.grid = grid
        # What a person should settle on the mapping screen.
        self.questions: list[Question] = []
        # It is a set that keeps its order.
        self._assumptions: dict[Assumption, None] = {}
        if grid.is_sheet_assumed:
            self.assume("sheet", value=grid.sheet or "")

        self.layout = self._layout(mapping)
        self.header = column_names(grid.rows, self.layout)
        self._rows = [row for _, row in self.body()]
        self.row_count = len(self._rows)
        if self.row_count > MAX_ROWS:
            raise too_many_rows()
        fill_in_dittos(self._rows)
        self.mapping = self._completed(mapping)

    @property
    def assumptions(self) -> list[Assumption]:
        return list(self._assumptions)

    def assume(self, code: str, column: str | None = None, value: str = "") -> None:
        """Puts it into the report, once."""
        self._assumptions[Assumption(code, column, value)] = None

    @cached_property
    def unused_columns(self) -> list[str]:
        """But for those with neither a header nor a value."""
        used = set(self.mapping.headers())
        return [
            name
            for position, name in enumerate(self.header)
            if name not in used and (name != f"({position + 1})" or any(self._texts_at(position)))
        ]

    def doubtful_columns(self) -> list[str]:
        """The unused ones that might say how often to collect."""
        return self._doubtful_columns

    @cached_property
    def _doubtful_columns(self) -> list[str]:
        doubtful = []
        for name in self.unused_columns:
            texts = list(dict.fromkeys(self._texts_at(self.header.index(name))))
            if texts and may_say_how_often(name, texts):
                doubtful.append(name)
        return doubtful

    def has(self, name: str) -> bool:
        return name in self.mapping.columns or name in self.mapping.values

    def column_of(self, name: str | None) -> str | None:
        column = self.mapping.columns.get(name or "", name)
        return ", ".join(column) if isinstance(column, list) else column

    def body(self) -> Iterator[tuple[int, list[Any]]]:
        """Each row with its number, without blank rows and repeats of the header."""
        headers = [self.grid.rows[index] for index in self.layout.header]
        first = self.layout.start
        for number, row in enumerate(islice(self.grid.rows, first, None), start=first + 1):
            if row not in headers and not all(map(is_blank, row)):
                yield number, row

    def lines(self) -> Iterator[Line]:
        positions = self._positions()
        if not any(map(self.has, _PLACE_FIELDS)):
            raise unreadable(
                "NO_PLACE_COLUMN",
                "No column names a place or an address. "
                f"The file has: {', '.join(self.header)}. Give a mapping.",
            )
        composites = CompositeCells(self._single_columns(), self.assume)
        weekdays = positions.pop("weekdays", [])
        # "Po" under "Sudý týden" is an even Monday.
        weeks = [weeks_named_by(self.header[position]) for position in weekdays]
        width = len(self.header)
        for number, raw in self.body():
            # Short rows are filled up, and the last cell is always a blank one.
            padded = raw + [None] * max(1, width + 1 - len(raw))
            cells = dict(self.mapping.values)
            for name, (position,) in positions.items():
                if not is_blank(padded[position]):
                    cells[name] = padded[position]
            days = [padded[position] for position in weekdays]
            if len(days) == 7:
                cells["weekdays"] = days
            elif names := _named_days(days, weeks):
                cells["weekdays"] = ", ".join(names)
            composites.resolve(cells)
            if "x" in cells and "crs" not in cells and (crs := likely_crs(cells)):
                self.assume("crs", value=crs)
            yield Line(number, cells, raw)

    @cached_property
    def columns(self) -> list[Column]:
        """With the values of the first rows, and of some from all over the file."""
        step = max(1, self.row_count // _SAMPLED_ROWS)
        rows = self._rows[:_SAMPLED_ROWS] + self._rows[_SAMPLED_ROWS::step]
        columns = []
        for position, name in enumerate(self.header):
            cells = [row[position] for row in rows if position < len(row)]
            texts = [text_of(cell)[:200] for cell in cells if not is_blank(cell)]
            columns.append(Column(name, position, texts))
        return columns

    def _texts_at(self, position: int) -> Iterator[str]:
        for row in self._rows:
            if position < len(row) and not is_blank(row[position]):
                yield text_of(row[position])[:200]

    def _layout(self, mapping: Mapping) -> Layout:
        if mapping.header is not None:
            last = max(mapping.header, default=0)
            if last > len(self.grid.rows):
                raise _bad_mapping(f"The file has no row {last}.")
            return Layout(header=tuple(number - 1 for number in mapping.header), start=last)
        if self.grid.crs:
            return Layout(header=(0,), start=1)
        layout = find_layout(self.grid.rows, mapping.headers())
        self._note_layout(layout, mapping)
        return layout

    def _note_layout(self, layout: Layout, mapping: Mapping) -> None:
        numbers = "–".join(str(index + 1) for index in layout.header)
        if not layout.header:
            self.assume("noHeader", value=str(layout.start + 1))
        elif layout.start < layout.header[0]:
            self.assume("headerAmongRows", value=numbers)
        elif len(layout.header) == 2:
            self.assume("twoHeaderRows", value=numbers)
        elif not count_headers(self.grid.rows[layout.header[0]], mapping.headers()):
            self.assume("unknownHeader", value=numbers)
        elif any(any(map(text_of, row)) for row in self.grid.rows[: layout.header[0]]):
            self.assume("headerRow", value=numbers)

    def _completed(self, mapping: Mapping) -> Mapping:
        suggestion = Suggestion(self.columns, mapping.values, has_header=bool(self.layout.header))
        suggested = suggestion.columns
        columns = self._by_own_names(mapping) or dict(suggested)
        # The column that a file of held rows adds, and a GeoJSON's position, need no mapping.
        if "occurrence" in suggested:
            columns.setdefault("occurrence", suggested["occurrence"])
        if self.grid.crs and "lat" not in columns:
            columns = {name: name for name in ("x", "y") if name in self.header} | columns
        values = ({"crs": self.grid.crs} if self.grid.crs else {}) | mapping.values

        # The screen sends a suggestion back as a mapping, and it is no surer for that.
        if columns.keys() <= suggested.keys() and all(
            columns.get(name) == column
            for name, column in suggested.items()
            if name not in _CONTACT_FIELDS
        ):
            self._assumptions |= dict.fromkeys(suggestion.assumptions)
            self.questions = suggestion.questions
        if CUSTOMER_FIELDS.isdisjoint([*columns, *values]):
            # A site's phone is no reason to hold its row for want of a customer.
            for name in _CONTACT_FIELDS:
                if name in columns:
                    self.assume("noCustomer", str(columns.pop(name)))
        return replace(mapping, columns=columns, values=values)

    def _by_own_names(self, mapping: Mapping) -> Columns:
        """Its columns as this header spells them. Those that the file lacks stay as they are."""
        own = self._names_by_alias(mapping)

        def own_name(name: str) -> str:
            return own.get(fold(name), name)

        return {
            name: own_name(column) if isinstance(column, str) else list(map(own_name, column))
            for name, column in mapping.columns.items()
        }

    def _names_by_alias(self, mapping: Mapping) -> dict[str, str]:
        """A column also goes by its position, by one level of its name, or by a dotted path."""
        own = {fold(name): name for name in self.header}
        for number, name in enumerate(self.header, 1):
            levels = name.split(LEVELS)
            for alias in (f"({number})", ".".join(levels), *reversed(levels)):
                own.setdefault(fold(alias), name)
        if not self.layout.header:
            # A mapping may have taken a row of data for the header.
            wanted = set(map(fold, mapping.headers())) - own.keys() - {""}
            for row in self.grid.rows[:HEAD_ROWS]:
                texts = [fold(text_of(cell)) for cell in row]
                if wanted and wanted <= set(texts):
                    return own | {text: self.header[texts.index(text)] for text in wanted}
        return own

    def _single_columns(self) -> dict[str, Column]:
        by_name = {column.name: column for column in self.columns}
        return {
            name: by_name[column]
            for name, column in self.mapping.columns.items()
            if isinstance(column, str) and column
        }

    def _positions(self) -> dict[str, list[int]]:
        """Where in a row each field is."""
        # An empty header stands for a column that the file lacks, and reads the blank last cell.
        position_of = {"": -1} | {name: position for position, name in enumerate(self.header)}
        for header in self.mapping.headers():
            if header not in position_of:
                raise _bad_mapping(
                    f"The file has no column {header!r}. It has: {', '.join(self.header)}."
                )
        positions = {}
        for name, column in self.mapping.columns.items():
            headers = [column] if isinstance(column, str) else column
            positions[name] = [position_of[header] for header in headers]
        return positions


def _named_days(days: list[Any], weeks: list[str]) -> list[str]:
    pairs = zip(days, weeks, strict=True)
    return [f"{which} {text_of(day)}".strip() for day, which in pairs if not is_blank(day)]


def _bad_mapping(reason: str) -> Problem:
    return unreadable("BAD_MAPPING", f"The mapping does not fit. {reason}")
