"""A service that is not open to all may be ordered under an offer or a plan for it."""

from sqlalchemy import ColumnElement, Subquery, func, select, union

from aso.foundation.core import clock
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
