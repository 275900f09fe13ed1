"""A skip's rates beside its price for a haul.

A service has them among its dated terms. An offer and a hire may override each one.
"""

from decimal import Decimal

from sqlalchemy.orm import Mapped

# Those that are money, and so follow a price rise.
SKIP_PRICES = ("delivery_price", "price_per_km", "price_per_tonne", "rent_per_day")
SKIP_RATES = (*SKIP_PRICES, "included_kg", "free_days")


class HasSkipRates:
    delivery_price: Mapped[Decimal | None]
    price_per_km: Mapped[Decimal | None]
    price_per_tonne: Mapped[Decimal | None]
    # In each haul.
    included_kg: Mapped[Decimal | None]
    rent_per_day: Mapped[Decimal | None]
    free_days: Mapped[int | None]
