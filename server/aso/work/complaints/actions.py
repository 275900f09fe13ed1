"""A customer's word that a pickup was missed or badly done, and the office's amends."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import conflict, invalid
from aso.work.complaints.events import ComplaintAnswered
from aso.work.complaints.models import Complaint, ComplaintKind
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.usings.actions import NewOrder, place_order
from aso.work.usings.models import Using


@dataclass(frozen=True, kw_only=True)
class NewComplaint:
    pickup_id: int
    kind: ComplaintKind
    description: str | None = None
    # The office may enter a complaint that it has answered on the phone.
    answer: str | None = None
    is_resolved: bool = False


@dataclass(frozen=True, kw_only=True)
class ComplaintChange:
    kind: Maybe[ComplaintKind] = UNSET
    description: Maybe[str | None] = UNSET
    answer: Maybe[str | None] = UNSET
    is_resolved: Maybe[bool] = UNSET


def complain(new: NewComplaint) -> Complaint:
    pickup = db.session.get_one(Pickup, new.pickup_id)
    _require_grounds(pickup)
    complaint = Complaint(
        **vars(new),
        customer_id=pickup.customer_id,
        pickup_place_id=pickup.pickup_place_id,
        service_id=pickup.service_id,
    )
    db.session.add(complaint)
    if complaint.answer or complaint.is_resolved:
        publish(ComplaintAnswered(complaint))
    return complaint


def _require_grounds(pickup: Pickup) -> None:
    if pickup.date > clock.today() or pickup.state == PickupState.CANCELLED or pickup.is_withdrawn:
        raise conflict("NOT_DUE", "This pickup has not been due.")
    waiting = select(Complaint.id).where(Complaint.pickup_id == pickup.id, ~Complaint.is_resolved)
    if db.session.scalar(waiting):
        raise conflict(
            "ALREADY_COMPLAINED", "A complaint about this pickup is waiting for an answer."
        )


def change_complaint(complaint: Complaint, change: ComplaintChange) -> None:
    old_answer = complaint.answer
    was_resolved = complaint.is_resolved
    set_fields(complaint, given(change))
    has_new_answer = complaint.answer is not None and complaint.answer != old_answer
    if has_new_answer or (complaint.is_resolved and not was_resolved):
        publish(ComplaintAnswered(complaint))


def send_free_repeat(actor: Actor, complaint: Complaint, day: date) -> None:
    if day < clock.today():
        raise invalid("date", "inThePast")
    if complaint.service.is_skip:
        raise conflict("SKIP_NO_REPEAT", "Order a job on the skip, and waive its charge.")
    earlier_id = complaint.service_using_id
    if earlier_id and not db.session.get_one(Using, earlier_id).is_cancelled:
        raise conflict("ALREADY_REPEATED", "This complaint already has its repeat visit.")
    order = NewOrder(
        customer_id=complaint.customer_id,
        pickup_place_id=complaint.pickup_place_id,
        service_id=complaint.service_id,
        date=day,
        quantity=db.session.get_one(Pickup, complaint.pickup_id).quantity,
        price=Decimal(0),
    )
    complaint.service_using_id = place_order(actor, order, makes_amends=True).id
    complaint.is_resolved = True
    publish(ComplaintAnswered(complaint))


def reopen_when_repeat_falls_through(event: PickupsChanged) -> None:
    """A complaint whose only answer was a free visit waits again if the office cancels it."""
    cancelled = [
        change.after.service_using_id
        for change in event.changes
        if change.after.service_using_id
        and change.after.state == PickupState.CANCELLED
        and change.touches("state")
    ]
    if cancelled and event.actor.can(Permission.SCHEDULE):
        unanswered = select(Complaint).where(
            Complaint.service_using_id.in_(cancelled), Complaint.answer.is_(None)
        )
        for complaint in db.session.scalars(unanswered):
            complaint.is_resolved = False
