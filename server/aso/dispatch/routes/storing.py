"""Writing a route, so that each visit that stays on it keeps its row."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import insert
from sqlalchemy.orm.attributes import flag_modified

from aso.dispatch.routes.drafts import RouteDraft, StopDraft
from aso.dispatch.routes.models import Route, Stop
from aso.dispatch.routes.notifying import tell_drivers
from aso.dispatch.routes.queries import stored_route
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields, table


def store_route(actor: Actor, driver_id: int, day: date, draft: RouteDraft) -> Route:
    route = route_row(driver_id, day)
    write_route(actor, route, replace(draft, stops=_with_ids(draft.stops, route.stops)))
    return route


def route_row(driver_id: int, day: date) -> Route:
    """The stored route, or a new one without stops."""
    route = stored_route(driver_id, day)
    if route is None:
        route = Route(driver_id=driver_id, date=day, revision=0, **vars(RouteDraft(stops=[])))
        db.session.add(route)
    return route


def write_route(actor: Actor, route: Route, draft: RouteDraft) -> None:
    """Stops get the very ids that the draft gives them, and a new one where it gives none."""
    if route.stops and _outline(route.stops) != _outline(draft.stops):
        tell_drivers(actor, {(route.driver_id, route.date)})
    rows: dict[int | None, Stop] = {stop.id: stop for stop in route.stops}
    kept, new = [], []
    for position, stop in enumerate(draft.stops):
        values = vars(stop) | {"position": position, "pickup_ids": list(stop.pickup_ids)}
        if row := rows.get(stop.id):
            set_fields(row, values)
            kept.append(row)
        else:
            new.append(values)
    set_fields(route, vars(draft) | {"stops": kept})
    # The board knows a changed lane by the route's version, which must rise also if only its stops
    # changed.
    flag_modified(route, "travel")
    db.session.flush()
    _insert_stops(route, new)


def _insert_stops(route: Route, stops: Sequence[dict[str, Any]]) -> None:
    """Together, since the ORM would insert them one by one on SQLite."""
    restored = [stop for stop in stops if stop["id"]]
    without_id = [
        {name: value for name, value in stop.items() if name != "id"}
        for stop in stops
        if not stop["id"]
    ]
    for rows in filter(None, (restored, without_id)):
        db.session.execute(insert(table("route_stops")).values(route_id=route.id), rows)
    db.session.expire(route, ["stops"])


def _outline(stops: Sequence[Stop | StopDraft]) -> list[tuple[int | None, list[int]]]:
    return [(stop.depot_id, list(stop.pickup_ids)) for stop in stops]


def _with_ids(drafts: Sequence[StopDraft], stored: Sequence[Stop]) -> list[StopDraft]:
    """A visit to a place is known by its pickups. Visits to one depot are known by their order."""
    by_pickup = {pickup_id: stop.id for stop in stored for pickup_id in stop.pickup_ids}
    by_depot: dict[int | None, list[int]] = defaultdict(list)
    for stop in stored:
        by_depot[stop.depot_id].append(stop.id)
    free = {stop.id for stop in stored}
    stops = []
    for draft in drafts:
        candidates = (
            by_depot[draft.depot_id] if draft.depot_id else map(by_pickup.get, draft.pickup_ids)
        )
        id = next((id for id in candidates if id in free), None)
        free.discard(id)
        stops.append(replace(draft, id=id))
    return stops
