"""A plan's dated terms after a change. Nothing here stores them.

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
from aso.work.plans.billing import Billing
from aso.work.plans.fee_changes import folded, folded_change, unfolded
from aso.work.plans.models import PRICE_FIELDS, TERM_FIELDS
from aso.work.plans.recurrence import RuleJson
from aso.work.plans.snapshots import PlainTerms, PlanSnapshot, plain_terms

AllTerms = tuple[PlainTerms, ...]


@dataclass(frozen=True, kw_only=True)
class TermsChange:
    rules: Maybe[list[RuleJson]] = UNSET
    quantity: Maybe[Decimal] = UNSET
    price: Maybe[Decimal | None] = UNSET
    monthly_fee: Maybe[Decimal | None] = UNSET
    quarterly_fee: Maybe[Decimal | None] = UNSET
    yearly_fee: Maybe[Decimal | None] = UNSET
    price_per_inhabitant: Maybe[Decimal | None] = UNSET
    price_per_tonne: Maybe[Decimal | None] = UNSET
    billing: Maybe[Billing] = UNSET
    # By default a new change starts today, and an edited one stays on its day.
    effective_from: date | None = None


def change_terms(plan: PlanSnapshot, change: TermsChange) -> AllTerms:
    """Each field holds until its next scheduled change."""
    values = given(change, *TERM_FIELDS)
    if not values:
        return plan.terms
    start = max(change.effective_from or clock.today(), plan.valid_from)
    return _terms_for(plan, timeline_changed(plan, start, values))


def timeline_changed(plan: PlanSnapshot, start: date, values: dated.Values) -> dated.Timeline:
    timeline = folded(plan.timeline)
    change = folded_change(values, timeline, start)
    return unfolded(dated.change_from(timeline, start, change, clock.today()))


def edit_change(plan: PlanSnapshot, day: date, change: TermsChange) -> AllTerms:
    timeline = _timeline_with_change(plan, day)
    values = folded_change(given(change, *TERM_FIELDS), timeline, day)
    edited = dated.edit_change(timeline, day, values, change.effective_from or day)
    return _terms_for(plan, unfolded(edited))


def drop_change(plan: PlanSnapshot, day: date) -> AllTerms:
    return _terms_for(plan, unfolded(dated.drop_change(_timeline_with_change(plan, day), day)))


def reprice_from(
    plan: PlanSnapshot,
    since: date,
    new_price: Callable[[Decimal], Decimal],
    new_unit_price: Callable[[Decimal], Decimal],
) -> AllTerms:
    """Reaches every price and fee from that date on, scheduled ones too, as a rise must."""
    start = max(since, plan.valid_from)
    timeline = plan.timeline | {start: plan.terms_on(start).values()}
    for day, values in timeline.items():
        for name in PRICE_FIELDS:
            if day >= start and values[name]:
                values[name] = (new_unit_price if name == "price" else new_price)(values[name])
    return _terms_for(plan, timeline)


def was_put_off(plan: PlanSnapshot) -> bool:
    return plan.terms[0].effective_from < plan.valid_from


def first_day_with_terms(plan: PlanSnapshot) -> date:
    """Its start, unless that was put off past work that is done, which must keep its price."""
    if not was_put_off(plan):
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


def terms_from(first_day: date, timeline: dated.Timeline) -> AllTerms:
    return tuple(plain_terms(*entry) for entry in starting_on(first_day, timeline).items())


def _timeline_with_change(plan: PlanSnapshot, day: date) -> dated.Timeline:
    if not dated.has_change_on(plan.timeline, day):
        raise not_found()
    return folded(plan.timeline)


def _terms_for(plan: PlanSnapshot, timeline: dated.Timeline) -> AllTerms:
    if dated.first_difference(plan.timeline, timeline) is None:
        return plan.terms
    return terms_from(first_day_with_terms(plan), timeline)
