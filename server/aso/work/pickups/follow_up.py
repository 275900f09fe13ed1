"""What the office does after a failure, which stays in the pickup's history."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.problems import conflict, invalid
from aso.work.pickups.actions import edit_pickups
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.reports import NewReport, report_states, reportable
from aso.work.pickups.snapshots import snapshots


class FollowUpAction(StrEnum):
    # Try again today.
    RETRY = "retry"
    # Try on another day.
    MOVE = "move"
    # Leave it at that.
    CLOSE = "close"


@dataclass(frozen=True)
class FollowUp:
    ids: list[int]
    action: FollowUpAction
    date: dt.date | None = None


def follow_up(actor: Actor, decision: FollowUp) -> None:
    pickups = reportable(actor, decision.ids)
    if any(pickup.state != PickupState.FAILED for pickup in pickups):
        raise conflict("NOT_FAILED", "Only a failed pickup can be followed up.")
    day = day_of_next_try(decision)
    if day is None:
        change_pickups(actor, [(pickup, PickupEdit(is_closed=True)) for pickup in pickups])
        return

    # As moved by hand, so that its plan does not withdraw it.
    change_pickups(actor, [(pickup, PickupEdit(is_moved=True)) for pickup in pickups])
    # Each step changes the pickups, so the next reads them again.
    these = Pickup.id.in_(decision.ids)
    reopening = NewReport(state=PickupState.PLANNED)
    refusals = report_states(actor, [(pickup, reopening) for pickup in snapshots(these)])
    if refusals:
        raise next(iter(refusals.values()))
    edit_pickups(actor, snapshots(these), PickupEdit(date=day))


def day_of_next_try(decision: FollowUp) -> dt.date | None:
    if decision.action == FollowUpAction.CLOSE:
        return None
    if decision.action == FollowUpAction.RETRY:
        return clock.today()
    if decision.date is None:
        raise invalid("date", "required")
    if decision.date < clock.today():
        raise invalid("date", "inThePast")
    return decision.date
