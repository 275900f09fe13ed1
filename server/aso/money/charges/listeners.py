"""Keeping charges in line with the facts that they are derived from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, and_, func, select

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.steps.kinds import stepped
from aso.money.charges.billing_days import has_periods
from aso.money.charges.deriving import (
    charge_pickups,
    charge_usings_without_trip,
    derive_again,
    price_orders,
    price_pickups,
)
from aso.money.charges.fees import charge_monthly_fees, ids_with_fees
from aso.money.charges.locking import release_charges
from aso.money.charges.models import Charge, ChargeKind, PriceSource
from aso.money.charges.prices import is_covered_by_fee, plan_has_fee
from aso.records.customers.events import ServingChanged
from aso.records.customers.queries import depends_on
from aso.records.services.events import PriceChanged
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.events import PlansReconciled
from aso.work.plans.snapshots import PlanSnapshot, plan_snapshots
from aso.work.usings.events import UsingChanged
from aso.work.usings.models import Using
from aso.work.weighings.events import SharesChanged

_MOST_FOUND_AT_ONCE = 20_000


def charge_changed_pickups(event: PickupsChanged) -> None:
    ids = []
    for before, after in event.changes:
        if PickupState.DONE in (before.state, after.state):
            ids.append(after.id)
    charge_pickups(ids)


def follow_tickets(events: Sequence[SharesChanged]) -> None:
    ids: set[int] = set()
    for batch in batches(list({id for event in events for id in event.pickup_ids}), 10_000):
        by_ticket = select(Charge.pickup_id).where(Charge.pickup_id.in_(batch), Charge.is_by_ticket)
        ids.update(id for id in db.session.scalars(by_ticket) if id)
    price_pickups(SYSTEM, sorted(ids))


def charge_order(event: UsingChanged) -> None:
    if event.using.pickup is None:
        charge_usings_without_trip([event.using])
    elif event.using.pickup.state == PickupState.DONE:
        charge_pickups([event.using.pickup.id])


def lapse_or_revive_orders(events: Sequence[ServingChanged]) -> None:
    affected = depends_on(Using, [event.record for event in events])
    without_trip = select(Using.id).where(
        affected, Using.state.is_(None), Using.date >= clock.today()
    )
    price_orders(events[0].actor, db.session.scalars(without_trip).all())


def charge_fees(event: PlansReconciled) -> None:
    with_fees = set(ids_with_fees(event.plans))
    plans = [plan for plan in event.plans if plan.id in with_fees]
    last_days = [plan.reconciled_on for plan in plans if plan.reconciled_on]
    if event.is_routine and last_days and len(last_days) == len(plans):
        behind = [plan for plan in plans if not _has_its_periods(plan)]
        charge_monthly_fees(behind, since=min(last_days))
    else:
        charge_all_months(event.actor, sorted(with_fees))
    # A suspension starts or ends today, and with it the fee's cover of a pickup that is done
    # already.
    plan_ids = [plan.id for plan in plans if plan_has_fee(plan) and _is_suspension_fresh(plan)]
    if plan_ids:
        _reprice(_Reach(since=clock.today(), plan_ids=plan_ids))
        release_uncovered(event.actor, plan_ids)


@stepped(size=60)
def charge_all_months(_: Actor, plan_ids: Sequence[int]) -> None:
    charge_monthly_fees(list(plan_snapshots(plan_ids).values()))


@dataclass(frozen=True, kw_only=True)
class _Reach:
    """The uninvoiced charges that a change may reprice. None stands for all."""

    since: date
    service_ids: list[int] | None = None
    customer_ids: list[int] | None = None
    plan_ids: list[int] | None = None

    def condition(self) -> ColumnElement[bool]:
        conditions = [Charge.invoice_id.is_(None), Charge.date >= self.since]
        for column, ids in (
            (Charge.service_id, self.service_ids),
            (Charge.customer_id, self.customer_ids),
            (Charge.service_plan_id, self.plan_ids),
        ):
            if ids is not None:
                conditions.append(column.in_(ids))
        return and_(*conditions)


def reprice(events: Sequence[PriceChanged]) -> None:
    """Of many changes, it may derive more charges than they reach, which does no harm."""
    plan_ids = _named(event.plan_id for event in events)
    reach = _Reach(
        since=min(_earliest_reached(event) for event in events),
        # A plan has one service, and its own index is the narrower.
        service_ids=None if plan_ids else _named(event.service_id for event in events),
        customer_ids=_named(event.customer_id for event in events),
        plan_ids=plan_ids,
    )
    _reprice(reach)
    changed_plan_ids = sorted({event.plan_id for event in events if event.plan_id})
    release_uncovered(SYSTEM, changed_plan_ids)
    _follow_reweighed(changed_plan_ids)


def _follow_reweighed(plan_ids: Sequence[int]) -> None:
    """An invoiced weight that was corrected under a fee is owed once the fee is gone."""
    is_reweighed = Charge.is_difference | Charge.weight_kg.is_distinct_from(Charge.billed_kg)
    is_invoiced_weight = Charge.is_by_ticket & Charge.invoice_id.is_not(None)
    for batch in batches(plan_ids, 10_000):
        of_plans = Charge.service_plan_id.in_(batch) & (Charge.kind == ChargeKind.SERVICE)
        derive_again(of_plans & is_invoiced_weight & is_reweighed)


def _named(ids: Iterable[int | None]) -> list[int] | None:
    """An event that names none is for all."""
    distinct = set(ids)
    return None if None in distinct else sorted(id for id in distinct if id)


def _earliest_reached(event: PriceChanged) -> date:
    # A plan's fee also covers a pickup that was moved to a day before the fee starts.
    return date.min if event.plan_id or event.since is None else event.since


def _has_its_periods(plan: PlanSnapshot) -> bool:
    """Time alone changes them only when a month begins, and a city has a year's worth of each."""
    is_same_month = (plan.reconciled_on or date.min) >= clock.today().replace(day=1)
    return has_periods(plan) and is_same_month and not _is_suspension_fresh(plan)


