"""Rewriting a plan's dated terms.

A scheduled change moves or goes only when it is itself edited or dropped.
"""

from datetime import date

from aso.foundation.core import clock, dated
from aso.foundation.core.problems import not_found
from aso.foundation.web.schemas import Data
from aso.work.plans.models import Plan, Terms


def change_terms(plan: Plan, values: Data, since: date | None = None) -> None:
    """From `since`, or from today, until the next scheduled change of each field."""
    if values:
        start = max(since or clock.today(), plan.valid_from)
        store(plan, dated.change_from(plan.timeline, start, values, clock.today()))


def edit_change(plan: Plan, day: date, values: Data, new_day: date | None) -> None:
    store(plan, dated.edit_change(_timeline_with_change(plan, day), day, values, new_day or day))


def drop_change(plan: Plan, day: date) -> None:
    store(plan, dated.drop_change(_timeline_with_change(plan, day), day))


def starting_on(first_day: date, timeline: dated.Timeline) -> dated.Timeline:
    """The terms of a plan that begins on that day: those then in force, and each real change after
    it.
    """
    terms = {first_day: dated.values_on(timeline, first_day)}
    for day in sorted(day for day in timeline if day > first_day):
        if timeline[day] != terms[max(terms)]:
            terms[day] = timeline[day]
    return terms


def _timeline_with_change(plan: Plan, day: date) -> dated.Timeline:
    if not dated.has_change_on(plan.timeline, day):
        raise not_found()
    return plan.timeline


def store(plan: Plan, timeline: dated.Timeline) -> None:
    if dated.first_difference(plan.timeline, timeline) is not None:
        terms = starting_on(plan.valid_from, timeline)
        plan.terms = [Terms(effective_from=day, **values) for day, values in terms.items()]
