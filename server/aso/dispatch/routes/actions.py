"""Generating one driver's route."""

from dataclasses import replace
from datetime import date

from aso.dispatch.roads.osrm import roads
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.queries import revision_of, stored_route
from aso.dispatch.routes.sequencing import ordered_route, searched_route
from aso.dispatch.routes.storing import store_decision, store_route
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import start_writing
from aso.foundation.core.scope import unscoped

# A driver and a dispatcher have learnt the planned order, so a search must save more than this
# share to replace it.
WORTH_A_NEW_ORDER = 0.1


@unscoped()
def generate_route(actor: Actor, driver_id: int, day: date) -> None:
    """Finished stops go in front. If nothing has happened since it was made, nothing changes."""
    crew = Crew.of(driver_id, day)
    if _is_up_to_date(crew):
        return
    revision = revision_of(driver_id, day)
    route = next_route(crew)
    # The search took its time outside the turn to write. Whatever changed meanwhile shows as
    # `isStale`.
    start_writing()
    stored = stored_route(driver_id, day)
    if stored and (stored.revision != revision or stored.basis != crew.route.basis):
        # A plan, an order or another regeneration was stored meanwhile, and it stays.
        return
    store_route(actor, driver_id, day, route)


def search_route_anew(actor: Actor, driver_id: int, day: date) -> None:
    """Drops the present order, whoever set it."""
    route = searched_route(Crew.of(driver_id, day))
    start_writing()
    store_decision(actor, driver_id, day, route)


def next_route(crew: Crew) -> RouteDraft:
    """Only a stale route is searched anew.

    An order by hand is kept even then, and a plan's order for as long as it is good.
    """
    stored = crew.route
    if stored.is_ordered_by_hand or not crew.is_stale:
        kept = ordered_route(crew, stored.pickup_ids).with_untimed_in_order(stored.pickup_ids)
        return replace(
            kept, is_ordered_by_hand=stored.is_ordered_by_hand, rounds_key=stored.rounds_key
        )

    searched = searched_route(crew)
    was_planned = revision_of(crew.driver_id, crew.day) > 0 and bool(stored.pickup_ids)
    if not was_planned:
        return searched
    kept = ordered_route(crew, stored.pickup_ids)
    return searched if _is_clearly_better(searched, kept) else kept


def _is_up_to_date(crew: Crew) -> bool:
    could_use_roads = crew.route.travel == TravelMode.STRAIGHT and roads() is not None
    return crew.route.basis == crew.basis() and not crew.is_stale and not could_use_roads


def _is_clearly_better(route: RouteDraft, other: RouteDraft) -> bool:
    if _count_faults(route) != _count_faults(other):
        return _count_faults(route) < _count_faults(other)
    return route.duration_s < other.duration_s * (1 - WORTH_A_NEW_ORDER)


def _count_faults(route: RouteDraft) -> int:
    return sum(stop.fault is not None for stop in route.stops)
