"""Who may post which state, and what becomes of the report."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import TypeVar

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.ports import Port
from aso.foundation.core.problems import Problem, conflict, forbidden, invoiced
from aso.work.pickups.models import Outcome, PickupState, ReportValues
from aso.work.pickups.snapshots import Snapshot

IN_EFFECT = (Outcome.APPLIED, Outcome.PROVISIONAL, Outcome.ACCEPTED)
WAITING = (Outcome.PROVISIONAL, Outcome.HELD)
_FINISHED = (PickupState.DONE, PickupState.FAILED)
_CLOCK_SLACK = timedelta(minutes=5)
# A night shift goes on past midnight for at most about this long.
NIGHT = timedelta(hours=10)
# Midnight, or the end of that driver's night shift. Dispatch knows their shifts.
end_of_drivers_day = Port[[int, date], datetime]()
# Why a skip's job cannot have that state, beside the other jobs of its hire.
objection_of_hire = Port[[Snapshot, PickupState], Problem | None]()
AnyReport = TypeVar("AnyReport", bound=ReportValues)


def judge(
    actor: Actor, pickup: Snapshot, history: Sequence[ReportValues], report: ReportValues
) -> Outcome:
    """The report's outcome. Raises where it is not allowed at all."""
    objection = objection_of_hire(pickup, report.state) if pickup.skip_hire_id else None
    if actor.is_driver:
        outcome = _judge_driver(pickup, history, report)
        if (pickup.is_invoiced or objection) and outcome in IN_EFFECT:
            return Outcome.HELD
        return outcome
    if actor.is_customer:
        _check_customers_report(pickup, report)
    else:
        _check_offices_report(pickup, report)
    if objection:
        raise objection
    return Outcome.APPLIED


def too_late_to_cancel() -> Problem:
    return conflict("TOO_LATE", "An order can be cancelled only before its day.")


def report_in_effect(history: Sequence[AnyReport]) -> AnyReport | None:
    for report in reversed(history):
        if report.outcome in IN_EFFECT:
            return report
    return None


def is_early(pickup: Snapshot, report: ReportValues) -> bool:
    """Whether the device's time is before any date that the pickup has had."""
    return clock.day_of(report.at) < min(pickup.date, pickup.former_date or date.max)


def credible_time(pickup: Snapshot, report: ReportValues) -> datetime:
    """When the work was done. The server's time stands in for a device's that cannot be right."""
    is_ahead = report.at > report.received_at + _CLOCK_SLACK
    return report.received_at if is_ahead or is_early(pickup, report) else report.at


def _check_customers_report(pickup: Snapshot, report: ReportValues) -> None:
    is_ordered = pickup.service_using_id or pickup.skip_hire_id
    if report.state != PickupState.CANCELLED or not is_ordered:
        raise forbidden("A customer may only cancel their own order.")
    if pickup.state in _FINISHED or pickup.date <= clock.today():
        raise too_late_to_cancel()


def _check_offices_report(pickup: Snapshot, report: ReportValues) -> None:
    if pickup.is_invoiced:
        raise invoiced()
    if pickup.is_withdrawn and report.state != PickupState.CANCELLED:
        raise conflict("WITHDRAWN", "This pickup is no longer due.")
    if report.state in _FINISHED and clock.today() < pickup.date:
        raise conflict("TOO_EARLY", "A pickup cannot be finished before its date.")


def _judge_driver(
    pickup: Snapshot, history: Sequence[ReportValues], report: ReportValues
) -> Outcome:
    if report.state == PickupState.CANCELLED:
        raise forbidden("A driver cannot cancel a pickup.")
    standing = report_in_effect(history)
    own = standing if standing and standing.author_id == report.author_id else None
    if report.state == PickupState.PLANNED:
        return _judge_undo(history, report, is_own_in_effect=own is not None)
    if is_early(pickup, report):
        # A phone's clock can be wrong, so a person decides.
        return Outcome.HELD
    if own and own.state != PickupState.PLANNED:
        return _judge_correction(own, report)
    return _judge_first_report(pickup, report)


def _judge_first_report(pickup: Snapshot, report: ReportValues) -> Outcome:
    is_open = pickup.state == PickupState.PLANNED and not pickup.is_withdrawn
    if not is_open or clock.day_of(report.at) < pickup.date:
        return Outcome.HELD
    # A device whose clock runs days ahead can finish a pickup whose date has not come.
    has_date_come = pickup.date <= clock.day_of(report.received_at + _CLOCK_SLACK)
    if pickup.driver_id == report.author_id and has_date_come:
        return Outcome.APPLIED
    return Outcome.PROVISIONAL


def _judge_correction(own: ReportValues, report: ReportValues) -> Outcome:
    """For a driver whose own `done` or `failed` is in effect."""
    if report.at < min(own.at, own.received_at):
        # It was made first, and has arrived late.
        return Outcome.SUPERSEDED
    if own.state == PickupState.DONE and report.state == PickupState.FAILED:
        raise conflict("ILLEGAL_STATE", "This pickup is done. Undo that first.")
    if own.outcome == Outcome.PROVISIONAL:
        return Outcome.PROVISIONAL
    return Outcome.APPLIED


def _judge_undo(
    history: Sequence[ReportValues], undo: ReportValues, *, is_own_in_effect: bool
) -> Outcome:
    own_reports = [report for report in history if report.author_id == undo.author_id]
    if not own_reports or not _can_undo(own_reports[-1], undo):
        raise conflict(
            "ILLEGAL_STATE",
            "A driver can undo only their own report, on the day or in the night they made it.",
        )
    if is_own_in_effect:
        return Outcome.APPLIED
    if own_reports[-1].outcome in (Outcome.HELD, Outcome.REJECTED):
        # The report has no effect that could be taken back.
        return Outcome.SUPERSEDED
    return Outcome.HELD


def _can_undo(report: ReportValues, undo: ReportValues) -> bool:
    if report.state == PickupState.PLANNED:
        return False
    day = clock.day_of(report.at)
    if day == clock.day_of(undo.at):
        return True
    assert undo.author_id
    return report.at < undo.at < end_of_drivers_day(undo.author_id, day)
