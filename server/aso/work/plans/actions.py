"""Changing plans and closures. Each change ends by reconciling the plans that it touches."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import invalid
from aso.foundation.web.references import require_unique
from aso.foundation.web.schemas import require_order
from aso.records.customers.queries import require_link
from aso.records.services.events import PriceChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans import terms
from aso.work.plans.events import PlanChanged
from aso.work.plans.models import Plan, Span, Terms
from aso.work.plans.reconcile import reconcile
from aso.work.plans.recurrence import RuleJson
from aso.work.plans.schedule import is_rule_date
from aso.work.plans.terms import TermsChange

LONGEST_FILL = timedelta(days=731)
# The fields of a plan that are the same on every date, unlike its terms.
UNDATED_FIELDS = (
    "valid_from",
    "valid_to",
    "bill_from",
    "pauses",
    "driver_id",
    "weekday_drivers",
    "note",
    "external_id",
)


@dataclass(frozen=True, kw_only=True)
class NewPlan:
    customer_id: int
    pickup_place_id: int
    service_id: int
    # Without rules it is on call.
    rules: list[RuleJson] = field(default_factory=list)
    quantity: Decimal = Decimal(1)
    price: Decimal | None = None
    monthly_fee: Decimal | None = None
    # Today, unless given.
    valid_from: date | None = None
    valid_to: date | None = None
    bill_from: date | None = None
    pauses: list[Span] = field(default_factory=list)
    driver_id: int | None = None
    weekday_drivers: dict[str, int] = field(default_factory=dict)
    note: str | None = None
    external_id: str | None = None
    # Make the pickups of its past dates too.
    fill_past: bool = False


@dataclass(frozen=True, kw_only=True)
class PlanChange(TermsChange):
    valid_from: Maybe[date] = UNSET
    valid_to: Maybe[date | None] = UNSET
    bill_from: Maybe[date | None] = UNSET
    pauses: Maybe[list[Span]] = UNSET
    driver_id: Maybe[int | None] = UNSET
    weekday_drivers: Maybe[dict[str, int]] = UNSET
    note: Maybe[str | None] = UNSET
    external_id: Maybe[str | None] = UNSET
    fill_past: bool = False
    # It is a record that was read and sent back, so it has terms that it does not mean to change.
    is_whole_record: bool = False


def draft_plan(new: NewPlan) -> Plan:
    """A plan that is not stored yet. It would start making pickups today."""
    today = clock.today()
    valid_from = new.valid_from or today
    first_terms = Terms(
        effective_from=valid_from,
        rules=new.rules,
        quantity=new.quantity,
        price=new.price,
        monthly_fee=new.monthly_fee,
    )
    return Plan(
        customer_id=new.customer_id,
        pickup_place_id=new.pickup_place_id,
        service_id=new.service_id,
        terms=[first_terms],
        valid_from=valid_from,
        valid_to=new.valid_to,
        bill_from=new.bill_from,
        pauses=new.pauses,
        suspensions=[],
        driver_id=new.driver_id,
        weekday_drivers=new.weekday_drivers,
        note=new.note,
        external_id=new.external_id,
        generated_through=today - DAY,
    )


def create_plan(actor: Actor, new: NewPlan) -> Plan:
    plan = draft_plan(new)
    require_link(plan.customer_id, plan.pickup_place_id)
    require_order(plan, "valid_from", "valid_to")
    require_unique(plan, "external_id")
    if new.fill_past:
        _rewind(plan)
    db.session.add(plan)
    db.session.flush()
    reconcile(actor, [plan.id])
    return plan


def change_plan(actor: Actor, plan: Plan, change: PlanChange) -> None:
    if change.is_whole_record:
        change = _without_repeated_terms(plan, change)
    old_validity = plan.valid_from, plan.valid_to
    with _changing(actor, plan):
        set_fields(plan, given(change, *UNDATED_FIELDS))
        # A plan that was ended before it began stays editable.
        if (plan.valid_from, plan.valid_to) != old_validity:
            require_order(plan, "valid_from", "valid_to")
        require_unique(plan, "external_id")
        terms.change_terms(plan, change)
        if change.fill_past:
            _rewind(plan)


def _without_repeated_terms(plan: Plan, change: PlanChange) -> PlanChange:
    """Repeating the latest terms must not pull a scheduled change forward."""
    latest = plan.latest
    return replace(
        change,
        rules=UNSET if change.rules == latest.rules else change.rules,
        quantity=UNSET if change.quantity == latest.quantity else change.quantity,
        price=UNSET if change.price == latest.price else change.price,
        monthly_fee=UNSET if change.monthly_fee == latest.monthly_fee else change.monthly_fee,
    )


def edit_change(actor: Actor, plan: Plan, day: date, change: TermsChange) -> None:
    with _changing(actor, plan):
        terms.edit_change(plan, day, change)


def drop_change(actor: Actor, plan: Plan, day: date) -> None:
    with _changing(actor, plan):
        terms.drop_change(plan, day)


@contextmanager
def _changing(actor: Actor, plan: Plan) -> Iterator[None]:
    """Makes one write of what is changed inside, and then lets pickups and charges follow."""
    old_pricing = _pricing(plan)
    old_timeline = plan.timeline
    with db.session.no_autoflush:
        yield
    _require_right_to_terms(actor, plan, old_timeline)
    publish(PlanChanged(actor, plan))
    if _pricing(plan) != old_pricing:
        publish(PriceChanged(plan.service_id, plan_id=plan.id))


def end_plan(actor: Actor, plan: Plan) -> None:
    """Its last day is yesterday, or today if the truck has already been."""
    today = clock.today()
    visited = select(Pickup.id).where(
        Pickup.service_plan_id == plan.id,
        Pickup.date == today,
        Pickup.state.in_([PickupState.DONE, PickupState.FAILED]),
    )
    last_day = today if db.session.scalar(visited) else today - DAY
    with _changing(actor, plan):
        plan.valid_to = min(last_day, plan.valid_to or last_day)


def reconcile_dates(actor: Actor, days: Collection[date]) -> None:
    """For a closure: every plan that has one of these rule dates."""
    plans = db.session.scalars(select(Plan)).all()
    affected = [plan.id for plan in plans if any(is_rule_date(plan, day) for day in days)]
    reconcile(actor, affected)


def _rewind(plan: Plan) -> None:
    """The next reconcile then starts from the plan's first day."""
    if plan.valid_from < clock.today() - LONGEST_FILL:
        raise invalid("fillPast", "tooFarBack")
    plan.generated_through = min(plan.generated_through, plan.valid_from - DAY)


def _require_right_to_terms(actor: Actor, plan: Plan, old_timeline: dated.Timeline) -> None:
    """Moving or dropping a scheduled change names no field, so its effect is checked."""
    # A plan that was put off sheds the terms from before its start, which nobody has changed.
    first_day = terms.first_day_with_terms(plan)
    old = terms.starting_on(first_day, old_timeline)
    new = terms.starting_on(first_day, plan.timeline)
    if dated.first_difference(old, new, "price", "monthly_fee"):
        actor.require(Permission.SET_PRICES)
    if dated.first_difference(old, new, "rules", "quantity"):
        actor.require(Permission.SCHEDULE)


def _pricing(plan: Plan) -> object:
    """All that decides its charges, for comparing."""
    prices = [(each.effective_from, each.price, each.monthly_fee) for each in plan.terms]
    return plan.bill_from, plan.valid_from, plan.valid_to, plan.pauses, prices
