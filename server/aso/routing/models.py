import datetime as dt
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from aso.core.models import FRESH_IDS, Entity


class Route(Entity):
    """One driver's day, as it was last generated."""

    __tablename__ = "routes"
    __table_args__ = (UniqueConstraint("date", "driver_id"), FRESH_IDS)

    date: Mapped[dt.date]
    driver_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    vehicle_id: Mapped[int | None] = mapped_column(ForeignKey("vehicles.id"))
    distance_m: Mapped[int]
    duration_s: Mapped[int]
    travel: Mapped[str]
    # The order of places that a dispatcher set, if one has.
    place_order: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    # Counts dispatchers' decisions. A driver who regenerates does not raise it.
    revision: Mapped[int] = mapped_column(default=0)
    stops: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
