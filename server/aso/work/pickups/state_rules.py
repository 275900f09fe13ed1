"""Who may post which state, and what becomes of the report."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.problems import Problem, conflict, forbidden, invoiced
from aso.work.pickups.models import Outcome, PickupState, Report
from aso.work.pickups.snapshots import Snapshot

IN_EFFECT = (Outcome.APPLIED, Outcome.PROVISIONAL, Outcome.ACCEPTED)
WAITING = (Outcome.PROVISIONAL, Outcome.HELD)
_CLOCK_SLACK = timedelta(minutes=5)


def judge(actor: Actor, pickup: Snapshot, history: Sequence[Report], report: Report) -> Outcome:
    """The report's outcome. Raises where it is not allowed at all."""
    if actor.is_driver:
        outcome = _judge_driver(pickup, history, report)
        return Outcome.HELD if pickup.is_invoiced and outcome in IN_EFFECT else outcome
    if actor.is_customer:
        if report.state != PickupState.CANCELLED or pickup.service_using_id is None:
            raise forbidden("A customer may only cancel their own order.")
        if (
            pickup.state not in (PickupState.PLANNED, PickupState.CANCELLED)
            or pickup.date <= clock.today()
        ):
            raise too_late_to_cancel()
    elif pickup.is_invoiced:
        raise invoiced()
    elif pickup.is_withdrawn and report.state != PickupState.CANCELLED:
        raise conflict("WITHDRAWN", "This pickup is no longer due.")
    elif report.state in (PickupState.DONE, PickupState.FAILED) and clock.today() < pickup.date:
        raise conflict("TOO_EARLY", "A pickup cannot be finished before its date.")
    return Outcome.APPLIED


def too_late_to_cancel() -> Problem:
    return conflict("TOO_LATE", "An order can be cancelled only before its day.")


def report_in_effect(history: Sequence[Report]) -> Report | None:
    return next((report for report in reversed(history) if report.outcome in IN_EFFECT), None)


def is_early(pickup: Snapshot, report: Report) -> bool:
    """Whether the device's time is before any date that the pickup has had."""
    return clock.day_of(report.at) < min(pickup.date, pickup.former_date or date.max)


def credible_time(pickup: Snapshot, report: Report) -> datetime:
    """When the work was done. The server's time stands in for a device's that cannot be right."""
    is_ahead = report.at > report.received_at + _CLOCK_SLACK
    return report.received_at if is_ahead or is_early(pickup, report) else report.at


def _judge_driver(pickup: Snapshot, history: Sequence[Report], report: Report) -> Outcome:
    if report.state == PickupState.CANCELLED:
        raise forbidden("A driver cannot cancel a pickup.")
    day = clock.day_of(report.at)
    standing = report_in_effect(history)
    own = standing if standing and standing.author_id == report.author_id else None
    if report.state == PickupState.PLANNED:
        return _judge_undo(history, report, own)
    if is_early(pickup, report):
        # A phone's clock can be wrong, so a person decides.
        return Outcome.HELD

    if own and own.state != PickupState.PLANNED:
        if report.at < min(own.at, own.received_at):
            return Outcome.SUPERSEDED
        if (own.state, report.state) == (PickupState.DONE, PickupState.FAILED):
            raise conflict("ILLEGAL_STATE", "This pickup is done. Undo that first.")
        return Outcome.PROVISIONAL if own.outcome == Outcome.PROVISIONAL else Outcome.APPLIED
    if pickup.state != PickupState.PLANNED or pickup.is_withdrawn or day < pickup.date:
        return Outcome.HELD
    # A device whose clock runs days ahead can finish a pickup whose date has not come.
    is_credible = pickup.date <= clock.day_of(report.received_at + _CLOCK_SLACK)
    return (
        Outcome.APPLIED
        if pickup.driver_id == report.author_id and is_credible
        else Outcome.PROVISIONAL
    )


def _judge_undo(history: Sequence[Report], undo: Report, own: Report | None) -> Outcome:
    earlier = [entry for entry in history if entry.author_id == undo.author_id]
    if (
        not earlier
        or earlier[-1].state == PickupState.PLANNED
        or clock.day_of(earlier[-1].at) != clock.day_of(undo.at)
    ):
        raise conflict(
            "ILLEGAL_STATE", "A driver can undo only their own report, on the day they made it."
        )
    if own:
        return Outcome.APPLIED
    return (
        Outcome.SUPERSEDED
        if earlier[-1].outcome in (Outcome.HELD, Outcome.REJECTED)
        else Outcome.HELD
    )
