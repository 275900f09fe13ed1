"""Events carry news up the wings, inside the transaction that caused them.

`aso/wiring.py` lists who hears each.

They are delivered first in, first out. An event that a listener publishes waits until every
listener has heard the present one, so nobody hears of a change before the change that led to it.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import current_app

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped


@dataclass(frozen=True)
class Event:
    """Something that has happened, named in the past tense."""


E = TypeVar("E", bound=Event)
# It gets events of one kind, oldest first: a single one, or all those of a bulk change.
Listener = Callable[[Sequence[E]], None]

# Set while listeners run.
_waiting: ContextVar[deque[list[Event]] | None] = ContextVar("waiting", default=None)
# Set inside `gathering`.
_gathered: ContextVar[dict[type[Event], list[Event]] | None] = ContextVar("gathered", default=None)


def publish(event: Event) -> None:
    gathered = _gathered.get()
    if gathered is None:
        _deliver([[event]])
    else:
        gathered.setdefault(type(event), []).append(event)


@contextmanager
def gathering() -> Iterator[None]:
    """Hold the events of many like changes until the end, so that each kind is heard at once."""
    if _gathered.get() is not None:
        # The gathering around this one delivers them.
        yield
        return
    gathered: dict[type[Event], list[Event]] = {}
    token = _gathered.set(gathered)
    try:
        yield
    finally:
        _gathered.reset(token)
    _deliver(gathered.values())


def hears(kind: type[E], *listeners: Listener[E]) -> dict[type[Event], Sequence[Listener[Any]]]:
    """A line of the wiring. It lets mypy check that each listener takes this kind of event."""
    return {kind: listeners}


def one_by_one(listener: Callable[[E], None]) -> Listener[E]:
    """For a listener that gains nothing from seeing many events together."""

    def each(events: Sequence[E]) -> None:
        for event in events:
            listener(event)

    return each


def _deliver(batches: Iterable[list[Event]]) -> None:
    waiting = _waiting.get()
    if waiting is not None:
        waiting.extend(batches)
        return
    waiting = deque(batches)
    token = _waiting.set(waiting)
    try:
        # Listeners keep the whole installation in line, whatever the caller may see of it.
        with unscoped():
            while waiting:
                batch = waiting.popleft()
                db.session.flush()
                for listener in current_app.config["ASO_LISTENERS"][type(batch[0])]:
                    listener(batch)
    finally:
        _waiting.reset(token)
