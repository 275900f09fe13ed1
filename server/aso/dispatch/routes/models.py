import datetime as dt
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.dispatch.roads.travel import TravelMode
from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import FRESH_IDS, Base, Entity


class StopKind(StrEnum):
    YARD = "yard"
    PICKUP = "pickup"
    DISPOSAL = "disposal"


# The kind of a stop at a pickup place. A stop at a depot has the depot's kind.


class Route(Entity):
    """One driver's day, as it was last generated."""

    __tablename__ = "routes"
    __table_args__ = (UniqueConstraint("date", "driver_id"), FRESH_IDS)

    date: Mapped[dt.date]
    driver_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    vehicle_id: Mapped[int | None] = mapped_column(ForeignKey("vehicles.id"))
    # What the vehicle carries that day, where a plan gave it other services than its own.
    service_ids: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    distance_m: Mapped[int]
    duration_s: Mapped[int]
    travel: Mapped[TravelMode] = mapped_column(OneOf(TravelMode))
    is_ordered_by_hand: Mapped[bool] = mapped_column(default=False)
    # Counts dispatchers' decisions. A driver who regenerates does not raise it.
    revision: Mapped[int] = mapped_column(default=0)
    # A digest of the facts that it was made from. While they hold, regenerating has nothing to do.
    basis: Mapped[str | None]
    printed_at: Mapped[dt.datetime | None]
    printed_pickup_ids: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    stops: Mapped[list["Stop"]] = relationship(
        order_by="Stop.position", cascade="all, delete-orphan"
    )


class Stop(Base):
    """One visit to a place or a depot. It keeps its id for as long as the visit is on the route."""

    __tablename__ = "route_stops"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    route_id: Mapped[int] = mapped_column(ForeignKey("routes.id"), index=True)
    position: Mapped[int]
    kind: Mapped[StopKind] = mapped_column(OneOf(StopKind))
    pickup_place_id: Mapped[int | None] = mapped_column(ForeignKey("places.id"))
    depot_id: Mapped[int | None] = mapped_column(ForeignKey("depots.id"))
    pickup_ids: Mapped[list[int]] = mapped_column(JSON)
    # As they were when the route was made, which is how a route is known to be out of date.
    name: Mapped[str]
    lat: Mapped[float | None]
    lon: Mapped[float | None]
    eta: Mapped[dt.datetime | None]
    break_s: Mapped[int]
    fault: Mapped[str | None]


class BoardStep(Base):
    """One action of a dispatcher, with what it takes to undo it. It is kept for a day."""

    __tablename__ = "board_steps"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    author_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    # The name that its author gave it, to undo it by.
    undo_key: Mapped[str | None]
    made_at: Mapped[dt.datetime]
    is_undone: Mapped[bool] = mapped_column(default=False)
    # What it changed, by which a later step is known to stand in the way of an earlier one's undo.
    pickup_ids: Mapped[list[int]] = mapped_column(JSON)
    route_ids: Mapped[list[int]] = mapped_column(JSON)
    changes: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)
