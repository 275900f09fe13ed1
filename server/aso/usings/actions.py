"""Ad-hoc orders. An order and its pickup share one date and quantity, whichever of them is edited."""

from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from aso.accounts.models import User
from aso.core import clock
from aso.core.actor import ADMIN, Actor
from aso.core.database import db
from aso.core.models import set_fields
from aso.core.problems import invalid
from aso.core.scope import unscoped
from aso.core.signals import AvailabilityChanged, Signal, availability_changed
from aso.customers.models import WORK_FIELDS
from aso.customers.queries import depends_on, is_served, require_link
from aso.notifications.actions import notify
from aso.notifications.models import EXPRESS_ORDERED
from aso.pickups.actions import edit_pickup
from aso.pickups.changes import PickupsChanged, change_pickups, create_pickups, pickups_changed, snapshot_of, snapshots
from aso.pickups.models import CANCELLED, EXTRAORDINARY, ON_DEMAND, PLANNED, Pickup
from aso.pickups.reports import report_state
from aso.pickups.state_rules import too_late_to_cancel
from aso.services.models import Service
from aso.usings.models import Using
from aso.usings.queries import may_order, on_call_plan
from aso.web.schemas import Data


@dataclass(frozen=True)
class UsingChanged:
    using: Using


using_changed = Signal[UsingChanged]()


@unscoped()
def place_order(actor: Actor, values: Data) -> Using:
    using = Using(**{"quantity": Decimal(1), "is_express": False} | values)
    service = db.session.get_one(Service, using.service_id)
    require_link(using.customer_id, using.pickup_place_id)
    if not actor.is_admin:
        _check_customers_order(using, service)
    db.session.add(using)
    db.session.flush()
    if service.needs_pickup:
        _create_pickup(actor, using)
        _announce_express(using)
    using_changed.send(UsingChanged(using))
    return using


@unscoped()
def change_order(actor: Actor, using: Using, values: Data) -> None:
    values = {name: value for name, value in values.items() if getattr(using, name) != value}
    set_fields(using, values)
    if using.pickup:
        shared: Data = {name: values[name] for name in ("date", "quantity", "note") if name in values}
        edit_pickup(actor, snapshot_of(using.pickup), shared)
        change_pickups(actor, [(snapshot_of(using.pickup), {"is_express": using.is_express})])
        if "is_express" in values:
            _announce_express(using)
    using_changed.send(UsingChanged(using))


@unscoped()
def cancel_order(actor: Actor, using: Using) -> None:
    if using.is_cancelled:
        return
    if using.pickup:
        report_state(actor, snapshot_of(using.pickup), {"state": CANCELLED})
    elif actor.is_admin or clock.today() < using.date:
        using.is_cancelled = True
        using_changed.send(UsingChanged(using))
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
    plan = on_call_plan(using, using.date)
    driver_id = plan.driver_on(using.date) if plan else None
    row = {name: getattr(using, name) for name in (*WORK_FIELDS, "date", "quantity", "is_express", "note")}
    row |= {
        "kind": ON_DEMAND if plan else EXTRAORDINARY,
        "service_using_id": using.id,
        "service_plan_id": plan.id if plan else None,
        "driver_id": driver_id if driver_id and db.session.get_one(User, driver_id).can_drive else None,
        "is_withdrawn": False,
    }
    create_pickups(actor, [row])


def _announce_express(using: Using) -> None:
    if using.is_express and using.state == PLANNED and using.date >= clock.today():
        admins = db.session.scalars(select(User.id).where(User.role == ADMIN, User.is_active))
        notify(admins.all(), EXPRESS_ORDERED, {"pickupId": using.pickup_id, "date": using.date.isoformat()})


@pickups_changed.listen
def _follow_pickups(news: PickupsChanged) -> None:
    for change in news.changes:
        pickup = change.after
        if pickup.service_using_id and change.touches("date", "quantity", "state"):
            using = db.session.get_one(Using, pickup.service_using_id)
            using.date, using.quantity = pickup.date, pickup.quantity
            using.is_cancelled = pickup.state == CANCELLED


@availability_changed.listen
def _follow_availability(news: AvailabilityChanged) -> None:
    if (affected := depends_on(Pickup, news.record)) is None:
        return
    ordered = (affected, Pickup.service_using_id.is_not(None), Pickup.state == PLANNED, Pickup.date >= clock.today())
    for served, is_withdrawn in ((is_served(Pickup), False), (~is_served(Pickup), True)):
        change_pickups(news.actor, [(p, {"is_withdrawn": is_withdrawn}) for p in snapshots(*ordered, served)])
