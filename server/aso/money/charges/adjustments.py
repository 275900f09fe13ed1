"""What an admin does to charges by hand.

Each act keeps its reason, on the charge and in its trail.
"""

import datetime as dt
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from sqlalchemy import select, update

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields
from aso.foundation.core.money import round_money
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import Problem, conflict, invalid, invoiced
from aso.money.charges.differences import IS_FOLLOWING
from aso.money.charges.failed_trips import failed_trips
from aso.money.charges.locking import catch_up
from aso.money.charges.models import SKIP_KINDS, Charge, ChargeKind, PriceSource
from aso.records.audit.trail import note_changed, note_created
from aso.records.customers.queries import require_link
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.reports import NewReport, report_state
from aso.work.pickups.snapshots import snapshots
from aso.work.usings.actions import OrderChange, change_order
from aso.work.usings.models import Using
from aso.work.weighings.fixed_shares import fix_only_share

_CORRECTABLE = {
    ChargeKind.MANUAL: {"quantity", "unit_price", "date", "description"},
    ChargeKind.FAILED_TRIP: {"unit_price", "date", "description"},
    ChargeKind.SERVICE: {"quantity", "weight_kg"},
}


@dataclass(frozen=True, kw_only=True)
class ManualCharge:
    customer_id: int
    pickup_place_id: int
    service_id: int
    date: dt.date
    quantity: Decimal
    # Negative for a discount.
    unit_price: Decimal
    reason: str
    description: str | None = None


@dataclass(frozen=True, kw_only=True)
class Correction:
    reason: str
    quantity: Maybe[Decimal] = UNSET
    weight_kg: Maybe[Decimal] = UNSET
    unit_price: Maybe[Decimal] = UNSET
    date: Maybe[dt.date] = UNSET
    description: Maybe[str | None] = UNSET


def add_line(line: ManualCharge) -> Charge:
    require_link(line.customer_id, line.pickup_place_id)
    key = f"{ChargeKind.MANUAL}:{secrets.token_hex(12)}"
    return _add(Charge(kind=ChargeKind.MANUAL, key=key, **vars(line)))


def charge_failed_trip(pickup: Pickup, unit_price: Decimal, reason: str) -> Charge:
    """Charges the pickup's latest failed trip that has no charge.

    It stays when the pickup is tried again, since the trip was made all the same.
    """
    trips = failed_trips(pickup)
    if not trips:
        raise conflict("NOT_FAILED", "This pickup has not failed.")
    uncharged = [trip for trip in trips if not trip.is_charged]
    if not uncharged:
        raise conflict("ALREADY_CHARGED", "This failed trip has been charged already.")
    trip = uncharged[-1]
    charge = Charge(
        kind=ChargeKind.FAILED_TRIP,
        key=trip.key,
        customer_id=pickup.customer_id,
        pickup_place_id=pickup.pickup_place_id,
        service_id=pickup.service_id,
        pickup_id=pickup.id,
        driver_id=trip.driver_id,
        date=trip.date,
        unit_price=unit_price,
        reason=reason,
    )
    return _add(charge)


def set_waived(charge: Charge, is_waived: bool, reason: str) -> None:
    _note(charge, reason, is_waived=is_waived)
    if is_waived == charge.is_waived:
        return
    was_forgiven = charge.is_forgiven
    charge.is_waived = is_waived
    charge.amount = Decimal(0) if is_waived else charge.full_amount
    # Waiving a difference gives up that sum, and not whatever else may come to be owed.
    charge.is_forgiven = is_waived and _is_a_part(charge)
    if was_forgiven:
        db.session.flush()
        catch_up([charge.id])


def _is_a_part(charge: Charge) -> bool:
    if charge.kind in SKIP_KINDS and charge.skip_units is None:
        return False
    # The rent of a month that is still running goes on tomorrow.
    return charge.is_difference or charge.kind == ChargeKind.SKIP_RENT


