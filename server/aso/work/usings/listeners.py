"""Keeping orders and their pickups in line with each other, with on-call plans, and with what is
active.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.records.accounts.models import User
from aso.records.customers.events import ServingChanged
from aso.records.customers.queries import depends_on, is_served
from aso.work.pickups.changes import Values, change_pickups
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupKind, PickupState, is_among
from aso.work.pickups.snapshots import snapshots
from aso.work.plans.events import PlansReconciled
from aso.work.usings.models import Using
from aso.work.usings.queries import on_call_plan

_IS_OPEN_ORDER = Pickup.service_using_id.is_not(None) & is_among(PickupState.PLANNED)


def under_plan(using: Using) -> Values:
    """What the on-call plan of the order's day, if there is one, decides about its pickup."""
    plan = on_call_plan(using, using.date)
    driver_id = plan.driver_on(using.date) if plan else None
    return {
        "kind": PickupKind.ON_DEMAND if plan else PickupKind.EXTRAORDINARY,
        "service_plan_id": plan.id if plan else None,
        "driver_id": driver_id
        if driver_id and db.session.get_one(User, driver_id).can_drive
        else None,
    }


def _find_plans_again(actor: Actor, affected: ColumnElement[bool]) -> None:
    edits = []
    for pickup in snapshots(_IS_OPEN_ORDER, affected):
        values = under_plan(db.session.get_one(Using, pickup.service_using_id))
        if values["service_plan_id"] != pickup.service_plan_id:
            edits.append(
                (pickup, values | ({"driver_id": pickup.driver_id} if pickup.is_assigned else {}))
            )
    change_pickups(actor, edits)


def _withdraw_or_revive(actor: Actor, affected: ColumnElement[bool]) -> None:
    """An order whose day passed while it was withdrawn comes back as overdue."""
    unserved = snapshots(_IS_OPEN_ORDER, affected, ~is_served(Pickup), Pickup.date >= clock.today())
    served = snapshots(_IS_OPEN_ORDER, affected, is_served(Pickup), Pickup.is_withdrawn.is_(True))
    change_pickups(actor, [(pickup, {"is_withdrawn": False}) for pickup in served])
    change_pickups(actor, [(pickup, {"is_withdrawn": True}) for pickup in unserved])


def copy_from_pickups(event: PickupsChanged) -> None:
    changes = [
        c
        for c in event.changes
        if c.after.service_using_id and c.touches("date", "quantity", "state")
    ]
    for batch in batches(changes):
        pickups = {change.after.service_using_id: change.after for change in batch}
        for using in db.session.scalars(select(Using).where(Using.id.in_(pickups))):
            pickup = pickups[using.id]
            using.date, using.quantity, using.state = pickup.date, pickup.quantity, pickup.state
            using.is_cancelled = pickup.state == PickupState.CANCELLED
        if reopened := [
            c.after.id
            for c in batch
            if c.after.state == PickupState.PLANNED and c.touches("date", "state")
        ]:
            _withdraw_or_revive(event.actor, Pickup.id.in_(reopened))
            _find_plans_again(event.actor, Pickup.id.in_(reopened))


def find_on_call_plans(event: PlansReconciled) -> None:
    if places := {plan.pickup_place_id for plan in event.plans}:
        ahead = select(Using.id).where(
            Using.date >= clock.today(), Using.pickup_place_id.in_(places)
        )
        _find_plans_again(event.actor, Pickup.service_using_id.in_(ahead))


def withdraw_or_revive_orders(events: Sequence[ServingChanged]) -> None:
    affected = depends_on(Pickup, [event.record for event in events])
    _withdraw_or_revive(events[0].actor, affected)
