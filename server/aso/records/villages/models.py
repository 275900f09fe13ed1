from datetime import date
from decimal import Decimal

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.days import is_within
from aso.foundation.core.models import FRESH_IDS, Base, Entity, Named
from aso.records.customers.models import OfCustomer


class Population(OfCustomer, Entity):
    """A customer's inhabitants from a date on. Before the first, they are unknown."""

    __tablename__ = "populations"
    __table_args__ = (UniqueConstraint("customer_id", "valid_from"), FRESH_IDS)

    valid_from: Mapped[date]
    inhabitants: Mapped[int]


class FeeRate(Base):
    """What a fee costs from a date on. A row is replaced, never edited."""

    __tablename__ = "fee_rates"

    id: Mapped[int] = mapped_column(primary_key=True)
    fee_id: Mapped[int] = mapped_column(ForeignKey("tonne_fees.id"), index=True)
    valid_from: Mapped[date]
    # Both are for a tonne. The lower one holds until the year's quota is used up.
    price: Mapped[Decimal]
    lower_price: Mapped[Decimal | None]
    quota_kg_per_inhabitant: Mapped[Decimal | None]
    vat_rate: Mapped[Decimal]


class TonneFee(Named, Entity):
    """A fee that is passed on for each tonne of some services, such as the landfill's."""

    __tablename__ = "tonne_fees"

    service_ids: Mapped[list[int]] = mapped_column(JSON)
    rates: Mapped[list[FeeRate]] = relationship(
        order_by=FeeRate.valid_from, cascade="all, delete-orphan", lazy="selectin"
    )

    @property
    def current_rate(self) -> FeeRate | None:
        return self.rate_on(clock.today())

    def rate_on(self, day: date) -> FeeRate | None:
        for rate in reversed(self.rates):
            if rate.valid_from <= day:
                return rate
        return None


class CustomerFee(OfCustomer, Entity):
    """That a customer pays a fee on these days, at all of their places."""

    __tablename__ = "customer_fees"

    fee_id: Mapped[int] = mapped_column(ForeignKey("tonne_fees.id"), index=True)
    valid_from: Mapped[date]
    valid_to: Mapped[date | None]
    # For each calendar year, in place of the rate's quota by inhabitants.
    quota_tonnes: Mapped[Decimal | None]
    # What went towards the quota in the year of `valid_from`, and is not in ASO.
    used_tonnes: Mapped[Decimal | None]

    fee: Mapped[TonneFee] = relationship()

    def covers(self, day: date) -> bool:
        return is_within(day, self.valid_from, self.valid_to)
