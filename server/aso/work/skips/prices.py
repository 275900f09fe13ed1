"""What a hire's work costs. Charges know, and answer through a port."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from aso.foundation.core.ports import Port


@dataclass(frozen=True, kw_only=True)
class QuotedRates:
    delivery_price: Decimal | None
    price_per_km: Decimal | None
    distance_km: Decimal | None
    price_per_tonne: Decimal | None
    included_kg: Decimal
    rent_per_day: Decimal | None
    free_days: int


@dataclass(frozen=True)
class HirePrices:
    # None while nobody has set it.
    haul: Decimal | None
    rates: QuotedRates


# By the hire's id, as valid on a day.
prices_of_hire = Port[[int, date], HirePrices]()
