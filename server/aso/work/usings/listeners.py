"""Keeping orders in line with their pickups, with on-call plans, and with what is active."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.records.customers.events import ServingChanged
from aso.records.customers.queries import depends_on, is_served
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Change, snapshots
from aso.work.plans.events import PlansReconciled
from aso.work.usings.models import Using
from aso.work.usings.queries import arrangement_of

_IS_OPEN_ORDER = Pickup.service_using_id.is_not(None) & is_among(PickupState.PLANNED)


def _find_plans_again(actor: Actor, affected: ColumnElement[bool]) -> None:
    edits = []
    for pickup in snapshots(_IS_OPEN_ORDER, affected):
        arrangement = arrangement_of(db.session.get_one(Using, pickup.service_using_id))
        if arrangement.plan_id == pickup.service_plan_id:
            continue
        edit = PickupEdit(kind=arrangement.kind, service_plan_id=arrangement.plan_id)
        if not pickup.is_assigned:
            edit.driver_id = arrangement.driver_id
            edit.is_fitted = False
        edits.append((pickup, edit))
    change_pickups(actor, edits)


def _withdraw_or_revive(actor: Actor, affected: ColumnElement[bool]) -> None:
    """An order whose day passed while it was withdrawn comes back as overdue."""
    unserved = snapshots(_IS_OPEN_ORDER, affected, ~is_served(Pickup), Pickup.date >= clock.today())
    served = snapshots(_IS_OPEN_ORDER, affected, is_served(Pickup), Pickup.is_withdrawn.is_(True))
    change_pickups(actor, [(pickup, PickupEdit(is_withdrawn=False)) for pickup in served])
    change_pickups(actor, [(pickup, PickupEdit(is_withdrawn=True)) for pickup in unserved])


def copy_from_pickups(event: PickupsChanged) -> None:
    changes = [
        change
        for change in event.changes
        if change.after.service_using_id and change.touches("date", "quantity", "state")
    ]
    for batch in batches(changes):
        _copy_to_orders(batch)
        moved_or_reopened = [
            change.after.id
            for change in batch
            if change.after.state == PickupState.PLANNED and change.touches("date", "state")
        ]
        if moved_or_reopened:
            affected = Pickup.id.in_(moved_or_reopened)
            _withdraw_or_revive(event.actor, affected)
            _find_plans_again(event.actor, affected)


def _copy_to_orders(changes: Sequence[Change]) -> None:
    pickups = {change.after.service_using_id: change.after for change in changes}
    for using in db.session.scalars(select(Using).where(Using.id.in_(pickups))):
        pickup = pickups[using.id]
        using.date = pickup.date
        using.quantity = pickup.quantity
        using.state = pickup.state
        using.is_cancelled = pickup.state == PickupState.CANCELLED


def find_on_call_plans(event: PlansReconciled) -> None:
    place_ids = {plan.pickup_place_id for plan in event.plans}
    if not place_ids:
        return
    ahead = select(Using.id).where(
        Using.date >= clock.today(), Using.pickup_place_id.in_(place_ids)
    )
    _find_plans_again(event.actor, Pickup.service_using_id.in_(ahead))


def withdraw_or_revive_orders(events: Sequence[ServingChanged]) -> None:
    # Through the orders, since a city has few of them and a million pickups.
    orders = select(Using.id).where(depends_on(Using, [event.record for event in events]))
    _withdraw_or_revive(events[0].actor, Pickup.service_using_id.in_(orders))
