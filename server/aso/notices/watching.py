"""Noting where something happened. Nothing here decides whether it is news."""

from collections.abc import Sequence

from sqlalchemy import select

from aso.accounts.actions import user_joined_customer
from aso.accounts.models import User
from aso.calendar.visits import Site
from aso.core.database import batches, db
from aso.core.settings import settings
from aso.core.signals import AvailabilityChanged, availability_changed
from aso.customers.models import Customer
from aso.customers.queries import depends_on
from aso.notices import memory
from aso.pickups.changes import Change, PickupsChanged, pickups_changed
from aso.pickups.models import DONE, PLANNED, Pickup
from aso.plans.reconcile import PlansReconciled, plans_reconciled
from aso.usings.actions import UsingChanged, using_changed
from aso.usings.models import Using


@user_joined_customer.listen_in_batches
def _watch_logins(users: Sequence[User]) -> None:
    if settings().mail_server:
        memory.start_remembering({user.customer_id for user in users if user.customer_id})


@pickups_changed.listen
def _watch_pickups(news: PickupsChanged) -> None:
    if settings().mail_server is None:
        return
    ids = [change.after.id for change in news.changes if _may_be_news(change)]
    for batch in batches(ids, 5000):
        sites = select(Pickup.customer_id, Pickup.pickup_place_id).where(Pickup.id.in_(batch))
        memory.touch(Site(*row) for row in db.session.execute(sites))


@plans_reconciled.listen
def _watch_plans(news: PlansReconciled) -> None:
    if settings().mail_server:
        memory.touch(Site(plan.customer_id, plan.pickup_place_id) for plan in news.plans)


@using_changed.listen_in_batches
def _watch_orders(batch: Sequence[UsingChanged]) -> None:
    if settings().mail_server:
        memory.touch(Site(news.using.customer_id, news.using.pickup_place_id) for news in batch)


@availability_changed.listen_in_batches
def _watch_availability(batch: Sequence[AvailabilityChanged]) -> None:
    if settings().mail_server is None:
        return
    records = [news.record for news in batch]
    if (affected := depends_on(Using, records)) is not None:
        without_trip = select(Using.customer_id, Using.pickup_place_id).where(affected, Using.state.is_(None))
        memory.touch(Site(*row) for row in db.session.execute(without_trip.distinct()))
    # While they were deactivated they heard of nothing.
    if restored := [record.id for record in records if isinstance(record, Customer) and record.is_active]:
        memory.touch(memory.sites_of(restored))


def _may_be_news(change: Change) -> bool:
    # A day's ordinary reports must not keep a large customer's mail waiting for quiet.
    is_routine = {change.before.state, change.after.state} <= {PLANNED, DONE}
    seen = ("date", "quantity", "reason", "is_withdrawn", "is_express")
    return change.touches(*seen) or (change.touches("state") and not is_routine)
