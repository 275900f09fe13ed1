"""Recording reports. A report from the road is never thrown away."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from sqlalchemy import exists, select
from sqlalchemy.orm import joinedload, selectinload

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.problems import Problem, not_found
from aso.foundation.core.scope import unscoped
from aso.work.pickups import state_rules as rules
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import (
    FailureReason,
    FormerDriver,
    Outcome,
    Pickup,
    PickupState,
    Report,
    ReportValues,
    SkipAction,
)
from aso.work.pickups.snapshots import Snapshot, snapshots


class _Entry(ReportValues):
    """An ORM object would cost more than all the rest of recording it."""

    def __init__(self, **values: object) -> None:
        vars(self).update(values)


@dataclass(frozen=True, kw_only=True)
class NewReport:
    state: PickupState
    # By the device's clock, and by the server's. Both are now unless given.
    at: datetime | None = None
    received_at: datetime | None = None
    reason: FailureReason | None = None
    quantity: Decimal | None = None
    weight_kg: Decimal | None = None
    skip_number: str | None = None
    note: str | None = None
    lat: float | None = None
    lon: float | None = None


@dataclass(frozen=True)
class Reported:
    """Ids of pickups, in the order in which they were asked for."""

    ids: list[int]
    skipped: list[int]


def as_of_now(report: NewReport) -> NewReport:
    """The steps of a large report all carry the time of its call."""
    now = clock.now()
    return NewReport(
        state=report.state,
        at=report.at or now,
        received_at=report.received_at or now,
        reason=report.reason,
        quantity=report.quantity,
        weight_kg=report.weight_kg,
        skip_number=report.skip_number,
        note=report.note,
        lat=report.lat,
        lon=report.lon,
    )


def reportable(actor: Actor, ids: Sequence[int]) -> list[Snapshot]:
    """Each of the pickups must be in the caller's sight. For a driver, it once was theirs."""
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
    entries = (
        select(Report)
        .filter_by(pickup_id=pickup_id)
        .options(joinedload(Report.author), selectinload(Report.photos))
        .order_by(Report.id)
    )
    with unscoped():
        history = list(db.session.scalars(entries))
    if actor.is_driver:
        return [report for report in history if report.author_id == actor.id]
    if actor.can(Permission.SEE_OFFICE):
        return history
    return [report for report in history if report.outcome in rules.IN_EFFECT]


@unscoped()
def held_reports(driver_id: int, day: date) -> list[Report]:
    """A driver's reports on that day's pickups that wait without effect, oldest first."""
    disputed = select(Pickup.id).where(Pickup.needs_review.is_(True), Pickup.date == day)
    held = select(Report).where(Report.pickup_id.in_(disputed), Report.outcome == Outcome.HELD)
    reports = db.session.scalars(held.order_by(Report.id))
    return [report for report in reports if report.author_id == driver_id]


def report_state(actor: Actor, pickup: Snapshot, report: NewReport) -> Snapshot:
    """Gives the pickup as it is afterwards."""
    refusals = report_states(actor, [(pickup, report)])
    if refusals:
        raise refusals[pickup.id]
    with unscoped():
        return snapshots(Pickup.id == pickup.id)[0]


def report_states(
    actor: Actor, reports: Sequence[tuple[Snapshot, NewReport]]
) -> dict[int, Problem]:
    """Record one report on each pickup that allows it, and say why the others do not."""
    history_of = histories([pickup.id for pickup, _ in reports])
    refusals = {}
    edits = []
    recorded = []
    for pickup, new in reports:
        report = _entry(actor, pickup, new)
        try:
            report.outcome = rules.judge(actor, pickup, history_of[pickup.id], report)
        except Problem as refusal:
            refusals[pickup.id] = refusal
        else:
            edits.append((pickup, _record(pickup, history_of[pickup.id], report)))
            recorded.append(vars(report))
    db.session.flush()
    insert_rows(table("reports"), recorded)
    change_pickups(actor, edits)
    return refusals


