from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.days import is_within
from aso.foundation.core.scope import unscoped
from aso.records.customers.models import WORK_FIELDS, Work
from aso.records.services.agreements import agreements_of, is_on_offer_to
from aso.records.services.models import Service
from aso.work.plans.models import Plan


@dataclass(frozen=True)
class Period:
    valid_from: date | None
    valid_to: date | None


@dataclass(frozen=True)
class Orderable:
    id: int
    name: str
    periods: list[Period]


@unscoped()
def on_call_plan(work: Work, day: date) -> Plan | None:
    plans = (
        select(Plan)
        .filter_by(**{name: getattr(work, name) for name in WORK_FIELDS})
        .order_by(Plan.id)
    )
    return next(
        (p for p in db.session.scalars(plans) if p.runs_on(day) and not p.terms_on(day).rules), None
    )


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
    return [
        Orderable(
            service.id,
            service.name,
            [Period(None, None)] if service.is_orderable else agreed[service.id],
        )
        for service in db.session.scalars(services.order_by(Service.name_key))
    ]


def _agreed_periods(customer_id: int) -> dict[int, list[Period]]:
    periods: dict[int, list[Period]] = defaultdict(list)
    for service_id, valid_from, valid_to in db.session.execute(select(agreements_of(customer_id))):
        periods[service_id].append(Period(valid_from, valid_to))
    return periods
