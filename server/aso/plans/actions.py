"""Changing plans and closures. Each change ends by reconciling the plans that it touches."""

from collections.abc import Callable, Collection
from datetime import date, timedelta
from decimal import Decimal

from sqlalchemy import select

from aso.core import clock
from aso.core.actor import Actor
from aso.core.database import db
from aso.core.days import DAY
from aso.core.models import set_fields
from aso.core.problems import invalid
from aso.core.signals import AvailabilityChanged, PriceChanged, availability_changed, price_changed
from aso.customers.queries import require_link
from aso.pickups.models import DONE, FAILED, Pickup
from aso.plans.models import TERM_FIELDS, Plan, Terms
from aso.plans.reconcile import reconcile
from aso.plans.schedule import is_rule_date
from aso.web.references import require_unique
from aso.web.schemas import Data, require_order

LONGEST_FILL = timedelta(days=731)


def draft_plan(values: Data) -> Plan:
    """A plan that is not stored yet. It would start making pickups today."""
    today = clock.today()
    fields = {"valid_from": today, "pauses": [], "suspensions": [], "weekday_drivers": {}} | values
    terms = {"rules": [], "quantity": Decimal(1)} | {name: fields.pop(name) for name in TERM_FIELDS if name in fields}
    return Plan(**fields, terms=[Terms(effective_from=fields["valid_from"], **terms)], generated_through=today - DAY)


def create_plan(actor: Actor, values: Data) -> Plan:
    values.pop("effective_from", None)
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
    terms = {name: values.pop(name) for name in TERM_FIELDS if name in values}
    validity, pricing = (plan.valid_from, plan.valid_to), _pricing(plan)
    with db.session.no_autoflush:
        set_fields(plan, values)
        if (plan.valid_from, plan.valid_to) != validity:
            require_order(plan, "valid_from", "valid_to")
        require_unique(plan, "external_id")
        change_terms(plan, terms, effective_from)
        if fill_past:
            _rewind(plan)
    availability_changed.send(AvailabilityChanged(actor, plan))
    if _pricing(plan) != pricing:
        price_changed.send(PriceChanged(plan.service_id, plan_id=plan.id))


def change_terms(plan: Plan, given: Data, effective_from: date | None = None) -> None:
    """From its date on a change reaches all terms, later ones too. Earlier days keep theirs."""
    changed = given
    if effective_from and not given and len(plan.terms) > 1 and plan.latest.effective_from > clock.today():
        # A date alone moves the change that is scheduled.
        changed, plan.terms = plan.latest.values(), plan.terms[:-1]
    if effective_from is None and len(given) == len(TERM_FIELDS):
        # A whole record repeats the latest terms, which must not pull them forward to today.
        changed = {name: value for name, value in given.items() if getattr(plan.latest, name) != value}
    if changed:
        rewrite_terms(plan, effective_from or clock.today(), lambda values: values | changed)


def rewrite_terms(plan: Plan, since: date, rewrite: Callable[[Data], Data]) -> None:
    start = max(since, plan.valid_from)
    dated = {terms.effective_from: terms.values() for terms in plan.terms}
    # The first terms reach back to the plan's start, even if that has since been made earlier.
    dated.setdefault(min(plan.valid_from, *dated), plan.terms[0].values())
    dated[start] = plan.terms_on(start).values()
    terms: list[Terms] = []
    for day, values in sorted(dated.items()):
        values = rewrite(values) if day >= start else values
        if terms and day <= plan.valid_from:
            terms.pop()
        if not terms or terms[-1].values() != values:
            terms.append(Terms(effective_from=day, **values))
    if [(each.effective_from, each.values()) for each in plan.terms] != [(t.effective_from, t.values()) for t in terms]:
        plan.terms = terms


def end_plan(actor: Actor, plan: Plan) -> None:
    """Its last day is yesterday, or today if the truck has already been."""
    today = clock.today()
    visited = Pickup.service_plan_id == plan.id, Pickup.date == today, Pickup.state.in_([DONE, FAILED])
    last_day = today if db.session.scalar(select(Pickup.id).where(*visited)) else today - DAY
    plan.valid_to = min(last_day, plan.valid_to or last_day)
    availability_changed.send(AvailabilityChanged(actor, plan))


def reconcile_dates(actor: Actor, days: Collection[date]) -> None:
    """For a closure: every plan that has one of these rule dates."""
    plans = db.session.scalars(select(Plan)).all()
    reconcile(actor, [plan.id for plan in plans if any(is_rule_date(plan, day) for day in days)])


def _rewind(plan: Plan) -> None:
    if plan.valid_from < clock.today() - LONGEST_FILL:
        raise invalid("fillPast", "tooFarBack")
    plan.generated_through = min(plan.generated_through, plan.valid_from - DAY)


def _pricing(plan: Plan) -> object:
    prices = [(terms.effective_from, terms.price, terms.monthly_fee) for terms in plan.terms]
    return plan.bill_from, plan.valid_from, plan.valid_to, plan.pauses, prices
