"""A plan's dates: the union of its rules, inside its validity, less its pauses, with closures
applied once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, each_day
from aso.work.plans.models import Closure, Plan
from aso.work.plans.recurrence import Rule


class Closures:
    def __init__(self, closures: Iterable[Closure]) -> None:
        self._on: dict[date, list[tuple[set[int], set[int], date | None]]] = defaultdict(list)
        # Of several on one date, the narrowest applies, and then the newest.
        for closure in sorted(
            closures, key=lambda c: (not c.pickup_place_ids, not c.service_ids, -c.id)
        ):
            scope = set(closure.service_ids), set(closure.pickup_place_ids)
            self._on[closure.date].append((*scope, closure.moved_to))
        self.place_ids = {
            id for found in self._on.values() for _, places, _ in found for id in places
        }
        self.moves = {(day, to) for day, found in self._on.items() for *_, to in found if to}

    @classmethod
    def stored(cls) -> "Closures":
        return cls(db.session.scalars(select(Closure)))

    def apply(self, plan: Plan, rule_date: date) -> date | None:
        """The day that this date's pickup falls on.

        None if it is dropped, or moved to a day when the plan rests.
        """
        for services, places, moved_to in self._on.get(rule_date, ()):
            if (not services or plan.service_id in services) and (
                not places or plan.pickup_place_id in places
            ):
                is_dropped = (
                    moved_to is None or plan.ends_before(moved_to) or plan.is_paused_on(moved_to)
                )
                return None if is_dropped else moved_to
        return rule_date


def rule_dates(plan: Plan, first: date, last: date) -> Iterator[date]:
    first, last = max(first, plan.valid_from), min(last, plan.valid_to or last)
    starts = [first, *(max(first, terms.effective_from) for terms in plan.terms[1:])]
    ends = [*(min(last, terms.effective_from - DAY) for terms in plan.terms[1:]), last]
    for terms, start, end in zip(plan.terms, starts, ends, strict=True):
        days = _dates_given(terms.parsed_rules, start, end)
        yield from filter(plan.runs_on, days) if plan.pauses else days


def is_rule_date(plan: Plan, day: date) -> bool:
    return plan.runs_on(day) and any(rule.gives(day) for rule in plan.terms_on(day).parsed_rules)


def due_dates(plan: Plan, closures: Closures, first: date, last: date) -> dict[date, date]:
    """Each rule date whose pickup falls within the period, and the day that it falls on."""
    moved_in = {
        day for day, to in closures.moves if first <= to <= last and is_rule_date(plan, day)
    }
    falls_on = {
        day: closures.apply(plan, day) for day in (*rule_dates(plan, first, last), *moved_in)
    }
    return {day: to for day, to in falls_on.items() if to and first <= to <= last}


@lru_cache(maxsize=2048)
def _dates_given(rules: tuple[Rule, ...], first: date, last: date) -> tuple[date, ...]:
    # A city's thousands of plans share a few dozen sets of rules.
    return tuple(day for day in each_day(first, last) if any(rule.gives(day) for rule in rules))
