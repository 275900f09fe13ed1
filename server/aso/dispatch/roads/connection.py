"""Calling the road server, with bounds on how long it may take and how much it may say."""

import threading
import time
import urllib.error
import urllib.request
from concurrent.futures import Future
from http.client import HTTPException
from typing import Any

from flask import g, has_request_context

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


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """Customers' locations go to the server that the operator named, and no further."""


_OPENER = urllib.request.build_opener(_NoRedirects)
# The machine's proxy could not reach its loopback.
_LOOPBACK_OPENER = urllib.request.build_opener(_NoRedirects, urllib.request.ProxyHandler({}))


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
            return _download_within(f"{self._url}/{path}", seconds)
        except (OSError, HTTPException, ValueError) as error:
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


def _download_within(url: str, seconds: float) -> bytes:
    """In a thread, since a socket's timeout covers neither DNS nor an answer that drips."""
    outcome: Future[bytes] = Future()

    def download() -> None:
        try:
            outcome.set_result(_download(url, seconds))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=download, name="osrm", daemon=True).start()
    return outcome.result(timeout=seconds)


def _download(url: str, seconds: float) -> bytes:
    deadline = time.monotonic() + seconds
    body = bytearray()
    opener = _LOOPBACK_OPENER if url.startswith("http://127.0.0.1:") else _OPENER
    try:
        with opener.open(url, timeout=seconds) as response:
            while part := response.read1(65_536):
                body += part
                if len(body) > MOST_BYTES:
                    raise ValueError("its answer is too large")
                if time.monotonic() > deadline:
                    raise TimeoutError
    except urllib.error.HTTPError as error:
        error.close()
        raise
    return bytes(body)
