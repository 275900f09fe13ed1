"""Keeping the routes of today and later days in line with the rounds, with no click.

Whoever looks at a day brings it up to date first, and the worker does so for the next few days.
Routes are worked out without the turn to write, and stored one at a time.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import date

from sqlalchemy import select

from aso.dispatch.roads.queries import stored_map
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.models import Route
from aso.dispatch.routes.queries import stored_route
from aso.dispatch.routes.round_fitting import (
    fittings_on,
    has_rounds_since,
    is_decided,
    store_fittings,
)
from aso.dispatch.routes.round_orders import DayPickup, RoundOrder, round_orders
from aso.dispatch.routes.sequencing import ordered_route
from aso.dispatch.routes.staleness import PickupFacts, is_stale
from aso.dispatch.routes.storing import store_decision, store_route
from aso.dispatch.routes.vehicles import Equipment, choose_equipment, equipment_on
from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.bookkeeping import UNAVAILABLE
from aso.foundation.core.database import db, start_writing, transaction
from aso.foundation.core.days import DAY, each_day
from aso.foundation.core.scope import unscoped
from aso.records.fleet.lookup import Fleet, active_fleet

# A holiday may put off a round, or bring it forward, across the date of its last change.
_LONGEST_SHIFT = 14 * DAY


def prepare_routes() -> None:
    """So that phones hear of a change, and nobody waits in the morning."""
    for day in each_day(clock.today(), clock.today() + DAY):
        follow_rounds(SYSTEM, day)


def prepare_routes_of_week() -> None:
    for day in each_day(clock.today() + 2 * DAY, clock.today() + 7 * DAY):
        follow_rounds(SYSTEM, day)


@unscoped()
def follow_rounds(actor: Actor, day: date, driver_ids: Collection[int] | None = None) -> bool:
    """For these drivers, or else for all. It commits, and tells whether it changed anything."""
    if day < clock.today() or not _concerns_rounds(day):
        return False
    # A database that takes no writes must still show the day, as stale.
    with suppress(*UNAVAILABLE):
        return _follow(actor, day, driver_ids)
    db.session.rollback()
    return False


@unscoped()
def return_to_rounds(actor: Actor, driver_id: int, day: date) -> bool:
    """Drops a dispatcher's order for that of the rounds. False if there is no such choice."""
    fleet = active_fleet()
    order = round_orders(day, fleet, [driver_id])[driver_id]
    if not order.shares or not is_decided(stored_route(driver_id, day), order):
        return False
    route = _route_by_rounds(Crew.of(driver_id, day), order, order.key(_surroundings(fleet)))
    start_writing()
    store_decision(actor, driver_id, day, route)
    return True


def equipment_for(day: date, fleet: Fleet, driver_id: int, order: RoundOrder) -> Equipment:
    """What the driver's route has once it follows this order."""
    stored = stored_route(driver_id, day)
    is_under_way = stored is not None and any(not pickup.is_open for pickup in order.pickups)
    if not order.shares or is_under_way or is_decided(stored, order):
        return equipment_on(stored, fleet, driver_id)
    return choose_equipment(fleet, driver_id, order.vehicle_id)


def _concerns_rounds(day: date) -> bool:
    if has_rounds_since(day - _LONGEST_SHIFT):
        return True
    made_by_rounds = select(Route.id).where(Route.date == day, Route.rounds_key.is_not(None))
    return db.session.scalar(made_by_rounds.limit(1)) is not None


def _follow(actor: Actor, day: date, driver_ids: Collection[int] | None) -> bool:
    fleet = active_fleet()
    orders = round_orders(day, fleet, driver_ids)
    fittings = fittings_on(day, fleet, _stranded(orders.values()))
    if fittings:
        with transaction():
            store_fittings(actor, fittings)
        fleet = active_fleet()
        if driver_ids is not None:
            driver_ids = {*driver_ids, *(each.driver_id for each in fittings if each.driver_id)}
        orders = round_orders(day, fleet, driver_ids)

    behind = _routes_behind(day, orders, fleet)
    for driver_id, route, version in behind:
        with transaction():
            stored = stored_route(driver_id, day)
            # Otherwise another look, or a dispatcher, was quicker.
            if version == (stored.version if stored else None):
                # The driver has heard already of pickups that came or went.
                is_news = set(RouteDraft.of(stored).pickup_ids) == set(route.pickup_ids)
                store_route(actor, driver_id, day, route, is_news)
    return bool(fittings or behind)


