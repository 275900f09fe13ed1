"""Raising prices by a percentage from a date.

Earlier days keep their prices, and later ones rise too.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from functools import partial
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, and_, delete, select

from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.database import db
from aso.foundation.core.dated import Timeline
from aso.foundation.core.events import publish
from aso.foundation.core.models import table
from aso.foundation.core.money import KG_IN_TONNE, MAX_PRICE, format_money
from aso.foundation.core.problems import invalid
from aso.money.charges.models import PriceRise
from aso.records.customers.models import Offer
from aso.records.customers.offers import set_rates
from aso.records.services.actions import DatedPrice, ServiceFields, change_service, set_timeline
from aso.records.services.events import PriceChanged
from aso.records.services.models import Service
from aso.records.services.skip_rates import SKIP_PRICES
from aso.work.plans.changes import PlanEdit, store_edits
from aso.work.plans.snapshots import PlanSnapshot, plan_snapshots
from aso.work.plans.terms import reprice_from

Priced = TypeVar("Priced", Service, Offer, PlanSnapshot)
Stored = TypeVar("Stored", Service, Offer)


class PricedResource(StrEnum):
    SERVICES = "services"
    OFFERS = "offers"
    PLANS = "servicePlans"


@dataclass(frozen=True)
class Rise:
    actor: Actor
    percent: Decimal
    since: date
    # 1 rounds to whole crowns, 0.01 to haléře.
    step: Decimal

    def of(self, price: Decimal) -> Decimal:
        exact = price * (100 + self.percent) / 100
        raised = exact.quantize(self.step, ROUND_HALF_UP)
        # Rounding must not turn a small raise, as of a price per kilogram, into a cut.
        if (raised - price) * self.percent < 0 or not raised:
            raised = round(exact, 4)
        if raised > MAX_PRICE:
            raise invalid("percent", "tooLarge")
        return raised

    def of_work(self, service_id: int, price: Decimal) -> Decimal:
        """A price that people know by the tonne is rounded by the tonne."""
        if db.session.get_one(Service, service_id).terms_on(self.since).is_by_ticket:
            return round(self.of(price * KG_IN_TONNE) / KG_IN_TONNE, 5)
        return self.of(price)


@dataclass(frozen=True)
class PricedKind(Generic[Priced]):
    """How a rise deals with one kind of record."""

    # As `PriceRise` stores it.
    name: str
    find: Callable[[Sequence[int]], Sequence[Priced]]
    # The first prices that a rise from that day would reach. Empty if it would reach none.
    first_prices: Callable[[Priced, date], Sequence[Decimal]]
    # Gives the records that hold the raised prices.
    apply: Callable[[Rise, Sequence[Priced]], Sequence[Priced]]


@dataclass(frozen=True)
class Raised:
    count: int
    repeated_count: int


def raise_prices(rise: Rise, kind: PricedKind[Priced], ids: Sequence[int]) -> Raised:
    """A record that still has the prices that this very rise gave it is left alone."""
    given_before = _prices_given(rise, kind.name, ids)
    due = []
    repeated_count = 0
    for record in kind.find(ids):
        prices = kind.first_prices(record, rise.since)
        if not prices:
            continue
        if given_before.get(record.id) == _in_words(prices):
            repeated_count += 1
        else:
            due.append(record)
    raised = kind.apply(rise, due)
    if raised:
        db.session.flush()
        given = {record.id: _in_words(kind.first_prices(record, rise.since)) for record in raised}
        _remember(rise, kind.name, given)
    return Raised(count=len(raised), repeated_count=repeated_count)


def _prices_given(rise: Rise, kind: str, ids: Sequence[int]) -> dict[int, str]:
    earlier = select(PriceRise.record_id, PriceRise.prices).where(_is_same_rise(rise, kind, ids))
    return dict(db.session.execute(earlier).all())


def _remember(rise: Rise, kind: str, given: dict[int, str]) -> None:
    db.session.execute(delete(PriceRise).where(_is_same_rise(rise, kind, list(given))))
    same_rise = {"kind": kind, "from_date": rise.since, "percent": rise.percent}
    rows = [same_rise | {"record_id": id, "prices": prices} for id, prices in given.items()]
    insert_rows(table("price_rises"), rows)


def _is_same_rise(rise: Rise, kind: str, ids: Sequence[int]) -> ColumnElement[bool]:
    return and_(
        PriceRise.kind == kind,
        PriceRise.from_date == rise.since,
        PriceRise.percent == rise.percent,
        PriceRise.record_id.in_(ids),
    )


def _in_words(prices: Sequence[Decimal]) -> str:
    return " ".join(map(format_money, prices))


def _list_prices_from(service: Service, since: date) -> dict[date, Decimal]:
    later = {entry.valid_from: entry.price for entry in service.prices if entry.valid_from > since}
    current = service.price_on(since)
    return later if current is None else {since: current} | later


def _first_list_price(service: Service, since: date) -> list[Decimal]:
    prices = list(_list_prices_from(service, since).values())[:1]
    for terms in _terms_from(service, since).values():
        skip_prices = [terms[name] for name in SKIP_PRICES if terms[name]]
        if skip_prices:
            return prices + skip_prices
    return prices


def _terms_from(service: Service, since: date) -> Timeline:
    later = {day: terms for day, terms in service.timeline.items() if day > since}
    return {since: service.terms_on(since).values()} | later


def _raise_skip_prices(rise: Rise, service: Service) -> None:
    timeline = service.timeline
    for day, terms in _terms_from(service, rise.since).items():
        raised = {name: rise.of(terms[name]) for name in SKIP_PRICES if terms[name]}
        if raised:
            timeline[day] = terms | raised
    set_timeline(service, dict(sorted(timeline.items())))


def _raise_service(rise: Rise, service: Service) -> Service:
    prices = {entry.valid_from: entry.price for entry in service.prices}
    for day, price in _list_prices_from(service, rise.since).items():
        prices[day] = rise.of_work(service.id, price)
    entries = [DatedPrice(day, price) for day, price in prices.items()]
    change_service(rise.actor, service, ServiceFields(prices=entries))
    _raise_skip_prices(rise, service)
    return service


def _first_offered_price(offer: Offer, since: date) -> list[Decimal]:
    return list(_prices_of(offer).values()) if (offer.valid_to or date.max) >= since else []


def _prices_of(offer: Offer) -> dict[str, Decimal]:
    prices = {name: getattr(offer, name) for name in ("price", *SKIP_PRICES)}
    return {name: price for name, price in prices.items() if price is not None}


def _raise_offer(rise: Rise, offer: Offer) -> Offer:
    raised = {name: rise.of(price) for name, price in _prices_of(offer).items()}
    if offer.price is not None:
        raised["price"] = rise.of_work(offer.service_id, offer.price)
    offer = set_rates(offer, raised, rise.since)
    publish(PriceChanged(offer.service_id, offer.customer_id, since=rise.since))
    return offer


def _first_plan_prices(plan: PlanSnapshot, since: date) -> list[Decimal]:
    if (plan.valid_to or date.max) < since:
        return []
    later = [terms for terms in plan.terms if terms.effective_from > since]
    for terms in [plan.terms_on(since), *later]:
        prices = [price for price in terms.prices() if price]
        if prices:
            return prices
    return []


def _raise_plans(rise: Rise, plans: Sequence[PlanSnapshot]) -> list[PlanSnapshot]:
    # Held here, so that the session finds each service without asking again.
    _services = _stored(Service, [plan.service_id for plan in plans])
    raised = []
    for plan in plans:
        terms = reprice_from(plan, rise.since, rise.of, partial(rise.of_work, plan.service_id))
        raised.append(plan.replacing(terms=terms))
    store_edits(rise.actor, [PlanEdit(*pair) for pair in zip(plans, raised, strict=True)])
    return raised


def _stored(model: type[Stored], ids: Sequence[int]) -> Sequence[Stored]:
    return db.session.scalars(select(model).where(model.id.in_(ids)).order_by(model.id)).all()


KINDS: dict[PricedResource, PricedKind[Any]] = {
    PricedResource.SERVICES: PricedKind(
        name="services",
        find=lambda ids: _stored(Service, ids),
        first_prices=_first_list_price,
        apply=lambda rise, services: [_raise_service(rise, service) for service in services],
    ),
    PricedResource.OFFERS: PricedKind(
        name="offers",
        find=lambda ids: _stored(Offer, ids),
        first_prices=_first_offered_price,
        apply=lambda rise, offers: [_raise_offer(rise, offer) for offer in offers],
    ),
    PricedResource.PLANS: PricedKind(
        name="service_plans",
        find=lambda ids: list(plan_snapshots(ids).values()),
        first_prices=_first_plan_prices,
        apply=_raise_plans,
    ),
}
