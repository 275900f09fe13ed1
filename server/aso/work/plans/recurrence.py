"""Which dates a plan's rules give."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import pairwise
from typing import Any

from aso.foundation.core.days import monday_of, month_end

# The ordinal of a month's last such weekday.
LAST = -1
# A rule as it is stored, which is also its shape in the API.
RuleJson = dict[str, Any]


class Every(StrEnum):
    WEEK = "week"
    EVEN_WEEK = "evenWeek"
    ODD_WEEK = "oddWeek"
    N_WEEKS = "nWeeks"
    MONTH = "month"
    DATES = "dates"


class IrregularityCode(StrEnum):
    WEEK_53_GAP = "week53Gap"
    WEEK_53_REPEAT = "week53Repeat"


@dataclass(frozen=True)
class Rule:
    every: Every
    weekdays: frozenset[int] = frozenset()
    interval: int = 1
    anchor: date = date.min
    ordinal: int | None = None
    day_of_month: int | None = None
    dates: frozenset[date] = frozenset()
    # Its first and last day, such as "09-01".
    season: tuple[str, str] | None = None

    @classmethod
    def from_json(cls, rule: RuleJson) -> "Rule":
        season = rule.get("season")
        return cls(
            every=Every(rule["every"]),
            weekdays=frozenset(rule.get("weekdays", ())),
            interval=rule.get("interval", 1),
            anchor=date.fromisoformat(rule["anchor"]) if "anchor" in rule else date.min,
            ordinal=rule.get("ordinal"),
            day_of_month=rule.get("dayOfMonth"),
            dates=frozenset(map(date.fromisoformat, rule.get("dates", ()))),
            season=(season["from"], season["to"]) if season else None,
        )

    def gives(self, day: date) -> bool:
        return self._recurs_on(day) and self._is_in_season(day)

    def _recurs_on(self, day: date) -> bool:
        if self.every == Every.DATES:
            return day in self.dates
        if self.day_of_month:
            return day.day == min(self.day_of_month, month_end(day).day)
        if day.isoweekday() not in self.weekdays:
            return False
        match self.every:
            case Every.EVEN_WEEK:
                return day.isocalendar().week % 2 == 0
            case Every.ODD_WEEK:
                return day.isocalendar().week % 2 == 1
            case Every.N_WEEKS:
                return (monday_of(day) - monday_of(self.anchor)).days % (7 * self.interval) == 0
            case Every.MONTH if self.ordinal == LAST:
                return (month_end(day) - day).days < 7
            case Every.MONTH:
                return (day.day + 6) // 7 == self.ordinal
        return True

    def _is_in_season(self, day: date) -> bool:
        if self.season is None:
            return True
        first, last = self.season
        month_day = day.isoformat()[5:]
        if first <= last:
            return first <= month_day <= last
        # The season spans New Year.
        return month_day >= first or month_day <= last


def weekdays_of(rules: Iterable[Rule]) -> list[int]:
    """In order. A day of the month has none."""
    weekdays: set[int] = set()
    for rule in rules:
        weekdays.update(rule.weekdays, (day.isoweekday() for day in rule.dates))
    return sorted(weekdays)


@dataclass(frozen=True)
class Irregularity:
    code: IrregularityCode
    first: date
    to: date


def week_53_irregularities(rules: Sequence[Rule], dates: Sequence[date]) -> list[Irregularity]:
    """Weeks 53 and 1 are both odd.

    So "even weeks" waits a week longer than people expect, and "odd weeks" repeats.
    """
    found = []
    if any(rule.every == Every.EVEN_WEEK for rule in rules):
        for before, after in _neighbours(dates, weeks=(52, 2), weeks_apart=3):
            found.append(Irregularity(IrregularityCode.WEEK_53_GAP, first=before, to=after))
    odd_rules = [rule for rule in rules if rule.every == Every.ODD_WEEK]
    odd_dates = [day for day in dates if any(rule.gives(day) for rule in odd_rules)]
    for before, after in _neighbours(odd_dates, weeks=(53, 1), weeks_apart=1):
        found.append(Irregularity(IrregularityCode.WEEK_53_REPEAT, first=before, to=after))
    return found


def _neighbours(
    dates: Sequence[date], weeks: tuple[int, int], weeks_apart: int
) -> Iterator[tuple[date, date]]:
    for before, after in pairwise(dates):
        is_in_those_weeks = (before.isocalendar().week, after.isocalendar().week) == weeks
        if is_in_those_weeks and (monday_of(after) - monday_of(before)).days == 7 * weeks_apart:
            yield before, after
