"""What may say how often a row is collected, outside the cells of its schedule.

A row with a hint is not taken for weekly. The clerk is asked, once for each different hint.
"""

from collections.abc import Iterable
from functools import cached_property

from aso.work.imports.cells import is_blank, text_of
from aso.work.imports.headers import weeks_named_by
from aso.work.imports.mapping import Line, Sheet
from aso.work.imports.schedules.columns import looks_like_schedule
from aso.work.imports.schedules.wording import FREQUENCY_FIELDS, Wording

# A column of free text would make a question of each row.
_MOST_CODES = 8


class Hints:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._heading = ""

    def take_heading(self, line: Line) -> None:
        """A row of one text, such as "SUDÝ TÝDEN", speaks of the rows below it."""
        # A quick way past ordinary rows. Columns for each weekday always give a cell.
        if len(line.cells) > len(self._sheet.mapping.values) + 2:
            return
        texts = set(map(text_of, line.raw)) - {""}
        if len(texts) == 1:
            self._heading = next(iter(_telling(texts)), self._heading)

    def added_to(self, wording: Wording, line: Line) -> Wording:
        if wording.has(*FREQUENCY_FIELDS) or not wording.cells:
            return wording
        own = _telling(text_of(line.cells.get(name)) for name in ("service", "accessNote"))
        codes = [
            f"{name}: {text_of(line.raw[position])}"
            for position, name in self._columns_of_codes.items()
            if position < len(line.raw) and not is_blank(line.raw[position])
        ]
        hints = filter(None, [*self._of_all_rows, self._heading, *own, *codes])
        return wording._replace(note=", ".join(hints))

    @cached_property
    def _of_all_rows(self) -> list[str]:
        """The title, and the header of the weekdays unless it has been read with them."""
        sheet = self._sheet
        above = sheet.grid.rows[: min(sheet.layout.header, default=sheet.layout.start)]
        titles = [text_of(cell) for row in above for cell in row]
        header = sheet.mapping.columns.get("weekdays", [])
        headers = [header] if isinstance(header, str) else header
        return _telling([*titles, *(name for name in headers if not weeks_named_by(name))])

    @cached_property
    def _columns_of_codes(self) -> dict[int, str]:
        doubtful = self._sheet.doubtful_columns()
        return {
            column.position: column.name
            for column in self._sheet.columns
            if column.name in doubtful and len(set(column.texts)) <= _MOST_CODES
        }


def _telling(texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text and looks_like_schedule(text)]
