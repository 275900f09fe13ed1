"""Ticking off a load that is not a pickup's last."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import select

from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.notifications import notify_drivers
from aso.dispatch.routes.queries import stored_route
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid, not_found
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.actions import set_units_taken
from aso.work.weighings.part_loads import loads_taken_of, units_in, units_taken


@dataclass(frozen=True, kw_only=True)
class Collected:
    pickup_id: int
    collected_units: int
    at: datetime | None = None


def note_collected(actor: Actor, told: Collected) -> None:
    """It gives the sum so far, so saying it twice changes nothing, and a lower one undoes."""
    pickup = db.session.scalar(select(Pickup).where(Pickup.id == told.pickup_id))
    if pickup is None:
        raise not_found()
    if pickup.state != PickupState.PLANNED or pickup.is_withdrawn or pickup.driver_id is None:
        raise conflict("ILLEGAL_STATE", "Only an open pickup that has a driver takes a load.")
    if pickup.date > clock.today():
        raise conflict("TOO_EARLY", "A pickup cannot be finished before its date.")
    if told.collected_units >= units_in(pickup.quantity):
        raise invalid("collectedUnits", "tooLarge")
    # The server's time stands in for a phone's that cannot be right.
    is_credible = told.at and told.at <= clock.now() and clock.day_of(told.at) >= pickup.date
    at = told.at if told.at and is_credible else clock.now()
    set_units_taken(pickup.id, pickup.driver_id, at, told.collected_units)
    notify_drivers(actor, [(pickup.driver_id, pickup.date)])


def note_loads_on_paper(driver_id: int, day: date, done_ids: Sequence[int], at: datetime) -> None:
    """A sheet that is ticked off was driven in the loads that it shows."""
    taken = loads_taken_of(done_ids)
    for stop in RouteDraft.of(stored_route(driver_id, day)).stops:
        if stop.part is None or stop.part.is_last:
            continue
        [pickup_id] = stop.pickup_ids
        if pickup_id in done_ids and stop.part.until > units_taken(taken.get(pickup_id, ())):
            set_units_taken(pickup_id, driver_id, at, stop.part.until)
