"""Keeping charges in line with the facts that they are derived from."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, and_, select

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.money.charges.deriving import (
    charge_pickups,
    charge_usings_without_trip,
    derive_again,
    plans_by_id,
)
from aso.money.charges.fees import charge_monthly_fees
from aso.money.charges.locking import release_charges
from aso.money.charges.models import Charge, PriceSource
from aso.money.charges.prices import is_covered_by_fee, plan_has_fee
from aso.records.customers.events import ServingChanged
from aso.records.customers.queries import depends_on
from aso.records.services.events import PriceChanged
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.events import PlansReconciled
from aso.work.plans.models import Plan
from aso.work.usings.events import UsingChanged
from aso.work.usings.models import Using


def charge_changed_pickups(event: PickupsChanged) -> None:
    ids = []
    for before, after in event.changes:
        if PickupState.DONE in (before.state, after.state):
            ids.append(after.id)
    charge_pickups(ids)


def charge_order(event: UsingChanged) -> None:
    if event.using.pickup is None:
        charge_usings_without_trip([event.using])
    elif event.using.pickup.state == PickupState.DONE:
        charge_pickups([event.using.pickup.id])


def lapse_or_revive_orders(events: Sequence[ServingChanged]) -> None:
    affected = depends_on(Using, [event.record for event in events])
    without_trip = select(Using).where(affected, Using.state.is_(None), Using.date >= clock.today())
    charge_usings_without_trip(db.session.scalars(without_trip).all())


def charge_fees(event: PlansReconciled) -> None:
    charge_monthly_fees(event.plans)
    # A suspension starts or ends today, and with it the fee's cover of a pickup that is done
    # already.
    plan_ids = [
        plan.id for plan in event.plans if plan_has_fee(plan) and _is_suspension_fresh(plan)
    ]
    if plan_ids:
        _reprice(Charge.service_plan_id.in_(plan_ids), Charge.date >= clock.today())
        _release_uncovered(plan_ids)


def reprice(events: Sequence[PriceChanged]) -> None:
    """Of many changes, it may derive more charges than they reach, which does no harm."""
    reached = [Charge.date >= min(_earliest_reached(event) for event in events)]
    for column, ids in (
        (Charge.service_id, {event.service_id for event in events}),
        (Charge.customer_id, {event.customer_id for event in events}),
        (Charge.service_plan_id, {event.plan_id for event in events}),
    ):
        # An event that names none is for all.
        if None not in ids:
            reached.append(column.in_(ids))
    _reprice(*reached)
    _release_uncovered([event.plan_id for event in events if event.plan_id])


def _earliest_reached(event: PriceChanged) -> date:
    # A plan's fee also covers a pickup that was moved to a day before the fee starts.
    return date.min if event.plan_id or event.since is None else event.since


def _is_suspension_fresh(plan: Plan) -> bool:
    if not plan.suspensions:
        return False
    last = plan.suspensions[-1]
    today = clock.today()
    return bool(last["from"] == today.isoformat() or last["to"] == (today - DAY).isoformat())


def _reprice(*reached: ColumnElement[bool]) -> None:
    derive_again(and_(Charge.invoice_id.is_(None), *reached))


def _release_uncovered(plan_ids: Sequence[int]) -> None:
    """A pickup that was invoiced as free under a fee is owed once the fee no longer covers it."""
    invoiced_as_free = (
        select(Charge.id, Charge.date, Charge.service_plan_id, Pickup.rule_date)
        .join(Pickup, Pickup.id == Charge.pickup_id)
        .where(Charge.price_source == PriceSource.MONTHLY_FEE, Charge.invoice_id.is_not(None))
    )
    for batch in batches(plan_ids):
        rows = db.session.execute(invoiced_as_free.where(Charge.service_plan_id.in_(batch))).all()
        if not rows:
            continue
        plans = plans_by_id({row.service_plan_id for row in rows})
        uncovered = []
        for row in rows:
            if not is_covered_by_fee(plans[row.service_plan_id], row.date, row.rule_date):
                uncovered.append(row.id)
        if uncovered:
            release_charges(uncovered)
