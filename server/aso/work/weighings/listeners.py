"""Tickets follow their pickups. A change touches only the tickets that it concerns."""

from collections.abc import Sequence

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.records.services.events import WasteCodeChanged
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Change
from aso.work.pickups.state_rules import too_late_to_cancel
from aso.work.weighings import coverage
from aso.work.weighings.actions import place_on_tickets, settle_day
from aso.work.weighings.models import Share, Weighing
from aso.work.weighings.part_loads import loads_taken_of
from aso.work.weighings.shares import WEIGHED_FACTS, store_shares


def refuse_cancelling_begun_work(event: PickupsChanged) -> None:
    """The rest of several loads may wait for another day, but the first is not free."""
    if not event.actor.is_customer:
        return
    after = [change.after for change in event.changes if change.touches("state")]
    if loads_taken_of([pickup.id for pickup in after if pickup.state == PickupState.CANCELLED]):
        raise too_late_to_cancel()


def follow_pickups(event: PickupsChanged) -> None:
    done = [
        change
        for change in event.changes
        if PickupState.DONE in (change.before.state, change.after.state)
    ]
    for batch in batches(done, 5000):
        if _may_concern_a_ticket(batch, event.actor):
            _follow(batch)


def follow_waste_code(event: WasteCodeChanged) -> None:
    """A code that is dated back moves the service's pickups to tickets of the new code."""
    db.session.flush()
    recoded = (Pickup.service_id == event.service_id) & (Pickup.date >= event.since)
    losing = coverage.uncover_other_codes(recoded)
    gaining = coverage.days_that_may_cover(recoded, event.since)
    for day in losing | gaining:
        settle_day(day)


def _may_concern_a_ticket(changes: Sequence[Change], actor: Actor) -> bool:
    """Whether one has these pickups, or could have carried them. Most reports end here."""
    pickups = [change.after for change in changes]
    dates = {min(pickup.date, pickup.former_date or pickup.date) for pickup in pickups}
    dates |= {clock.day_of(pickup.reported_at) for pickup in pickups if pickup.reported_at}
    could_carry = select(Weighing.id).where(Weighing.date >= min(dates))
    # The office may be accepting any driver's report.
    if actor.is_driver:
        driver_ids = {actor.id, *(pickup.driver_id for pickup in pickups if pickup.driver_id)}
        could_carry = could_carry.where(
            Weighing.driver_id.in_(driver_ids) | Weighing.driver_id.is_(None)
        )
    has_them = select(Share.pickup_id).where(Share.pickup_id.in_([each.id for each in pickups]))
    return bool(db.session.scalar(select(could_carry.exists() | has_them.exists())))


def _follow(changes: Sequence[Change]) -> None:
    regrouped = place_on_tickets([change.after.id for change in changes])
    reweighed_ids = [change.after.id for change in changes if change.touches(*WEIGHED_FACTS)]
    having_them = select(Share.weighing_id).where(Share.pickup_id.in_(reweighed_ids))
    store_shares(regrouped.union(db.session.scalars(having_them)))
