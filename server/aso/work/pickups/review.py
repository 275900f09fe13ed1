"""The office settles the reports that wait for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.problems import conflict
from aso.work.pickups import state_rules as rules
from aso.work.pickups.actions import plan_has_pickup_on
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Outcome, PickupState, Report
from aso.work.pickups.reports import effect_of, histories
from aso.work.pickups.snapshots import Snapshot


@dataclass(frozen=True)
class Verdict:
    accept: bool
    # Which of the waiting reports to accept. By default the last.
    report_id: int | None = None
    # The last report that the reviewer has seen.
    last_seen_id: int | None = None


def review(actor: Actor, pickup: Snapshot, verdict: Verdict) -> None:
    """Accepting puts a waiting report into effect. Rejecting goes back to the undisputed one."""
    history = histories([pickup.id])[pickup.id]
    waiting = [report for report in history if report.outcome in rules.WAITING]
    meant = [report for report in waiting if verdict.report_id in (None, report.id)]
    if not meant:
        raise conflict("NOT_UNDER_REVIEW", "This pickup has no such report to review.")
    if verdict.last_seen_id is not None and history[-1].id > verdict.last_seen_id:
        raise conflict("NEWER_REPORT", "Another report has arrived since you looked.")

    for report in waiting:
        report.outcome = Outcome.REJECTED
    if verdict.accept:
        _accept(meant[-1], waiting, history)
    edit = effect_of(pickup, history)
    edit.needs_review = False
    if verdict.accept and meant[-1].state != PickupState.PLANNED:
        _credit_the_work(edit, pickup, meant[-1])
    change_pickups(actor, [(pickup, edit)])


def _accept(winner: Report, waiting: Sequence[Report], history: Sequence[Report]) -> None:
    for report in waiting:
        # A driver's second `done` only corrects their first, whose other figures must stay.
        is_alike = report.author_id == winner.author_id and report.state == winner.state
        if is_alike and report.id <= winner.id:
            report.outcome = Outcome.ACCEPTED
    for report in history:
        if report.id > winner.id and report.outcome in rules.IN_EFFECT:
            report.outcome = Outcome.SUPERSEDED


def _credit_the_work(edit: PickupEdit, pickup: Snapshot, report: Report) -> None:
    """The pickup belongs to whoever did the work, and is dated no later than they did it."""
    edit.give_to(report.author_id)
    edit.is_withdrawn = False
    edit.is_merged = False
    day = clock.day_of(rules.credible_time(pickup, report))
    if day < pickup.date and not plan_has_pickup_on([pickup], day):
        edit.date = day
        edit.is_moved = True
