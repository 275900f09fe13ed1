"""A dispatcher sets the order of one driver's stops."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aso.dispatch.board.conflicts import changed_meanwhile
from aso.dispatch.board.recording import Recording
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.queries import DriverDay, revision_of
from aso.dispatch.routes.sequencing import ordered_route
from aso.dispatch.routes.storing import store_decision
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import start_writing


@dataclass(frozen=True, kw_only=True)
class HandOrder:
    date: dt.date
    driver_id: int
    # The order is given by one of these two.
    pickup_ids: Sequence[int] = ()
    place_ids: Sequence[int] = ()
    # The route's, as the dispatcher saw it.
    revision: int | None = None
    undo_key: str | None


def order_by_hand(actor: Actor, order: HandOrder) -> None:
    crew = Crew.of(order.driver_id, order.date)
    pickup_ids = order.pickup_ids or _pickups_at(crew, order.place_ids)
    route = ordered_route(crew, pickup_ids).with_untimed_in_order(pickup_ids)
    route = replace(route, is_ordered_by_hand=True)

    start_writing()
    if order.revision is not None and order.revision != revision_of(order.driver_id, order.date):
        raise changed_meanwhile()
    recording = Recording(actor, days=[DriverDay(order.driver_id, order.date)])
    store_decision(actor, order.driver_id, order.date, route)
    recording.finish(order.undo_key)


def _pickups_at(crew: Crew, place_ids: Sequence[int]) -> list[int]:
    """An order of places as an order of pickups.

    Each mention of a place stands for the next visit to it, and the last for all that remain.
    """
    visits = _visits_by_place(crew)
    last_mention = {place_id: position for position, place_id in enumerate(place_ids)}
    pickup_ids: list[int] = []
    for position, place_id in enumerate(place_ids):
        remaining = visits[place_id]
        count = len(remaining) if position == last_mention[place_id] else 1
        for visit in remaining[:count]:
            pickup_ids += visit
        visits[place_id] = remaining[count:]
    return pickup_ids


def _visits_by_place(crew: Crew) -> dict[int | None, list[Sequence[int]]]:
    """The pickups of each visit: first the stored stops, then each pickup that they lack."""
    visits: dict[int | None, list[Sequence[int]]] = defaultdict(list)
    for stop in crew.route.stops:
        if stop.pickup_ids:
            visits[stop.pickup_place_id].append(stop.pickup_ids)
    routed_ids = set(crew.route.pickup_ids)
    for pickup in crew.open_pickups:
        if pickup.id not in routed_ids:
            visits[pickup.pickup_place_id].append([pickup.id])
    return visits
