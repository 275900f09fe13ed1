"""Ad-hoc orders. An order and its pickup share one date and quantity, whichever is edited."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import invalid, invoiced
from aso.foundation.core.scope import unscoped
from aso.foundation.socket.actions import notify_dispatchers
from aso.foundation.socket.models import EXPRESS_ORDERED
from aso.records.customers.queries import require_link
from aso.records.services.models import Service
from aso.work.pickups.actions import edit_pickups
from aso.work.pickups.changes import NewPickup, PickupEdit, change_pickups, create_pickups
from aso.work.pickups.models import PickupState
from aso.work.pickups.reports import NewReport, report_state
from aso.work.pickups.snapshots import snapshot_of
from aso.work.pickups.state_rules import too_late_to_cancel
from aso.work.usings.events import UsingChanged
from aso.work.usings.models import Using
from aso.work.usings.queries import arrangement_of, may_order


@dataclass(frozen=True, kw_only=True)
class NewOrder:
    customer_id: int
    pickup_place_id: int
    service_id: int
    date: dt.date
    quantity: Decimal = Decimal(1)
    # In place of the usual price.
    price: Decimal | None = None
    is_express: bool = False
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class OrderChange:
    date: Maybe[dt.date] = UNSET
    quantity: Maybe[Decimal] = UNSET
    price: Maybe[Decimal | None] = UNSET
    is_express: Maybe[bool] = UNSET
    note: Maybe[str | None] = UNSET


@unscoped()
def place_order(actor: Actor, order: NewOrder, *, makes_amends: bool = False) -> Using:
    using = Using(**vars(order))
    service = db.session.get_one(Service, using.service_id)
    if service.is_skip:
        raise invalid("serviceId", "isSkip")
    require_link(using.customer_id, using.pickup_place_id)
    if not actor.can(Permission.SCHEDULE):
        _check_customers_order(using, service)
    using.state = PickupState.PLANNED if service.needs_pickup else None
    db.session.add(using)
    db.session.flush()
    if service.needs_pickup:
        _create_pickup(actor, using)
        _announce_express(using)
    publish(UsingChanged(using, is_new=True, makes_amends=makes_amends))
    return using


@unscoped()
def change_order(actor: Actor, using: Using, wanted: OrderChange) -> None:
    changed = {
        name: value for name, value in given(wanted).items() if getattr(using, name) != value
    }
    if using.is_invoiced and changed.keys() - {"note"}:
        raise invoiced()
    set_fields(using, changed)
    if using.pickup:
        change = OrderChange(**changed)
        shared = PickupEdit(date=change.date, quantity=change.quantity, note=change.note)
        edit_pickups(actor, [snapshot_of(using.pickup)], shared)
        express = PickupEdit(is_express=using.is_express)
        change_pickups(actor, [(snapshot_of(using.pickup), express)])
        if change.is_express is not UNSET:
            _announce_express(using)
    publish(UsingChanged(using))


@unscoped()
def cancel_order(actor: Actor, using: Using) -> None:
    if using.is_cancelled:
        return
    if using.is_invoiced:
        raise invoiced()
    if using.pickup:
        report_state(actor, snapshot_of(using.pickup), NewReport(state=PickupState.CANCELLED))
    elif actor.can(Permission.SCHEDULE) or clock.today() < using.date:
        using.is_cancelled = True
        publish(UsingChanged(using))
    else:
        raise too_late_to_cancel()


def _check_customers_order(using: Using, service: Service) -> None:
    if using.date < clock.today():
        raise invalid("date", "inThePast")
    if using.date == clock.today() and not using.is_express:
        raise invalid("date", "todayNeedsExpress")
    if not may_order(using.customer_id, service, using.date):
        raise invalid("serviceId", "notOrderable")


def _create_pickup(actor: Actor, using: Using) -> None:
    arrangement = arrangement_of(using)
    pickup = NewPickup(
        kind=arrangement.kind,
        service_plan_id=arrangement.plan_id,
        driver_id=arrangement.driver_id,
        service_using_id=using.id,
        customer_id=using.customer_id,
        pickup_place_id=using.pickup_place_id,
        service_id=using.service_id,
        date=using.date,
        quantity=using.quantity,
        is_express=using.is_express,
        note=using.note,
    )
    create_pickups(actor, [pickup])


def _announce_express(using: Using) -> None:
    if using.is_express and using.state == PickupState.PLANNED and using.date >= clock.today():
        notify_dispatchers(
            EXPRESS_ORDERED, {"pickupId": using.pickup_id, "date": using.date.isoformat()}
        )
