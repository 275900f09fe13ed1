"""Changing plans and closures. Each change ends by reconciling the plans that it touches."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import invalid
from aso.foundation.steps.kinds import stepped
from aso.foundation.web.references import require_unique
from aso.foundation.web.schemas import require_order
from aso.records.customers.queries import require_link
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans import terms
from aso.work.plans.billing import USUAL_BILLING, Billing
from aso.work.plans.changes import UNDATED_FIELDS, PlanEdit, store_edits
from aso.work.plans.fee_changes import require_one_fee
from aso.work.plans.models import MONEY_FIELDS, TERM_FIELDS, Plan, PlanValues, Span, Terms
from aso.work.plans.reconcile import reconcile
from aso.work.plans.recurrence import RuleJson
from aso.work.plans.schedule import is_rule_date
from aso.work.plans.snapshots import PlanSnapshot, plan_snapshots
from aso.work.plans.terms import AllTerms, TermsChange

LONGEST_FILL = timedelta(days=731)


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
    quarterly_fee: Decimal | None = None
    yearly_fee: Decimal | None = None
    price_per_inhabitant: Decimal | None = None
    price_per_tonne: Decimal | None = None
    billing: Billing = USUAL_BILLING
    # Today, unless given.
    valid_from: date | None = None
    valid_to: date | None = None
    bill_from: date | None = None
    pauses: list[Span] = field(default_factory=list)
    driver_id: int | None = None
    weekday_drivers: dict[str, int] = field(default_factory=dict)
    is_day_fixed: bool = False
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
    is_day_fixed: Maybe[bool] = UNSET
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
        quarterly_fee=new.quarterly_fee,
        yearly_fee=new.yearly_fee,
        price_per_inhabitant=new.price_per_inhabitant,
        price_per_tonne=new.price_per_tonne,
        billing=new.billing,
    )
    require_one_fee(first_terms.values())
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
        is_day_fixed=new.is_day_fixed,
        note=new.note,
        external_id=new.external_id,
        generated_through=today - DAY,
    )


def create_plan(actor: Actor, new: NewPlan) -> Plan:
    plan = draft_plan(new)
    require_link(plan.customer_id, plan.pickup_place_id)
    if db.session.get_one(Service, plan.service_id).is_skip:
        raise invalid("serviceId", "isSkip")
    require_order(plan, "valid_from", "valid_to")
    require_unique(plan, "external_id")
    if new.fill_past:
        plan.generated_through = _rewound(plan)
    db.session.add(plan)
    db.session.flush()
    reconcile(actor, [plan.id])
    return plan


def change_plans(actor: Actor, plans: Collection[PlanSnapshot], change: PlanChange) -> None:
    store_edits(actor, edits_of(actor, plans, change))


def edits_of(actor: Actor, plans: Collection[PlanSnapshot], change: PlanChange) -> list[PlanEdit]:
    """What the change would make of these plans. It raises all that it would be refused for."""
    undated = given(change, *UNDATED_FIELDS)
    _require_unique_external_id(plans, undated.get("external_id"))
    # Most of a city's plans have the same terms as many others.
    new_terms: dict[Hashable, AllTerms] = {}
    edits = []
    for before in plans:
        plan = before.replacing(**undated)
        # A plan that was ended before it began stays editable.
        if (plan.valid_from, plan.valid_to) != (before.valid_from, before.valid_to):
            require_order(plan, "valid_from", "valid_to")
        likeness = plan.id if terms.was_put_off(plan) else (plan.terms, plan.valid_from)
        if likeness not in new_terms:
            meant = _without_repeated_terms(plan, change) if change.is_whole_record else change
            new_terms[likeness] = terms.change_terms(plan, meant)
            _require_right_to_terms(actor, plan, new_terms[likeness])
        through = _rewound(plan) if change.fill_past else plan.generated_through
        after = plan.replacing(terms=new_terms[likeness], generated_through=through)
        edits.append(PlanEdit(before, after))
    return edits


def _require_unique_external_id(plans: Collection[PlanSnapshot], external_id: str | None) -> None:
    if external_id is None or not plans:
        return
    holders = set(db.session.scalars(select(Plan.id).filter_by(external_id=external_id)))
    if len(holders | {plan.id for plan in plans}) > 1:
        raise invalid("externalId", "taken")


def _without_repeated_terms(plan: PlanSnapshot, change: PlanChange) -> PlanChange:
    """Repeating the latest terms must not pull a scheduled change forward."""
    latest = plan.latest.values()
    repeated: dict[str, Any] = {
        name: UNSET for name in TERM_FIELDS if getattr(change, name) == latest[name]
    }
    return replace(change, **repeated)


def edit_change(actor: Actor, plan: PlanSnapshot, day: date, change: TermsChange) -> None:
    _set_terms(actor, plan, terms.edit_change(plan, day, change))


def drop_change(actor: Actor, plan: PlanSnapshot, day: date) -> None:
    _set_terms(actor, plan, terms.drop_change(plan, day))


def _set_terms(actor: Actor, plan: PlanSnapshot, new_terms: AllTerms) -> None:
    _require_right_to_terms(actor, plan, new_terms)
    store_edits(actor, [PlanEdit(plan, plan.replacing(terms=new_terms))])


def end_plans(actor: Actor, plans: Collection[PlanSnapshot]) -> None:
    store_edits(actor, endings_of(plans))


def endings_of(plans: Collection[PlanSnapshot]) -> list[PlanEdit]:
    """A plan's last day is yesterday, or today if the truck has already been."""
    today = clock.today()
    visits = select(Pickup.service_plan_id).where(
        Pickup.pickup_place_id.in_({plan.pickup_place_id for plan in plans}),
        Pickup.date == today,
        is_among(PickupState.DONE, PickupState.FAILED),
    )
    visited = set(db.session.scalars(visits))
    edits = []
    for plan in plans:
        last_day = today if plan.id in visited else today - DAY
        ended = plan.replacing(valid_to=min(last_day, plan.valid_to or last_day))
        edits.append(PlanEdit(plan, ended))
    return edits


def reconcile_dates(actor: Actor, days: Collection[date]) -> None:
    """For a closure: every plan that has one of these rule dates."""
    plan_ids = db.session.scalars(select(Plan.id).order_by(Plan.id)).all()
    reconcile_plans_due_on(actor, plan_ids, sorted(days))


@stepped(size=400)
def reconcile_plans_due_on(actor: Actor, plan_ids: Sequence[int], days: Sequence[date]) -> None:
    plans = plan_snapshots(plan_ids).values()
    reconcile(actor, [plan.id for plan in plans if any(is_rule_date(plan, day) for day in days)])


def _rewound(plan: PlanValues) -> date:
    """The `generated_through` with which the next reconcile starts from the plan's first day."""
    if plan.valid_from < clock.today() - LONGEST_FILL:
        raise invalid("fillPast", "tooFarBack")
    return min(plan.generated_through, plan.valid_from - DAY)


def _require_right_to_terms(actor: Actor, plan: PlanSnapshot, new_terms: AllTerms) -> None:
    """Moving or dropping a scheduled change names no field, so its effect is checked."""
    # A plan that was put off sheds the terms from before its start, which nobody has changed.
    first_day = terms.first_day_with_terms(plan)
    old = terms.starting_on(first_day, plan.timeline)
    new = terms.starting_on(first_day, plan.replacing(terms=new_terms).timeline)
    if dated.first_difference(old, new, *MONEY_FIELDS):
        actor.require(Permission.SET_PRICES)
    if dated.first_difference(old, new, "rules", "quantity"):
        actor.require(Permission.SCHEDULE)
