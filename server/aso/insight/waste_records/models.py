import datetime as dt
from collections.abc import Iterable
from decimal import Decimal

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.models import FRESH_IDS, Base, Entity, Named


class WasteCode(Named, Entity):
    """An entry of the waste catalogue.

    Services and weighings hold the code itself, so it can go without harm.
    """

    __tablename__ = "waste_codes"

    # Without the star that marks it as hazardous.
    code: Mapped[str] = mapped_column(unique=True)
    is_hazardous: Mapped[bool] = mapped_column(default=False)

    def other_search_terms(self) -> Iterable[str | None]:
        return (self.code,)


class WasteMonth(Base):
    """A past month whose done pickups have been added up. `months.py` keeps them."""

    __tablename__ = "waste_months"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    first_day: Mapped[dt.date]
    # All of its sums have been written.
    is_whole: Mapped[bool] = mapped_column(default=False)
    # One of its pickups or their tickets has changed since.
    is_outdated: Mapped[bool] = mapped_column(default=False)


class WasteSum(Base):
    """A month's done pickups of one customer, place and service, by their tickets."""

    __tablename__ = "waste_sums"
    __table_args__ = (Index(None, "month_id", "customer_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    month_id: Mapped[int] = mapped_column(ForeignKey("waste_months.id"))
    customer_id: Mapped[int]
    pickup_place_id: Mapped[int]
    service_id: Mapped[int]
    # Both are the tickets', and None for pickups without one.
    depot_id: Mapped[int | None]
    waste_code: Mapped[str | None]

    pickup_count: Mapped[int]
    # Those that have a share or a measured weight, and what they weigh.
    weighed_count: Mapped[int]
    kg: Mapped[Decimal | None]
    estimated_kg: Mapped[Decimal | None]
    # The quantity of the others.
    unweighed_units: Mapped[Decimal | None]
