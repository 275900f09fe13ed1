"""A plan's dates: the union of its rules, inside its validity, less its pauses.

Closures then apply once, and never chain.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import zip_longest

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, each_day
from aso.work.plans.models import Closure, PlanValues
from aso.work.plans.recurrence import Rule


@dataclass(frozen=True)
class _Detour:
    """A closure as plain values. An empty set stands for all services, or for all places."""

    service_ids: set[int]
    place_ids: set[int]
    moved_to: date | None

    def applies_to(self, plan: PlanValues) -> bool:
        if self.service_ids and plan.service_id not in self.service_ids:
            return False
        return not self.place_ids or plan.pickup_place_id in self.place_ids


class Closures:
    def __init__(self, closures: Iterable[Closure]) -> None:
        self._on: dict[date, list[_Detour]] = defaultdict(list)
        # The places that any closure names.
        self.place_ids: set[int] = set()
        # Each closed date that is moved, with the day that it moves to.
        self.moves: set[tuple[date, date]] = set()
        for closure in sorted(closures, key=_precedence):
            detour = _Detour(
                service_ids=set(closure.service_ids),
                place_ids=set(closure.pickup_place_ids),
                moved_to=closure.moved_to,
            )
            self._on[closure.date].append(detour)
            self.place_ids |= detour.place_ids
            if closure.moved_to:
                self.moves.add((closure.date, closure.moved_to))

    @classmethod
    def stored(cls) -> "Closures":
        return cls(db.session.scalars(select(Closure)))

    def apply(self, plan: PlanValues, rule_date: date) -> date | None:
        """The day that this date's pickup falls on.

        None if it is dropped, or moved to a day when the plan rests.
        """
        for detour in self._on.get(rule_date, ()):
            if not detour.applies_to(plan):
                continue
            day = detour.moved_to
            if day is None or plan.ends_before(day) or plan.is_paused_on(day):
                return None
            return day
        return rule_date


def _precedence(closure: Closure) -> tuple[bool, bool, int]:
    """Of several on one date, the narrowest applies, and then the newest."""
    return not closure.pickup_place_ids, not closure.service_ids, -closure.id


def rule_dates(plan: PlanValues, first: date, last: date) -> Iterator[date]:
    first = max(first, plan.valid_from)
    last = min(last, plan.valid_to or last)
    # Terms hold until the next ones start.
    start = first
    for terms, following in zip_longest(plan.terms, plan.terms[1:]):
        end = min(last, following.effective_from - DAY) if following else last
        days = _dates_given(terms.parsed_rules, start, end)
        if plan.pauses:
            yield from filter(plan.runs_on, days)
        else:
            yield from days
        if following:
            start = max(first, following.effective_from)


def is_rule_date(plan: PlanValues, day: date) -> bool:
    return plan.runs_on(day) and any(rule.gives(day) for rule in plan.terms_on(day).parsed_rules)


def due_dates(plan: PlanValues, closures: Closures, first: date, last: date) -> dict[date, date]:
    """Each rule date whose pickup falls within the period, and the day that it falls on."""
    moved_in = {
        closed
        for closed, day in closures.moves
        if first <= day <= last and is_rule_date(plan, closed)
    }
    due = {}
    for rule_date in [*rule_dates(plan, first, last), *moved_in]:
        day = closures.apply(plan, rule_date)
        if day and first <= day <= last:
            due[rule_date] = day
    return due


@lru_cache(maxsize=2048)
def _dates_given(rules: tuple[Rule, ...], first: date, last: date) -> tuple[date, ...]:
    # A city's thousands of plans share a few dozen sets of rules.
    return tuple(day for day in each_day(first, last) if any(rule.gives(day) for rule in rules))
