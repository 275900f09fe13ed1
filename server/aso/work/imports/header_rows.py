"""Finding a table's header: one row, two, or none. A row of data is never taken for it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

from aso.foundation.core.text import fold
from aso.work.imports.cells import text_of
from aso.work.imports.files import HEAD_ROWS
from aso.work.imports.headers import (
    LEVELS,
    count_headers,
    is_group_header,
    is_header,
    weekday_columns,
)
from aso.work.imports.value_kinds import Kind, kind_of, usual_kind

_ROWS_COMPARED = 12
_POSITION = re.compile(r"(\(\d+\))?")
_UNIT = re.compile(r"[(\[].*[)\]]|l|ks|kc|czk|eur|m3|litry|kc ?/ ?\w+|(bez|s) dph")


@dataclass(frozen=True)
class Layout:
    """Its rows are indexes into the grid."""

    header: tuple[int, ...]
    # Where the rows of data begin. It is above the header if that was sorted in among them.
    start: int


def find_layout(rows: Sequence[Sequence[Any]], named: Collection[str]) -> Layout:
    """`named` are the headers that a mapping names."""
    return _Top(rows, named).layout()


def column_names(rows: Sequence[Sequence[Any]], layout: Layout) -> list[str]:
    """Repeated and missing headers get their column's number, so that a mapping can name them."""
    levels = [[text_of(cell) for cell in rows[index]] for index in layout.header]
    if not levels:
        texts = [""] * max(map(len, rows))
    elif len(levels) == 1:
        texts = levels[0]
    else:
        texts = _joined(*levels)

    names = []
    seen = set()
    for number, name in enumerate(texts, 1):
        if not name or fold(name) in seen:
            name = f"{name} ({number})".strip()
        seen.add(fold(name))
        names.append(name)
    return names


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """An upper cell spans the blank ones to its right, as far as they have headers below."""
    names = []
    group = ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        if not below or above == below:
            group = ""
            names.append(above)
        else:
            group = above or group
            names.append(f"{group}{LEVELS}{below}" if group else below)
    return names