def _stranded(orders: Collection[RoundOrder]) -> list[DayPickup]:
    """Fitted into a round that has since gone to another driver, or ended."""
    stranded = []
    for order in orders:
        of_rounds = set(order.pickup_ids)
        fitted = [each for each in order.pickups if each.is_fitted and not each.is_assigned]
        keeps_round = of_rounds - {each.id for each in fitted}
        was_planned = order.touches_rounds and any(each.is_assigned for each in order.pickups)
        if not keeps_round and not was_planned:
            stranded += [each for each in fitted if each.is_open]
    return stranded


def _routes_behind(
    day: date, orders: dict[int, RoundOrder], fleet: Fleet
) -> list[tuple[int, RouteDraft, int | None]]:
    """Each driver whose route must change, the new route, and the version of the stored one."""
    of_day = select(Route).where(Route.date == day, Route.driver_id.in_(orders))
    routes = {route.driver_id: route for route in db.session.scalars(of_day)}
    surroundings = _surroundings(fleet)
    keys = {}
    for driver_id, order in orders.items():
        key = order.key(surroundings)
        if _is_behind(driver_id, routes.get(driver_id), order, key, fleet):
            keys[driver_id] = key

    behind = []
    for crew in Crew.of_each(list(keys), day) if keys else ():
        stored = routes.get(crew.driver_id)
        order = orders[crew.driver_id]
        if is_decided(stored, order):
            route = _route_as_decided(crew, order)
        else:
            route = _route_by_rounds(crew, order, keys[crew.driver_id])
        behind.append((crew.driver_id, route, stored.version if stored else None))
    return behind


def _is_behind(
    driver_id: int, stored: Route | None, order: RoundOrder, key: str, fleet: Fleet
) -> bool:
    if is_decided(stored, order):
        return order.touches_rounds and _is_stale(driver_id, stored, order, fleet)
    if stored is None or stored.rounds_key is None:
        return bool(order.shares) and any(pickup.is_open for pickup in order.pickups)
    if not order.shares and order.pickups and not _is_mostly_on(stored, order):
        # Their day is now other work, which is ordered by a search when someone asks for it.
        return False
    return stored.rounds_key != key


def _is_mostly_on(stored: Route, order: RoundOrder) -> bool:
    routed_ids = {id for stop in stored.stops for id in stop.pickup_ids}
    return 2 * sum(pickup.id in routed_ids for pickup in order.pickups) > len(order.pickups)


def _is_stale(driver_id: int, stored: Route | None, order: RoundOrder, fleet: Fleet) -> bool:
    facts = [
        PickupFacts(each.id, each.state, each.lat, each.lon, each.quantity)
        for each in order.pickups
    ]
    yard = equipment_on(stored, fleet, driver_id).yard
    return is_stale(RouteDraft.of(stored).stops, facts, fleet, yard)


def _route_by_rounds(crew: Crew, order: RoundOrder, key: str) -> RouteDraft:
    # A driver whose round has ended keeps the order that they know.
    pickup_ids = order.pickup_ids or crew.route.pickup_ids
    is_under_way = bool(crew.progress.stops) and crew.route.vehicle_id in crew.fleet.vehicles
    if not is_under_way:
        # Nothing of the stored route binds one that has not begun.
        equipment = choose_equipment(crew.fleet, crew.driver_id, order.vehicle_id)
        crew = replace(crew, equipment=equipment, route=RouteDraft())
    route = ordered_route(crew, pickup_ids).with_untimed_in_order(pickup_ids)
    return replace(route, rounds_key=key)


def _route_as_decided(crew: Crew, order: RoundOrder) -> RouteDraft:
    """A whole round that has come since follows it, and single pickups are fitted in."""
    pickup_ids = crew.route.pickup_ids
    routed_ids = set(pickup_ids)
    for share in order.shares:
        if share.is_whole and routed_ids.isdisjoint(pickup.id for pickup in share.pickups):
            pickup_ids += [pickup.id for pickup in share.pickups]
    route = ordered_route(crew, pickup_ids).with_untimed_in_order(pickup_ids)
    return replace(route, is_ordered_by_hand=crew.route.is_ordered_by_hand)


def _surroundings(fleet: Fleet) -> object:
    """What every route of a day depends on."""
    road_map = stored_map()
    depots = [(depot.id, depot.version) for depot in fleet.depots.values()]
    return depots, road_map.key if road_map else None
