"""Notifying drivers of a changed route, and dispatchers of a full truck and of express orders."""

from collections.abc import Iterable
from datetime import date

from sqlalchemy import select

from aso.dispatch.routes.models import Route, Stop
from aso.dispatch.routes.working_day import working_day
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.socket.actions import notify, notify_dispatchers
from aso.foundation.socket.models import EXPRESS_SETTLED, ROUTE_CHANGED, TRUCK_FULL
from aso.records.accounts.models import User
from aso.records.fleet.events import DepotChanged
from aso.records.places.events import PlacesMoved
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import FailureReason, Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot

_SEEN_BY_DRIVERS = ("driver_id", "date", "quantity", "state", "is_withdrawn", "is_express", "note")


def notify_drivers(actor: Actor, changed: Iterable[tuple[int | None, date]]) -> None:
    """`changed` holds pairs of a driver and a day.

    Drivers hear of what others do to their work for today, or to a route that they already have.
    """
    today = clock.today()
    news = set()
    for driver_id, day in changed:
        if driver_id and driver_id != actor.id and day >= today - DAY:
            news.add((driver_id, day))
    if not news:
        return
    later_routes = select(Route.driver_id, Route.date).where(
        # One that came from the rounds by itself is not theirs yet, unless it is on paper.
        Route.date > today,
        Route.rounds_key.is_(None) | Route.printed_at.is_not(None),
    )
    routed = {(route.driver_id, route.date) for route in db.session.execute(later_routes)}
    for driver_id, day in sorted(news):
        is_night_shift = day < today and working_day(driver_id) == day
        if day == today or is_night_shift or (driver_id, day) in routed:
            notify([driver_id], ROUTE_CHANGED, {"date": day.isoformat()})


def notify_drivers_of_pickups(event: PickupsChanged) -> None:
    changed: set[tuple[int | None, date]] = set(event.new_work)
    for change in event.changes:
        if change.touches(*_SEEN_BY_DRIVERS):
            for pickup in (change.before, change.after):
                if not pickup.is_withdrawn:
                    changed.add((pickup.driver_id, pickup.date))
    notify_drivers(event.actor, changed)


def notify_drivers_of_places(event: PlacesMoved) -> None:
    for place_ids in batches(event.place_ids):
        visits = select(Pickup.driver_id, Pickup.date).where(
            Pickup.pickup_place_id.in_(place_ids),
            Pickup.date >= clock.today() - DAY,
            is_among(PickupState.PLANNED),
            ~Pickup.is_withdrawn,
        )
        rows = db.session.execute(visits)
        notify_drivers(event.actor, [(row.driver_id, row.date) for row in rows])


def notify_drivers_of_depot(event: DepotChanged) -> None:
    routes = (
        select(Route.driver_id, Route.date)
        .join(Route.stops)
        .where(Stop.depot_id == event.record.id, Route.date >= clock.today() - DAY)
    )
    rows = db.session.execute(routes)
    notify_drivers(event.actor, [(row.driver_id, row.date) for row in rows])


def announce_full_truck(event: PickupsChanged) -> None:
    if not event.actor.is_driver:
        return
    for change in event.changes:
        if change.touches("reason") and change.after.reason == FailureReason.TRUCK_FULL:
            driver = db.session.get_one(User, event.actor.id)
            payload = {"pickupId": change.after.id, "driverId": driver.id, "fullname": driver.name}
            notify_dispatchers(TRUCK_FULL, payload)
            return


def announce_settled_express(event: PickupsChanged) -> None:
    """Once no express pickup waits for a driver, dispatchers' screens stop asking for one."""
    has_settled_one = any(
        _is_waiting_express(change.before) and not _is_waiting_express(change.after)
        for change in event.changes
    )
    if not has_settled_one:
        return
    still_waiting = select(Pickup.id).where(
        Pickup.is_express,
        Pickup.driver_id.is_(None),
        is_among(PickupState.PLANNED),
        Pickup.date >= clock.today(),
        ~Pickup.is_withdrawn,
    )
    if not db.session.scalar(still_waiting.limit(1)):
        notify_dispatchers(EXPRESS_SETTLED, {})


def _is_waiting_express(pickup: Snapshot) -> bool:
    return (
        pickup.is_express
        and pickup.state == PickupState.PLANNED
        and not pickup.is_withdrawn
        and pickup.driver_id is None
    )
