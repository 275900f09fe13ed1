"""Giving plans their new days, with what people have decided about their pickups."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from sqlalchemy import or_

from aso.dispatch.week.changeover import Changeover, Circumstances, DayChange, plan_changeover
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import update_records
from aso.foundation.core.database import batches
from aso.foundation.core.events import gathering
from aso.foundation.core.models import table
from aso.foundation.steps.kinds import stepped
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.plans.changes import PlanEdit, store_edits
from aso.work.plans.reconcile import STORED_AHEAD
from aso.work.plans.schedule import Closures
from aso.work.plans.snapshots import plan_snapshots


def changeovers_of(changes: Sequence[DayChange], from_date: date) -> list[Changeover]:
    """It changes nothing."""
    today = clock.today()
    now = Circumstances(today, max(from_date, today), Closures.stored())
    changeovers = []
    for batch in batches(changes, 2000):
        plans = plan_snapshots([change.plan_id for change in batch])
        unusual = _unusual_pickups(plans, today)
        for change in batch:
            # Undoing an import deletes its plans.
            if change.plan_id in plans:
                plan = plans[change.plan_id]
                changeovers.append(plan_changeover(plan, change, unusual[plan.id], now))
    return changeovers


@stepped(size=40, queue="plans")
def change_days(actor: Actor, changes: Sequence[DayChange], from_date: date) -> None:
    """Each changeover is worked out again, since a driver may have reported meanwhile."""
    changeovers = changeovers_of(changes, from_date)
    with gathering():
        _carry_over(actor, [pair for each in changeovers for pair in each.carried])
        store_edits(actor, [PlanEdit(each.before, each.after) for each in changeovers])


def _unusual_pickups(plan_ids: Collection[int], today: date) -> dict[int | None, list[Snapshot]]:
    pickups = snapshots(
        Pickup.service_plan_id.in_(plan_ids),
        Pickup.rule_date >= today - STORED_AHEAD,
        (Pickup.rule_date >= today) | (Pickup.date >= today),
        ~Pickup.is_withdrawn,
        or_(
            Pickup.state != PickupState.PLANNED,
            Pickup.date != Pickup.rule_date,
            Pickup.is_resized,
            Pickup.note.is_not(None),
        ),
    )
    by_plan = defaultdict(list)
    for pickup in pickups:
        by_plan[pickup.service_plan_id].append(pickup)
    return by_plan


def _carry_over(actor: Actor, carried: Sequence[tuple[Snapshot, date]]) -> None:
    """Each now stands for its new date, so the plan makes no second pickup for that."""
    if not carried:
        return
    # A plan that returns to its former days has withdrawn pickups for them. A plan has each rule
    # date only once, so those get the dates that become free.
    freed = {(pickup.service_plan_id, day): pickup.rule_date for pickup, day in carried}
    rivals = snapshots(
        Pickup.service_plan_id.in_({plan_id for plan_id, _ in freed}),
        Pickup.rule_date.in_({day for _, day in freed}),
    )
    swapped = {}
    for rival in rivals:
        assert rival.rule_date
        if (rival.service_plan_id, rival.rule_date) in freed:
            swapped[rival.id] = {"rule_date": freed[rival.service_plan_id, rival.rule_date]}
    update_records(table("pickups"), {id: {"rule_date": None} for id in swapped})
    change_pickups(actor, [(pickup, _standing_for(pickup, day)) for pickup, day in carried])
    update_records(table("pickups"), swapped)


def _standing_for(pickup: Snapshot, rule_date: date) -> PickupEdit:
    edit = PickupEdit(rule_date=rule_date)
    if pickup.is_moved:
        return edit
    if pickup.state == PickupState.CANCELLED:
        edit.date = rule_date
    # Its driver was chosen for the old day.
    edit.is_assigned = False
    edit.is_pinned = False
    return edit
