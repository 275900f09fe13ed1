"""Which dates a plan's rules give."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Any

from aso.foundation.core.days import monday_of, month_end

EVERY = ("week", "evenWeek", "oddWeek", "nWeeks", "month", "dates")
LAST = -1
WEEK_53_GAP, WEEK_53_REPEAT = IRREGULARITIES = ("week53Gap", "week53Repeat")


@dataclass(frozen=True)
class Rule:
    every: str
    weekdays: frozenset[int] = frozenset()
    interval: int = 1
    anchor: date = date.min
    ordinal: int | None = None
    day_of_month: int | None = None
    dates: frozenset[date] = frozenset()
    season: tuple[str, str] | None = None

    @classmethod
    def from_json(cls, rule: Mapping[str, Any]) -> "Rule":
        season = rule.get("season")
        return cls(
            every=rule["every"],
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
        if self.every == "dates":
            return day in self.dates
        if self.day_of_month:
            return day.day == min(self.day_of_month, month_end(day).day)
        if day.isoweekday() not in self.weekdays:
            return False
        match self.every:
            case "evenWeek" | "oddWeek":
                return day.isocalendar().week % 2 == (self.every == "oddWeek")
            case "nWeeks":
                return (monday_of(day) - monday_of(self.anchor)).days % (7 * self.interval) == 0
            case "month" if self.ordinal == LAST:
                return (month_end(day) - day).days < 7
            case "month":
                return (day.day + 6) // 7 == self.ordinal
        return True

    def _is_in_season(self, day: date) -> bool:
        if self.season is None:
            return True
        first, last = self.season
        month_day = day.isoformat()[5:]
        return first <= month_day <= last if first <= last else not last < month_day < first


@dataclass(frozen=True)
class Irregularity:
    code: str
    first: date
    to: date


def week_53_irregularities(rules: Sequence[Rule], dates: Sequence[date]) -> list[Irregularity]:
    """Weeks 53 and 1 are both odd.

    So "even weeks" waits a week longer than people expect, and "odd weeks" repeats.
    """
    found = []
    if any(rule.every == "evenWeek" for rule in rules):
        found += [
            Irregularity(WEEK_53_GAP, *pair)
            for pair in _neighbours(dates, weeks=(52, 2), weeks_apart=3)
        ]
    odd_rules = [rule for rule in rules if rule.every == "oddWeek"]
    odd_dates = [day for day in dates if any(rule.gives(day) for rule in odd_rules)]
    found += [
        Irregularity(WEEK_53_REPEAT, *pair)
        for pair in _neighbours(odd_dates, weeks=(53, 1), weeks_apart=1)
    ]
    return found


def _neighbours(
    dates: Sequence[date], weeks: tuple[int, int], weeks_apart: int
) -> Iterator[tuple[date, date]]:
    for before, after in pairwise(dates):
        is_in_those_weeks = (before.isocalendar().week, after.isocalendar().week) == weeks
        if is_in_those_weeks and (monday_of(after) - monday_of(before)).days == 7 * weeks_apart:
            yield before, after
