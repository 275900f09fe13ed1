"""Noting what a dispatcher's step changes, so that `undo.py` can put it back."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from flask import g
from sqlalchemy import ColumnElement, delete, false

from aso.dispatch.board.changes import (
    Assignment,
    Changes,
    NewAbsence,
    PickupChange,
    PlanChange,
    RoundChange,
    RouteChange,
)
from aso.dispatch.board.models import BoardStep
from aso.dispatch.board.weekday_drivers import weekday_drivers_of
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.queries import DriverDay, stored_route
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.records.fleet.models import Absence
from aso.work.pickups.snapshots import snapshots
from aso.work.rounds.lineups import periods_of
from aso.work.rounds.storing import timelines_since

KEPT_FOR = timedelta(days=1)


class Recording:
    """Begun before a step, with the pickups, drivers' days and plans that the step may change."""

    def __init__(
        self,
        actor: Actor,
        *,
        pickups: ColumnElement[bool] | None = None,
        days: Collection[DriverDay] = (),
        plan_ids: Sequence[int] = (),
        with_rounds: bool = False,
    ) -> None:
        self._actor = actor
        self._which_pickups = false() if pickups is None else pickups
        self._assignments = {
            pickup.id: Assignment.of(pickup) for pickup in snapshots(self._which_pickups)
        }
        self._plans = weekday_drivers_of(plan_ids)
        self._rounds = timelines_since(clock.today()) if with_rounds else None
        self._routes: dict[DriverDay, RouteDraft] = {}
        self._revisions: dict[DriverDay, int] = {}
        for whose in days:
            route = stored_route(whose.driver_id, whose.day)
            self._routes[whose] = RouteDraft.of(route)
            self._revisions[whose] = route.revision if route else 0

    def finish(self, undo_key: str | None, absence: Absence | None = None) -> None:
        """A step without a key is stored too, since it may stand in the way of another's undo."""
        db.session.flush()
        route_changes, written_route_ids = self._route_changes()
        changes = Changes(
            pickups=self._pickup_changes(),
            plans=self._plan_changes(),
            routes=route_changes,
            rounds=self._round_changes(),
            absence=NewAbsence(id=absence.id, version=absence.version) if absence else None,
        )
        db.session.execute(delete(BoardStep).where(BoardStep.made_at < clock.now() - KEPT_FOR))
        step = BoardStep(
            author_id=self._actor.id,
            undo_key=undo_key,
            change_key=g.get("change_key"),
            made_at=clock.now(),
            pickup_ids=[change.id for change in changes.pickups],
            route_ids=written_route_ids,
            changes=changes.as_json(),
        )
        db.session.add(step)

    def _pickup_changes(self) -> list[PickupChange]:
        changes = []
        for pickup in snapshots(self._which_pickups):
            before = self._assignments.get(pickup.id)
            after = Assignment.of(pickup)
            if before and before != after:
                change = PickupChange(id=pickup.id, day=pickup.date, before=before, after=after)
                changes.append(change)
        return changes

    def _plan_changes(self) -> list[PlanChange]:
        now = weekday_drivers_of(list(self._plans))
        return [
            PlanChange(id=plan_id, before=before, after=now[plan_id])
            for plan_id, before in self._plans.items()
            if before != now[plan_id]
        ]

    def _round_changes(self) -> list[RoundChange]:
        if self._rounds is None:
            return []
        now = timelines_since(clock.today())
        changes = []
        for id in sorted(self._rounds.keys() | now.keys()):
            before, after = periods_of(self._rounds.get(id, {})), periods_of(now.get(id, {}))
            if before != after:
                changes.append(RoundChange(id=id, before=before, after=after))
        return changes

    def _route_changes(self) -> tuple[list[RouteChange], list[int]]:
        """And the ids of the routes that the step wrote."""
        changes = []
        written_ids = []
        for whose, before in self._routes.items():
            route = stored_route(whose.driver_id, whose.day)
            if route is None:
                continue
            change = RouteChange(
                driver_id=whose.driver_id,
                day=whose.day,
                before=before,
                is_written=route.revision != self._revisions[whose],
                is_left_ordered_by_hand=route.is_ordered_by_hand,
            )
            changes.append(change)
            if change.is_written:
                written_ids.append(route.id)
        return changes, written_ids
