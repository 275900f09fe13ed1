"""Whether a pickup that was moved off its own date is still owed."""

import datetime as dt
from dataclasses import dataclass

from aso.foundation.core import clock
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import snapshots
from aso.work.plans.models import Plan
from aso.work.plans.schedule import is_rule_date

NOT_DUE, IN_PAUSE, AFTER_END = LAPSES = ("notDue", "inPause", "afterEnd")


@dataclass(frozen=True)
class LapsedMove:
    pickup_id: int
    date: dt.date
    rule_date: dt.date
    reason: str


def why_lapsed(plan: Plan, rule_date: dt.date, day: dt.date) -> str | None:
    """Why the plan owes no pickup on `day` in place of `rule_date`. None if it does."""
    if plan.ends_before(day):
        return AFTER_END
    if plan.is_paused_on(day):
        return IN_PAUSE
    # A plan that succeeds another takes over its postponed pickups, whose own dates it never had.
    is_taken_over = rule_date < min(plan.valid_from, clock.today()) and plan.valid_from <= day
    return None if is_taken_over or is_rule_date(plan, rule_date) else NOT_DUE


def lapsed_moves(plan_id: int, changed: Plan) -> list[LapsedMove]:
    """The moved pickups that a stored plan would lose by becoming `changed`."""
    ahead = snapshots(
        Pickup.service_plan_id == plan_id,
        Pickup.date >= clock.today(),
        Pickup.date != Pickup.rule_date,
        is_among(PickupState.PLANNED),
        ~Pickup.is_withdrawn,
    )
    lapsed = []
    for pickup in sorted(ahead, key=lambda pickup: pickup.date):
        if pickup.rule_date and (reason := why_lapsed(changed, pickup.rule_date, pickup.date)):
            lapsed.append(LapsedMove(pickup.id, pickup.date, pickup.rule_date, reason))
    return lapsed
