"""Functions that take any number of items, and work on a few in each transaction.

    @stepped(size=100)
    def reconcile(actor: Actor, plan_ids: Sequence[int]) -> None: ...

Calling it does the work at once, if the transaction has room for it. Otherwise the work is stored
with the transaction, and the call that caused it answers only once it is done.

A step sees every row, and what others have done since the change was accepted. Its items and its
other arguments are stored as JSON, and read back by their annotations. A stored step names its
function, so renaming one needs a migration.
"""

import inspect
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, get_type_hints
from weakref import WeakKeyDictionary

from flask import g
from sqlalchemy import insert, update
from sqlalchemy.orm import SessionTransaction

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db, start_writing
from aso.foundation.core.documents import from_json
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.scope import unscoped
from aso.foundation.steps.models import Series, SeriesState, Step

Item = TypeVar("Item")
Details = ParamSpec("Details")
Answer = TypeVar("Answer")

# In full steps: a step, and what follows from it.
ROOM_IN_A_TRANSACTION = 3.0
# Even one item costs a dozen queries.
_LEAST_SHARE = 0.05
_STEPS_STORED_AT_ONCE = 50

KINDS: dict[str, "Stepped[Any, ..., Any]"] = {}
_room_used: WeakKeyDictionary[SessionTransaction, float] = WeakKeyDictionary()
_is_rehearsal: ContextVar[bool] = ContextVar("is_rehearsal", default=False)
_is_unlimited: ContextVar[bool] = ContextVar("is_unlimited", default=False)


class InSteps:
    """Stands for an answer that the steps will give, each its own part."""


@dataclass(frozen=True)
class Stepped(Generic[Item, Details, Answer]):
    work: Callable[Concatenate[Actor, Sequence[Item], Details], Answer]
    # So many items should take about a tenth of a second.
    size: int
    queue: str | None = None

    @property
    def name(self) -> str:
        return self.work.__name__

    def tuned(self, size: int, queue: str | None = None) -> "Stepped[Item, Details, Answer]":
        return replace(self, size=size, queue=queue)

    def __call__(
        self, actor: Actor, items: Sequence[Item], *args: Details.args, **kwargs: Details.kwargs
    ) -> None:
        """For what follows from a change. It must refuse nothing."""
        if not items or _is_rehearsal.get():
            return
        if not _is_unlimited.get() and not _take_room(len(items) / self.size):
            self.later(actor, items, *args, **kwargs)
            return
        with unscoped():
            for batch in batches(items, self.size):
                self.work(actor, batch, *args, **kwargs)

    def later(
        self, actor: Actor, items: Sequence[Item], *args: Details.args, **kwargs: Details.kwargs
    ) -> None:
        """Stores the work in this transaction, however little of it there is."""
        if _is_unlimited.get():
            self(actor, items, *args, **kwargs)
        elif items:
            steps = self._steps(items)
            series_id = self._add_series(actor, args, kwargs, SeriesState.OPEN, len(steps))
            _add_steps(series_id, steps)

    def prepare(
        self, actor: Actor, items: Sequence[Item], *args: Details.args, **kwargs: Details.kwargs
    ) -> None:
        """For items too bulky to store in one transaction. `accept_prepared` sets them going."""
        steps = self._steps(items)
        if not steps:
            return
        with short_transaction():
            series_id = self._add_series(actor, args, kwargs, SeriesState.PREPARED, len(steps))
        for some in batches(steps, _STEPS_STORED_AT_ONCE):
            with short_transaction():
                _add_steps(series_id, some)

    def rehearse(
        self, actor: Actor, items: Sequence[Item], *args: Details.args, **kwargs: Details.kwargs
    ) -> None:
        """Checks a large change whole, by taking each step and rolling it back."""
        token = _is_rehearsal.set(True)
        try:
            for batch in batches(items, self.size):
                with short_transaction():
                    self.work(actor, batch, *args, **kwargs)
                    db.session.flush()
                    db.session.rollback()
        finally:
            _is_rehearsal.reset(token)

    def is_large(self, items: Sequence[Item]) -> bool:
        return len(items) > self.size

    def answer(
        self, actor: Actor, items: Sequence[Item], *args: Details.args, **kwargs: Details.kwargs
    ) -> Answer | InSteps:
        """For a call that answers with the work's result: a dataclass of lists and counts.

        A large change must have been checked whole. An item that its step refuses all the same,
        because a colleague has changed it since, joins the answer's `skipped`.
        """
        if self.is_large(items):
            return self.answer_later(actor, items, *args, **kwargs)
        start_writing()
        _take_room(len(items) / self.size)
        return self.work(actor, items, *args, **kwargs)

    def answer_later(
        self, actor: Actor, items: Sequence[Item], *args: Details.args, **kwargs: Details.kwargs
    ) -> InSteps:
        # Its own steps need not make way for this call.
        start_writing(is_background=True)
        # The empty step gives the answer all of its fields, even if every item is refused.
        steps = [(-1, []), *self._steps(items)]
        _add_steps(self._add_series(actor, args, kwargs, SeriesState.OPEN, len(steps)), steps)
        return InSteps()

    def take(self, series: Series, step: Step) -> Answer:
        hints = get_type_hints(self.work)
        _, items_name, *_ = inspect.signature(self.work).parameters
        items = from_json(hints[items_name], step.items)
        details = {name: from_json(hints[name], value) for name, value in series.details.items()}
        _take_room(1)
        work: Callable[..., Answer] = self.work
        return work(series.actor, items, **details)

    def _steps(self, items: Sequence[Item]) -> list[tuple[int, list[Item]]]:
        starts = range(0, len(items), self.size)
        return [(start, list(items[start : start + self.size])) for start in starts]

    def _add_series(
        self, actor: Actor, args: Any, kwargs: Any, state: SeriesState, step_count: int
    ) -> int:
        arguments = inspect.signature(self.work).bind(actor, (), *args, **kwargs).arguments
        series = insert(Series).values(
            change_key=own_change_key(),
            action=g.get("action"),
            actor=actor,
            kind=self.name,
            details=dict(list(arguments.items())[2:]),
            queue=self.queue,
            state=state,
            step_count=step_count,
        )
        return db.session.execute(series.returning(Series.id)).scalar_one()


