"""The one step that keeps pickups in line with plans. It is safe to repeat and to race."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import ColumnElement, func, select, update

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.bulk_rows import update_records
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
from aso.records.fleet.queries import stood_in_for
from aso.records.services.models import Service
from aso.work.pickups.changes import change_pickups, create_pickups
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Change, Snapshot, snapshots
from aso.work.plans.alignment import Circumstances, Steps, align
from aso.work.plans.changes import expire_plans
from aso.work.plans.events import PlansChanged, PlansReconciled
from aso.work.plans.models import Plan
from aso.work.plans.moves import why_lapsed
from aso.work.plans.resizing import resize_pickups
from aso.work.plans.schedule import Closures
from aso.work.plans.snapshots import PlanSnapshot, plan_snapshots
from aso.work.rounds.events import RoundsChanged
from aso.work.rounds.lookup import Rounds

STORED_AHEAD = timedelta(weeks=8)
# Daily plans, or a past that is filled in, make a step's plans far more work than usual.
_MOST_PICKUPS_IN_A_STEP = 3500


@stepped(size=150)
def reconcile(actor: Actor, plan_ids: Sequence[int], is_routine: bool = False) -> None:
    """It `is_routine` if nothing has changed but the date."""
    now = _circumstances()
    plans = plan_snapshots(plan_ids)
    stored = _stored_pickups(plans.values(), now)
    now = replace(now, rounds=Rounds.since(_first_rule_date(plans.values(), stored, now)))
    served_ids, trip_ids = _served_among(plan_ids)

    all_steps = Steps()
    aligned: list[PlanSnapshot] = []
    for plan in plans.values():
        if len(all_steps.new) + len(all_steps.edits) > _MOST_PICKUPS_IN_A_STEP:
            reconcile.later(actor, list(plans)[len(aligned) :], is_routine)
            break
        steps = align(plan, stored[plan.id], now, is_served=plan.id in trip_ids)
        all_steps.new += steps.new
        all_steps.edits += steps.edits
        aligned.append(plan)
    create_pickups(actor, all_steps.new)
    change_pickups(actor, all_steps.edits)
    reconciled = _note_suspensions(aligned, served_ids, now.today)
    _note_horizon([plan.id for plan in aligned], now)
    publish(PlansReconciled(actor, reconciled, is_routine))


def top_up() -> None:
    """Bring every plan to the horizon. If it is cut short, the next run takes the rest."""
    behind = select(Plan.id).where(Plan.generated_through < clock.today() + STORED_AHEAD)
    for batch in batches(db.session.scalars(behind.order_by(Plan.id)).all(), reconcile.size):
        with short_transaction():
            reconcile(SYSTEM, batch, is_routine=True)
        finish_own_change()


def _circumstances() -> Circumstances:
    today = clock.today()
    return Circumstances(
        today=today,
        horizon=today + STORED_AHEAD,
        closures=Closures.stored(),
        rounds=Rounds(),
        active_drivers=set(db.session.scalars(select(User.id).where(User.can_drive))),
    )


def _served_among(plan_ids: Sequence[int]) -> tuple[set[int], set[int]]:
    """Those that are served, and of them those whose service needs a trip."""
    needs_pickup = select(Service.needs_pickup).filter_by(id=Plan.service_id).scalar_subquery()
    served = select(Plan.id, needs_pickup).where(Plan.id.in_(plan_ids), is_served(Plan))
    rows = db.session.execute(served).all()
    return {id for id, _ in rows}, {id for id, needs_trip in rows if needs_trip}


def _note_horizon(plan_ids: Sequence[int], now: Circumstances) -> None:
    """It is no change to the plan, and must not raise its version."""
    plans = table("plans")
    these = update(plans).where(plans.c.id.in_(plan_ids))
    db.session.execute(these.values(generated_through=now.horizon, reconciled_on=now.today))
    expire_plans(set(plan_ids))


def _stored_pickups(
    plans: Collection[PlanSnapshot], now: Circumstances
) -> dict[int | None, list[Snapshot]]:
    """By the ids of their plans. No query reads the years that lie behind a plan."""
    by_plan: dict[int | None, list[Snapshot]] = defaultdict(list)
    if not plans:
        return by_plan
    first = _first_day_in_reach(plans, now)
    of_rules = snapshots(
        Pickup.service_plan_id.in_([plan.id for plan in plans]), Pickup.rule_date >= first
    )
    for pickup in [*of_rules, *snapshots(*_carried_over(plans, first, with_orders=True))]:
        by_plan[pickup.service_plan_id].append(pickup)
    return by_plan


def _carried_over(
    plans: Collection[PlanSnapshot], day: date, *, with_orders: bool = False
) -> list[ColumnElement[bool]]:
    """Their pickups that fall on that day or later, although their rule date is earlier."""
    is_earlier: ColumnElement[bool] = Pickup.rule_date < day
    if with_orders:
        is_earlier |= Pickup.rule_date.is_(None)
    return [
        Pickup.service_plan_id.in_([plan.id for plan in plans]),
        Pickup.date >= day,
        # It follows from the rest, and lets the database use the small index of such pickups.
        Pickup.rule_date.is_distinct_from(Pickup.date),
        is_earlier,
    ]


def _first_day_in_reach(plans: Collection[PlanSnapshot], now: Circumstances) -> date:
    """The earliest day that one of these plans could take a pickup from, or move one to."""
    start = min(now.today, *(plan.generated_through + DAY for plan in plans))
    # A closure may have carried a pickup here from an earlier rule date.
    earliest_rule_date = select(func.min(Pickup.rule_date)).where(
        *_carried_over(plans, start), ~Pickup.is_moved
    )
    first = db.session.scalar(earliest_rule_date) or start
    # A closure with one of its two days in reach brings the other into reach.
    other_days = [min(move) for move in now.closures.moves if max(move) >= first]
    return min([first, *other_days])


def _first_rule_date(
    plans: Collection[PlanSnapshot],
    stored: Mapping[int | None, Sequence[Snapshot]],
    now: Circumstances,
) -> date:
    """The earliest whose round may give one of these plans' pickups its driver."""
    days = [now.today, *(plan.generated_through + DAY for plan in plans)]
    days += [closed for closed, day in now.closures.moves if day >= min(days)]
    days += [each.rule_date for pickups in stored.values() for each in pickups if each.rule_date]
    return min(days)


