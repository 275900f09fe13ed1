import datetime as dt
from decimal import Decimal

from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.columns import OneOf, UnitPrice
from aso.foundation.core.models import Entity
from aso.records.customers.models import Work
from aso.work.pickups.models import Pickup, PickupState


class Using(Work, Entity):
    __tablename__ = "usings"

    date: Mapped[dt.date] = mapped_column(index=True)
    quantity: Mapped[Decimal]
    price: Mapped[Decimal | None] = mapped_column(UnitPrice)
    is_express: Mapped[bool] = mapped_column(default=False)
    is_cancelled: Mapped[bool] = mapped_column(default=False)
    # Set by billing.
    is_invoiced: Mapped[bool] = mapped_column(default=False)
    # Its pickup's, if it has one.
    state: Mapped[PickupState | None] = mapped_column(OneOf(PickupState))
    note: Mapped[str | None]
    pickup: Mapped[Pickup | None] = relationship(viewonly=True)

    @property
    def pickup_id(self) -> int | None:
        return self.pickup.id if self.pickup else None
