"""One day for the dispatcher's board, in few queries and small rows."""

import hashlib
from collections import defaultdict
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from sqlalchemy import func, select

from aso.accounts.models import User
from aso.core.actor import DRIVER
from aso.core.database import db
from aso.customers.models import Customer
from aso.fleet.models import Vehicle
from aso.fleet.queries import absent_on
from aso.pickups.models import CANCELLED, PLANNED, Pickup
from aso.places.models import Place
from aso.routing.loads import load_of
from aso.routing.models import Route
from aso.services.models import Service
from aso.web.schemas import Data

_FACTS = ("id", "driver_id", "pickup_place_id", "service_id", "quantity", "state", "is_express", "is_pinned")


def board_stamp(day: date) -> str:
    """Changes whenever the board would, and is cheap enough to ask every few seconds."""
    models: tuple[tuple[Any, list[Any]], ...] = (
        (Pickup, [Pickup.date == day]),
        (Route, [Route.date == day]),
        (User, []),
        (Vehicle, []),
        (Place, []),
    )
    sums = [db.session.execute(select(func.sum(m.id), func.sum(m.version)).where(*where)).one() for m, where in models]
    return hashlib.sha256(repr([sums, sorted(absent_on(day))]).encode()).hexdigest()[:16]


def board(day: date) -> Data:
    services = {service.id: service for service in db.session.scalars(select(Service))}
    facts = select(
        *(getattr(Pickup, name) for name in _FACTS), Place.name, Place.lat, Place.lon, Customer.name.label("customer")
    )
    facts = facts.join(Pickup.pickup_place).join(Pickup.customer).order_by(Place.name_key, Pickup.id)
    names = facts.selected_columns.keys()

    @cache
    def work(service_id: int, quantity: Decimal) -> Data:
        return {"service": services[service_id].name} | load_of(services[service_id], quantity)._asdict()

    pickups, by_driver = [], defaultdict(list)
    for row in db.session.execute(facts.where(Pickup.date == day, ~Pickup.is_withdrawn, Pickup.state != CANCELLED)):
        pickup = dict(zip(names, row, strict=True)) | work(row.service_id, row.quantity)
        pickups.append(pickup)
        by_driver[row.driver_id].append(pickup)

    routes = {route.driver_id: route for route in db.session.scalars(select(Route).where(Route.date == day))}
    vehicles = db.session.scalars(select(Vehicle).where(Vehicle.is_active).order_by(Vehicle.id.desc())).all()
    by_id = {vehicle.id: vehicle for vehicle in vehicles}
    taken = {route.driver_id: by_id.get(route.vehicle_id or 0) for route in routes.values() if route.stops}
    usual = {vehicle.driver_id: vehicle for vehicle in vehicles if vehicle not in taken.values()}
    drivers = select(User).where(((User.role == DRIVER) & User.is_active) | User.id.in_(by_driver.keys() - {None}))
    absent, lanes = absent_on(day), []
    for driver in db.session.scalars(drivers.order_by(User.name_key)):
        route = routes.get(driver.id)
        vehicle = taken.get(driver.id) or usual.get(driver.id)
        lane = {
            "driver_id": driver.id,
            "fullname": driver.name,
            "is_absent": driver.id in absent or not driver.can_drive,
        }
        lanes.append(lane | {"vehicle": vehicle} | _route_facts(route, by_driver[driver.id]))
    return {"date": day, "stamp": board_stamp(day), "pickups": pickups, "lanes": lanes}


def _route_facts(route: Route | None, pickups: list[Data]) -> Data:
    stops = route.stops if route and pickups else []
    routed = {id for stop in stops for id in stop["pickup_ids"]}
    unrouted = [pickup for pickup in pickups if pickup["id"] not in routed and pickup["state"] == PLANNED]
    return {
        "place_ids": [stop["pickup_place_id"] for stop in stops if stop["pickup_place_id"]],
        "revision": route.revision if route else 0,
        "is_ordered_by_hand": route is not None and route.place_order is not None,
        "is_stale": bool(unrouted or routed - {pickup["id"] for pickup in pickups}),
        "distance_m": route.distance_m if route and stops else 0,
        "duration_s": (route.duration_s if route and stops else 0) + sum(pickup["seconds"] for pickup in unrouted),
    }
