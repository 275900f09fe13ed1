"""What a tonne and a truck cost on a day."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.insight.margins.models import DisposalPrice, VehicleCost
from aso.insight.statistics.filters import WorkFilter
from aso.records.fleet.models import Depot, DepotKind
from aso.records.services.models import Service
from aso.records.services.queries import bare


class Rates:
    """All of them, read once for a report."""

    def __init__(self) -> None:
        scalars = db.session.scalars
        services = scalars(select(Service).options(selectinload(Service.terms)))
        self.services = {service.id: service for service in services}
        self._sites = scalars(select(Depot).filter_by(kind=DepotKind.DISPOSAL)).all()
        self._prices = scalars(select(DisposalPrice).order_by(DisposalPrice.valid_from)).all()
        self._costs = scalars(select(VehicleCost).order_by(VehicleCost.valid_from)).all()
        self.per_tonne = cache(self._per_tonne)

    def steady_parts(self, asked: WorkFilter) -> Iterator[WorkFilter]:
        """The period, cut wherever a rate or a service's terms change."""
        changes = {price.valid_from for price in self._prices}
        changes |= {cost.valid_from for cost in self._costs}
        changes |= {terms.start for service in self.services.values() for terms in service.terms}
        first = asked.from_date
        for cut in sorted(day for day in changes if asked.from_date < day <= asked.to_date):
            yield replace(asked, from_date=first, to_date=cut - DAY)
            first = cut
        yield replace(asked, from_date=first)

    def of_trucks(self, day: date) -> dict[int, VehicleCost]:
        return {cost.vehicle_id: cost for cost in self._costs if cost.valid_from <= day}

    def _per_tonne(
        self, day: date, service_id: int, site_id: int | None, ticket_code: str | None
    ) -> Decimal | None:
        """At its ticket's site. Without a ticket, the mean of the priced sites that take it."""
        code = ticket_code or self.services[service_id].terms_on(day).waste_code
        if site_id:
            return self._at_site(site_id, code, day)
        takers = [
            site
            for site in self._sites
            if site.is_active and (not site.service_ids or service_id in site.service_ids)
        ]
        prices = [self._at_site(site.id, code, day) for site in takers]
        known = [price for price in prices if price is not None]
        return sum(known, Decimal(0)) / len(known) if known else None

    def _at_site(self, site_id: int, code: str | None, day: date) -> Decimal | None:
        by_code = {
            bare(price.waste_code): price.price_per_tonne
            for price in self._prices
            if price.depot_id == site_id and price.valid_from <= day
        }
        return by_code.get(bare(code), by_code.get(bare(None)))
