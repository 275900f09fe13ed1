import datetime as dt
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from aso.core.models import FRESH_IDS, Entity


class Route(Entity):
    """One driver's day, as it was last generated."""

    __tablename__ = "routes"
    __table_args__ = (UniqueConstraint("driver_id", "date"), FRESH_IDS)

    date: Mapped[dt.date]
    driver_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    vehicle_id: Mapped[int | None] = mapped_column(ForeignKey("vehicles.id"))
    distance_m: Mapped[int]
    duration_s: Mapped[int]
    stops: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
