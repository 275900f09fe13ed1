"""Keeping a hire in line with its jobs, and its jobs with what is active."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.problems import Problem, invalid
from aso.foundation.core.scope import unscoped
from aso.records.customers.events import ServingChanged
from aso.records.customers.queries import depends_on, is_served
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState, SkipAction, is_among
from aso.work.pickups.reports import NewReport, report_states
from aso.work.pickups.snapshots import Change, Snapshot, snapshots
from aso.work.skips.events import SkipHireChanged
from aso.work.skips.jobs import (
    delivery_among,
    is_done,
    is_live,
    is_open,
    jobs_of,
    last_brought,
    objection,
)
from aso.work.skips.models import STANDING, HireState, SkipHire

_COURSE = ("date", "state", "is_closed", "is_withdrawn")


@unscoped()
def objection_to_state(job: Snapshot, state: PickupState) -> Problem | None:
    assert job.skip_hire_id
    return objection(job._replace(state=state, is_closed=False), jobs_of(job.skip_hire_id))


def follow_jobs(event: PickupsChanged) -> None:
    by_hire: dict[int, list[Change]] = {}
    for change in event.changes:
        if change.after.skip_hire_id and change.touches(*_COURSE, "quantity", "skip_number"):
            by_hire.setdefault(change.after.skip_hire_id, []).append(change)

    for hire_id, changes in by_hire.items():
        jobs = jobs_of(hire_id)
        _refuse_the_impossible(event.actor, changes, jobs)
        hire = db.session.get_one(SkipHire, hire_id)
        follow(hire, jobs)
        _cancel_without_delivery(jobs)
        if any(change.touches("date", "state") for change in changes):
            _withdraw_or_revive(event.actor, Pickup.skip_hire_id == hire_id)
        publish(SkipHireChanged(event.actor, hire))


def follow(hire: SkipHire, jobs: Sequence[Snapshot]) -> None:
    delivery = delivery_among(jobs)
    removals = [job for job in jobs if job.skip_action == SkipAction.REMOVE and is_live(job)]
    removal = removals[0] if removals else None
    finished = [job for job in jobs if is_done(job)]

    hire.state = _state(delivery, removal)
    hire.date = delivery.date
    hire.delivered_on = delivery.date if is_done(delivery) else None
    hire.removed_on = removal.date if removal and is_done(removal) else None
    hire.standing_since = finished[-1].date if hire.state in STANDING else None
    hire.skip_number = last_brought(jobs).skip_number
    db.session.expire(hire, ["jobs"])


def withdraw_or_revive_jobs(events: Sequence[ServingChanged]) -> None:
    hires = select(SkipHire.id).where(depends_on(SkipHire, [event.record for event in events]))
    _withdraw_or_revive(events[0].actor, Pickup.skip_hire_id.in_(hires))


def _state(delivery: Snapshot, removal: Snapshot | None) -> HireState:
    if not is_done(delivery):
        return HireState.ORDERED if is_open(delivery) else HireState.CANCELLED
    if removal is None:
        return HireState.ON_SITE
    return HireState.REMOVED if is_done(removal) else HireState.TO_COLLECT


def _refuse_the_impossible(
    actor: Actor, changes: Sequence[Change], jobs: Sequence[Snapshot]
) -> None:
    if any(change.after.quantity != 1 for change in changes):
        raise invalid("quantity", "oneSkip")
    # A driver's report was judged before it took effect, and is never refused.
    if actor.is_driver:
        return
    changed_ids = {change.after.id for change in changes if change.touches("date", "state")}
    for job in jobs:
        problem = objection(job, jobs) if job.id in changed_ids else None
        if problem:
            raise problem


def _cancel_without_delivery(jobs: Sequence[Snapshot]) -> None:
    """A withdrawn delivery may come back, and its jobs with it."""
    delivery = delivery_among(jobs)
    if delivery.state == PickupState.CANCELLED or delivery.is_closed:
        cancelling = NewReport(state=PickupState.CANCELLED)
        report_states(SYSTEM, [(job, cancelling) for job in jobs if is_open(job)])


def _withdraw_or_revive(actor: Actor, affected: ColumnElement[bool]) -> None:
    """A removal always stays: the hauler wants its skip back, also from a former customer.

    Once that is done, no truck should come for another job. One of an earlier day may have been
    done without a report, so the office says what became of it.
    """
    waiting = (affected, is_among(PickupState.PLANNED), Pickup.skip_action != SkipAction.REMOVE)
    removed = select(SkipHire.id).filter_by(id=Pickup.skip_hire_id, state=HireState.REMOVED)
    is_wanted = is_served(Pickup) & ~removed.exists()
    unwanted = snapshots(*waiting, ~is_wanted, Pickup.date >= clock.today())
    wanted = snapshots(*waiting, is_wanted, Pickup.is_withdrawn.is_(True))
    # Its removal may have been ordered meanwhile.
    possible = [
        job
        for job in wanted
        if job.skip_action == SkipAction.DELIVER
        or not objection_to_state(job._replace(is_withdrawn=False), job.state)
    ]
    change_pickups(actor, [(job, PickupEdit(is_withdrawn=False)) for job in possible])
    change_pickups(actor, [(job, PickupEdit(is_withdrawn=True)) for job in unwanted])
