"""One day for the dispatcher's board, in few queries and small rows."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from decimal import Decimal
from functools import cache

from sqlalchemy import ColumnElement, exists, select

from aso.dispatch.board import stamps
from aso.dispatch.routes.drafts import RouteDraft, StopDraft
from aso.dispatch.routes.loads import load_of
from aso.dispatch.routes.models import Route, Stop
from aso.dispatch.routes.staleness import Work, is_stale
from aso.foundation.core.database import db
from aso.foundation.web.listing import is_any_of
from aso.foundation.web.schemas import Data
from aso.records.accounts.models import User
from aso.records.customers.models import Customer
from aso.records.fleet.lookup import Fleet, active_fleet, carried_by
from aso.records.fleet.models import Vehicle
from aso.records.fleet.queries import absent_on
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState

_FACTS = (
    "id",
    "driver_id",
    "pickup_place_id",
    "service_id",
    "quantity",
    "state",
    "is_express",
    "is_pinned",
)
_STOP_FACTS = ("id", "kind", "lat", "lon", "pickup_place_id", "depot_id", "pickup_ids")


def board(day: date, since: str = "") -> Data:
    """`since` is the stamp of a board that the caller has.

    Lanes that are as they were there are left out.
    """
    fleet = active_fleet()
    heads = _lane_heads(day, fleet)
    current, known = stamps.lane_stamps(day, heads), stamps.parts_of(since)
    changed = {id for id, stamp in current.items() if stamp not in known}
    pickups = _pickups(day, changed) if changed else []
    by_driver = defaultdict(list)
    for pickup in pickups:
        by_driver[pickup["driver_id"]].append(pickup)
    stored = select(Route).where(Route.date == day, Route.driver_id.in_(changed - {None}))
    routes = {route.driver_id: route for route in db.session.scalars(stored)} if changed else {}
    stops = _stops_of([route.id for route in routes.values()]) if routes else {}
    lanes = [
        head | _route_facts(id, routes.get(id), stops.get(id, []), by_driver[id], fleet)
        for id, head in heads.items()
        if id in changed
    ]
    return {
        "date": day,
        "stamp": stamps.joined(current.values()),
        "driver_ids": list(heads),
        "kept_driver_ids": [id for id in current if id not in changed],
        "pickups": pickups,
        "lanes": lanes,
    }


def _lane_heads(day: date, fleet: Fleet) -> dict[int, Data]:
    """Everyone who drives or has work that day, in the order of their names."""
    stored = select(
        Route.driver_id, Route.vehicle_id, Route.version, Route.stops.any().label("has_stops")
    )
    routes = {
        route.driver_id: route
        for route in db.session.execute(stored.where(Route.date == day)).all()
    }
    taken = {
        id: fleet.vehicles.get(route.vehicle_id) for id, route in routes.items() if route.has_stops
    }
    in_use = set(taken.values())

    def vehicle_of(driver_id: int) -> Vehicle | None:
        usual = fleet.vehicle_of(driver_id)
        return taken.get(driver_id) or (None if usual in in_use else usual)

    has_work = exists().where(Pickup.driver_id == User.id, *_is_shown(day))
    drivers = (
        select(User.id, User.name, User.can_drive)
        .where(User.can_drive | has_work)
        .order_by(User.name_key, User.id)
    )
    absent = absent_on(day)
    return {
        id: {
            "driver_id": id,
            "fullname": name,
            "is_absent": id in absent or not drives,
            "vehicle": _summary(vehicle_of(id)),
            "route_version": routes[id].version if id in routes else None,
        }
        for id, name, drives in db.session.execute(drivers).all()
    }


def _summary(vehicle: Vehicle | None) -> Data | None:
    return (
        {"id": vehicle.id, "name": vehicle.name, "capacity_kg": vehicle.capacity_kg}
        if vehicle
        else None
    )


def _pickups(day: date, driver_ids: Collection[int | None]) -> list[Data]:
    services = {service.id: service for service in db.session.scalars(select(Service))}
    facts = select(
        *(getattr(Pickup, name) for name in _FACTS),
        Place.name,
        Place.lat,
        Place.lon,
        Customer.name.label("customer"),
    )
    facts = (
        facts.join(Pickup.pickup_place).join(Pickup.customer).order_by(Place.name_key, Pickup.id)
    )
    names = facts.selected_columns.keys()

    @cache
    def work(service_id: int, quantity: Decimal) -> Data:
        return {"service": services[service_id].name} | load_of(
            services[service_id], quantity
        )._asdict()

    rows = db.session.execute(
        facts.where(*_is_shown(day), is_any_of(Pickup.driver_id, driver_ids))
    ).all()
    return [dict(zip(names, row, strict=True)) | work(row.service_id, row.quantity) for row in rows]


def _is_shown(day: date) -> list[ColumnElement[bool]]:
    return [Pickup.date == day, ~Pickup.is_withdrawn, Pickup.state != PickupState.CANCELLED]


def _stops_of(route_ids: Collection[int]) -> dict[int, list[StopDraft]]:
    """By driver. Plain rows without names and times, since a city's day has thousands."""
    rows = select(Route.driver_id, *(getattr(Stop, name) for name in _STOP_FACTS)).join(Route.stops)
    stops = defaultdict(list)
    for driver_id, *values in db.session.execute(
        rows.where(Route.id.in_(route_ids)).order_by(Stop.position)
    ).all():
        stops[driver_id].append(
            StopDraft(name="", eta=None, **dict(zip(_STOP_FACTS, values, strict=True)))
        )
    return stops


def _route_facts(
    driver_id: int, stored: Route | None, stops: list[StopDraft], pickups: list[Data], fleet: Fleet
) -> Data:
    route = RouteDraft.of(stored, stops)
    vehicle = fleet.vehicle_of(driver_id, route.vehicle_id)
    carried = carried_by(vehicle, route.service_ids)
    work = [Work(pickup["id"], pickup["state"], pickup["lat"], pickup["lon"]) for pickup in pickups]
    shown = route if pickups else RouteDraft()
    visits, routed = [stop for stop in shown.stops if stop.pickup_ids], set(shown.pickup_ids)
    unrouted = [
        pickup
        for pickup in pickups
        if pickup["id"] not in routed and pickup["state"] == PickupState.PLANNED
    ]
    return {
        "stops": [{"id": stop.id, "pickup_ids": tuple(stop.pickup_ids)} for stop in visits],
        "place_ids": [stop.pickup_place_id for stop in visits],
        "service_ids": None if carried is None else sorted(carried),
        "revision": stored.revision if stored else 0,
        "is_ordered_by_hand": route.is_ordered_by_hand,
        "is_stale": is_stale(route.stops, work, fleet, fleet.yard_of(vehicle)),
        "distance_m": shown.distance_m,
        "duration_s": shown.duration_s + sum(pickup["seconds"] for pickup in unrouted),
    }
