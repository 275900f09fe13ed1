"""Generating a driver's route."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from aso.core import clock
from aso.core.actor import Actor
from aso.core.database import db, start_writing
from aso.core.geography import Point, metres_between
from aso.core.models import set_fields
from aso.core.problems import conflict
from aso.fleet.models import YARD, Depot
from aso.pickups.models import Pickup
from aso.routing.models import Route
from aso.routing.news import tell_drivers
from aso.routing.queries import day_pickups, is_open, stored_route, vehicle_and_yard
from aso.routing.tour import MAX_STOPS, shortest_order
from aso.routing.travel import driving_seconds
from aso.web.schemas import Data

USUAL_START = time(6)
USUAL_MINUTES_PER_UNIT = 2


@dataclass(frozen=True)
class _Stop:
    name: str
    point: Point | None
    depot_id: int | None = None
    place_id: int | None = None
    pickup_ids: Sequence[int] = ()
    seconds: int = 0
    finished_at: datetime | None = None


def generate_route(actor: Actor, driver_id: int, day: date) -> None:
    """Finished stops stay in front, and the rest are ordered from where the truck last was."""
    vehicle, depot = vehicle_and_yard(driver_id)
    stops = _stops_of(day_pickups(driver_id, day))
    if len(stops) > MAX_STOPS:
        raise conflict("TOO_MANY_STOPS", f"A route has at most {MAX_STOPS} stops, and this day has {len(stops)}.")
    yard = [_yard(depot)] if depot and stops else []
    vehicle_id = vehicle.id if vehicle else None
    departure = clock.instant_of(day, (vehicle and vehicle.shift_from) or USUAL_START)

    finished = sorted((stop for stop in stops if stop.finished_at), key=lambda stop: stop.finished_at or departure)
    if not finished and day == clock.today():
        departure = max(departure, clock.now())
    ahead = [stop for stop in stops if not stop.finished_at and stop.point]
    unlocated = [stop for stop in stops if not stop.finished_at and not stop.point]
    start = next((stop.point for stop in reversed([*yard, *finished]) if stop.point), None)
    order = shortest_order([stop.point for stop in ahead if stop.point], start, yard[0].point if yard else None)
    timed = _timed([*yard, *finished, *(ahead[index] for index in order), *yard, *unlocated], departure)

    # The search took its time outside the turn to write. Whatever changed meanwhile shows as `isStale`.
    start_writing()
    route = stored_route(driver_id, day) or Route(driver_id=driver_id, date=day)
    is_first = route.id is None
    is_news = [stop["pickup_ids"] for stop in route.stops or ()] != [stop["pickup_ids"] for stop in timed["stops"]]
    set_fields(route, timed | {"vehicle_id": vehicle_id})
    db.session.add(route)
    if is_news and not is_first:
        tell_drivers(actor, {(driver_id, day)})


def _yard(depot: Depot) -> _Stop:
    return _Stop(depot.name, (depot.lat, depot.lon), depot_id=depot.id)


def _stops_of(pickups: Sequence[Pickup]) -> list[_Stop]:
    by_place: dict[int, list[Pickup]] = defaultdict(list)
    for pickup in pickups:
        by_place[pickup.pickup_place_id].append(pickup)
    return [_stop_for(here) for here in by_place.values()]


def _stop_for(pickups: Sequence[Pickup]) -> _Stop:
    place = pickups[0].pickup_place
    minutes = sum(
        p.quantity * (USUAL_MINUTES_PER_UNIT if p.service.minutes is None else p.service.minutes) for p in pickups
    )
    return _Stop(
        place.name,
        None if place.lat is None or place.lon is None else (place.lat, place.lon),
        place_id=place.id,
        pickup_ids=[pickup.id for pickup in pickups],
        seconds=round(60 * minutes),
        finished_at=None if is_open(pickups) else max(p.reported_at for p in pickups if p.reported_at),
    )


def _timed(stops: Sequence[_Stop], departure: datetime) -> Data:
    rows: list[Data] = []
    metres = seconds = 0
    position, moment = None, departure
    for stop in stops:
        leg = round(metres_between(position, stop.point)) if position and stop.point else 0
        moment = stop.finished_at or moment + timedelta(seconds=driving_seconds(leg))
        rows.append(
            {
                "kind": YARD if stop.depot_id else "pickup",
                "name": stop.name,
                "lat": stop.point[0] if stop.point else None,
                "lon": stop.point[1] if stop.point else None,
                "eta": moment.isoformat() if stop.point else None,
                "pickup_place_id": stop.place_id,
                "depot_id": stop.depot_id,
                "pickup_ids": list(stop.pickup_ids),
            }
        )
        moment += timedelta(seconds=0 if stop.finished_at else stop.seconds)
        if clock.day_of(departure) == clock.today():
            moment = max(moment, clock.now())
        metres, seconds = metres + leg, seconds + driving_seconds(leg) + stop.seconds
        position = stop.point or position
    return {"stops": rows, "distance_m": metres, "duration_s": seconds}