class _Top:
    """The first rows of a grid, as texts."""

    def __init__(self, rows: Sequence[Sequence[Any]], named: Collection[str]) -> None:
        self.rows = [list(map(text_of, row)) for row in rows[: HEAD_ROWS + _ROWS_COMPARED]]
        self.named = {level for name in named for level in (name, *name.split(LEVELS))}
        self.filled = [index for index, row in enumerate(self.rows[:HEAD_ROWS]) if any(row)]

    @cached_property
    def _first_of_table(self) -> int:
        """Titles above it have far fewer cells."""
        widths = sorted(self._width(index) for index in self.filled)
        usual = widths[len(widths) // 2]
        return next(index for index in self.filled if self._width(index) > usual / 2)

    def layout(self) -> Layout:
        if not self.filled:
            return Layout(header=(), start=0)
        main = self._main_header()
        if main is None:
            return Layout(header=(), start=self._first_of_table)
        header: tuple[int, ...] = (main,)
        if self._is_subheader(main + 1):
            header = (main, main + 1)
        elif self._is_above_groups(main - 1):
            header = (main - 1, main)
        above = [index for index in self.filled if index < header[0] and self._is_data(index, main)]
        return Layout(header=header, start=min(above, default=header[-1] + 1))

    def _main_header(self) -> int | None:
        def likeness(index: int) -> tuple[int, int]:
            # A title has one cell.
            return count_headers(self.rows[index], self.named), min(self._width(index), 2)

        for index in sorted(self.filled, key=likeness, reverse=True):
            count = count_headers(self.rows[index], self.named)
            # Further down, a single known word is a value: a place called "Provozovna".
            is_convincing = count >= 2 or (count == 1 and self._opens_table(index))
            if is_convincing and not self._resembles_rows_below(index, by_numbers=False):
                return index
        first = self._first_of_table
        if self._resembles_rows_below(first, by_numbers=True):
            return None
        # Whoever names columns by position most likely has no header to name them by.
        is_by_position = bool(self.named) and all(map(_POSITION.fullmatch, self.named))
        _, unlike = self._compare(self.rows[first], below=first, by_numbers=True)
        return None if is_by_position and not unlike else first

    def _opens_table(self, index: int) -> bool:
        width = self._width(index)
        if width == 1:
            return all(self._width(other) == 1 for other in self.filled)
        return index <= self._first_of_table

    def _width(self, index: int) -> int:
        return sum(map(bool, self.rows[index]))

    def _resembles_rows_below(self, index: int, *, by_numbers: bool) -> bool:
        """Numbers tell little, since years and weekdays head columns of numbers."""
        row = self.rows[index]
        alike, unlike = self._compare(row, below=index, by_numbers=by_numbers)
        if weekday_columns(row) and len(self.rows) > index + 1:
            # Below a week of headers, the cells are not all ticked in the same words.
            return row[-5:] == self.rows[index + 1][-5:]
        return alike > 0 and alike >= unlike and count_headers(row) * 2 <= self._width(index)

    def _is_data(self, index: int, main: int) -> bool:
        """Of a row above the header."""
        row = self.rows[index]
        usual_width = min((self._width(each) for each in self.filled if each > main), default=0)
        alike, unlike = self._compare(row, below=main, by_numbers=True)
        return self._width(index) >= max(2, usual_width) and alike > unlike

    def _compare(self, row: list[str], below: int, *, by_numbers: bool) -> tuple[int, int]:
        """How many of its cells are of their column's kind, and how many are not."""
        others = self.rows[below + 1 : below + 1 + _ROWS_COMPARED]
        alike = unlike = 0
        for position, text in enumerate(row):
            if not text:
                continue
            column = [each[position] for each in others if position < len(each) and each[position]]
            # With nothing below, a date or a weekday is still no header.
            usual = usual_kind(column or ([] if any(map(any, others)) else [text]))
            if usual in (None, Kind.TEXT):
                continue
            if kind_of(text) == usual:
                alike += by_numbers or usual != Kind.NUMBER
            elif kind_of(text) == Kind.TEXT or is_header(text):
                unlike += 1
        return alike, unlike

    def _is_subheader(self, index: int) -> bool:
        if index not in self.filled or self._resembles_rows_below(index, by_numbers=False):
            return False
        upper, lower = self.rows[index - 1], self.rows[index]
        pairs = list(zip_longest(upper, lower, fillvalue=""))
        if not any(above != below for above, below in pairs):
            return False
        labels = [
            self._is_label(name, pairs, position)
            for position, name in enumerate(_joined(upper, lower))
            if pairs[position][1]
        ]
        has_spans = any(
            bool(above) != bool(below) or above == below != "" for above, below in pairs
        )
        if has_spans:
            return sum(labels) >= 0.6 * len(labels)
        return len(labels) > 1 and all(labels)

    @staticmethod
    def _is_label(name: str, pairs: list[tuple[str, str]], position: int) -> bool:
        above, below = pairs[position]
        # An "x" ticks a weekday more often than it heads a coordinate.
        is_known = len(below) > 1 and is_header(below)
        if above == below or is_known or _UNIT.fullmatch(fold(below)):
            return True
        next_above, next_below = pairs[position + 1] if position + 1 < len(pairs) else ("", "")
        is_in_span = not above or (bool(next_below) and next_above in ("", above))
        is_numbering = re.fullmatch(r"[1-7]\.?", below) or kind_of(below) == Kind.WEEKDAYS
        return is_in_span and bool(is_numbering or is_header(name.replace(LEVELS, " ")))

    def _is_above_groups(self, index: int) -> bool:
        """A title is one cell on the left, and does not name what is below it."""
        if index not in self.filled or not any(self.rows[index][1:]):
            return False
        if self._is_data(index, main=index + 1):
            return False
        labels = [is_group_header(text) for text in self.rows[index] if text]
        return sum(labels) > len(labels) / 2
