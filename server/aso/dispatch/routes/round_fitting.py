"""Giving orders, and pickups that were moved to another day, to the round where they add least.

It runs inside the transaction that places an order, so it measures straight lines and asks no
road server. Where the stop comes within the route is then decided on roads.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from aso.dispatch.routes.drafts import RouteDraft, point_of
from aso.dispatch.routes.loads import LoadFinder
from aso.dispatch.routes.models import Route
from aso.dispatch.routes.queries import routes_by_driver
from aso.dispatch.routes.round_orders import DayPickup, RoundOrder, day_pickups_where, round_orders
from aso.dispatch.routes.round_room import Room, routed_on
from aso.dispatch.routes.vehicles import choose_equipment, equipment_on
from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import db
from aso.foundation.core.geography import Point, metres_between
from aso.foundation.steps.kinds import stepped
from aso.records.fleet.lookup import Fleet, active_fleet
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import snapshots
from aso.work.rounds.models import RoundPeriod
from aso.work.usings.events import UsingChanged


@dataclass(frozen=True)
class Fitting:
    pickup: DayPickup
    # None takes it back from a driver who no longer has a round.
    driver_id: int | None


@dataclass
class Candidate:
    """A driver who has stops of a round still ahead."""

    driver_id: int
    service_ids: Collection[int]
    # From where the truck is, through its open stops, to the yard.
    path: list[Point]
    room: Room

    def cheapest_gap(self, point: Point) -> tuple[float, int]:
        """The detour in metres, and the position in `path`."""
        to_point = [metres_between(stop, point) for stop in self.path]
        if len(to_point) == 1:
            return 2 * to_point[0], 1
        gaps = []
        for position in range(1, len(self.path)):
            direct = metres_between(self.path[position - 1], self.path[position])
            gaps.append((to_point[position - 1] + to_point[position] - direct, position))
        return min(gaps)


def is_decided(route: Route | None, order: RoundOrder) -> bool:
    """A dispatcher has planned or ordered this work, and the rounds leave that as it is."""
    if route is None or route.rounds_key is not None or not route.revision:
        return False
    routed_ids = {id for stop in route.stops for id in stop.pickup_ids}
    return any(pickup.id in routed_ids for pickup in order.pickups)


def fit_orders(events: Sequence[UsingChanged]) -> None:
    days = {event.using.date for event in events if event.using.state == PickupState.PLANNED}
    if days and max(days) >= clock.today() and has_rounds_since(clock.today()):
        fit_loose_pickups(SYSTEM, sorted(days))


@stepped(size=1)
def fit_loose_pickups(actor: Actor, days: Sequence[date]) -> None:
    for day in days:
        if day >= clock.today():
            store_fittings(actor, fittings_on(day, active_fleet()))


def has_rounds_since(day: date) -> bool:
    running = select(RoundPeriod.id).where(RoundPeriod.last_day >= day)
    return db.session.scalar(running.limit(1)) is not None


def fittings_on(day: date, fleet: Fleet, stranded: Sequence[DayPickup] = ()) -> list[Fitting]:
    """`stranded` were fitted into a round that their driver no longer has. It changes nothing."""
    loose = [*_loose_pickups(day, fleet), *stranded]
    if not loose:
        return []
    orders = round_orders(day, fleet)
    in_whole_rounds = {
        pickup.id
        for order in orders.values()
        for share in order.shares
        for pickup in share.pickups
        if share.is_whole
    }
    loose = [pickup for pickup in loose if pickup.id not in in_whole_rounds]
    candidates = candidates_on(day, orders, fleet, loose) if loose else []

    fittings = []
    for pickup in loose:
        driver_id = _fit(pickup, candidates)
        if driver_id or pickup in stranded:
            fittings.append(Fitting(pickup, driver_id))
    return fittings


def store_fittings(actor: Actor, fittings: Sequence[Fitting]) -> None:
    """Leaves out a pickup that someone has changed since it was read."""
    by_pickup = {fitting.pickup.id: fitting for fitting in fittings}
    edits = []
    for pickup in snapshots(Pickup.id.in_(by_pickup)) if fittings else ():
        fitting = by_pickup[pickup.id]
        if pickup.version == fitting.pickup.version:
            is_fitted = fitting.driver_id is not None
            edits.append((pickup, PickupEdit(driver_id=fitting.driver_id, is_fitted=is_fitted)))
    change_pickups(actor, edits)


def _loose_pickups(day: date, fleet: Fleet) -> list[DayPickup]:
    """An express order is not among them, since it waits for the dispatcher."""
    was_moved = Pickup.is_moved & (Pickup.rule_date != Pickup.date)
    is_order = Pickup.service_using_id.is_not(None)
    pickups = day_pickups_where(
        Pickup.date == day,
        is_among(PickupState.PLANNED),
        ~Pickup.is_assigned,
        ~Pickup.is_express,
        ~Pickup.is_pinned,
        (Pickup.driver_id.is_(None) & (is_order | was_moved)) | (was_moved & ~Pickup.is_fitted),
    )
    if not pickups:
        return []
    # One that no round's truck carries would otherwise have the whole day read at every look.
    trucks = select(RoundPeriod.vehicle_id).where(RoundPeriod.last_day >= day).distinct()
    truck_ids = set(db.session.scalars(trucks))
    if not truck_ids <= fleet.vehicles.keys():
        return pickups
    carried = {
        id for truck_id in truck_ids if truck_id for id in fleet.vehicles[truck_id].service_ids
    }
    return [pickup for pickup in pickups if pickup.service_id in carried]


def candidates_on(
    day: date, orders: dict[int, RoundOrder], fleet: Fleet, loose: Sequence[DayPickup]
) -> list[Candidate]:
    decided = select(Route.driver_id).where(
        Route.date == day, Route.revision > 0, Route.rounds_key.is_(None)
    )
    routes = routes_by_driver(db.session.scalars(decided).all(), day)
    routed = routed_on(day)
    loads = LoadFinder()
    candidates = []
    for driver_id, order in orders.items():
        route = routes.get(driver_id)
        if order.touches_rounds and is_decided(route, order):
            pickup_ids = RouteDraft.of(route).pickup_ids
            equipment = equipment_on(route, fleet, driver_id)
        elif any(share.is_whole for share in order.shares):
            pickup_ids = order.pickup_ids
            equipment = choose_equipment(fleet, driver_id, order.vehicle_id)
        else:
            continue
        by_id = {pickup.id: pickup for pickup in order.pickups}
        stops = [by_id[id] for id in pickup_ids if id in by_id]
        if any(stop.is_open for stop in stops):
            counted_ids = {each.id for each in (*stops, *loose)}
            fitted = [each for each in order.pickups if each.id not in counted_ids]
            room = Room(
                day, equipment, fleet.sites, _with_fitted(stops, fitted), routed[driver_id], loads
            )
            # Without a truck, a round carries what it collects.
            service_ids = equipment.service_ids or {stop.service_id for stop in stops}
            yard = point_of(equipment.yard) if equipment.yard else None
            candidates.append(Candidate(driver_id, service_ids, _path_ahead(stops, yard), room))
    return candidates


def _with_fitted(stops: Sequence[DayPickup], fitted: Sequence[DayPickup]) -> list[DayPickup]:
    """Each comes behind the stop that is nearest to it."""
    merged = list(stops)
    for pickup in fitted:
        distances = [
            metres_between(stop.point, pickup.point) if stop.point and pickup.point else math.inf
            for stop in merged
        ]
        merged.insert(distances.index(min(distances)) + 1, pickup)
    return merged


def _path_ahead(stops: Sequence[DayPickup], yard: Point | None) -> list[Point]:
    behind = [stop.point for stop in stops if not stop.is_open]
    ahead = [stop.point for stop in stops if stop.is_open]
    start = behind[-1] if behind else yard
    return [point for point in (start, *ahead, yard) if point]


def _fit(pickup: DayPickup, candidates: Sequence[Candidate]) -> int | None:
    """Gives the driver, whose path then leads through it."""
    carriers = [each for each in candidates if pickup.service_id in each.service_ids]
    point = pickup.point
    on_the_map = [each for each in carriers if each.path]
    if point is None or not on_the_map:
        # Nothing can be measured, so only a round without a rival takes it.
        return carriers[0].driver_id if len(carriers) == 1 else None
    gaps = {each.driver_id: each.cheapest_gap(point) for each in on_the_map}
    with_room = [each for each in on_the_map if each.room.holds(pickup, gaps[each.driver_id][0])]
    # Where no shift has room, the board shows who runs over.
    best = min(with_room or on_the_map, key=lambda each: gaps[each.driver_id])
    detour_m, position = gaps[best.driver_id]
    best.path.insert(position, point)
    best.room.take(pickup, detour_m)
    return best.driver_id
