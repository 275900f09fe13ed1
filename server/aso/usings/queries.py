from datetime import date

from sqlalchemy import select

from aso.core.database import db
from aso.core.days import is_within
from aso.core.scope import unscoped
from aso.customers.models import WORK_FIELDS, Offer, Work
from aso.plans.models import Plan
from aso.services.models import Service


@unscoped()
def on_call_plan(work: Work, day: date) -> Plan | None:
    plans = select(Plan).filter_by(**{name: getattr(work, name) for name in WORK_FIELDS}).order_by(Plan.id)
    return next((p for p in db.session.scalars(plans) if p.runs_on(day) and not p.terms_on(day).rules), None)


@unscoped()
def may_order(customer_id: int, service: Service, day: date) -> bool:
    if service.is_orderable:
        return True
    return any(
        is_within(day, valid_from, valid_to)
        for model in (Offer, Plan)
        for valid_from, valid_to in db.session.execute(
            select(model.valid_from, model.valid_to).filter_by(customer_id=customer_id, service_id=service.id)
        )
    )
