"""Waiting for large changes, and telling how far they are."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from flask import g
from sqlalchemy import ColumnElement, func, select, true
from sqlalchemy.exc import OperationalError

from aso.foundation.core.database import db, start_writing
from aso.foundation.core.problems import Problem
from aso.foundation.core.process_locks import is_any_worker_alive
from aso.foundation.core.scope import unscoped
from aso.foundation.steps.carrying import carry_one
from aso.foundation.steps.kinds import Item, Stepped
from aso.foundation.steps.models import Series, SeriesState, Step, StepState

Progress = Callable[[float], None]

_LOOK_EVERY_SECONDS = 0.1
_STALLED_AFTER_SECONDS = 60
_PROGRESS_WORTH_TELLING = 0.03


@dataclass(frozen=True)
class Underway:
    key: str
    action: str | None
    author_id: int | None
    # From 0 to 1. It can fall, when a step gives rise to more.
    progress: float


def finish_own_change(progress: Progress = lambda _: None) -> None:
    """Call it after the commit. It returns once the steps that this caller has stored are done."""
    key = g.get("change_key")
    if key:
        finish_change(key, progress)


@unscoped()
def finish_change(key: str, progress: Progress = lambda _: None) -> None:
    if g.get("change_key") == key:
        # Whatever this caller does next is another change.
        del g.change_key
    try:
        _wait_for(Series.change_key == key, progress)
    except OperationalError as error:
        raise _delayed() from error
    if failed_step_count(Series.change_key == key):
        message = "The change was made, but failed on some records. The server's log says why."
        raise Problem(500, "CHANGE_INCOMPLETE", message)


@unscoped()
def finish_all_changes(progress: Progress = lambda _: None) -> None:
    """For a reader who must not see half of a change. Whatever was read before is read afresh."""
    _wait_for(true(), progress)


@unscoped()
def start_writing_between_changes() -> None:
    """As `start_writing`, at a moment when no large change is half done."""
    start_writing()
    while _underway(true()):
        finish_all_changes()
        start_writing()


def choose_items(
    kind: Stepped[Item, ..., Any], select: Callable[[], Sequence[Item]]
) -> Sequence[Item]:
    """A few are chosen with the turn to write, and many once their queue has emptied."""
    if kind.is_large(select()):
        with unscoped():
            _wait_for(Series.queue == kind.queue, lambda _: None)
    else:
        start_writing()
    return select()


@unscoped()
def changes_underway() -> list[Underway]:
    return _underway(true())


@unscoped()
def answer_of(key: str) -> dict[str, Any]:
    """The steps' parts of it, with their lists joined and their counts added up.

    A text is the same in all of them.
    """
    parts = select(Step.answer).join(Series).where(Series.change_key == key)
    whole: dict[str, Any] = {}
    for part in db.session.scalars(parts.order_by(Series.id, Step.position)):
        for name, value in (part or {}).items():
            if name in whole and not isinstance(value, str):
                whole[name] += value
            else:
                whole[name] = value
    return whole


def failed_step_count(*where: ColumnElement[bool]) -> int:
    failed = select(func.count()).select_from(Step).join(Series)
    return db.session.scalar(failed.where(Step.state == StepState.FAILED, *where)) or 0


def _wait_for(chosen: ColumnElement[bool], progress: Progress) -> None:
    told = 0.0
    steps_done = None
    moved_at = time.monotonic()
    while True:
        db.session.rollback()
        underway = _underway(chosen)
        if not underway:
            db.session.rollback()
            return
        # Of all changes, since this one may be waiting for its turn.
        now_done = db.session.scalar(select(func.sum(Series.done_count)))
        if now_done != steps_done:
            steps_done, moved_at = now_done, time.monotonic()
        elif time.monotonic() - moved_at > _STALLED_AFTER_SECONDS:
            raise _delayed()
        is_left_to_worker = is_any_worker_alive()
        # Telling it may be a write of its own.
        if underway[0].progress >= told + _PROGRESS_WORTH_TELLING:
            told = underway[0].progress
            progress(told)
        # No connection is held while waiting.
        db.session.rollback()
        if is_left_to_worker or not carry_one():
            time.sleep(_LOOK_EVERY_SECONDS)


def _delayed() -> Problem:
    message = "A large change is accepted, and will be finished once the database can be written."
    return Problem(503, "CHANGE_DELAYED", message)


def _underway(chosen: ColumnElement[bool]) -> list[Underway]:
    open_keys = select(Series.change_key).where(Series.state == SeriesState.OPEN, chosen)
    of_open_changes = select(Series).where(Series.change_key.in_(open_keys)).order_by(Series.id)
    by_change: dict[str, list[Series]] = {}
    for series in db.session.scalars(of_open_changes):
        by_change.setdefault(series.change_key, []).append(series)
    return [
        Underway(
            key=key,
            action=series[0].action,
            author_id=series[0].actor.id,
            progress=sum(each.done_count for each in series)
            / sum(each.step_count for each in series),
        )
        for key, series in by_change.items()
    ]