def report_many(
    actor: Actor, pickup_ids: Sequence[int], report: NewReport, *, is_sweep: bool
) -> Reported:
    """One report for a whole stop or route. A sweep is a selection by a filter without a state."""
    asked = list(dict.fromkeys(pickup_ids))
    spared = _spared_states(actor, report, is_sweep)
    pickups = [pickup for pickup in reportable(actor, asked) if pickup.state not in spared]
    refusals = report_states(actor, [(pickup, report) for pickup in pickups])
    reported = {pickup.id for pickup in pickups if pickup.id not in refusals}
    return Reported(
        ids=[id for id in asked if id in reported],
        skipped=[id for id in asked if id not in reported],
    )


def _spared_states(actor: Actor, report: NewReport, is_sweep: bool) -> set[PickupState]:
    """A sweep leaves finished pickups alone, and the office never finishes a cancelled one."""
    if report.state == PickupState.PLANNED:
        return set()
    if is_sweep:
        return {PickupState.DONE, PickupState.FAILED, PickupState.CANCELLED}
    if actor.can(Permission.SCHEDULE):
        return {PickupState.CANCELLED}
    return set()


def _entry(actor: Actor, pickup: Snapshot, new: NewReport) -> _Entry:
    received_at = new.received_at or clock.now()
    return _Entry(
        pickup_id=pickup.id,
        author_id=actor.id,
        state=new.state,
        at=new.at or clock.now(),
        received_at=received_at,
        reason=new.reason,
        quantity=new.quantity,
        weight_kg=new.weight_kg,
        skip_number=new.skip_number,
        note=new.note,
        lat=new.lat,
        lon=new.lon,
    )


def _record(pickup: Snapshot, history: Sequence[ReportValues], report: _Entry) -> PickupEdit:
    if report.state == PickupState.PLANNED:
        # An undo also takes back its author's reports that wait for review.
        for earlier in history:
            if earlier.author_id == report.author_id and earlier.outcome in rules.WAITING:
                earlier.outcome = Outcome.SUPERSEDED
    history = [*history, report]
    edit = effect_of(pickup, history) if report.outcome in rules.IN_EFFECT else PickupEdit()
    edit.needs_review = any(entry.outcome in rules.WAITING for entry in history)
    return edit


def effect_of(pickup: Snapshot, history: Sequence[ReportValues]) -> PickupEdit:
    """What the reports in effect say."""
    edit = _effect_on_any_pickup(pickup, history)
    if pickup.skip_action:
        # A job is one skip, and an empty one weighs nothing. The history keeps what was said.
        edit.reported_quantity = None
        if pickup.skip_action == SkipAction.DELIVER:
            edit.weight_kg = None
        if pickup.skip_action in (SkipAction.DELIVER, SkipAction.EXCHANGE):
            edit.skip_number = _noted_number(pickup, history)
    return edit


def _noted_number(pickup: Snapshot, history: Sequence[ReportValues]) -> str | None:
    """A number goes with the report that noted it. One that the office typed stays."""
    for report in reversed(history):
        if report.outcome not in rules.IN_EFFECT:
            continue
        if report.state != PickupState.DONE:
            break
        if report.skip_number:
            return report.skip_number
    was_reported = any(report.skip_number == pickup.skip_number for report in history)
    return None if was_reported else pickup.skip_number


def _effect_on_any_pickup(pickup: Snapshot, history: Sequence[ReportValues]) -> PickupEdit:
    edit = PickupEdit(
        state=PickupState.PLANNED,
        reason=None,
        reported_at=None,
        reported_quantity=None,
        weight_kg=None,
        is_closed=False,
    )
    in_effect = [report for report in history if report.outcome in rules.IN_EFFECT]
    if not in_effect:
        return edit

    last = in_effect[-1]
    edit.state = last.state
    if last.state == PickupState.FAILED:
        edit.reason = last.reason
    if last.state != PickupState.PLANNED:
        edit.reported_at = rules.credible_time(pickup, last)
    # A second `done` corrects only the figures that it gives.
    for report in reversed(in_effect):
        if report.state != PickupState.DONE:
            break
        if edit.reported_quantity is None:
            edit.reported_quantity = report.quantity
        if edit.weight_kg is None:
            edit.weight_kg = report.weight_kg
    # A quantity that someone has counted is what was lifted, whatever the exceptions.
    if last.state == PickupState.DONE and edit.reported_quantity is None and pickup.missed_bins:
        edit.reported_quantity = max(pickup.quantity - pickup.missed_bins, Decimal(0))
    return edit
