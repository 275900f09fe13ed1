"""The one step that keeps pickups in line with plans. It is safe to repeat and to race."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from sqlalchemy import func, select, update

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.foundation.core.models import table
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.problems import invalid
from aso.foundation.steps.kinds import stepped
from aso.foundation.steps.waiting import finish_own_change
from aso.records.accounts.events import DriverAvailabilityChanged
from aso.records.accounts.models import User
from aso.records.customers.events import ServingChanged
from aso.records.customers.queries import depends_on, is_served
from aso.records.services.models import Service
from aso.work.pickups.changes import change_pickups, create_pickups
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Change, Snapshot, snapshots
from aso.work.plans.alignment import Circumstances, Steps, align
from aso.work.plans.events import PlanChanged, PlansReconciled
from aso.work.plans.models import Plan
from aso.work.plans.moves import why_lapsed
from aso.work.plans.schedule import Closures

STORED_AHEAD = timedelta(weeks=8)


@stepped(size=150)
def reconcile(actor: Actor, plan_ids: Sequence[int]) -> None:
    today = clock.today()
    drivers = set(db.session.scalars(select(User.id).where(User.can_drive)))
    now = Circumstances(
        today=today,
        horizon=today + STORED_AHEAD,
        closures=Closures.stored(),
        active_drivers=drivers,
    )
    _reconcile_batch(actor, plan_ids, now)


def top_up(progress: Callable[[float], None] = lambda _: None) -> None:
    """Bring every plan to the horizon, a batch to a transaction."""
    behind = (
        select(Plan.id)
        .where(Plan.generated_through < clock.today() + STORED_AHEAD)
        .order_by(Plan.id)
    )
    plan_ids = db.session.scalars(behind).all()
    done = 0
    for batch in batches(plan_ids, reconcile.size):
        with short_transaction():
            reconcile(SYSTEM, batch)
        finish_own_change()
        done += len(batch)
        progress(done / len(plan_ids))


def _reconcile_batch(actor: Actor, plan_ids: Sequence[int], now: Circumstances) -> None:
    needs_pickup = (
        select(Service.needs_pickup).where(Service.id == Plan.service_id).scalar_subquery()
    )
    rows = db.session.execute(
        select(Plan, is_served(Plan), needs_pickup).where(Plan.id.in_(plan_ids))
    ).all()
    plans = [plan for plan, _, _ in rows]
    stored = _stored_pickups(plans, now)

    all_steps = Steps()
    for plan, served, makes_pickups in rows:
        steps = align(plan, stored[plan.id], now, is_served=served and makes_pickups)
        all_steps.new += steps.new
        all_steps.edits += steps.edits
        _note_suspension(plan, served, now.today)
    create_pickups(actor, all_steps.new)
    change_pickups(actor, all_steps.edits)
    publish(PlansReconciled(actor, plans))
    _note_horizon(plans, now.horizon)


def _note_horizon(plans: Sequence[Plan], horizon: date) -> None:
    """Past the ORM, since it is no change to the plan and must not raise its version."""
    these = Plan.id.in_([plan.id for plan in plans])
    db.session.execute(update(table("plans")).where(these).values(generated_through=horizon))
    for plan in plans:
        db.session.expire(plan, ["generated_through"])


def _stored_pickups(plans: Sequence[Plan], now: Circumstances) -> dict[int | None, list[Snapshot]]:
    """By the ids of their plans."""
    of_plans = Pickup.service_plan_id.in_([plan.id for plan in plans])
    first = _first_day_in_reach(plans, now)
    by_plan: dict[int | None, list[Snapshot]] = defaultdict(list)
    for pickup in snapshots(of_plans, (Pickup.date >= first) | (Pickup.rule_date >= first)):
        by_plan[pickup.service_plan_id].append(pickup)
    return by_plan


def _first_day_in_reach(plans: Sequence[Plan], now: Circumstances) -> date:
    """The earliest day that one of these plans could take a pickup from, or move one to."""
    start = now.today
    for plan in plans:
        start = min(start, plan.generated_through + DAY)
    # A closure may have carried a pickup here from an earlier rule date.
    earliest_rule_date = select(func.min(Pickup.rule_date)).where(
        Pickup.service_plan_id.in_([plan.id for plan in plans]),
        Pickup.date >= start,
        ~Pickup.is_moved,
    )
    first = min(start, db.session.scalar(earliest_rule_date) or start)
    # A closure with one of its two days in reach brings the other into reach.
    other_days = [min(move) for move in now.closures.moves if max(move) >= first]
    return min([first, *other_days])


def _note_suspension(plan: Plan, is_served: bool, today: date) -> None:
    spans = plan.suspensions
    if is_served and plan.is_suspended:
        plan.suspensions = [*spans[:-1], spans[-1] | {"to": (today - DAY).isoformat()}]
    elif not is_served and not plan.is_suspended:
        plan.suspensions = [*spans, {"from": today.isoformat(), "to": None}]


def reconcile_changed_plans(events: Sequence[PlanChanged]) -> None:
    reconcile(events[0].actor, sorted({event.record.id for event in events}))


def reconcile_served_plans(events: Sequence[ServingChanged]) -> None:
    affected = depends_on(Plan, [event.record for event in events])
    plan_ids = db.session.scalars(select(Plan.id).where(affected).order_by(Plan.id)).all()
    reconcile(events[0].actor, plan_ids)


def reconcile_plans_of_drivers(events: Sequence[DriverAvailabilityChanged]) -> None:
    """A driver who can drive again gets their plans' pickups back."""
    returned = {event.record.id for event in events if event.record.can_drive}
    if not returned:
        return
    plans = select(Plan.id, Plan.driver_id, Plan.weekday_drivers).order_by(Plan.id)
    plan_ids = []
    for plan in db.session.execute(plans):
        if returned & {plan.driver_id, *plan.weekday_drivers.values()}:
            plan_ids.append(plan.id)
    reconcile(events[0].actor, plan_ids)


def refuse_moves_that_lapse(event: PickupsChanged) -> None:
    """Otherwise a pickup that is dragged into a pause would vanish, after a word of success."""
    moved = [
        change.after
        for change in event.changes
        if change.after.rule_date
        and change.after.state == PickupState.PLANNED
        and _is_move_by_hand(change)
    ]
    if not moved:
        return
    of_these = select(Plan).where(Plan.id.in_({pickup.service_plan_id for pickup in moved}))
    plans: dict[int | None, Plan] = {plan.id: plan for plan in db.session.scalars(of_these)}
    for pickup in moved:
        assert pickup.rule_date
        plan = plans[pickup.service_plan_id]
        if plan.is_suspended and pickup.date >= clock.today():
            raise invalid("date", "planStopped")
        lapse = why_lapsed(plan, pickup.rule_date, pickup.date)
        if lapse:
            raise invalid("date", lapse)


def reconcile_after_people(event: PickupsChanged) -> None:
    """A pickup that a person moved or reopened may free a day, take one, or no longer be due."""
    plan_ids = set()
    for change in event.changes:
        pickup = change.after
        if not pickup.rule_date or not pickup.service_plan_id:
            continue
        if _is_move_by_hand(change) or _is_back_in_play(change):
            plan_ids.add(pickup.service_plan_id)
    reconcile(event.actor, sorted(plan_ids))


def _is_move_by_hand(change: Change) -> bool:
    return change.after.is_moved and change.after.date != change.before.date


def _is_back_in_play(change: Change) -> bool:
    """It is planned again, or a withdrawn one has been reported on."""
    if change.after.state == change.before.state:
        return False
    return change.after.state == PickupState.PLANNED or change.before.is_withdrawn
