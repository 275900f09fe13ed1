from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.days import is_within
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.customers.models import Work
from aso.records.services.agreements import agreements_of, is_on_offer_to
from aso.records.services.models import Service
from aso.work.pickups.models import PickupKind
from aso.work.plans.models import Plan
from aso.work.rounds.lookup import Rounds
from aso.work.usings.models import Using


@dataclass(frozen=True)
class Period:
    valid_from: date | None
    valid_to: date | None


@dataclass(frozen=True)
class Orderable:
    id: int
    name: str
    is_skip: bool
    periods: list[Period]


@dataclass(frozen=True)
class Arrangement:
    """What the on-call plan of an order's day, or the lack of one, decides about its pickup."""

    kind: PickupKind
    plan_id: int | None
    driver_id: int | None


@unscoped()
def on_call_plan(work: Work, day: date) -> Plan | None:
    plans = select(Plan).where(
        Plan.customer_id == work.customer_id,
        Plan.pickup_place_id == work.pickup_place_id,
        Plan.service_id == work.service_id,
    )
    for plan in db.session.scalars(plans.order_by(Plan.id)):
        if plan.runs_on(day) and not plan.terms_on(day).rules:
            return plan
    return None


def arrangement_of(using: Using) -> Arrangement:
    plan = on_call_plan(using, using.date)
    if plan is None:
        return Arrangement(PickupKind.EXTRAORDINARY, plan_id=None, driver_id=None)
    driver_id = plan.driver_on(using.date, Rounds.on([using.date]))
    if driver_id and not db.session.get_one(User, driver_id).can_drive:
        driver_id = None
    return Arrangement(PickupKind.ON_DEMAND, plan_id=plan.id, driver_id=driver_id)


@unscoped()
def may_order(customer_id: int, service: Service, day: date) -> bool:
    periods = _agreed_periods(customer_id)[service.id]
    return service.is_orderable or any(
        is_within(day, period.valid_from, period.valid_to) for period in periods
    )


@unscoped()
def orderable_services(customer_id: int) -> list[Orderable]:
    """What the customer may order for today or later."""
    agreed = _agreed_periods(customer_id)
    services = select(Service).where(Service.is_active, is_on_offer_to(customer_id))
    always = Period(valid_from=None, valid_to=None)
    orderable = []
    for service in db.session.scalars(services.order_by(Service.name_key)):
        periods = [always] if service.is_orderable else agreed[service.id]
        orderable.append(
            Orderable(id=service.id, name=service.name, is_skip=service.is_skip, periods=periods)
        )
    return orderable


def _agreed_periods(customer_id: int) -> dict[int, list[Period]]:
    periods: dict[int, list[Period]] = defaultdict(list)
    for service_id, valid_from, valid_to in db.session.execute(select(agreements_of(customer_id))):
        periods[service_id].append(Period(valid_from, valid_to))
    return periods
