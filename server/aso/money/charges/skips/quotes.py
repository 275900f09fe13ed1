"""What a skip costs up front, and the rates that follow."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from aso.foundation.core.money import round_money
from aso.foundation.core.scope import unscoped
from aso.money.charges.models import PriceSource
from aso.money.charges.prices import FREE
from aso.money.charges.skips.distances import usual_distance
from aso.money.charges.skips.rates import RateBook


@dataclass(frozen=True, kw_only=True)
class QuotedRates:
    delivery_price: Decimal | None
    price_per_km: Decimal | None
    distance_km: Decimal | None
    price_per_tonne: Decimal | None
    included_kg: Decimal
    rent_per_day: Decimal | None
    free_days: int


@dataclass(frozen=True, kw_only=True)
class SkipQuote:
    # Of a haul.
    unit_price: Decimal | None
    price_source: PriceSource | None
    # The least that a hire costs: its delivery and its removal, with their kilometres.
    total: Decimal | None
    skip: QuotedRates
    express_surcharge: Decimal = FREE


@unscoped()
def quote_skip(
    *, customer_id: int | None, place_id: int | None, service_id: int, day: date
) -> SkipQuote:
    """Without a customer, at list prices."""
    customer_id = customer_id or 0
    rates = RateBook([customer_id]).rates(customer_id, service_id)

    def price(name: str) -> Decimal | None:
        rate = rates.on(name, day)
        return rate.value if rate else None

    quoted = QuotedRates(
        delivery_price=price("delivery_price"),
        price_per_km=price("price_per_km"),
        distance_km=usual_distance(customer_id, place_id) if place_id else None,
        price_per_tonne=price("price_per_tonne"),
        included_kg=rates.allowance_on("included_kg", day),
        rent_per_day=price("rent_per_day"),
        free_days=int(rates.allowance_on("free_days", day)),
    )
    haul = rates.on("price", day)
    return SkipQuote(
        unit_price=haul.value if haul else None,
        price_source=haul.source if haul else None,
        total=_least_cost(quoted, haul.value) if haul else None,
        skip=quoted,
    )


def _least_cost(rates: QuotedRates, haul_price: Decimal) -> Decimal | None:
    each_trip = FREE
    if rates.price_per_km:
        if rates.distance_km is None:
            return None
        each_trip = round_money(rates.price_per_km * rates.distance_km)
    return round_money(rates.delivery_price or FREE) + round_money(haul_price) + 2 * each_trip
