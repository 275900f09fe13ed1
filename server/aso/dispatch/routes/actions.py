"""Generating one driver's route, and ordering it by hand."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from aso.dispatch.roads.osrm import roads
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.queries import revision_of, stored_route
from aso.dispatch.routes.sequencing import ordered_route, searched_route
from aso.dispatch.routes.storing import store_route
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import start_writing
from aso.foundation.core.problems import Problem, conflict
from aso.foundation.core.scope import unscoped

# A driver and a dispatcher have learnt the planned order, so a search must save more than this
# share to replace it.
WORTH_A_NEW_ORDER = 0.1


@unscoped()
def generate_route(actor: Actor, driver_id: int, day: date) -> None:
    """Finished stops go in front.

    If nothing has happened since the route was made, nothing changes.
    """
    crew = Crew.of(driver_id, day)
    lacks_roads = crew.route.travel == TravelMode.STRAIGHT and roads() is not None
    if crew.route.basis == crew.basis() and not crew.is_stale and not lacks_roads:
        return
    revision = revision_of(driver_id, day)
    route = next_route(crew)
    # The search took its time outside the turn to write. Whatever changed meanwhile shows as
    # `isStale`.
    start_writing()
    stored = stored_route(driver_id, day)
    # A plan, an order or another regeneration that was stored meanwhile stays.
    if stored is None or (stored.revision, stored.basis) == (revision, crew.route.basis):
        store_route(actor, driver_id, day, route)


def next_route(crew: Crew) -> RouteDraft:
    """Only a stale route is searched anew.

    An order by hand is kept even then, and a plan's while it is good.
    """
    if not crew.is_stale or crew.route.is_ordered_by_hand:
        return replace(
            ordered_route(crew, crew.route.pickup_ids),
            is_ordered_by_hand=crew.route.is_ordered_by_hand,
        )
    searched = searched_route(crew)
    is_planned = revision_of(crew.driver_id, crew.day) > 0 and bool(crew.route.pickup_ids)
    if not is_planned:
        return searched
    kept = ordered_route(crew, crew.route.pickup_ids)
    return searched if _is_clearly_better(searched, kept) else kept


def _is_clearly_better(route: RouteDraft, other: RouteDraft) -> bool:
    faults, others_faults = (
        sum(stop.fault is not None for stop in each.stops) for each in (route, other)
    )
    if faults != others_faults:
        return faults < others_faults
    return route.duration_s < other.duration_s * (1 - WORTH_A_NEW_ORDER)


def drop_order(actor: Actor, driver_id: int, day: date) -> None:
    """Searches anew, whoever set the present order."""
    route = searched_route(Crew.of(driver_id, day))
    start_writing()
    store_decision(actor, driver_id, day, route)


def store_decision(actor: Actor, driver_id: int, day: date, route: RouteDraft) -> None:
    """Stores a route that a dispatcher decided on."""
    store_route(actor, driver_id, day, route).revision += 1


def pickups_at(crew: Crew, place_ids: Sequence[int]) -> list[int]:
    """An order of places as an order of pickups.

    Each mention of a place stands for the next visit to it, and the last for all that remain.
    """
    stop_of = crew.route.stop_of
    visits: dict[int | None, list[Sequence[int]]] = {place_id: [] for place_id in place_ids}
    for stop in crew.route.stops:
        visits.get(stop.pickup_place_id, []).append(stop.pickup_ids)
    for pickup in crew.open_pickups:
        if pickup.id not in stop_of:
            visits.get(pickup.pickup_place_id, []).append([pickup.id])
    last_mention = {place_id: position for position, place_id in enumerate(place_ids)}
    pickup_ids: list[int] = []
    for position, place_id in enumerate(place_ids):
        count = len(visits[place_id]) if position == last_mention[place_id] else 1
        pickup_ids += [id for visit in visits[place_id][:count] for id in visit]
        del visits[place_id][:count]
    return pickup_ids


def changed_meanwhile() -> Problem:
    return conflict("CHANGED_MEANWHILE", "Someone else has changed this work meanwhile.")