def _is_suspension_fresh(plan: PlanSnapshot) -> bool:
    if not plan.suspensions:
        return False
    last = plan.suspensions[-1]
    today = clock.today()
    return bool(last["from"] == today.isoformat() or last["to"] == (today - DAY).isoformat())


def _reprice(reach: _Reach) -> None:
    beyond_the_few = select(Charge.id).where(reach.condition()).offset(_MOST_FOUND_AT_ONCE).limit(1)
    if db.session.scalar(beyond_the_few) is None:
        derive_again(reach.condition())
        return
    # Even finding them all would take too long for one transaction.
    reprice_days.later(SYSTEM, _days_with_charges(reach.since), reach)


def _days_with_charges(since: date) -> list[date]:
    """It jumps through the index from day to day, where DISTINCT would read all of it."""
    days = (
        select(func.min(Charge.date).label("day")).where(Charge.date >= since).cte(recursive=True)
    )
    following = select(func.min(Charge.date)).where(Charge.date > days.c.day).scalar_subquery()
    days = days.union_all(select(following).where(days.c.day.is_not(None)))
    return sorted(day for day in db.session.scalars(select(days.c.day)) if day)


@stepped(size=3)
def reprice_days(_: Actor, days: Sequence[date], reach: _Reach) -> None:
    derive_again(reach.condition() & Charge.date.between(days[0], days[-1]))


@stepped(size=200)
def release_uncovered(_: Actor, plan_ids: Sequence[int]) -> None:
    """A pickup that was invoiced as free under a fee is owed once the fee no longer covers it."""
    invoiced_as_free = (
        select(Charge.id, Charge.date, Charge.service_plan_id, Pickup.rule_date)
        .join(Pickup, Pickup.id == Charge.pickup_id)
        .where(Charge.price_source == PriceSource.MONTHLY_FEE, Charge.invoice_id.is_not(None))
    )
    of_plans = Charge.service_plan_id.in_(plan_ids) & (Charge.kind == ChargeKind.SERVICE)
    rows = db.session.execute(invoiced_as_free.where(of_plans)).all()
    plans = plan_snapshots({row.service_plan_id for row in rows})
    uncovered = []
    for row in rows:
        if not is_covered_by_fee(plans[row.service_plan_id], row.date, row.rule_date):
            uncovered.append(row.id)
    if uncovered:
        release_charges(uncovered)
