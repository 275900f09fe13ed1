"""Recording reports and settling them. A report from the road is never thrown away."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import exists, select
from sqlalchemy.orm import joinedload, selectinload

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem, conflict, invalid, not_found
from aso.foundation.core.scope import unscoped
from aso.work.pickups import state_rules as rules
from aso.work.pickups.actions import edit_pickups, given_to, plan_has_pickup_on
from aso.work.pickups.changes import Values, change_pickups
from aso.work.pickups.models import FormerDriver, Outcome, Pickup, PickupState, Report
from aso.work.pickups.snapshots import Snapshot, snapshots


def reportable(actor: Actor, ids: Sequence[int]) -> list[Snapshot]:
    """The pickups with these ids, all of which must be the caller's, or for a driver once have
    been.
    """
    if actor.is_driver:
        was_theirs = exists().where(
            FormerDriver.pickup_id == Pickup.id, FormerDriver.driver_id == actor.id
        )
        with unscoped():
            pickups = snapshots(Pickup.id.in_(ids), (Pickup.driver_id == actor.id) | was_theirs)
    else:
        pickups = snapshots(Pickup.id.in_(ids))
    if len(pickups) < len(set(ids)):
        raise not_found()
    return pickups


@unscoped()
def histories(pickup_ids: Sequence[int]) -> dict[int, list[Report]]:
    found: dict[int, list[Report]] = {id: [] for id in pickup_ids}
    entries = select(Report).where(Report.pickup_id.in_(pickup_ids))
    for report in db.session.scalars(entries.order_by(Report.id)):
        found[report.pickup_id].append(report)
    return found


def visible_history(actor: Actor, pickup_id: int) -> list[Report]:
    """Drivers see their own reports, and customers those in effect."""
    reportable(actor, [pickup_id])
    with unscoped():
        entries = (
            select(Report)
            .filter_by(pickup_id=pickup_id)
            .options(joinedload(Report.author), selectinload(Report.photos))
        )
        history = list(db.session.scalars(entries.order_by(Report.id)))
    if actor.is_driver:
        return [entry for entry in history if entry.author_id == actor.id]
    return [
        entry
        for entry in history
        if actor.can(Permission.SEE_OFFICE) or entry.outcome in rules.IN_EFFECT
    ]


def report_state(actor: Actor, pickup: Snapshot, values: Values) -> Snapshot:
    if refusals := report_states(actor, [(pickup, values)]):
        raise refusals[pickup.id]
    with unscoped():
        return snapshots(Pickup.id == pickup.id)[0]


def report_states(actor: Actor, reports: Sequence[tuple[Snapshot, Values]]) -> dict[int, Problem]:
    """Record one report on each pickup that allows it, and say why the others do not."""
    refusals, edits = {}, []
    history_of = histories([pickup.id for pickup, _ in reports])
    for pickup, given in reports:
        values = {"received_at": clock.now(), **given, "at": given.get("at") or clock.now()}
        report = Report(pickup_id=pickup.id, author_id=actor.id, **values)
        try:
            report.outcome = rules.judge(actor, pickup, history_of[pickup.id], report)
        except Problem as refusal:
            refusals[pickup.id] = refusal
        else:
            edits.append((pickup, _record(pickup, history_of[pickup.id], report)))
    change_pickups(actor, edits)
    return refusals


def review(
    actor: Actor,
    pickup: Snapshot,
    accept: bool,
    report_id: int | None = None,
    last_seen_id: int | None = None,
) -> None:
    """Accepting puts a waiting report into effect, by default the last.

    Rejecting goes back to the undisputed one.
    """
    history = histories([pickup.id])[pickup.id]
    waiting = [report for report in history if report.outcome in rules.WAITING]
    meant = [report for report in waiting if report_id in (None, report.id)]
    if not meant:
        raise conflict("NOT_UNDER_REVIEW", "This pickup has no such report to review.")
    if last_seen_id is not None and history[-1].id > last_seen_id:
        raise conflict("NEWER_REPORT", "Another report has arrived since you looked.")
    for report in waiting:
        report.outcome = Outcome.REJECTED
    values: Values = {"needs_review": False}
    if accept:
        _accept(meant[-1], waiting, history)
        values |= _as_reported(pickup, meant[-1])
    change_pickups(actor, [(pickup, values | _effect(pickup, history))])


def _accept(winner: Report, waiting: Sequence[Report], history: Sequence[Report]) -> None:
    for report in waiting:
        # A driver's second `done` only corrects their first, whose other figures must stay.
        is_corrected = (report.author_id, report.state) == (
            winner.author_id,
            winner.state,
        ) and report.id < winner.id
        if report is winner or is_corrected:
            report.outcome = Outcome.ACCEPTED
    for report in history:
        if report.id > winner.id and report.outcome in rules.IN_EFFECT:
            report.outcome = Outcome.SUPERSEDED


def _as_reported(pickup: Snapshot, report: Report) -> Values:
    """The pickup belongs to whoever did the work, and is never dated later than the day on which
    they did it.
    """
    if report.state == PickupState.PLANNED:
        return {}
    values = given_to(report.author_id) | {"is_withdrawn": False, "is_merged": False}
    day = clock.day_of(rules.credible_time(pickup, report))
    if day < pickup.date and not plan_has_pickup_on([pickup], day):
        values |= {"date": day, "is_moved": True}
    return values


@unscoped()
def held_reports(driver_id: int, day: date) -> list[Report]:
    """A driver's own reports on that day's pickups that wait for review without effect, oldest
    first.
    """
    disputed = select(Pickup.id).where(Pickup.needs_review.is_(True), Pickup.date == day)
    held = select(Report).where(Report.pickup_id.in_(disputed), Report.outcome == Outcome.HELD)
    return [
        report
        for report in db.session.scalars(held.order_by(Report.id))
        if report.author_id == driver_id
    ]


def _record(pickup: Snapshot, history: list[Report], report: Report) -> Values:
    if report.state == PickupState.PLANNED:
        for earlier in history:
            if earlier.author_id == report.author_id and earlier.outcome in rules.WAITING:
                earlier.outcome = Outcome.SUPERSEDED
    db.session.add(report)
    history.append(report)
    needs_review = {"needs_review": any(entry.outcome in rules.WAITING for entry in history)}
    return (
        needs_review | _effect(pickup, history)
        if report.outcome in rules.IN_EFFECT
        else needs_review
    )


def _effect(pickup: Snapshot, history: Sequence[Report]) -> Values:
    """What the reports in effect say. A second `done` corrects only the figures that it gives."""
    values: Values = {
        "state": PickupState.PLANNED,
        "reason": None,
        "reported_at": None,
        "is_closed": False,
    }
    quantity = weight = None
    for report in (entry for entry in history if entry.outcome in rules.IN_EFFECT):
        if report.state != PickupState.DONE:
            quantity = weight = None
        else:
            quantity = quantity if report.quantity is None else report.quantity
            weight = weight if report.weight_kg is None else report.weight_kg
        values["state"] = report.state
        values["reason"] = report.reason if report.state == PickupState.FAILED else None
        values["reported_at"] = (
            None if report.state == PickupState.PLANNED else rules.credible_time(pickup, report)
        )
    return values | {"reported_quantity": quantity, "weight_kg": weight}


def follow_up(actor: Actor, pickups: Sequence[Snapshot], action: str, day: date | None) -> None:
    """After a failure: try again today, try on another day, or leave it at that.

    The failure stays in the history.
    """
    if any(pickup.state != PickupState.FAILED for pickup in pickups):
        raise conflict("NOT_FAILED", "Only a failed pickup can be followed up.")
    if action == "close":
        change_pickups(actor, [(pickup, {"is_closed": True}) for pickup in pickups])
        return
    day = clock.today() if action == "retry" else day
    if day is None or day < clock.today():
        raise invalid("date", "inThePast" if day else "required")
    # As moved by hand, so that its plan does not withdraw it.
    change_pickups(actor, [(pickup, {"is_moved": True}) for pickup in pickups])
    ids = [pickup.id for pickup in pickups]
    report_states(
        actor,
        [(pickup, {"state": PickupState.PLANNED}) for pickup in snapshots(Pickup.id.in_(ids))],
    )
    edit_pickups(actor, snapshots(Pickup.id.in_(ids)), {"date": day})
