"""The one step that keeps pickups in line with plans. It is safe to repeat and to race."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from sqlalchemy import func, select, update

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import batches, db, let_others_write, transaction
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.foundation.core.models import table
from aso.foundation.core.problems import invalid
from aso.foundation.core.scope import unscoped
from aso.records.accounts.events import DriverAvailabilityChanged
from aso.records.accounts.models import User
from aso.records.customers.events import ServingChanged
from aso.records.customers.queries import depends_on, is_served
from aso.records.services.models import Service
from aso.work.pickups.changes import change_pickups, create_pickups
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.plans.alignment import Circumstances, Step, align
from aso.work.plans.events import PlanChanged, PlansReconciled
from aso.work.plans.models import Plan
from aso.work.plans.moves import why_lapsed
from aso.work.plans.schedule import Closures

STORED_AHEAD = timedelta(weeks=8)


@unscoped()
def reconcile(actor: Actor, plan_ids: Sequence[int]) -> None:
    if not plan_ids:
        return
    today = clock.today()
    drivers = set(db.session.scalars(select(User.id).where(User.can_drive)))
    now = Circumstances(today, today + STORED_AHEAD, Closures.stored(), drivers)
    for batch in batches(plan_ids):
        _reconcile_batch(actor, batch, now)


def top_up(progress: Callable[[float], None] = lambda _: None) -> None:
    """Bring every plan to the horizon, a batch to a transaction."""
    behind = (
        select(Plan.id)
        .where(Plan.generated_through < clock.today() + STORED_AHEAD)
        .order_by(Plan.id)
    )
    plan_ids = db.session.scalars(behind).all()
    for number, batch in enumerate(batches(plan_ids)):
        if number:
            let_others_write()
        with transaction():
            reconcile(SYSTEM, batch)
        progress((plan_ids.index(batch[-1]) + 1) / len(plan_ids))


def _reconcile_batch(actor: Actor, plan_ids: Sequence[int], now: Circumstances) -> None:
    needs_pickup = (
        select(Service.needs_pickup).where(Service.id == Plan.service_id).scalar_subquery()
    )
    rows = db.session.execute(
        select(Plan, is_served(Plan), needs_pickup).where(Plan.id.in_(plan_ids))
    ).all()
    plans = [plan for plan, *_ in rows]
    stored = _stored_pickups(plans, now)
    steps: list[Step] = []
    for plan, served, makes_pickups in rows:
        steps += align(plan, served and makes_pickups, stored[plan.id], now)
        _note_suspension(plan, served, now.today)
    create_pickups(actor, [values for pickup, values in steps if pickup is None])
    change_pickups(actor, [(pickup, values) for pickup, values in steps if pickup])
    publish(PlansReconciled(actor, plans))
    # Past the ORM, since it is no change to the plan and must not raise its version.
    db.session.execute(
        update(table("plans")).where(Plan.id.in_(plan_ids)).values(generated_through=now.horizon)
    )
    for plan in plans:
        db.session.expire(plan, ["generated_through"])


def _stored_pickups(plans: Sequence[Plan], now: Circumstances) -> dict[int | None, list[Snapshot]]:
    """The pickups from the earliest day that one of these plans could take a pickup from or move
    one to.
    """
    of_plans = Pickup.service_plan_id.in_([plan.id for plan in plans])
    start = min([now.today, *(plan.generated_through + DAY for plan in plans)])
    came_from = select(func.min(Pickup.rule_date)).where(
        of_plans, Pickup.date >= start, ~Pickup.is_moved
    )
    first = min(start, db.session.scalar(came_from) or start)
    first = min([first, *(min(move) for move in now.closures.moves if max(move) >= first)])
    by_plan: dict[int | None, list[Snapshot]] = defaultdict(list)
    for pickup in snapshots(of_plans, (Pickup.date >= first) | (Pickup.rule_date >= first)):
        by_plan[pickup.service_plan_id].append(pickup)
    return by_plan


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
    reconcile(
        events[0].actor, db.session.scalars(select(Plan.id).where(affected).order_by(Plan.id)).all()
    )


def reconcile_plans_of_drivers(events: Sequence[DriverAvailabilityChanged]) -> None:
    """A driver who can drive again gets their plans' pickups back."""
    returned = {event.record.id for event in events if event.record.can_drive}
    if not returned:
        return
    drivers = db.session.execute(
        select(Plan.id, Plan.driver_id, Plan.weekday_drivers).order_by(Plan.id)
    )
    plan_ids = [id for id, usual, by_day in drivers if returned & {usual, *by_day.values()}]
    reconcile(events[0].actor, plan_ids)


def refuse_moves_that_lapse(event: PickupsChanged) -> None:
    """Otherwise a pickup that is dragged into a pause would vanish, after a word of success."""
    moved = [
        after
        for before, after in event.changes
        if after.rule_date
        and after.is_moved
        and after.date != before.date
        and after.state == PickupState.PLANNED
    ]
    if not moved:
        return
    of_these = select(Plan).where(Plan.id.in_({pickup.service_plan_id for pickup in moved}))
    plans: dict[int | None, Plan] = {plan.id: plan for plan in db.session.scalars(of_these)}
    for pickup in moved:
        plan = plans[pickup.service_plan_id]
        if plan.is_suspended and pickup.date >= clock.today():
            raise invalid("date", "planStopped")
        if pickup.rule_date and (reason := why_lapsed(plan, pickup.rule_date, pickup.date)):
            raise invalid("date", reason)


def reconcile_after_people(event: PickupsChanged) -> None:
    """A pickup that a person moved or reopened may free a day, take one, or no longer be due."""
    plan_ids = {
        after.service_plan_id
        for before, after in event.changes
        if after.rule_date and after.service_plan_id
        if (after.is_moved and after.date != before.date)
        or (
            after.state != before.state
            and (after.state == PickupState.PLANNED or before.is_withdrawn)
        )
    }
    reconcile(event.actor, sorted(plan_ids))
