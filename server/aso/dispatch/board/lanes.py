"""One day on the dispatcher's board: a lane for each driver, in few queries."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypedDict

from sqlalchemy import exists, select

from aso.dispatch.board import stamps
from aso.dispatch.board.cards import Card, cards_of, is_on_board, stops_of
from aso.dispatch.board.timeline import Timeline, timeline_of
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.drafts import RouteDraft, StopDraft
from aso.dispatch.routes.models import Route
from aso.dispatch.routes.sightings import Sighting, sightings_by_driver
from aso.dispatch.routes.staleness import PickupFacts, is_stale
from aso.dispatch.routes.timetable import Timetable, Work
from aso.dispatch.routes.vehicles import equipment_on, share_out_vehicles
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.fleet.lookup import Fleet, active_fleet
from aso.records.fleet.models import Vehicle
from aso.records.fleet.queries import absent_on
from aso.work.pickups.models import Pickup, PickupState


@dataclass(frozen=True)
class LaneVehicle:
    id: int
    name: str
    capacity_kg: Decimal | None

    @classmethod
    def of(cls, vehicle: Vehicle) -> "LaneVehicle":
        return cls(id=vehicle.id, name=vehicle.name, capacity_kg=vehicle.capacity_kg)


@dataclass(frozen=True)
class LaneHead:
    """The part of a lane that is cheap to read, and so goes into its stamp."""

    driver_id: int
    fullname: str
    is_absent: bool
    vehicle: LaneVehicle | None
    route_version: int | None


class LaneStop(TypedDict):
    id: int | None
    # A tuple, since `ManyRows` looks values up in a cache.
    pickup_ids: tuple[int, ...]
    part_units: int | None
    part_of: int | None
    far_from_road_m: int | None


@dataclass(frozen=True)
class Lane(LaneHead):
    stops: list[LaneStop]
    place_ids: list[int | None]
    service_ids: list[int] | None
    revision: int
    is_ordered_by_hand: bool
    is_stale: bool
    distance_m: int
    duration_s: int
    travel: TravelMode
    timeline: Timeline


@dataclass(frozen=True)
class Board:
    date: dt.date
    now: dt.datetime
    stamp: str
    driver_ids: list[int]
    # Whose lanes and pickups are left out, since the caller has them. None stands for nobody.
    kept_driver_ids: list[int | None]
    pickups: list[Card]
    lanes: list[Lane]


def board(day: dt.date, since: str = "") -> Board:
    """`since` is the stamp of a board that the caller has. Unchanged lanes are left out."""
    fleet = active_fleet()
    heads = _lane_heads(day, fleet)
    lane_stamps = stamps.lane_stamps(day, {head.driver_id: head for head in heads})
    known_stamps = stamps.parts_of(since)
    changed = {driver_id for driver_id, stamp in lane_stamps.items() if stamp not in known_stamps}

    cards = cards_of(day, changed) if changed else []
    changed_heads = [head for head in heads if head.driver_id in changed]
    return Board(
        date=day,
        now=clock.now().replace(second=0, microsecond=0),
        stamp=stamps.joined(lane_stamps.values()),
        driver_ids=[head.driver_id for head in heads],
        kept_driver_ids=[driver_id for driver_id in lane_stamps if driver_id not in changed],
        pickups=cards,
        lanes=_lanes(day, changed_heads, cards, fleet),
    )


# A dispatcher's users are only the drivers, and whoever drove that day may no longer be one.
@unscoped()
def _lane_heads(day: dt.date, fleet: Fleet) -> list[LaneHead]:
    """Everyone who drives or has work that day, in the order of their names."""
    has_work = exists().where(Pickup.driver_id == User.id, is_on_board(day))
    drivers = db.session.execute(
        select(User.id, User.name, User.can_drive)
        .where(User.can_drive | has_work)
        .order_by(User.name_key, User.id)
    ).all()
    routes = db.session.execute(
        select(
            Route.driver_id, Route.vehicle_id, Route.version, Route.stops.any().label("has_stops")
        ).where(Route.date == day)
    ).all()
    route_versions = {route.driver_id: route.version for route in routes}
    vehicles = share_out_vehicles(
        fleet,
        driver_ids=[driver.id for driver in drivers],
        routed={route.driver_id: route.vehicle_id for route in routes if route.has_stops},
    )
    absent_ids = absent_on(day)

    heads = []
    for driver_id, name, can_drive in drivers:
        vehicle = vehicles.get(driver_id)
        head = LaneHead(
            driver_id=driver_id,
            fullname=name,
            is_absent=driver_id in absent_ids or not can_drive,
            vehicle=LaneVehicle.of(vehicle) if vehicle else None,
            route_version=route_versions.get(driver_id),
        )
        heads.append(head)
    return heads


def _lanes(
    day: dt.date, heads: Collection[LaneHead], cards: Sequence[Card], fleet: Fleet
) -> list[Lane]:
    if not heads:
        return []
    cards_by_driver = defaultdict(list)
    for card in cards:
        cards_by_driver[card["driver_id"]].append(card)
    driver_ids = [head.driver_id for head in heads]
    stored = select(Route).where(Route.date == day, Route.driver_id.in_(driver_ids))
    routes = {route.driver_id: route for route in db.session.scalars(stored)}
    stops_by_route = stops_of(routes.values())
    sightings = sightings_by_driver(driver_ids, day)

    lanes = []
    for head in heads:
        route = routes.get(head.driver_id)
        stops = stops_by_route[route.id] if route else []
        own_cards = cards_by_driver[head.driver_id]
        lanes.append(_lane(day, head, route, stops, own_cards, sightings[head.driver_id], fleet))
    return lanes


def _lane(
    day: dt.date,
    head: LaneHead,
    stored: Route | None,
    stops: list[StopDraft],
    cards: list[Card],
    sightings: list[Sighting],
    fleet: Fleet,
) -> Lane:
    route = RouteDraft.of(stored, stops)
    equipment = equipment_on(route, fleet, head.driver_id)
    pickups = [
        PickupFacts(card["id"], card["state"], card["lat"], card["lon"], card["quantity"])
        for card in cards
    ]
    # A driver who has lost all their work shows an empty lane, whatever their route still holds.
    shown = route if cards else RouteDraft()
    visits = [stop for stop in shown.stops if stop.pickup_ids]
    timetable = Timetable(
        day=day,
        stops=shown.stops,
        work={card["id"]: _work_of(card) for card in cards},
        vehicle=equipment.vehicle,
        depots=fleet.depots,
    )
    timeline = timeline_of(timetable, sightings, is_printed=bool(stored and stored.printed_at))
    return Lane(
        **vars(head),
        stops=[_lane_stop(stop) for stop in visits],
        place_ids=[stop.pickup_place_id for stop in visits],
        service_ids=None if equipment.service_ids is None else sorted(equipment.service_ids),
        revision=stored.revision if stored else 0,
        is_ordered_by_hand=route.is_ordered_by_hand,
        is_stale=is_stale(route.stops, pickups, fleet, equipment.yard),
        distance_m=shown.distance_m,
        duration_s=shown.duration_s + timeline.unrouted_s,
        travel=shown.travel,
        timeline=timeline,
    )


def _lane_stop(stop: StopDraft) -> LaneStop:
    return LaneStop(
        id=stop.id,
        pickup_ids=tuple(stop.pickup_ids),
        part_units=stop.part.units if stop.part else None,
        part_of=stop.part.whole if stop.part else None,
        far_from_road_m=stop.far_from_road_m,
    )


def _work_of(card: Card) -> Work:
    return Work(
        is_open=card["state"] == PickupState.PLANNED,
        seconds=card["seconds"],
        window_from=card["window_from"],
        window_to=card["window_to"],
    )
