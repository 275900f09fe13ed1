"""What is read, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from aso.work.plans.recurrence import RuleJson

Rules = list[RuleJson]
# The fields that say how often, as opposed to on which days or in which months.
FREQUENCY_FIELDS = ("frequency", "week", "summerFrequency", "winterFrequency")


class Unit(NamedTuple):
    """What a header says of its plain numbers: pickups in so many days, or a cycle's length."""

    days: int
    counts_pickups: bool


class Cell(NamedTuple):
    field: str
    text: str
    # Of a sheet with a column for each weekday: the days that have this text, or a yes if none.
    days: tuple[int, ...] = ()
    unit: Unit | None = None
    # It comes from the mapping or an earlier file, so it need not be in the row's language.
    is_foreign: bool = False


class Wording(NamedTuple):
    cells: tuple[Cell, ...]
    # The date of one pickup.
    anchor: date | None = None
    # What else of the file may say how often. It is never read, only asked about.
    note: str = ""

    def has(self, *fields: str) -> bool:
        return any(cell.field in fields for cell in self.cells)

    def only(self, *fields: str) -> "Wording":
        return Wording(tuple(cell for cell in self.cells if cell.field in fields))

    def without(self, *fields: str) -> "Wording":
        return self._replace(cells=tuple(cell for cell in self.cells if cell.field not in fields))

    def adding(self, field: str, text: str) -> "Wording":
        return self._replace(cells=(*self.cells, Cell(field, text, is_foreign=True)))


class Assumed(NamedTuple):
    code: str
    value: str = ""


@dataclass(frozen=True)
class Reading:
    rules: Rules
    assumed: frozenset[Assumed] = frozenset()


class Unclear(Exception):
    """Its code is one of `problems.MESSAGES`."""

    def __init__(self, code: str, suggested: Sequence[Rules] = (), field: str | None = None):
        super().__init__(code)
        self.code = code
        self.suggested = list(suggested)
        # The cell at fault, if one is.
        self.field = field
