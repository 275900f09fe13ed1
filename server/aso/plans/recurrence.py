"""Which dates a plan's rules give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Any

from aso.core.days import monday_of, month_end

EVERY = ("week", "evenWeek", "oddWeek", "nWeeks", "month", "dates")
LAST = -1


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


def week_53_gaps(rules: Iterable[Rule], dates: Sequence[date]) -> list[tuple[date, date]]:
    """Weeks 53 and 1 are both odd, so "even weeks" then waits a week longer than people expect."""
    if not any(rule.every == "evenWeek" for rule in rules):
        return []
    return [
        (before, after)
        for before, after in pairwise(dates)
        if before.isocalendar().week == 52 and (monday_of(after) - monday_of(before)).days == 21
        if after.isocalendar().week == 2
    ]
