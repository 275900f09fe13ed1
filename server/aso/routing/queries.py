"""A driver's day as it stands now."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.orm import joinedload

from aso.core.database import db
from aso.core.scope import unscoped
from aso.customers.models import CustomerPlace
from aso.customers.queries import same_link
from aso.fleet.models import DISPOSAL, YARD, Depot, Vehicle
from aso.pickups.models import CANCELLED, PLANNED, Pickup
from aso.routing.models import Route
from aso.web.schemas import Data
from aso.weighings.models import Weighing


def day_pickups(driver_id: int, day: date) -> Sequence[Pickup]:
    return _pickups(day, Pickup.driver_id == driver_id, Pickup.state != CANCELLED)


def open_pickups(day: date) -> Sequence[Pickup]:
    return _pickups(day, Pickup.state == PLANNED)


def _pickups(day: date, *where: ColumnElement[bool]) -> Sequence[Pickup]:
    related = (joinedload(relation) for relation in (Pickup.pickup_place, Pickup.customer, Pickup.service))
    pickups = select(Pickup).where(Pickup.date == day, ~Pickup.is_withdrawn, *where)
    return db.session.scalars(pickups.options(*related).order_by(Pickup.id)).all()


@unscoped()
def disposal_sites() -> Sequence[Depot]:
    return db.session.scalars(select(Depot).where(Depot.kind == DISPOSAL, Depot.is_active).order_by(Depot.id)).all()


@unscoped()
def weighings_of(driver_id: int, day: date) -> Sequence[Weighing]:
    return db.session.scalars(select(Weighing).filter_by(driver_id=driver_id, date=day).order_by(Weighing.id)).all()


def stored_route(driver_id: int, day: date) -> Route | None:
    return db.session.scalar(select(Route).filter_by(driver_id=driver_id, date=day))


def places_of(stops: Sequence[Data]) -> list[int]:
    return [stop["pickup_place_id"] for stop in stops if stop["pickup_place_id"]]


def revision_of(driver_id: int, day: date) -> int:
    route = stored_route(driver_id, day)
    return route.revision if route else 0


@unscoped()
def vehicle_and_yard(driver_id: int, vehicle_id: int | None = None) -> tuple[Vehicle | None, Depot | None]:
    """The given vehicle if it is active, or else the driver's usual one."""
    theirs = select(Vehicle).where((Vehicle.driver_id == driver_id) | (Vehicle.id == vehicle_id), Vehicle.is_active)
    vehicle = min(db.session.scalars(theirs), key=lambda each: (each.id != vehicle_id, each.id), default=None)
    if vehicle and vehicle.yard.is_active:
        return vehicle, vehicle.yard
    return vehicle, db.session.scalar(select(Depot).where(Depot.kind == YARD, Depot.is_active).order_by(Depot.id))


def current_route(driver_id: int, day: date) -> Data:
    """The stored order of stops, with their pickups as they are now. Work that was taken away is left out."""
    route = stored_route(driver_id, day)
    pickups = {pickup.id: pickup for pickup in day_pickups(driver_id, day)}
    stops: list[Data] = []
    _, yard = vehicle_and_yard(driver_id, route.vehicle_id if route else None)
    phones = _site_phones(driver_id, day)
    is_stale, has_work = False, is_open(list(pickups.values()))
    for stop in route.stops if route else []:
        kept = [pickups.pop(id) for id in stop["pickup_ids"] if id in pickups]
        is_stale |= len(kept) < len(stop["pickup_ids"])
        if stop["depot_id"]:
            is_stale |= (
                has_work
                and stop["kind"] == YARD
                and (yard is None or (yard.lat, yard.lon) != (stop["lat"], stop["lon"]))
            )
            stops.append(stop | {"pickups": [], "pickup_place": None, "phones": []})
        elif kept:
            place = kept[0].pickup_place
            is_stale |= is_open(kept) and (place.lat, place.lon) != (stop["lat"], stop["lon"])
            now: Data = {"name": place.name, "lat": place.lat, "lon": place.lon, "pickup_place": place}
            now["phones"] = list(dict.fromkeys(phones[pickup.id] for pickup in kept if pickup.id in phones))
            stops.append(stop | now | {"pickups": kept, "pickup_ids": [pickup.id for pickup in kept]})
    return {
        "date": day,
        "driver_id": driver_id,
        "vehicle_id": route.vehicle_id if route else None,
        "distance_m": route.distance_m if route else 0,
        "duration_s": route.duration_s if route else 0,
        "travel": route.travel if route else "straight",
        "is_ordered_by_hand": route is not None and route.place_order is not None,
        "is_stale": is_stale or is_open(list(pickups.values())),
        "stops": stops,
    }


@unscoped()
def _site_phones(driver_id: int, day: date) -> dict[int, str | None]:
    """By pickup."""
    is_theirs = and_(*same_link(Pickup.customer_id, Pickup.pickup_place_id))
    phones = select(Pickup.id, CustomerPlace.contact_phone).join(CustomerPlace, is_theirs)
    phones = phones.where(Pickup.driver_id == driver_id, Pickup.date == day, CustomerPlace.contact_phone.is_not(None))
    return dict(db.session.execute(phones).all())


def is_open(pickups: Sequence[Pickup]) -> bool:
    return any(pickup.state == PLANNED for pickup in pickups)
