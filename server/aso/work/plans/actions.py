"""Changing plans and closures. Each change ends by reconciling the plans that it touches."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import invalid
from aso.foundation.web.references import require_unique
from aso.foundation.web.schemas import Data, require_order
from aso.records.customers.queries import require_link
from aso.records.services.events import PriceChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans import terms
from aso.work.plans.events import PlanChanged
from aso.work.plans.models import TERM_FIELDS, Plan, Terms
from aso.work.plans.reconcile import reconcile
from aso.work.plans.schedule import is_rule_date

LONGEST_FILL = timedelta(days=731)


def draft_plan(values: Data) -> Plan:
    """A plan that is not stored yet. It would start making pickups today."""
    today = clock.today()
    fields = {"valid_from": today, "pauses": [], "suspensions": [], "weekday_drivers": {}} | values
    first = {"rules": [], "quantity": Decimal(1)} | {
        name: fields.pop(name) for name in TERM_FIELDS if name in fields
    }
    return Plan(
        **fields,
        terms=[Terms(effective_from=fields["valid_from"], **first)],
        generated_through=today - DAY,
    )


def create_plan(actor: Actor, values: Data) -> Plan:
    values.pop("effective_from", None)
    values.pop("is_whole_record", None)
    fill_past = values.pop("fill_past", False)
    plan = draft_plan(values)
    require_link(plan.customer_id, plan.pickup_place_id)
    require_order(plan, "valid_from", "valid_to")
    require_unique(plan, "external_id")
    if fill_past:
        _rewind(plan)
    db.session.add(plan)
    db.session.flush()
    reconcile(actor, [plan.id])
    return plan


def change_plan(actor: Actor, plan: Plan, values: Data) -> None:
    effective_from, fill_past = values.pop("effective_from", None), values.pop("fill_past", False)
    changed_terms = {name: values.pop(name) for name in TERM_FIELDS if name in values}
    if values.pop("is_whole_record", False):
        # It repeats the latest terms, which must not pull a scheduled change forward.
        changed_terms = {
            name: value
            for name, value in changed_terms.items()
            if getattr(plan.latest, name) != value
        }
    validity = plan.valid_from, plan.valid_to
    with _changing(actor, plan):
        set_fields(plan, values)
        if (plan.valid_from, plan.valid_to) != validity:
            require_order(plan, "valid_from", "valid_to")
        require_unique(plan, "external_id")
        terms.change_terms(plan, changed_terms, effective_from)
        if fill_past:
            _rewind(plan)


def edit_change(actor: Actor, plan: Plan, day: date, values: Data) -> None:
    new_day = values.pop("effective_from", None)
    with _changing(actor, plan):
        terms.edit_change(plan, day, values, new_day)


def drop_change(actor: Actor, plan: Plan, day: date) -> None:
    with _changing(actor, plan):
        terms.drop_change(plan, day)


def rewrite_terms(plan: Plan, since: date, rewrite: Callable[[Data], Data]) -> None:
    """Reaches all terms from that date on, the scheduled ones too, as a rise by a percentage must."""
    start = max(since, plan.valid_from)
    timeline = plan.timeline | {start: plan.terms_on(start).values()}
    terms.store(
        plan, {day: rewrite(values) if day >= start else values for day, values in timeline.items()}
    )


@contextmanager
def _changing(actor: Actor, plan: Plan) -> Iterator[None]:
    """Makes one write of what is changed inside, and then lets pickups and charges follow."""
    pricing, timeline = _pricing(plan), plan.timeline
    with db.session.no_autoflush:
        yield
    _require_right_to_terms(actor, timeline, plan.timeline)
    publish(PlanChanged(actor, plan))
    if _pricing(plan) != pricing:
        publish(PriceChanged(plan.service_id, plan_id=plan.id))


def end_plan(actor: Actor, plan: Plan) -> None:
    """Its last day is yesterday, or today if the truck has already been."""
    today = clock.today()
    visited = (
        Pickup.service_plan_id == plan.id,
        Pickup.date == today,
        Pickup.state.in_([PickupState.DONE, PickupState.FAILED]),
    )
    last_day = today if db.session.scalar(select(Pickup.id).where(*visited)) else today - DAY
    with _changing(actor, plan):
        plan.valid_to = min(last_day, plan.valid_to or last_day)


def reconcile_dates(actor: Actor, days: Collection[date]) -> None:
    """For a closure: every plan that has one of these rule dates."""
    plans = db.session.scalars(select(Plan)).all()
    reconcile(actor, [plan.id for plan in plans if any(is_rule_date(plan, day) for day in days)])


def _rewind(plan: Plan) -> None:
    if plan.valid_from < clock.today() - LONGEST_FILL:
        raise invalid("fillPast", "tooFarBack")
    plan.generated_through = min(plan.generated_through, plan.valid_from - DAY)


def _require_right_to_terms(actor: Actor, old: dated.Timeline, new: dated.Timeline) -> None:
    """Moving or dropping a scheduled change names no field, so what it has done to the terms is
    checked.
    """
    if dated.first_difference(old, new, "price", "monthly_fee"):
        actor.require(Permission.SET_PRICES)
    if dated.first_difference(old, new, "rules", "quantity"):
        actor.require(Permission.SCHEDULE)


def _pricing(plan: Plan) -> object:
    prices = [(each.effective_from, each.price, each.monthly_fee) for each in plan.terms]
    return plan.bill_from, plan.valid_from, plan.valid_to, plan.pauses, prices
