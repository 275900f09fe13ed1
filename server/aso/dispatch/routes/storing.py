"""Writing a route, so that each visit that stays on it keeps its row."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy.orm.attributes import flag_modified

from aso.dispatch.routes.drafts import RouteDraft, StopDraft
from aso.dispatch.routes.models import Route, Stop
from aso.dispatch.routes.notifications import notify_drivers
from aso.dispatch.routes.queries import DriverDay, stored_route
from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields, table

# A stop's columns, on their last step into SQL.
StopRow = dict[str, object]


def store_route(
    actor: Actor, driver_id: int, day: date, draft: RouteDraft, is_news: bool = True
) -> Route:
    route = stored_route(driver_id, day) or _add_empty_route(driver_id, day)
    stops = _with_stored_ids(draft.stops, route.stops)
    write_route(actor, route, replace(draft, stops=stops), is_news)
    return route


def store_decision(actor: Actor, driver_id: int, day: date, draft: RouteDraft) -> None:
    """Stores a route that a dispatcher decided on."""
    route = store_route(actor, driver_id, day, draft)
    route.revision += 1


def write_route(actor: Actor, route: Route, draft: RouteDraft, is_news: bool = True) -> None:
    """Stops get the very ids that the draft gives them, and a new one where it gives none."""
    if is_news and route.stops and _outline(route.stops) != _outline(draft.stops):
        notify_drivers(actor, [DriverDay(route.driver_id, route.date)])

    stored_stops = {stop.id: stop for stop in route.stops}
    kept_stops = []
    new_rows = []
    for position, stop in enumerate(draft.stops):
        row: StopRow = vars(stop) | {"position": position, "pickup_ids": list(stop.pickup_ids)}
        if stop.id in stored_stops:
            set_fields(stored_stops[stop.id], row)
            kept_stops.append(stored_stops[stop.id])
        else:
            new_rows.append(row)
    set_fields(route, vars(draft) | {"stops": kept_stops})
    # The board knows a changed lane by the route's version, which must rise also if only its stops
    # changed.
    flag_modified(route, "travel")
    db.session.flush()
    _insert_stops(route, new_rows)


def _add_empty_route(driver_id: int, day: date) -> Route:
    route = Route(driver_id=driver_id, date=day, revision=0, **vars(RouteDraft(stops=[])))
    db.session.add(route)
    return route


def _insert_stops(route: Route, rows: Sequence[StopRow]) -> None:
    """Together, since the ORM would insert them one by one on SQLite."""
    # Undo brings stops back under their old ids.
    with_id = [row for row in rows if row["id"]]
    without_id = [row for row in rows if not row["id"]]
    for row in without_id:
        del row["id"]
    for alike in (with_id, without_id):
        insert_rows(table("route_stops"), [row | {"route_id": route.id} for row in alike])
    db.session.expire(route, ["stops"])


def _outline(stops: Sequence[Stop | StopDraft]) -> list[tuple[object, ...]]:
    """What a driver must hear of if it changes. New times alone are no news."""
    return [(stop.depot_id, list(stop.pickup_ids), stop.part, stop.skips) for stop in stops]


def _with_stored_ids(drafts: Sequence[StopDraft], stored: Sequence[Stop]) -> list[StopDraft]:
    """A visit to a place is known by its pickups. Visits to one depot are known by their order,
    and so are the loads of one pickup.
    """
    ids_by_pickup = defaultdict(list)
    ids_by_depot = defaultdict(list)
    for stop in stored:
        ids_by_depot[stop.depot_id].append(stop.id)
        for pickup_id in stop.pickup_ids:
            ids_by_pickup[pickup_id].append(stop.id)

    unused_ids = {stop.id for stop in stored}
    stops = []
    for draft in drafts:
        if draft.depot_id:
            candidates = ids_by_depot[draft.depot_id]
        else:
            candidates = [id for each in draft.pickup_ids for id in ids_by_pickup[each]]
        stop_id = next((id for id in candidates if id in unused_ids), None)
        unused_ids.discard(stop_id)
        stops.append(replace(draft, id=stop_id))
    return stops
