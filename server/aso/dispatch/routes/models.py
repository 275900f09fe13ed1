import datetime as dt
from dataclasses import dataclass, field
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.dispatch.roads.travel import PointFault, TravelMode
from aso.foundation.core.columns import OneOf
from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import FRESH_IDS, Base, Entity


class StopKind(StrEnum):
    """A stop at a depot has the depot's kind."""

    YARD = "yard"
    PICKUP = "pickup"
    DISPOSAL = "disposal"
    # An emptied skip goes back to its place. Its job stands at the stop that took it.
    RETURN = "return"


class StopFault(StrEnum):
    # It has waste that the driver's vehicle may not carry.
    NOT_CARRIED = "notCarried"
    # The truck arrives after it has closed.
    LATE = "late"
    OVERLOADED = "overloaded"
    UNLOCATED = PointFault.UNLOCATED.value
    OFF_MAP = PointFault.OFF_MAP.value
    UNREACHABLE = PointFault.UNREACHABLE.value


@dataclass(frozen=True)
class Part:
    """What one stop takes of a pickup that needs several loads. It is the stop's only pickup."""

    # The units that earlier loads take, this one's, and all of them.
    before: int
    units: int
    whole: int

    @property
    def until(self) -> int:
        return self.before + self.units

    @property
    def is_last(self) -> bool:
        return self.until >= self.whole


@dataclass(frozen=True, kw_only=True)
class SkipMoves:
    """The skips that a stop puts on the truck and takes off it, by their sizes in litres."""

    loaded: list[int] = field(default_factory=list)
    unloaded: list[int] = field(default_factory=list)
    # The jobs that it is for. A yard's stop has none.
    pickup_ids: list[int] = field(default_factory=list)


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
    # A digest of the rounds that gave it its order. None if a dispatcher or a search did.
    rounds_key: Mapped[str | None]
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
    pickup_place_id: Mapped[int | None] = mapped_column(ForeignKey("places.id"), index=True)
    depot_id: Mapped[int | None] = mapped_column(ForeignKey("depots.id"))
    pickup_ids: Mapped[list[int]] = mapped_column(JSON)
    part: Mapped[Part | None] = mapped_column(JsonOf(Part))
    skips: Mapped[SkipMoves | None] = mapped_column(JsonOf(SkipMoves))
    # As they were when the route was made, which is how a route is known to be out of date.
    name: Mapped[str]
    lat: Mapped[float | None]
    lon: Mapped[float | None]
    eta: Mapped[dt.datetime | None]
    break_s: Mapped[int]
    # From the stop before it. Later times are worked out from this, with no road server.
    drive_s: Mapped[int | None]
    fault: Mapped[StopFault | None] = mapped_column(OneOf(StopFault))
    # How far it is from the nearest road that the truck can use, if that is a long way.
    far_from_road_m: Mapped[int | None]
