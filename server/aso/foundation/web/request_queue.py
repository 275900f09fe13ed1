"""Calls start a few at a time.

Python runs one thread at once, so more would only slow each other down.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from time import monotonic

_leave: ContextVar[Callable[[], None] | None] = ContextVar("leave", default=None)


def leave_turn() -> None:
    """Ends this call's turn early, if it has one."""
    if leave := _leave.get():
        leave()


class RequestQueue:
    """A call stops counting after `seconds`, so that a slow one holds nobody up."""

    def __init__(self, at_once: int = 2, seconds: float = 0.1) -> None:
        self._at_once, self._seconds = at_once, seconds
        self._queue, self._changed = threading.Lock(), threading.Condition()
        self._ends: dict[object, float] = {}

    @contextmanager
    def turn(self) -> Iterator[None]:
        call = object()
        # Only the first in the queue watches for a free turn.
        with self._queue, self._changed:
            while len(left := self._seconds_left()) >= self._at_once:
                self._changed.wait(min(left))
            self._ends[call] = monotonic() + self._seconds
        token = _leave.set(partial(self._end, call))
        try:
            yield
        finally:
            _leave.reset(token)
            self._end(call)

    def _end(self, call: object) -> None:
        with self._changed:
            self._ends.pop(call, None)
            self._changed.notify()

    def _seconds_left(self) -> list[float]:
        now = monotonic()
        return [end - now for end in self._ends.values() if end > now]
