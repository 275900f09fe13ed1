"""A driver's day as it stands now."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from aso.core.database import db
from aso.core.scope import unscoped
from aso.fleet.models import YARD, Depot, Vehicle
from aso.pickups.models import CANCELLED, PLANNED, Pickup
from aso.routing.models import Route
from aso.web.schemas import Data


def day_pickups(driver_id: int, day: date) -> Sequence[Pickup]:
    theirs = (Pickup.driver_id == driver_id, Pickup.date == day, ~Pickup.is_withdrawn, Pickup.state != CANCELLED)
    related = (joinedload(relation) for relation in (Pickup.pickup_place, Pickup.customer, Pickup.service))
    return db.session.scalars(select(Pickup).where(*theirs).options(*related).order_by(Pickup.id)).all()


def stored_route(driver_id: int, day: date) -> Route | None:
    return db.session.scalar(select(Route).filter_by(driver_id=driver_id, date=day))


@unscoped()
def vehicle_and_yard(driver_id: int) -> tuple[Vehicle | None, Depot | None]:
    usual = select(Vehicle).where(Vehicle.driver_id == driver_id, Vehicle.is_active).order_by(Vehicle.id)
    vehicle = db.session.scalar(usual)
    if vehicle and vehicle.yard.is_active:
        return vehicle, vehicle.yard
    return vehicle, db.session.scalar(select(Depot).where(Depot.kind == YARD, Depot.is_active).order_by(Depot.id))


def current_route(driver_id: int, day: date) -> Data:
    """The stored order of stops, with their pickups as they are now. Work that was taken away is left out."""
    route = stored_route(driver_id, day)
    pickups = {pickup.id: pickup for pickup in day_pickups(driver_id, day)}
    stops: list[Data] = []
    is_stale, has_work, (_, yard) = False, is_open(list(pickups.values())), vehicle_and_yard(driver_id)
    for stop in route.stops if route else []:
        kept = [pickups.pop(id) for id in stop["pickup_ids"] if id in pickups]
        is_stale |= len(kept) < len(stop["pickup_ids"])
        if stop["kind"] == YARD:
            is_stale |= has_work and (yard is None or (yard.lat, yard.lon) != (stop["lat"], stop["lon"]))
            stops.append(stop | {"pickups": [], "pickup_place": None})
        elif kept:
            place = kept[0].pickup_place
            is_stale |= is_open(kept) and (place.lat, place.lon) != (stop["lat"], stop["lon"])
            now = {"name": place.name, "lat": place.lat, "lon": place.lon, "pickup_place": place}
            stops.append(stop | now | {"pickups": kept, "pickup_ids": [pickup.id for pickup in kept]})
    return {
        "date": day,
        "driver_id": driver_id,
        "vehicle_id": route.vehicle_id if route else None,
        "distance_m": route.distance_m if route else 0,
        "duration_s": route.duration_s if route else 0,
        "travel": "straight",
        "is_stale": is_stale or is_open(list(pickups.values())),
        "stops": stops,
    }


def is_open(pickups: Sequence[Pickup]) -> bool:
    return any(pickup.state == PLANNED for pickup in pickups)
