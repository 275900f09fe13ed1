"""Ad-hoc orders. An order and its pickup share one date and quantity, whichever of them is edited."""

from decimal import Decimal

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import invalid, invoiced
from aso.foundation.core.scope import unscoped
from aso.foundation.socket.actions import notify_dispatchers
from aso.foundation.socket.models import EXPRESS_ORDERED
from aso.foundation.web.schemas import Data
from aso.records.customers.models import WORK_FIELDS
from aso.records.customers.queries import require_link
from aso.records.services.models import Service
from aso.work.pickups.actions import edit_pickups
from aso.work.pickups.changes import change_pickups, create_pickups
from aso.work.pickups.models import PickupState
from aso.work.pickups.reports import report_state
from aso.work.pickups.snapshots import snapshot_of
from aso.work.pickups.state_rules import too_late_to_cancel
from aso.work.usings.events import UsingChanged
from aso.work.usings.listeners import under_plan
from aso.work.usings.models import Using
from aso.work.usings.queries import may_order


@unscoped()
def place_order(actor: Actor, values: Data, makes_amends: bool = False) -> Using:
    using = Using(**{"quantity": Decimal(1), "is_express": False} | values)
    service = db.session.get_one(Service, using.service_id)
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
def change_order(actor: Actor, using: Using, values: Data) -> None:
    values = {name: value for name, value in values.items() if getattr(using, name) != value}
    if using.is_invoiced and values.keys() - {"note"}:
        raise invoiced()
    set_fields(using, values)
    if using.pickup:
        shared: Data = {
            name: values[name] for name in ("date", "quantity", "note") if name in values
        }
        edit_pickups(actor, [snapshot_of(using.pickup)], shared)
        change_pickups(actor, [(snapshot_of(using.pickup), {"is_express": using.is_express})])
        if "is_express" in values:
            _announce_express(using)
    publish(UsingChanged(using))


@unscoped()
def cancel_order(actor: Actor, using: Using) -> None:
    if using.is_cancelled:
        return
    if using.is_invoiced:
        raise invoiced()
    if using.pickup:
        report_state(actor, snapshot_of(using.pickup), {"state": PickupState.CANCELLED})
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
    row = {
        name: getattr(using, name)
        for name in (*WORK_FIELDS, "date", "quantity", "is_express", "note")
    }
    create_pickups(
        actor, [row | under_plan(using) | {"service_using_id": using.id, "is_withdrawn": False}]
    )


def _announce_express(using: Using) -> None:
    if using.is_express and using.state == PickupState.PLANNED and using.date >= clock.today():
        notify_dispatchers(
            EXPRESS_ORDERED, {"pickupId": using.pickup_id, "date": using.date.isoformat()}
        )
