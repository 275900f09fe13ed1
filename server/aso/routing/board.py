"""One day for the dispatcher's board, in few queries and small rows."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from decimal import Decimal
from functools import cache

from sqlalchemy import ColumnElement, Text, cast, exists, select

from aso.accounts.models import User
from aso.core.database import db
from aso.customers.models import Customer
from aso.fleet.models import Vehicle
from aso.fleet.queries import absent_on
from aso.pickups.models import CANCELLED, PLANNED, Pickup
from aso.places.models import Place
from aso.routing import stamps
from aso.routing.loads import load_of
from aso.routing.models import Route
from aso.routing.queries import places_of
from aso.services.models import Service
from aso.web.listing import is_any_of
from aso.web.schemas import Data

_FACTS = ("id", "driver_id", "pickup_place_id", "service_id", "quantity", "state", "is_express", "is_pinned")


def board(day: date, since: str = "") -> Data:
    """`since` is the stamp of a board that the caller has. Lanes that are as they were there are left out."""
    heads = _lane_heads(day)
    current, known = stamps.lane_stamps(day, heads), stamps.parts_of(since)
    changed = {id for id, stamp in current.items() if stamp not in known}
    pickups = _pickups(day, changed) if changed else []
    by_driver = defaultdict(list)
    for pickup in pickups:
        by_driver[pickup["driver_id"]].append(pickup)
    stored = select(Route).where(Route.date == day, Route.driver_id.in_(changed - {None}))
    routes = {route.driver_id: route for route in db.session.scalars(stored)} if changed else {}
    return {
        "date": day,
        "stamp": stamps.joined(current.values()),
        "driver_ids": list(heads),
        "kept_driver_ids": [id for id in current if id not in changed],
        "pickups": pickups,
        "lanes": [head | _route_facts(routes.get(id), by_driver[id]) for id, head in heads.items() if id in changed],
    }


def _lane_heads(day: date) -> dict[int, Data]:
    """Everyone who drives or has work that day, in the order of their names."""
    has_stops = (cast(Route.stops, Text) != "[]").label("has_stops")
    stored = select(Route.driver_id, Route.vehicle_id, Route.version, has_stops).where(Route.date == day)
    routes = {route.driver_id: route for route in db.session.execute(stored).all()}
    fleet = select(Vehicle.id, Vehicle.name, Vehicle.capacity_kg, Vehicle.driver_id).where(Vehicle.is_active)
    vehicles = {each.id: each for each in db.session.execute(fleet.order_by(Vehicle.id.desc())).all()}
    taken = {id: vehicles.get(route.vehicle_id) for id, route in routes.items() if route.has_stops}
    in_use = set(taken.values())
    usual = {vehicle.driver_id: vehicle for vehicle in vehicles.values() if vehicle not in in_use}
    has_work = exists().where(Pickup.driver_id == User.id, *_is_shown(day))
    drivers = (
        select(User.id, User.name, User.can_drive).where(User.can_drive | has_work).order_by(User.name_key, User.id)
    )
    absent = absent_on(day)
    return {
        id: {
            "driver_id": id,
            "fullname": name,
            "is_absent": id in absent or not drives,
            "vehicle": (vehicle := taken.get(id) or usual.get(id)) and vehicle._asdict(),
            "route_version": routes[id].version if id in routes else None,
        }
        for id, name, drives in db.session.execute(drivers).all()
    }


def _pickups(day: date, driver_ids: Collection[int | None]) -> list[Data]:
    services = {service.id: service for service in db.session.scalars(select(Service))}
    facts = select(
        *(getattr(Pickup, name) for name in _FACTS), Place.name, Place.lat, Place.lon, Customer.name.label("customer")
    )
    facts = facts.join(Pickup.pickup_place).join(Pickup.customer).order_by(Place.name_key, Pickup.id)
    names = facts.selected_columns.keys()

    @cache
    def work(service_id: int, quantity: Decimal) -> Data:
        return {"service": services[service_id].name} | load_of(services[service_id], quantity)._asdict()

    rows = db.session.execute(facts.where(*_is_shown(day), is_any_of(Pickup.driver_id, driver_ids))).all()
    return [dict(zip(names, row, strict=True)) | work(row.service_id, row.quantity) for row in rows]


def _is_shown(day: date) -> list[ColumnElement[bool]]:
    return [Pickup.date == day, ~Pickup.is_withdrawn, Pickup.state != CANCELLED]


def _route_facts(route: Route | None, pickups: list[Data]) -> Data:
    stops = route.stops if route and pickups else []
    routed = {id for stop in stops for id in stop["pickup_ids"]}
    unrouted = [pickup for pickup in pickups if pickup["id"] not in routed and pickup["state"] == PLANNED]
    return {
        "place_ids": places_of(stops),
        "revision": route.revision if route else 0,
        "is_ordered_by_hand": route is not None and route.place_order is not None,
        "is_stale": bool(unrouted or routed - {pickup["id"] for pickup in pickups}),
        "distance_m": route.distance_m if route and stops else 0,
        "duration_s": (route.duration_s if route and stops else 0) + sum(pickup["seconds"] for pickup in unrouted),
    }
