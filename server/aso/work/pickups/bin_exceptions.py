"""The bins that were left at a stop with many, such as a village. The rest count as lifted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid, invoiced
from aso.foundation.core.scope import unscoped
from aso.records.audit.trail import note_changed
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import BinException, FailureReason, Pickup, PickupState
from aso.work.pickups.reports import effect_of, histories, reportable
from aso.work.pickups.snapshots import Snapshot


@dataclass(frozen=True, kw_only=True)
class NotedException:
    pickup_id: int
    house: str
    reason: FailureReason
    # Zero takes the exception back.
    bins: int = 1


def note_exception(actor: Actor, noted: NotedException) -> None:
    """A pickup has one for each house and reason, so a phone can undo it without knowing an id."""
    [pickup] = reportable(actor, [noted.pickup_id])
    if pickup.is_invoiced:
        raise invoiced()
    if clock.today() < min(pickup.date, pickup.former_date or pickup.date):
        raise conflict("TOO_EARLY", "A pickup cannot be finished before its date.")
    with unscoped():
        _store(pickup, noted)
        _count_missed_bins(actor, pickup)


@unscoped()
def exceptions_of(pickup_ids: Collection[int]) -> Sequence[BinException]:
    """In the order in which they were noted."""
    theirs = select(BinException).where(BinException.pickup_id.in_(pickup_ids))
    return db.session.scalars(theirs.order_by(BinException.id)).all()


def _store(pickup: Snapshot, noted: NotedException) -> None:
    stored = db.session.scalar(
        select(BinException).filter_by(pickup_id=pickup.id, house=noted.house, reason=noted.reason)
    )
    if stored and noted.bins:
        stored.bins = noted.bins
    elif stored:
        db.session.delete(stored)
    elif noted.bins:
        work = db.session.get_one(Pickup, pickup.id)
        exception = BinException(
            pickup_id=pickup.id,
            customer_id=work.customer_id,
            pickup_place_id=work.pickup_place_id,
            service_id=work.service_id,
            # The rest of several loads may be moved to another day, and this one's stays.
            date=min(pickup.date, clock.today()),
            house=noted.house,
            reason=noted.reason,
            bins=noted.bins,
        )
        db.session.add(exception)
    db.session.flush()


def _count_missed_bins(actor: Actor, pickup: Snapshot) -> None:
    total = select(func.sum(BinException.bins)).filter_by(pickup_id=pickup.id)
    missed = db.session.scalar(total) or 0
    if missed > pickup.quantity and missed > pickup.missed_bins:
        raise invalid("bins", "tooLarge")
    edit = PickupEdit(missed_bins=missed)
    if pickup.state == PickupState.DONE:
        history = histories([pickup.id])[pickup.id]
        effect = effect_of(pickup._replace(missed_bins=missed), history)
        edit.reported_quantity = effect.reported_quantity
    change_pickups(actor, [(pickup, edit)])
    note_changed("pickups", {pickup.id: {"missed_bins": (pickup.missed_bins, missed)}})