def _note_suspensions(
    plans: Sequence[PlanSnapshot], served_ids: Container[int], today: date
) -> list[PlanSnapshot]:
    """Gives the plans as they are afterwards."""
    changes = {}
    for plan in plans:
        spans = plan.suspensions
        if plan.id in served_ids and plan.is_suspended:
            ended = spans[-1] | {"to": (today - DAY).isoformat()}
            changes[plan.id] = {"suspensions": [*spans[:-1], ended]}
        elif plan.id not in served_ids and not plan.is_suspended:
            changes[plan.id] = {"suspensions": [*spans, {"from": today.isoformat(), "to": None}]}
    update_records(table("plans"), changes)
    return [plan.replacing(**changes[plan.id]) if plan.id in changes else plan for plan in plans]


@stepped(size=400)
def follow_terms(actor: Actor, plan_ids: Sequence[int]) -> None:
    """For plans whose days and drivers stay. Their pickups then need not be read one by one."""
    today = clock.today()
    plans = plan_snapshots(plan_ids)
    carried_over = select(Pickup.service_plan_id).where(*_carried_over(plans.values(), today))
    unusual = set(db.session.scalars(carried_over))
    usual = []
    for plan in plans.values():
        if plan.id in unusual or plan.generated_through < today + STORED_AHEAD:
            unusual.add(plan.id)
        else:
            usual.append(plan)
    reconcile(actor, [id for id in plans if id in unusual])
    resize_pickups(actor, usual, today)
    publish(PlansReconciled(actor, usual))


def reconcile_changed_plans(events: Sequence[PlansChanged]) -> None:
    changed = {id for event in events for id in event.ids}
    rescheduled = {id for event in events for id in event.rescheduled_ids}
    reconcile(events[0].actor, sorted(rescheduled))
    follow_terms(events[0].actor, sorted(changed - rescheduled))


def reconcile_plans_of_rounds(events: Sequence[RoundsChanged]) -> None:
    reconcile(events[0].actor, sorted({id for event in events for id in event.plan_ids}))


def reconcile_served_plans(events: Sequence[ServingChanged]) -> None:
    affected = depends_on(Plan, [event.record for event in events])
    plan_ids = db.session.scalars(select(Plan.id).where(affected).order_by(Plan.id)).all()
    reconcile(events[0].actor, plan_ids)


def reconcile_plans_of_drivers(events: Sequence[DriverAvailabilityChanged]) -> None:
    """A driver who can drive again gets their plans' pickups back."""
    returned = {event.record.id for event in events if event.record.can_drive}
    if not returned:
        return
    returned |= stood_in_for(returned, clock.today())
    plans = select(Plan.id, Plan.driver_id, Plan.weekday_drivers).order_by(Plan.id)
    plan_ids = set()
    for plan in db.session.execute(plans):
        if returned & {plan.driver_id, *plan.weekday_drivers.values()}:
            plan_ids.add(plan.id)
    # A pickup may have been put off from a day of a round that has changed since.
    for dated in Rounds.since(clock.today() - STORED_AHEAD).periods:
        if dated.lineup.driver_id in returned:
            plan_ids.update(dated.lineup.service_plan_ids)
    reconcile(events[0].actor, sorted(plan_ids))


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
    plans = plan_snapshots({pickup.service_plan_id for pickup in moved if pickup.service_plan_id})
    for pickup in moved:
        assert pickup.rule_date
        assert pickup.service_plan_id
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
