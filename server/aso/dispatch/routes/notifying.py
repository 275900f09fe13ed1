"""Telling drivers that their route has changed, and dispatchers of a full truck and of express
orders.
"""

from collections.abc import Collection
from datetime import date

from sqlalchemy import select

from aso.dispatch.routes.models import Route, Stop
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.socket.actions import notify, notify_dispatchers
from aso.foundation.socket.models import EXPRESS_SETTLED, ROUTE_CHANGED, TRUCK_FULL
from aso.records.accounts.models import User
from aso.records.fleet.events import DepotChanged
from aso.records.places.events import PlacesMoved
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot


def tell_drivers(actor: Actor, days: Collection[tuple[int | None, date]]) -> None:
    """Drivers hear of what others do to their work for today, or to a route that they already have."""
    today = clock.today()
    theirs = {
        (driver, day) for driver, day in days if driver and driver != actor.id and day >= today
    }
    if not theirs:
        return
    routes = db.session.execute(select(Route.driver_id, Route.date).where(Route.date > today))
    routed = {(driver_id, day) for driver_id, day in routes}
    for driver_id, day in sorted(theirs):
        if day == today or (driver_id, day) in routed:
            notify([driver_id], ROUTE_CHANGED, {"date": day.isoformat()})


def tell_of_pickups(event: PickupsChanged) -> None:
    changed = [
        pickup
        for change in event.changes
        if change.touches(
            "driver_id", "date", "quantity", "state", "is_withdrawn", "is_express", "note"
        )
        for pickup in change
    ]
    tell_drivers(
        event.actor,
        {*event.new_work, *((p.driver_id, p.date) for p in changed if not p.is_withdrawn)},
    )


def announce_full_truck(event: PickupsChanged) -> None:
    full = [c.after for c in event.changes if c.touches("reason") and c.after.reason == "truckFull"]
    if full and event.actor.is_driver:
        name = db.session.get_one(User, event.actor.id).name
        notify_dispatchers(
            TRUCK_FULL, {"pickupId": full[0].id, "driverId": event.actor.id, "fullname": name}
        )


def announce_settled_express(event: PickupsChanged) -> None:
    """Once no express pickup waits for a driver, admins' screens stop asking for one."""
    if not any(
        _waits_as_express(change.before) and not _waits_as_express(change.after)
        for change in event.changes
    ):
        return
    waiting = select(Pickup.id).where(
        Pickup.is_express, Pickup.driver_id.is_(None), is_among(PickupState.PLANNED)
    )
    if not db.session.scalar(
        waiting.where(Pickup.date >= clock.today(), ~Pickup.is_withdrawn).limit(1)
    ):
        notify_dispatchers(EXPRESS_SETTLED, {})


def _waits_as_express(pickup: Snapshot) -> bool:
    return (
        pickup.is_express
        and pickup.state == PickupState.PLANNED
        and not pickup.is_withdrawn
        and pickup.driver_id is None
    )


def tell_of_places(event: PlacesMoved) -> None:
    ahead = Pickup.date >= clock.today(), is_among(PickupState.PLANNED), ~Pickup.is_withdrawn
    for batch in batches(event.place_ids):
        days = select(Pickup.driver_id, Pickup.date).where(
            Pickup.pickup_place_id.in_(batch), *ahead
        )
        tell_drivers(event.actor, {(driver_id, day) for driver_id, day in db.session.execute(days)})


def tell_of_depot(event: DepotChanged) -> None:
    through = (
        select(Route.driver_id, Route.date)
        .join(Route.stops)
        .where(Stop.depot_id == event.record.id)
    )
    days = db.session.execute(through.where(Route.date >= clock.today()))
    tell_drivers(event.actor, {(driver_id, day) for driver_id, day in days})
