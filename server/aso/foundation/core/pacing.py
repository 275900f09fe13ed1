"""Long work writes in short transactions, and gives way to people's calls between them."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import text

from aso.foundation.core.database import db, last_call_to_write, transaction

# While calls come, the lock is free for 60% of the time, so most of them find it free.
_REST_FOR_A_SECOND_OF_WORK = 1.5
_CALLS_ARE_EXPECTED_FOR = 1.5
# A writer that is not a call goes unseen. SQLite keeps no queue, and it looks again every 100 ms.
_LONGEST_STRETCH = 3.0
_SQLITE_TURN = 0.11
# 16 MB, so that a step writes each of its pages once. Few connections ever take a step.
_ROOM_FOR_A_STEP = text("PRAGMA cache_size = -16000")


@dataclass
class _Pace:
    """Its times are in seconds, on the monotonic clock."""

    held_for: float = 0
    ended_at: float = 0
    stretch_began_at: float = 0
    busy_until: float = 0
    last_call: int = 0

    def rest(self) -> None:
        now = time.monotonic()
        last_call = last_call_to_write()
        is_new_work = now - self.ended_at > _CALLS_ARE_EXPECTED_FOR
        # The call that has just started the work is no sign of traffic.
        if last_call != self.last_call and not is_new_work:
            self.busy_until = now + _CALLS_ARE_EXPECTED_FOR
        self.last_call = last_call

        needed = self.held_for * _REST_FOR_A_SECOND_OF_WORK if now < self.busy_until else 0
        if db.engine.name == "sqlite" and now - self.stretch_began_at > _LONGEST_STRETCH:
            needed = max(needed, _SQLITE_TURN)
        time.sleep(max(0, self.ended_at + needed - now))
        if time.monotonic() - self.ended_at >= _SQLITE_TURN:
            self.stretch_began_at = time.monotonic()


_pace = _Pace()
# All long work of a process shares one pace.
_turn = threading.Lock()


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many in a row. It should take about a tenth of a second."""
    db.session.rollback()
    with _turn:
        _pace.rest()
        began_at = time.monotonic()
        try:
            with transaction(is_background=True):
                began_at = time.monotonic()
                if db.engine.name == "sqlite":
                    db.session.execute(_ROOM_FOR_A_STEP)
                yield
        finally:
            _pace.ended_at = time.monotonic()
            _pace.held_for = _pace.ended_at - began_at
