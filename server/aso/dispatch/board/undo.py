"""Undo on the board. It puts back exactly what a step changed, or changes nothing and says why."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import select

from aso.dispatch.board.changes import (
    Assignment,
    Changes,
    NewAbsence,
    PickupChange,
    PlanChange,
    RoundChange,
    RouteChange,
)
from aso.dispatch.board.conflicts import changed_meanwhile
from aso.dispatch.board.models import BoardStep
from aso.dispatch.board.recording import KEPT_FOR
from aso.dispatch.board.requests import UndoRequest
from aso.dispatch.board.weekday_drivers import set_weekday_drivers, weekday_drivers_of
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.queries import stored_route
from aso.dispatch.routes.storing import write_route
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.events import gathering
from aso.foundation.core.problems import conflict
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.web.schemas import Data
from aso.records.accounts.models import User
from aso.records.audit.trail import note_changed
from aso.records.fleet.actions import announce_absence
from aso.records.fleet.models import Absence
from aso.records.fleet.queries import absence_check
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.rounds.actions import with_plans_taken
from aso.work.rounds.lineups import periods_of, timeline_of
from aso.work.rounds.storing import timelines_since, write_timelines


def undo_step(actor: Actor, undo_key: str) -> UndoRequest | InSteps:
    """Undoing a step again does nothing, so a caller who had no answer can ask once more."""
    step = _own_step(actor, undo_key)
    part_ids: Sequence[int] = [step.id]
    if step.change_key:
        parts = select(BoardStep.id).filter_by(change_key=step.change_key)
        part_ids = db.session.scalars(parts.order_by(BoardStep.id.desc())).all()
    if undo_parts.is_large(part_ids):
        undo_parts.rehearse(actor, part_ids, undo_key)
    return undo_parts.answer(actor, part_ids, undo_key)


def undone_in_steps(answer: Data) -> UndoRequest:
    if "skipped" in answer:
        raise conflict(
            "UNDO_PARTLY", "Someone changed a part of it meanwhile, and that part stays."
        )
    return UndoRequest(answer["undo_key"])


@stepped(size=1, queue="plans")
def undo_parts(actor: Actor, step_ids: Sequence[int], undo_key: str) -> UndoRequest:
    for id in step_ids:
        _undo(actor, db.session.get_one(BoardStep, id))
    return UndoRequest(undo_key)


def _undo(actor: Actor, step: BoardStep) -> None:
    if step.is_undone:
        return
    later_steps = _steps_after(step)
    pickups_changed_since = {id for later in later_steps for id in later.pickup_ids}
    routes_written_since = {id for later in later_steps for id in later.route_ids}
    if pickups_changed_since & set(step.pickup_ids) or routes_written_since & set(step.route_ids):
        raise changed_meanwhile()

    # A refusal in any of these rolls back the others. The absence goes first, since nobody absent
    # can get their work back.
    changes = Changes.from_json(step.changes)
    absence = _delete_absence(changes.absence) if changes.absence else None
    _restore_pickups(actor, changes.pickups)
    if absence:
        announce_absence(actor, absence)
    with gathering():
        _restore_plans(actor, changes.plans)
        _restore_rounds(actor, changes.rounds, since=clock.day_of(step.made_at))
    for change in changes.routes:
        _restore_route(actor, change, routes_written_since)
    step.is_undone = True


def _own_step(actor: Actor, undo_key: str) -> BoardStep:
    named = select(BoardStep).filter_by(undo_key=undo_key, author_id=actor.id)
    step = db.session.scalar(named.order_by(BoardStep.id.desc()).limit(1))
    if step is None or step.made_at < clock.now() - KEPT_FOR:
        raise conflict("UNDO_EXPIRED", "Only your own steps of the last day can be undone.")
    return step


def _steps_after(step: BoardStep) -> Sequence[BoardStep]:
    """Anyone's, unless they have been undone."""
    later = select(BoardStep).where(BoardStep.id > step.id, ~BoardStep.is_undone)
    return db.session.scalars(later).all()


