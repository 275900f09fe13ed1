from datetime import date
from decimal import Decimal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.models import FRESH_IDS, Entity
from aso.records.fleet.models import Depot, Vehicle


class DisposalPrice(Entity):
    """What a site asks for a waste from a date on. It is negative where the site pays."""

    __tablename__ = "disposal_prices"
    __table_args__ = FRESH_IDS

    depot_id: Mapped[int] = mapped_column(ForeignKey("depots.id"))
    # None for any code that has no price of its own there.
    waste_code: Mapped[str | None]
    valid_from: Mapped[date]
    price_per_tonne: Mapped[Decimal]

    depot: Mapped[Depot] = relationship()


class VehicleCost(Entity):
    """What a truck with its crew costs from a date on."""

    __tablename__ = "vehicle_costs"
    __table_args__ = FRESH_IDS

    vehicle_id: Mapped[int] = mapped_column(ForeignKey("vehicles.id"))
    valid_from: Mapped[date]
    cost_per_km: Mapped[Decimal]
    cost_per_hour: Mapped[Decimal]

    vehicle: Mapped[Vehicle] = relationship()
