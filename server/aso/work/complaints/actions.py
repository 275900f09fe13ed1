"""A customer's word that a pickup was missed or badly done, and the office's amends."""

from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.web.schemas import Data
from aso.records.customers.models import WORK_FIELDS
from aso.work.complaints.events import ComplaintAnswered
from aso.work.complaints.models import Complaint
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.usings.actions import place_order
from aso.work.usings.models import Using

# The office has answered or resolved it, or sent a free visit.


def complain(values: Data) -> Complaint:
    pickup = db.session.get_one(Pickup, values["pickup_id"])
    if pickup.date > clock.today() or pickup.state == PickupState.CANCELLED or pickup.is_withdrawn:
        raise conflict("NOT_DUE", "This pickup has not been due.")
    if db.session.scalar(
        select(Complaint.id).where(Complaint.pickup_id == pickup.id, ~Complaint.is_resolved)
    ):
        raise conflict(
            "ALREADY_COMPLAINED", "A complaint about this pickup is waiting for an answer."
        )
    complaint = Complaint(**values | {name: getattr(pickup, name) for name in WORK_FIELDS})
    db.session.add(complaint)
    # The office may enter a complaint that it has answered on the phone.
    if complaint.answer or complaint.is_resolved:
        publish(ComplaintAnswered(complaint))
    return complaint


def change_complaint(complaint: Complaint, values: Data) -> None:
    old_answer, was_resolved = complaint.answer, complaint.is_resolved
    set_fields(complaint, values)
    has_new_answer = complaint.answer is not None and complaint.answer != old_answer
    if has_new_answer or (complaint.is_resolved and not was_resolved):
        publish(ComplaintAnswered(complaint))


def send_free_repeat(actor: Actor, complaint: Complaint, day: date) -> None:
    if day < clock.today():
        raise invalid("date", "inThePast")
    if (
        complaint.service_using_id
        and not db.session.get_one(Using, complaint.service_using_id).is_cancelled
    ):
        raise conflict("ALREADY_REPEATED", "This complaint already has its repeat visit.")
    order = {name: getattr(complaint, name) for name in WORK_FIELDS}
    order |= {
        "date": day,
        "quantity": db.session.get_one(Pickup, complaint.pickup_id).quantity,
        "price": Decimal(0),
    }
    complaint.service_using_id = place_order(actor, order, makes_amends=True).id
    complaint.is_resolved = True
    publish(ComplaintAnswered(complaint))


def reopen_when_repeat_falls_through(event: PickupsChanged) -> None:
    """A complaint whose only answer was a free visit waits again when the office cancels that
    visit.
    """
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
