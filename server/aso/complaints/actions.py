"""A customer's word that a pickup was missed or badly done, and the office's amends."""

from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.complaints.models import Complaint
from aso.core import clock
from aso.core.actor import Actor
from aso.core.database import db
from aso.core.problems import conflict, invalid
from aso.customers.models import WORK_FIELDS
from aso.pickups.models import CANCELLED, Pickup
from aso.usings.actions import place_order
from aso.usings.models import Using
from aso.web.schemas import Data


def complain(values: Data) -> Complaint:
    pickup = db.session.get_one(Pickup, values["pickup_id"])
    if pickup.date > clock.today() or pickup.state == CANCELLED or pickup.is_withdrawn:
        raise conflict("NOT_DUE", "This pickup has not been due.")
    if db.session.scalar(select(Complaint.id).where(Complaint.pickup_id == pickup.id, ~Complaint.is_resolved)):
        raise conflict("ALREADY_COMPLAINED", "A complaint about this pickup is waiting for an answer.")
    complaint = Complaint(**values | {name: getattr(pickup, name) for name in WORK_FIELDS})
    db.session.add(complaint)
    return complaint


def send_free_repeat(actor: Actor, complaint: Complaint, day: date) -> None:
    if day < clock.today():
        raise invalid("date", "inThePast")
    if complaint.service_using_id and not db.session.get_one(Using, complaint.service_using_id).is_cancelled:
        raise conflict("ALREADY_REPEATED", "This complaint already has its repeat visit.")
    order = {name: getattr(complaint, name) for name in WORK_FIELDS}
    order |= {"date": day, "quantity": db.session.get_one(Pickup, complaint.pickup_id).quantity, "price": Decimal(0)}
    complaint.service_using_id = place_order(actor, order).id
    complaint.is_resolved = True
