"""Rewriting a plan's dated terms.

A scheduled change moves or goes only when it is itself edited or dropped.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy import func, select

from aso.foundation.core import clock, dated
from aso.foundation.core.database import db
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import not_found
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.models import TERM_FIELDS, Plan, Terms
from aso.work.plans.recurrence import RuleJson


@dataclass(frozen=True, kw_only=True)
class TermsChange:
    rules: Maybe[list[RuleJson]] = UNSET
    quantity: Maybe[Decimal] = UNSET
    price: Maybe[Decimal | None] = UNSET
    monthly_fee: Maybe[Decimal | None] = UNSET
    # By default a new change starts today, and an edited one stays on its day.
    effective_from: date | None = None


def change_terms(plan: Plan, change: TermsChange) -> None:
    """Each field holds until its next scheduled change."""
    values = given(change, *TERM_FIELDS)
    if values:
        start = max(change.effective_from or clock.today(), plan.valid_from)
        _store(plan, dated.change_from(plan.timeline, start, values, clock.today()))


def edit_change(plan: Plan, day: date, change: TermsChange) -> None:
    timeline = _timeline_with_change(plan, day)
    values = given(change, *TERM_FIELDS)
    _store(plan, dated.edit_change(timeline, day, values, change.effective_from or day))


def drop_change(plan: Plan, day: date) -> None:
    _store(plan, dated.drop_change(_timeline_with_change(plan, day), day))


def reprice_from(plan: Plan, since: date, new_price: Callable[[Decimal], Decimal]) -> None:
    """Reaches every price and fee from that date on, scheduled ones too, as a rise must."""
    start = max(since, plan.valid_from)
    timeline = plan.timeline | {start: plan.terms_on(start).values()}
    for day, values in timeline.items():
        for name in ("price", "monthly_fee"):
            if day >= start and values[name]:
                values[name] = new_price(values[name])
    _store(plan, timeline)


def first_day_with_terms(plan: Plan) -> date:
    """Its start, unless that was put off past work that is done, which must keep its price."""
    was_put_off = plan.terms[0].effective_from < plan.valid_from
    # A preview's copy has no id, and no work.
    if not was_put_off or plan.id is None:
        return plan.valid_from
    first_done = select(func.min(Pickup.date)).where(
        Pickup.service_plan_id == plan.id, Pickup.state == PickupState.DONE
    )
    return min(plan.valid_from, db.session.scalar(first_done) or date.max)


def starting_on(first_day: date, timeline: dated.Timeline) -> dated.Timeline:
    """For a plan that begins on that day: the terms then in force, and each later change."""
    terms = {first_day: dated.values_on(timeline, first_day)}
    for day in sorted(day for day in timeline if day > first_day):
        if timeline[day] != terms[max(terms)]:
            terms[day] = timeline[day]
    return terms


def _timeline_with_change(plan: Plan, day: date) -> dated.Timeline:
    if not dated.has_change_on(plan.timeline, day):
        raise not_found()
    return plan.timeline


def _store(plan: Plan, timeline: dated.Timeline) -> None:
    if dated.first_difference(plan.timeline, timeline) is not None:
        terms = starting_on(first_day_with_terms(plan), timeline)
        plan.terms = [Terms(effective_from=day, **values) for day, values in terms.items()]
