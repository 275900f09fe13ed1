"""Taking stored steps. A step and the note that it is done commit together, so it is taken once."""

from collections.abc import Sequence
from dataclasses import asdict, is_dataclass
from datetime import timedelta

from flask import current_app, g
from sqlalchemy import delete, select, update
from sqlalchemy.exc import OperationalError

from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.problems import Problem
from aso.foundation.core.process_locks import try_holding
from aso.foundation.core.scope import unscoped
from aso.foundation.steps.kinds import KINDS
from aso.foundation.steps.models import Series, SeriesState, Step, StepState

# As long as a call may be repeated under its key, and get the same answer.
KEPT_FOR = timedelta(days=30)
_PREPARED_AT_MOST = timedelta(hours=6)


def carry_all() -> None:
    """The worker's loop. One worker does it at a time, or the lock would get no rest."""
    if _next_series_id() is None:
        return
    db.session.rollback()
    with try_holding("steps") as is_mine:
        while is_mine and carry_one():
            pass


def carry_one() -> bool:
    """False if there is no step to take."""
    # A step has a session, an actor and a change of its own, whoever is waiting for it.
    with current_app.app_context(), unscoped():
        series_id = _next_series_id()
        if series_id is None:
            return False
        _take_next_step(series_id)
        return True


def retry_failed_steps() -> None:
    """At each start, which may be that of a mended version, and then once a day."""
    if db.session.scalar(select(Step.id).filter_by(state=StepState.FAILED).limit(1)) is None:
        return
    with transaction():
        failed = select(Step.series_id).filter_by(state=StepState.FAILED)
        for series_id in db.session.scalars(failed).all():
            series = db.session.get_one(Series, series_id)
            series.state = SeriesState.OPEN
            series.done_count -= 1
        waiting = update(Step).filter_by(state=StepState.FAILED).values(state=StepState.WAITING)
        db.session.execute(waiting)


def forget_old_steps() -> None:
    now = clock.now()
    has_failed = Series.id.in_(select(Step.series_id).filter_by(state=StepState.FAILED))
    is_old = (Series.state == SeriesState.ENDED) & (Series.created_at < now - KEPT_FOR)
    is_abandoned = (Series.state == SeriesState.PREPARED) & (
        Series.created_at < now - _PREPARED_AT_MOST
    )
    old = select(Series.id).where(is_old & ~has_failed | is_abandoned)
    for series_id in db.session.scalars(old).all():
        with short_transaction():
            db.session.execute(delete(Step).filter_by(series_id=series_id))
            db.session.execute(delete(Series).filter_by(id=series_id))


def _next_series_id() -> int | None:
    """The shortest first, so that a colleague's modest change does not wait for a huge one."""
    still_open = select(Series).filter_by(state=SeriesState.OPEN).order_by(Series.id)
    ready = _first_in_line(db.session.scalars(still_open).all())
    if not ready:
        return None
    return min(ready, key=lambda series: series.step_count - series.done_count).id


def _first_in_line(oldest_first: Sequence[Series]) -> list[Series]:
    """Those that no earlier series of their change, or of their queue, stands before."""
    lines: set[str | None] = set()
    first = []
    for series in oldest_first:
        own_lines = {series.change_key, series.queue} - {None}
        if not own_lines & lines:
            first.append(series)
        lines |= own_lines
    return first


def _take_next_step(series_id: int) -> None:
    waiting = select(Step).filter_by(series_id=series_id, state=StepState.WAITING)
    step_id = None
    try:
        with short_transaction():
            step = db.session.scalar(waiting.order_by(Step.position).limit(1))
            if step:
                step_id = step.id
                _take(db.session.get_one(Series, series_id), step)
    except OperationalError:
        # The database is busy, away or full, and the step still waits.
        raise
    except Exception as error:
        if step_id is None:
            raise
        with short_transaction():
            _set_aside(db.session.get_one(Step, step_id), error)


def _take(series: Series, step: Step) -> None:
    g.actor = series.actor
    g.action = series.action
    g.change_key = series.change_key
    answer = KINDS[series.kind].take(series, step)
    if is_dataclass(answer) and not isinstance(answer, type):
        step.answer = asdict(answer)
    _end(step, StepState.DONE)


def _set_aside(step: Step, error: Exception) -> None:
    """It halves the step until the one item that it stumbles on is alone."""
    if step.state != StepState.WAITING:
        return
    if len(step.items) > 1:
        half = len(step.items) // 2
        db.session.add(
            Step(series_id=step.series_id, position=step.position + half, items=step.items[half:])
        )
        step.items = step.items[:half]
        db.session.get_one(Series, step.series_id).step_count += 1
    elif isinstance(error, Problem):
        step.answer = {"skipped": step.items}
        _end(step, StepState.DONE)
    else:
        current_app.logger.error("Step %s of a large change failed", step.id, exc_info=error)
        _end(step, StepState.FAILED)


def _end(step: Step, state: StepState) -> None:
    series = db.session.get_one(Series, step.series_id)
    step.state = state
    series.done_count += 1
    # What a change says may be personal, and is kept no longer than it is needed.
    if state == StepState.DONE:
        step.items = []
    if series.done_count == series.step_count:
        series.state = SeriesState.ENDED
        failed = select(Step.id).filter_by(series_id=series.id, state=StepState.FAILED)
        if db.session.scalar(failed.limit(1)) is None:
            series.details = {}
