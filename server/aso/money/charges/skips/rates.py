"""Which rates hold for a hire on a day. Each is its own, or else an offer's, or else the list's."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from aso.foundation.core.database import db
from aso.foundation.core.days import is_within
from aso.money.charges.models import PriceSource
from aso.records.customers.models import Offer
from aso.records.services.models import Service
from aso.records.services.queries import bare


@dataclass(frozen=True)
class Rate:
    value: Decimal
    source: PriceSource


@dataclass(frozen=True)
class Rates:
    """One customer's, for one service. They are asked for by their columns' names."""

    service: Service
    # The one that prevails first.
    offers: list[Offer]
    own: Mapping[str, Decimal | int | None] = field(default_factory=dict)

    def on(self, name: str, day: date) -> Rate | None:
        for value, source in self._strongest_first(name, day):
            if value is not None:
                return Rate(Decimal(value), source)
        return None

    def allowance_on(self, name: str, day: date) -> Decimal:
        """Free days or included kilograms, of which there are none unless someone says so."""
        rate = self.on(name, day)
        return rate.value if rate else Decimal(0)

    def _strongest_first(
        self, name: str, day: date
    ) -> Iterator[tuple[Decimal | int | None, PriceSource]]:
        yield self.own.get(name), PriceSource.HIRE
        for offer in self.offers:
            if is_within(day, offer.valid_from, offer.valid_to):
                yield getattr(offer, name), PriceSource.OFFER
        if name == "price":
            yield self.service.price_on(day), PriceSource.LIST
        else:
            yield getattr(self.service.terms_on(day), name), PriceSource.LIST


class RateBook:
    """Every skip service, and these customers' offers for them."""

    def __init__(self, customer_ids: Collection[int]) -> None:
        services = select(Service).where(Service.is_skip)
        with_terms = services.options(selectinload(Service.prices), selectinload(Service.terms))
        self._services = {service.id: service for service in db.session.scalars(with_terms)}
        offers = db.session.scalars(
            select(Offer).where(
                Offer.customer_id.in_(customer_ids), Offer.service_id.in_(self._services)
            )
        )
        self._offers: dict[tuple[int, int], list[Offer]] = defaultdict(list)
        for offer in sorted(offers, key=lambda offer: (offer.rank, offer.id), reverse=True):
            self._offers[offer.customer_id, offer.service_id].append(offer)

    def rates(
        self,
        customer_id: int,
        service_id: int,
        own: Mapping[str, Decimal | int | None] | None = None,
    ) -> Rates:
        return Rates(self._services[service_id], self._offers[customer_id, service_id], own or {})

    def tonne_of(self, waste_code: str, customer_id: int, hired: Service, day: date) -> Rate | None:
        """The price of another waste than the hire's, from the service that is most alike."""

        def unlikeness(service: Service) -> tuple[bool, int, int]:
            size_gap = abs((service.container_litres or 0) - (hired.container_litres or 0))
            return not service.is_active, size_gap, service.id

        for service in sorted(self._services.values(), key=unlikeness):
            if bare(service.terms_on(day).waste_code) == bare(waste_code):
                rate = self.rates(customer_id, service.id).on("price_per_tonne", day)
                if rate:
                    return rate
        return None
