"""A service that is not open to all may be ordered under an offer or a plan for it."""

from sqlalchemy import ColumnElement, Subquery, exists, func, or_, select, union

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.records.services.models import Service


def agreements_of(customer_id: int) -> Subquery:
    """`service_id`, `valid_from` and `valid_to` of offers and plans that hold today or later."""
    selects = []
    for rows in (table("offers").c, table("plans").c):
        # A plan that was ended before it began never holds.
        has_days = rows.valid_to >= func.coalesce(rows.valid_from, rows.valid_to)
        has_days_left = has_days & (rows.valid_to >= clock.today())
        theirs = select(rows.service_id, rows.valid_from, rows.valid_to).where(
            rows.customer_id == customer_id
        )
        selects.append(theirs.where(rows.valid_to.is_(None) | has_days_left))
    return union(*selects).subquery()


def is_on_offer_to(customer_id: int) -> ColumnElement[bool]:
    return Service.is_orderable | Service.id.in_(select(agreements_of(customer_id).c.service_id))


def has_work_ahead(service_id: int) -> bool:
    """A plan that has not ended or an order that waits, even while the service is inactive."""
    today = clock.today()
    plans, orders = table("plans").c, table("usings").c
    is_running = plans.valid_to.is_(None) | (plans.valid_to >= today)
    # An order that needs no trip has no state.
    is_waiting = (orders.state == "planned") | (orders.state.is_(None) & (orders.date >= today))
    has_plan = exists().where(plans.service_id == service_id, is_running)
    has_order = exists().where(orders.service_id == service_id, is_waiting, ~orders.is_cancelled)
    hires = table("skip_hires").c
    has_hire = exists().where(
        hires.service_id == service_id, hires.state.not_in(["removed", "cancelled"])
    )
    return bool(db.session.scalar(select(has_plan | has_order | has_hire)))


def was_ever_used(service_id: int) -> bool:
    uses = [
        exists().where(table(name).c.service_id == service_id)
        for name in ("plans", "usings", "skip_hires")
    ]
    return bool(db.session.scalar(select(or_(*uses))))