def stepped(
    size: int, queue: str | None = None
) -> Callable[
    [Callable[Concatenate[Actor, Sequence[Item], Details], Answer]], Stepped[Item, Details, Answer]
]:
    """Name the table as `queue` if the order of two such changes matters."""

    def register(
        work: Callable[Concatenate[Actor, Sequence[Item], Details], Answer],
    ) -> Stepped[Item, Details, Answer]:
        kind = Stepped(work, size, queue)
        assert kind.name not in KINDS
        KINDS[kind.name] = kind
        return kind

    return register


def own_change_key() -> str:
    """All that one call, job or command stores as steps is one change."""
    key: str = g.setdefault("change_key", secrets.token_hex(16))
    return key


@unscoped()
def accept_prepared() -> None:
    own = update(Series).filter_by(change_key=own_change_key(), state=SeriesState.PREPARED)
    db.session.execute(own.values(state=SeriesState.OPEN))


@contextmanager
def all_at_once() -> Iterator[None]:
    """Stores no steps. For filling a database that nobody uses yet."""
    token = _is_unlimited.set(True)
    try:
        yield
    finally:
        _is_unlimited.reset(token)


def _add_steps(series_id: int, steps: Sequence[tuple[int, list[Any]]]) -> None:
    rows = [{"series_id": series_id, "position": start, "items": items} for start, items in steps]
    db.session.execute(insert(Step), rows)


def _take_room(share: float) -> bool:
    """False if the transaction has too little left."""
    transaction = db.session().get_transaction()
    assert transaction is not None
    used = _room_used.get(transaction, 0) + max(share, _LEAST_SHARE)
    if used > ROOM_IN_A_TRANSACTION:
        return False
    _room_used[transaction] = used
    return True
