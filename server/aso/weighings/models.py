import datetime as dt
from decimal import Decimal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.accounts.models import User
from aso.core import clock
from aso.core.models import Base, Entity
from aso.fleet.models import Depot


class Share(Base):
    """A pickup's part of a weighing. It is nothing while the pickup is not done."""

    __tablename__ = "weighing_shares"

    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"), primary_key=True)
    weighing_id: Mapped[int] = mapped_column(ForeignKey("weighings.id"), index=True)
    kg: Mapped[Decimal] = mapped_column(default=Decimal(0))
    is_estimated: Mapped[bool] = mapped_column(default=False)


class Weighing(Entity):
    """A disposal site's ticket for one waste code of one load."""

    __tablename__ = "weighings"

    date: Mapped[dt.date] = mapped_column(index=True)
    time: Mapped[dt.time | None]
    depot_id: Mapped[int] = mapped_column(ForeignKey("depots.id"))
    waste_code: Mapped[str]
    net_kg: Mapped[Decimal]
    number: Mapped[str | None]
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    created_at: Mapped[dt.datetime] = mapped_column(default=clock.now)
    # A person has named its pickups.
    is_chosen: Mapped[bool] = mapped_column(default=False)

    depot: Mapped[Depot] = relationship()
    driver: Mapped[User | None] = relationship(User)
    shares: Mapped[list[Share]] = relationship(order_by=Share.pickup_id, cascade="all, delete-orphan", lazy="selectin")

    @property
    def pickup_ids(self) -> list[int]:
        return [share.pickup_id for share in self.shares]
