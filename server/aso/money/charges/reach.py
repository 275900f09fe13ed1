"""Which charges a change of prices or terms would reach, for a form to say before saving."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ColumnElement, func, or_, select, tuple_

from aso.foundation.core.database import db
from aso.money.charges.models import PLAN_MONTH_KINDS, SKIP_KINDS, Charge, ChargeKind, PriceSource
from aso.money.charges.raising import PricedResource
from aso.records.customers.models import Offer


class ChangeOf(StrEnum):
    SERVICE_TERMS = "serviceTerms"
    LIST_PRICE = "listPrice"
    OFFER = "offer"
    PLAN = "plan"


RESOURCE_OF_CHANGE = {
    ChangeOf.SERVICE_TERMS: PricedResource.SERVICES,
    ChangeOf.LIST_PRICE: PricedResource.SERVICES,
    ChangeOf.OFFER: PricedResource.OFFERS,
    ChangeOf.PLAN: PricedResource.PLANS,
}
# A price reaches the charges that took it or a weaker one, and those that have none.
_SOURCES_REACHED = {
    ChangeOf.LIST_PRICE: [PriceSource.LIST],
    ChangeOf.OFFER: [PriceSource.OFFER, PriceSource.LIST],
}
_KINDS_REACHED = {
    ChangeOf.LIST_PRICE: [ChargeKind.SERVICE, ChargeKind.SKIP_HAUL],
    ChangeOf.OFFER: [ChargeKind.SERVICE, *SKIP_KINDS],
}


@dataclass(frozen=True)
class Change:
    of: ChangeOf
    from_date: date = date.min
    to_date: date = date.max
    service_id: int | None = None
    customer_id: int | None = None
    service_plan_id: int | None = None


@dataclass(frozen=True)
class Reach:
    count: int
    amount: Decimal
    first_date: date | None
    last_date: date | None
    invoiced_count: int
    invoiced_fee_count: int


def reach_of(change: Change, ids: Sequence[int] | None = None) -> Reach:
    """For a change in bulk, `ids` are the services, offers or plans that get it."""
    reached = _conditions(change)
    if ids is not None:
        reached.append(_is_under(RESOURCE_OF_CHANGE[change.of], ids))
    return _reach(reached, has_fees=change.of == ChangeOf.PLAN)


def reach_of_rise(chosen: Mapping[PricedResource, Sequence[int]], since: date) -> Reach:
    def is_under_chosen(resource: PricedResource) -> ColumnElement[bool]:
        return _is_under(resource, chosen.get(resource, ()))

    # A surcharge is from the price list too, but no rise changes it.
    took_list_price = (Charge.price_source == PriceSource.LIST) & (
        Charge.kind.in_([ChargeKind.SERVICE, *SKIP_KINDS])
    )
    took_a_chosen_price = or_(
        took_list_price & is_under_chosen(PricedResource.SERVICES),
        (Charge.price_source == PriceSource.OFFER) & is_under_chosen(PricedResource.OFFERS),
        (Charge.price_source == PriceSource.PLAN) & is_under_chosen(PricedResource.PLANS),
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
        fees = invoiced.where(Charge.kind.in_(PLAN_MONTH_KINDS), Charge.amount > 0)
        fee_count = db.session.scalar(fees) or 0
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
    if change.of in _SOURCES_REACHED:
        sources = _SOURCES_REACHED[change.of]
        conditions.append(Charge.kind.in_(_KINDS_REACHED[change.of]))
        conditions.append(Charge.price_source.in_(sources) | Charge.price_source.is_(None))
    return conditions


def _is_under(resource: PricedResource, ids: Sequence[int]) -> ColumnElement[bool]:
    """An offer stands for all charges of its customer and service."""
    if resource == PricedResource.SERVICES:
        return Charge.service_id.in_(ids)
    if resource == PricedResource.PLANS:
        return Charge.service_plan_id.in_(ids)
    offered = select(Offer.customer_id, Offer.service_id).where(Offer.id.in_(ids))
    return tuple_(Charge.customer_id, Charge.service_id).in_(offered)