def forgive_fees(ids: Sequence[int], refunds: Sequence[Charge]) -> None:
    """For charges that a credit note is about to release, with the refunds made of them before.

    Of those that follow their facts, such as monthly fees, just the credited sums are given up.
    """
    fees = select(Charge.id, Charge.amount).where(
        Charge.id.in_(ids), IS_FOLLOWING | Charge.kind.in_(SKIP_KINDS)
    )
    amounts = {id: amount or Decimal(0) for id, amount in db.session.execute(fees)}
    for refund in refunds:
        if refund.corrects_id in amounts:
            amounts[refund.corrects_id] += refund.amount or 0
    forgiven = [
        {"id": id, "is_forgiven": True, "full_amount": amount} for id, amount in amounts.items()
    ]
    if forgiven:
        db.session.execute(update(Charge), forgiven)


def waive_all(ids: Sequence[int], reason: str) -> None:
    """For charges that a credit note is about to release."""
    waived = {
        "is_waived": True,
        "amount": Decimal(0),
        "reason": reason,
        "version": Charge.version + 1,
    }
    changes = {"is_waived": (False, True), "reason": (None, reason)}
    db.session.execute(update(Charge).where(Charge.id.in_(ids)).values(waived))
    note_changed("charges", dict.fromkeys(ids, changes))


def correct(actor: Actor, charge: Charge, correction: Correction) -> None:
    """A derived charge follows its facts, so those are what is corrected."""
    figures = given(correction, "quantity", "weight_kg", "unit_price", "date", "description")
    if not figures:
        raise invalid("quantity", "required")
    _note(charge, correction.reason, **figures)
    if charge.is_difference or figures.keys() - _CORRECTABLE.get(charge.kind, set()):
        raise _nothing_to_correct()
    if charge.kind != ChargeKind.SERVICE:
        set_fields(charge, figures)
        _price(charge)
    elif charge.pickup_id and charge.is_by_ticket:
        if correction.quantity is not UNSET:
            _correct_pickup(actor, charge.pickup_id, replace(correction, weight_kg=UNSET))
        if correction.weight_kg is not UNSET:
            fix_only_share(charge.pickup_id, correction.weight_kg)
    elif charge.pickup_id:
        _correct_pickup(actor, charge.pickup_id, correction)
    else:
        _correct_order(actor, db.session.get_one(Using, charge.service_using_id), correction)
    db.session.flush()
    db.session.expire(charge)


def _correct_pickup(actor: Actor, pickup_id: int, correction: Correction) -> None:
    db.session.flush()
    [pickup] = snapshots(Pickup.id == pickup_id)
    report = NewReport(
        state=PickupState.DONE,
        note=correction.reason,
        at=pickup.reported_at,
        **given(correction, "quantity", "weight_kg"),
    )
    pickup = report_state(actor, pickup, report)
    if pickup.service_using_id and correction.quantity not in (UNSET, 0):
        # An order shares its quantity with its pickup.
        change_pickups(actor, [(pickup, PickupEdit(quantity=correction.quantity))])


def _correct_order(actor: Actor, using: Using, correction: Correction) -> None:
    if correction.weight_kg is not UNSET:
        raise _nothing_to_correct()
    if correction.quantity == 0:
        raise invalid("quantity", "tooSmall")
    change_order(actor, using, OrderChange(quantity=correction.quantity))


def _nothing_to_correct() -> Problem:
    return conflict(
        "NOTHING_TO_CORRECT", "This charge has no such figure. Waive it, and add a line by hand."
    )


def _add(charge: Charge) -> Charge:
    charge.price_source = PriceSource.BY_HAND
    charge.arose_on = clock.today()
    _price(charge)
    db.session.add(charge)
    db.session.flush()
    note_created("charges", [charge.id])
    note_changed("charges", {charge.id: {"reason": (None, charge.reason)}})
    return charge


def _price(charge: Charge) -> None:
    price = charge.unit_price or Decimal(0)
    if price < 0 and charge.kind != ChargeKind.MANUAL:
        raise invalid("unitPrice", "negative")
    charge.month = f"{charge.date:%Y-%m}"
    quantity = 1 if charge.quantity is None else charge.quantity
    charge.full_amount = round_money(price * quantity)
    charge.amount = Decimal(0) if charge.is_waived else charge.full_amount


def _note(charge: Charge, reason: str, **values: object) -> None:
    """Enter an act in the charge's history. An invoiced charge refuses it."""
    if charge.invoice_id:
        raise invoiced()
    changes = {name: (getattr(charge, name), value) for name, value in values.items()}
    note_changed("charges", {charge.id: changes | {"reason": (None, reason)}})
    charge.reason = reason
