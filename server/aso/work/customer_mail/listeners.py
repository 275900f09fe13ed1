"""Noting where something happened. Nothing here decides whether it is news."""

from collections.abc import Sequence

from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.foundation.core.settings import settings
from aso.records.accounts.events import UserJoinedCustomer
from aso.records.customers.events import ServingChanged
from aso.records.customers.models import Customer
from aso.records.customers.queries import depends_on
from aso.work.calendar.visits import Site
from aso.work.customer_mail import memory
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Change
from aso.work.plans.events import PlansReconciled
from aso.work.usings.events import UsingChanged
from aso.work.usings.models import Using

_ROUTINE = (PickupState.PLANNED, PickupState.DONE)


def watch_logins(events: Sequence[UserJoinedCustomer]) -> None:
    if settings().mail_server:
        customer_ids = {event.user.customer_id for event in events if event.user.customer_id}
        memory.start_remembering(customer_ids)


def watch_pickups(event: PickupsChanged) -> None:
    if settings().mail_server is None:
        return
    ids = [change.after.id for change in event.changes if _may_be_news(change)]
    for batch in batches(ids, 5000):
        sites = select(Pickup.customer_id, Pickup.pickup_place_id).where(Pickup.id.in_(batch))
        memory.touch(Site(*row) for row in db.session.execute(sites))


def watch_plans(event: PlansReconciled) -> None:
    if settings().mail_server:
        memory.touch(Site(plan.customer_id, plan.pickup_place_id) for plan in event.plans)


def watch_orders(events: Sequence[UsingChanged]) -> None:
    if settings().mail_server:
        memory.touch(Site(event.using.customer_id, event.using.pickup_place_id) for event in events)


def watch_serving(events: Sequence[ServingChanged]) -> None:
    if settings().mail_server is None:
        return
    records = [event.record for event in events]
    affected = depends_on(Using, records)
    without_trip = select(Using.customer_id, Using.pickup_place_id).where(
        affected, Using.state.is_(None)
    )
    memory.touch(Site(*row) for row in db.session.execute(without_trip.distinct()))
    # While they were deactivated they heard of nothing.
    restored = [
        record.id for record in records if isinstance(record, Customer) and record.is_active
    ]
    if restored:
        memory.touch(memory.sites_of(restored))


def _may_be_news(change: Change) -> bool:
    if change.touches("date", "quantity", "reason", "is_withdrawn", "is_express"):
        return True
    # A day's ordinary reports must not keep a large customer's mail waiting for quiet.
    is_routine = change.before.state in _ROUTINE and change.after.state in _ROUTINE
    return change.touches("state") and not is_routine
