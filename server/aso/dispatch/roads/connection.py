"""Calling the road server, with bounds on how long it may take and how much it may say."""

import threading
import time

from flask import g, has_request_context

from aso.foundation.core.fetching import FETCH_ERRORS, fetch

# For one call, from looking the host up to the last byte.
CALL_SECONDS = 10.0
# For all the calls of one request together, since a person is waiting.
REQUEST_SECONDS = 8.0
PAUSE_SECONDS = 30.0
MOST_BYTES = 8_000_000
# A failure that comes sooner costs the next caller too little to be worth a pause.
_QUICK_FAILURE_SECONDS = 1.0


class RoadsUnavailable(Exception):
    pass


class Connection:
    def __init__(self, url: str) -> None:
        self._url = url
        self._lock = threading.Lock()
        self._paused_until: float | None = None

    def get(self, path: str) -> bytes:
        seconds = _seconds_left()
        self._require_no_pause()
        started = time.monotonic()
        is_worth_a_pause = False
        try:
            return fetch(f"{self._url}/{path}", seconds, MOST_BYTES)
        except FETCH_ERRORS as error:
            was_slow = time.monotonic() - started > _QUICK_FAILURE_SECONDS
            is_worth_a_pause = was_slow or isinstance(error, TimeoutError)
            raise RoadsUnavailable(str(error) or "it took too long") from error
        finally:
            ended = time.monotonic()
            # Without the pause, every driver would wait out the deadline in turn.
            self._paused_until = ended + PAUSE_SECONDS if is_worth_a_pause else None
            if has_request_context():
                g.waited_for_roads = g.get("waited_for_roads", 0) + ended - started

    def _require_no_pause(self) -> None:
        with self._lock:
            if self._paused_until is None:
                return
            if time.monotonic() < self._paused_until:
                raise RoadsUnavailable("it took too long a moment ago")
            # This caller finds out whether it is back. The others do not wait with it.
            self._paused_until = time.monotonic() + CALL_SECONDS


def _seconds_left() -> float:
    if not has_request_context():
        return CALL_SECONDS
    left: float = REQUEST_SECONDS - g.get("waited_for_roads", 0)
    if left <= 0:
        raise RoadsUnavailable("this request has waited long enough")
    return min(left, CALL_SECONDS)
