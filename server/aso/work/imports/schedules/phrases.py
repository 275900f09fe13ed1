"""What the parts of a cell say, each by itself."""

from dataclasses import dataclass

from aso.work.imports.schedules.pieces import Day

# Cycles, in days.
WEEK = 7
FORTNIGHT = 14
MONTH = 30
YEAR = 365


@dataclass(frozen=True)
class Rate:
    """So many times in a cycle of so many days. Either may be unsaid."""

    times: int | None = None
    cycle: int | None = None
    # It was worked out from a count a year, so it holds all year.
    is_yearly: bool = False

    def agrees_with(self, other: "Rate") -> bool:
        pairs = ((self.times, other.times), (self.cycle, other.cycle))
        return all(mine is None or theirs is None or mine == theirs for mine, theirs in pairs)

    def joined(self, other: "Rate") -> "Rate":
        return Rate(
            times=self.times or other.times,
            cycle=self.cycle or other.cycle,
            is_yearly=self.is_yearly or other.is_yearly,
        )


@dataclass(frozen=True)
class Number:
    """With no unit. Its column says what it counts."""

    value: int


@dataclass(frozen=True)
class Parity:
    every: str
    # "sudý týden" speaks of all the days beside it, and "sudý" perhaps only of one.
    names_week: bool = False


@dataclass(frozen=True)
class Nth:
    numbers: tuple[int, ...]
    # "každý druhý čtvrtek" is every other one, unless a month is spoken of.
    is_every: bool = False
    names_week: bool = False
    # A plain number counts weeks only where a month is spoken of.
    is_plain: bool = False


@dataclass(frozen=True)
class MonthDays:
    days: tuple[int, ...]


@dataclass(frozen=True)
class Weekdays:
    days: frozenset[int]
    excepted: frozenset[int] = frozenset()
    is_every: bool = False


@dataclass(frozen=True)
class Season:
    # "summer", "winter", "all" or "rest".
    name: str | None = None
    # Its first and last day, such as "04-01".
    bounds: tuple[str, str] | None = None


@dataclass(frozen=True)
class Dates:
    days: tuple[Day, ...]


@dataclass(frozen=True)
class Anchor:
    day: Day
    # ASO's own "Jednou za 3 týdny: …, počítáno od" is one week in three, with any number of days.
    counts_weeks: bool = False


@dataclass(frozen=True)
class Other:
    # "ON_CALL", "NEVER" or "COMBINED".
    kind: str


@dataclass(frozen=True)
class Joint:
    # A sign, or "and".
    sign: str


Phrase = (
    Rate | Number | Parity | Nth | MonthDays | Weekdays | Season | Dates | Anchor | Other | Joint
)
