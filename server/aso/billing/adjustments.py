"""What an admin does to charges by hand. Each act keeps its reason, on the charge and in its trail."""

import secrets
from collections.abc import Sequence
from decimal import Decimal

from sqlalchemy import select, update

from aso.audit.trail import note_changed, note_created
from aso.billing.models import FAILED_TRIP, MANUAL, SERVICE, Charge
from aso.core.actor import Actor
from aso.core.database import batches, db
from aso.core.money import round_money
from aso.core.problems import conflict, invalid, invoiced
from aso.customers.models import WORK_FIELDS
from aso.customers.queries import require_link
from aso.pickups.changes import snapshots
from aso.pickups.models import DONE, FAILED, Pickup, Report
from aso.pickups.reports import report_state
from aso.usings.actions import change_order
from aso.usings.models import Using
from aso.web.schemas import Data


def add_line(values: Data) -> Charge:
    require_link(values["customer_id"], values["pickup_place_id"])
    return _add(values | {"kind": MANUAL, "key": f"{MANUAL}:{secrets.token_hex(12)}"})


def charge_failed_trip(pickup: Pickup, unit_price: Decimal, reason: str) -> Charge:
    """It stays when the pickup is tried again, since the trip was made all the same."""
    key = f"pickup:{pickup.id}:{FAILED_TRIP}"
    if not db.session.scalar(select(Report.id).filter_by(pickup_id=pickup.id, state=FAILED)):
        raise conflict("NOT_FAILED", "This pickup has not failed.")
    if db.session.scalar(select(Charge.id).filter_by(key=key)):
        raise conflict("ALREADY_CHARGED", "This failed trip has been charged already.")
    work = {name: getattr(pickup, name) for name in (*WORK_FIELDS, "date", "driver_id")}
    return _add(
        work | {"kind": FAILED_TRIP, "key": key, "pickup_id": pickup.id, "unit_price": unit_price, "reason": reason}
    )


def set_waived(charge: Charge, is_waived: bool, reason: str) -> None:
    _note(charge, reason, is_waived=is_waived)
    charge.is_waived = is_waived
    charge.amount = Decimal(0) if is_waived else charge.full_amount


def waive_all(ids: Sequence[int], reason: str) -> None:
    """For charges that a credit note has just released, which may be a city's whole month."""
    waived = {"is_waived": True, "amount": Decimal(0), "reason": reason, "version": Charge.version + 1}
    for batch in batches(ids, 10_000):
        # Catching up with corrections may have removed some.
        left = db.session.scalars(update(Charge).where(Charge.id.in_(batch)).values(waived).returning(Charge.id)).all()
        note_changed("charges", {id: {"is_waived": (False, True), "reason": (None, reason)} for id in left})


def correct(actor: Actor, charge: Charge, figures: Data, reason: str) -> None:
    """A derived charge follows its facts, so those are what is corrected."""
    if not figures:
        raise invalid("quantity", "required")
    _note(charge, reason, **figures)
    if charge.kind == SERVICE and charge.pickup_id:
        db.session.flush()
        [pickup] = snapshots(Pickup.id == charge.pickup_id)
        report_state(actor, pickup, figures | {"state": DONE, "note": reason, "at": pickup.reported_at})
    elif charge.kind not in (SERVICE, MANUAL) or "weight_kg" in figures:
        raise conflict("NOTHING_TO_CORRECT", "This charge has no such figure. Waive it, and add a line by hand.")
    elif charge.kind == SERVICE:
        if not figures["quantity"]:
            raise invalid("quantity", "tooSmall")
        change_order(actor, db.session.get_one(Using, charge.service_using_id), figures)
    else:
        charge.quantity = figures["quantity"]
        _price(charge)
    db.session.flush()
    db.session.expire(charge)


def _add(values: Data) -> Charge:
    charge = Charge(**values, month=f"{values['date']:%Y-%m}", price_source="byHand")
    _price(charge)
    db.session.add(charge)
    db.session.flush()
    note_created("charges", [charge.id])
    note_changed("charges", {charge.id: {"reason": (None, charge.reason)}})
    return charge


def _price(charge: Charge) -> None:
    quantity = 1 if charge.quantity is None else charge.quantity
    charge.full_amount = round_money((charge.unit_price or Decimal(0)) * quantity)
    charge.amount = Decimal(0) if charge.is_waived else charge.full_amount


def _note(charge: Charge, reason: str, **values: object) -> None:
    if charge.invoice_id:
        raise invoiced()
    changes = {name: (getattr(charge, name), value) for name, value in values.items()}
    note_changed("charges", {charge.id: changes | {"reason": (None, reason)}})
    charge.reason = reason