def _delete_absence(recorded: NewAbsence) -> Absence | None:
    """None if someone has deleted it already."""
    absence = db.session.get(Absence, recorded.id)
    if absence is None:
        return None
    if absence.version != recorded.version:
        raise changed_meanwhile()
    db.session.delete(absence)
    db.session.flush()
    return absence


def _restore_pickups(actor: Actor, changes: Sequence[PickupChange]) -> None:
    pickups = {}
    for ids in batches([change.id for change in changes], 10_000):
        for pickup in snapshots(Pickup.id.in_(ids)):
            pickups[pickup.id] = pickup

    to_restore = []
    for change in changes:
        pickup = pickups[change.id]
        if _needs_restoring(pickup, change):
            _require_as_left(pickup, change)
            to_restore.append(change)
    _require_former_drivers(to_restore)

    edits = []
    history = {}
    for change in to_restore:
        edits.append((pickups[change.id], PickupEdit(**change.before._asdict())))
        history[change.id] = {
            "driver_id": (change.after.driver_id, change.before.driver_id),
            "is_pinned": (change.after.is_pinned, change.before.is_pinned),
        }
    note_changed("pickups", history)
    change_pickups(actor, edits)


def _needs_restoring(pickup: Snapshot, change: PickupChange) -> bool:
    """A plan that left a pickup with its driver has nothing to take back once it is finished."""
    before = change.before
    is_as_before = pickup.driver_id == before.driver_id and pickup.is_pinned == before.is_pinned
    return pickup.state == PickupState.PLANNED or not is_as_before


def _require_as_left(pickup: Snapshot, change: PickupChange) -> None:
    if pickup.state in (PickupState.DONE, PickupState.FAILED):
        raise conflict("UNDO_FINISHED", "A pickup has been finished since.")
    if (
        pickup.state != PickupState.PLANNED
        or pickup.date != change.day
        or Assignment.of(pickup) != change.after
    ):
        raise changed_meanwhile()


def _require_former_drivers(changes: Sequence[PickupChange]) -> None:
    is_absent = absence_check(clock.today())
    active_ids = set(db.session.scalars(select(User.id).where(User.can_drive)))
    for change in changes:
        driver_id = change.before.driver_id
        if driver_id and (driver_id not in active_ids or is_absent(driver_id, change.day)):
            raise conflict("UNDO_ABSENT", "The driver who had this work is away.")


def _restore_plans(actor: Actor, changes: Sequence[PlanChange]) -> None:
    now = weekday_drivers_of([change.id for change in changes])
    if any(now[change.id] != change.after for change in changes):
        raise changed_meanwhile()
    set_weekday_drivers(actor, {change.id: change.before for change in changes})


def _restore_rounds(actor: Actor, changes: Sequence[RoundChange], since: date) -> None:
    """A round that the step made is left without a day, and so counts as ended."""
    if not changes:
        return
    now = timelines_since(since)
    if any(periods_of(now.get(change.id, {})) != change.after for change in changes):
        raise changed_meanwhile()
    restored = now | {change.id: timeline_of(change.before) for change in changes}
    if with_plans_taken(restored, [change.id for change in changes], since) != restored:
        # One of its plans has joined a third round since.
        raise changed_meanwhile()
    write_timelines(actor, since, now, restored)


def _restore_route(actor: Actor, change: RouteChange, written_since: Collection[int]) -> None:
    route = stored_route(change.driver_id, change.day)
    assert route is not None, "Routes are never deleted."
    is_decided_since = (
        route.id in written_since or route.is_ordered_by_hand != change.is_left_ordered_by_hand
    )
    if change.is_written:
        if is_decided_since:
            raise changed_meanwhile()
        route.revision += 1
        write_route(actor, route, change.before)
    elif not is_decided_since and RouteDraft.of(route) != change.before and _fits_again(change):
        # It was regenerated after the move that is being undone.
        write_route(actor, route, change.before)


def _fits_again(change: RouteChange) -> bool:
    crew = Crew.of(change.driver_id, change.day)
    return not replace(crew, route=change.before).is_stale
