"""Which charges a change of prices or terms would reach, so that a form can say so before it is
saved.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy import ColumnElement, func, or_, select, tuple_

from aso.foundation.core.database import db
from aso.money.charges.models import Charge, ChargeKind
from aso.records.customers.models import Offer

# A price reaches the charges that took it or a weaker one, and those that have none.
_WEAKER_SOURCES = {"listPrice": ["list"], "offer": ["offer", "list"]}
RESOURCE_OF_CHANGE = {
    "serviceTerms": "services",
    "listPrice": "services",
    "offer": "offers",
    "plan": "servicePlans",
}
CHANGES = tuple(RESOURCE_OF_CHANGE)


@dataclass(frozen=True)
class Change:
    of: str
    from_date: date = date.min
    to_date: date = date.max
    service_id: int | None = None
    customer_id: int | None = None
    service_plan_id: int | None = None
    # Of a change in bulk: the services, offers or plans that get it.
    ids: Sequence[int] | None = None


@dataclass(frozen=True)
class Reach:
    count: int
    amount: Decimal
    first_date: date | None
    last_date: date | None
    invoiced_count: int
    invoiced_fee_count: int


def reach_of(change: Change) -> Reach:
    return _reach(_conditions(change), has_fees=change.of == "plan")


def reach_of_rise(chosen: Mapping[str, Sequence[int]], since: date) -> Reach:
    """`chosen` has the ids of services, offers and plans, each under the name of its resource."""
    took_a_chosen_price = or_(
        (Charge.price_source == "list")
        & (Charge.kind == ChargeKind.SERVICE)
        & Charge.service_id.in_(chosen.get("services", ())),
        (Charge.price_source == "offer") & _is_under("offers", chosen.get("offers", ())),
        (Charge.price_source == "plan")
        & Charge.service_plan_id.in_(chosen.get("servicePlans", ())),
    )
    return _reach([Charge.date >= since, ~Charge.is_waived, took_a_chosen_price], has_fees=True)


def _reach(reached: Sequence[ColumnElement[bool]], has_fees: bool) -> Reach:
    sums = select(
        func.count(Charge.id), func.sum(Charge.amount), func.min(Charge.date), func.max(Charge.date)
    )
    count, amount, first, last = db.session.execute(
        sums.where(*reached, Charge.invoice_id.is_(None))
    ).one()
    invoiced = select(func.count(Charge.id)).where(*reached, Charge.invoice_id.is_not(None))
    fee_count = 0
    if has_fees:
        fee_count = (
            db.session.scalar(
                invoiced.where(Charge.kind == ChargeKind.MONTHLY_FEE, Charge.amount > 0)
            )
            or 0
        )
        invoiced = invoiced.where(Charge.kind == ChargeKind.SERVICE, Charge.amount > 0)
    return Reach(
        count=count,
        amount=amount or Decimal(0),
        first_date=first,
        last_date=last,
        invoiced_count=db.session.scalar(invoiced) or 0,
        invoiced_fee_count=fee_count,
    )


def _conditions(change: Change) -> list[ColumnElement[bool]]:
    conditions = [Charge.date.between(change.from_date, change.to_date), ~Charge.is_waived]
    if change.service_id is not None:
        conditions.append(Charge.service_id == change.service_id)
    if change.customer_id is not None:
        conditions.append(Charge.customer_id == change.customer_id)
    if change.service_plan_id is not None:
        conditions.append(Charge.service_plan_id == change.service_plan_id)
    if change.ids is not None:
        conditions.append(_is_under(RESOURCE_OF_CHANGE[change.of], change.ids))
    if sources := _WEAKER_SOURCES.get(change.of):
        conditions.append(Charge.kind == ChargeKind.SERVICE)
        conditions.append(Charge.price_source.in_(sources) | Charge.price_source.is_(None))
    return conditions


def _is_under(resource: str, ids: Sequence[int]) -> ColumnElement[bool]:
    """An offer stands for all charges of its customer and service."""
    if resource == "services":
        return Charge.service_id.in_(ids)
    if resource == "servicePlans":
        return Charge.service_plan_id.in_(ids)
    offered = select(Offer.customer_id, Offer.service_id).where(Offer.id.in_(ids))
    return tuple_(Charge.customer_id, Charge.service_id).in_(offered)
