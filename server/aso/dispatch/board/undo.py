"""Undo on the board. It puts back exactly what a step changed, or changes nothing and says why."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import ColumnElement, delete, false, select

from aso.dispatch.board.changes import (
    Assignment,
    Changes,
    NewAbsence,
    PickupChange,
    PlanChange,
    RouteChange,
)
from aso.dispatch.board.weekday_drivers import set_weekday_drivers, weekday_drivers_of
from aso.dispatch.routes.actions import changed_meanwhile
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.models import BoardStep
from aso.dispatch.routes.queries import revision_of, stored_route
from aso.dispatch.routes.storing import write_route
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.problems import conflict
from aso.records.accounts.models import User
from aso.records.audit.trail import note_changed
from aso.records.fleet.actions import announce_absence
from aso.records.fleet.models import Absence
from aso.records.fleet.queries import absence_check
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import snapshots

KEPT_FOR = timedelta(days=1)


class Recording:
    """Begun before a step, with the pickups, drivers' days and plans that the step may change."""

    def __init__(
        self,
        actor: Actor,
        pickups: ColumnElement[bool] | None = None,
        days: Collection[tuple[int, date]] = (),
        plan_ids: Sequence[int] = (),
    ) -> None:
        self._actor = actor
        self._which = false() if pickups is None else pickups
        self._assignments = {pickup.id: Assignment.of(pickup) for pickup in snapshots(self._which)}
        self._routes = {day: RouteDraft.of(stored_route(*day)) for day in days}
        self._revisions = {day: revision_of(*day) for day in days}
        self._plans = weekday_drivers_of(plan_ids)

    def finish(self, undo_key: str | None, absence: Absence | None = None) -> None:
        """A step without a key cannot be undone, but is stored too, since it may stand in the way
        of another's undo.
        """
        db.session.flush()
        changes = Changes(
            pickups=self._pickup_changes(),
            plans=self._plan_changes(),
            routes=self._route_changes(),
            absence=NewAbsence(absence.id, absence.version) if absence else None,
        )
        written = [
            stored_route(change.driver_id, change.day)
            for change in changes.routes
            if change.is_written
        ]
        db.session.execute(delete(BoardStep).where(BoardStep.made_at < clock.now() - KEPT_FOR))
        step = BoardStep(
            author_id=self._actor.id,
            undo_key=undo_key,
            made_at=clock.now(),
            pickup_ids=[change.id for change in changes.pickups],
            route_ids=[route.id for route in written if route],
            changes=changes.as_json(),
        )
        db.session.add(step)

    def _pickup_changes(self) -> list[PickupChange]:
        changes = []
        for pickup in snapshots(self._which):
            before, after = self._assignments.get(pickup.id), Assignment.of(pickup)
            if before and before != after:
                changes.append(
                    PickupChange(id=pickup.id, day=pickup.date, before=before, after=after)
                )
        return changes

    def _plan_changes(self) -> list[PlanChange]:
        now = weekday_drivers_of(list(self._plans))
        return [
            PlanChange(id, before, now[id])
            for id, before in self._plans.items()
            if before != now[id]
        ]

    def _route_changes(self) -> list[RouteChange]:
        changes = []
        for (driver_id, day), before in self._routes.items():
            if route := stored_route(driver_id, day):
                change = RouteChange(
                    driver_id=driver_id,
                    day=day,
                    before=before,
                    is_written=route.revision != self._revisions[driver_id, day],
                    is_left_ordered_by_hand=route.is_ordered_by_hand,
                )
                changes.append(change)
        return changes


def undo_step(actor: Actor, undo_key: str) -> None:
    """Undoing a step again does nothing, so a caller who had no answer can ask once more."""
    named = select(BoardStep).filter_by(undo_key=undo_key, author_id=actor.id)
    step = db.session.scalar(named.order_by(BoardStep.id.desc()).limit(1))
    if step is None or step.made_at < clock.now() - KEPT_FOR:
        raise conflict("UNDO_EXPIRED", "Only your own steps of the last day can be undone.")
    if step.is_undone:
        return
    changes = Changes.from_json(step.changes)
    later = db.session.scalars(
        select(BoardStep).where(BoardStep.id > step.id, ~BoardStep.is_undone)
    ).all()
    changed_since = {id for each in later for id in each.pickup_ids}
    written_since = {id for each in later for id in each.route_ids}
    if changed_since.intersection(step.pickup_ids) or written_since.intersection(step.route_ids):
        raise changed_meanwhile()

    # A refusal in any of these rolls back the others.
    absence = _delete_absence(changes.absence) if changes.absence else None
    _restore_pickups(actor, changes.pickups)
    if absence:
        announce_absence(actor, absence)
    _restore_plans(actor, changes.plans)
    for change in changes.routes:
        _restore_route(actor, change, written_since)
    step.is_undone = True


def _delete_absence(recorded: NewAbsence) -> Absence | None:
    """None if someone has deleted it already."""
    absence = db.session.get(Absence, recorded.id)
    if absence:
        if absence.version != recorded.version:
            raise changed_meanwhile()
        db.session.delete(absence)
        db.session.flush()
    return absence


def _restore_pickups(actor: Actor, changes: Sequence[PickupChange]) -> None:
    ids = [change.id for change in changes]
    pickups = {
        pickup.id: pickup
        for batch in batches(ids, 10_000)
        for pickup in snapshots(Pickup.id.in_(batch))
    }
    edits, history = [], {}
    for change in changes:
        pickup, before = pickups[change.id], change.before
        stays = (before.driver_id, before.is_pinned) == (pickup.driver_id, pickup.is_pinned)
        if pickup.state != PickupState.PLANNED and stays:
            # A plan that left it with its driver has nothing to take back here.
            continue
        if pickup.state in (PickupState.DONE, PickupState.FAILED):
            raise conflict("UNDO_FINISHED", "A pickup has been finished since.")
        if (
            pickup.state != PickupState.PLANNED
            or pickup.date != change.day
            or Assignment.of(pickup) != change.after
        ):
            raise changed_meanwhile()
        edits.append((pickup, PickupEdit(**before._asdict())))
        history[pickup.id] = {
            "driver_id": (pickup.driver_id, before.driver_id),
            "is_pinned": (pickup.is_pinned, before.is_pinned),
        }
    _require_drivers(
        {(edit.driver_id, pickup.date) for pickup, edit in edits if isinstance(edit.driver_id, int)}
    )
    note_changed("pickups", history)
    change_pickups(actor, edits)


def _require_drivers(days: Collection[tuple[int, date]]) -> None:
    is_absent, active = (
        absence_check(clock.today()),
        set(db.session.scalars(select(User.id).where(User.can_drive))),
    )
    if any(driver_id not in active or is_absent(driver_id, day) for driver_id, day in days):
        raise conflict("UNDO_ABSENT", "The driver who had this work is away.")


def _restore_plans(actor: Actor, changes: Sequence[PlanChange]) -> None:
    now = weekday_drivers_of([change.id for change in changes])
    if any(now[change.id] != change.after for change in changes):
        raise changed_meanwhile()
    set_weekday_drivers(actor, {change.id: change.before for change in changes})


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
    return not replace(Crew.of(change.driver_id, change.day), route=change.before).is_stale
