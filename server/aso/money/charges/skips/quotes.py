"""What a skip costs up front, and the rates that follow."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from aso.foundation.core.geography import Point
from aso.foundation.core.money import round_money
from aso.foundation.core.scope import unscoped
from aso.money.charges.models import PriceSource
from aso.money.charges.prices import FREE
from aso.money.charges.skips.distances import distance_to, usual_distance
from aso.money.charges.skips.facts import facts_of
from aso.money.charges.skips.rates import RateBook, Rates
from aso.work.skips.prices import HirePrices, QuotedRates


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
    *,
    customer_id: int | None,
    place_id: int | None,
    point: Point | None,
    service_id: int,
    day: date,
) -> SkipQuote:
    """Without a customer, at list prices. `point` stands for a place that is not stored yet."""
    customer_id = customer_id or 0
    rates = RateBook([customer_id]).rates(customer_id, service_id)
    to_point = distance_to(point) if point else None
    quoted = _quoted(rates, day, usual_distance(customer_id, place_id) if place_id else to_point)
    haul = rates.on("price", day)
    return SkipQuote(
        unit_price=haul.value if haul else None,
        price_source=haul.source if haul else None,
        total=_least_cost(quoted, haul.value) if haul else None,
        skip=quoted,
    )


@unscoped()
def prices_of_hire(hire_id: int, day: date) -> HirePrices:
    [hire], _ = facts_of([hire_id])
    return HirePrices(_value(hire.rates, "price", day), _quoted(hire.rates, day, hire.distance_km))


def _quoted(rates: Rates, day: date, distance_km: Decimal | None) -> QuotedRates:
    return QuotedRates(
        delivery_price=_value(rates, "delivery_price", day),
        price_per_km=_value(rates, "price_per_km", day),
        distance_km=distance_km,
        price_per_tonne=_value(rates, "price_per_tonne", day),
        included_kg=rates.allowance_on("included_kg", day),
        rent_per_day=_value(rates, "rent_per_day", day),
        free_days=int(rates.allowance_on("free_days", day)),
    )


def _value(rates: Rates, name: str, day: date) -> Decimal | None:
    rate = rates.on(name, day)
    return rate.value if rate else None


def _least_cost(rates: QuotedRates, haul_price: Decimal) -> Decimal | None:
    each_trip = FREE
    if rates.price_per_km:
        if rates.distance_km is None:
            return None
        each_trip = round_money(rates.price_per_km * rates.distance_km)
    return round_money(rates.delivery_price or FREE) + round_money(haul_price) + 2 * each_trip
