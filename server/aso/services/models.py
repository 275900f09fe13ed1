from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.core import clock
from aso.core.models import Base, Deactivatable, Entity, Named

BY_QUANTITY = "quantity"
BY_WEIGHT = "weight"


class ListPrice(Base):
    __tablename__ = "list_prices"

    id: Mapped[int] = mapped_column(primary_key=True)
    service_id: Mapped[int] = mapped_column(ForeignKey("services.id"), index=True)
    valid_from: Mapped[date]
    price: Mapped[Decimal]


class Service(Named, Deactivatable, Entity):
    __tablename__ = "services"

    bill_by: Mapped[str] = mapped_column(default=BY_QUANTITY)
    unit: Mapped[str | None]
    vat_rate: Mapped[Decimal] = mapped_column(default=Decimal(21))
    express_surcharge: Mapped[Decimal | None]
    waste_code: Mapped[str | None]
    container_litres: Mapped[int | None]
    typical_kg: Mapped[Decimal | None]
    minutes: Mapped[Decimal | None]
    needs_pickup: Mapped[bool] = mapped_column(default=True)
    is_orderable: Mapped[bool] = mapped_column(default=True)
    prices: Mapped[list[ListPrice]] = relationship(order_by=ListPrice.valid_from, cascade="all, delete-orphan")

    @property
    def price(self) -> Decimal | None:
        return self.price_on(clock.today())

    def price_on(self, day: date) -> Decimal | None:
        return next((entry.price for entry in reversed(self.prices) if entry.valid_from <= day), None)

    def other_search_terms(self) -> Iterable[str | None]:
        return (self.waste_code,)
