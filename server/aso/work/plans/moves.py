"""Whether a pickup that was moved off its own date is still owed."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum

from aso.foundation.core import clock
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import snapshots
from aso.work.plans.models import PlanValues
from aso.work.plans.schedule import is_rule_date


class Lapse(StrEnum):
    NOT_DUE = "notDue"
    IN_PAUSE = "inPause"
    AFTER_END = "afterEnd"


@dataclass(frozen=True)
class LapsedMove:
    pickup_id: int
    date: dt.date
    rule_date: dt.date
    reason: Lapse


def why_lapsed(plan: PlanValues, rule_date: dt.date, day: dt.date) -> Lapse | None:
    """Why the plan owes no pickup on `day` in place of `rule_date`. None if it does."""
    if plan.ends_before(day):
        return Lapse.AFTER_END
    if plan.is_paused_on(day):
        return Lapse.IN_PAUSE
    # A plan that succeeds another takes over its postponed pickups, whose own dates it never had.
    is_taken_over = rule_date < min(plan.valid_from, clock.today()) and plan.valid_from <= day
    if is_taken_over or is_rule_date(plan, rule_date):
        return None
    return Lapse.NOT_DUE


def lapsed_moves(plan_id: int, changed: PlanValues) -> list[LapsedMove]:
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
        assert pickup.rule_date
        reason = why_lapsed(changed, pickup.rule_date, pickup.date)
        if reason:
            lapsed.append(
                LapsedMove(
                    pickup_id=pickup.id, date=pickup.date, rule_date=pickup.rule_date, reason=reason
                )
            )
    return lapsed
