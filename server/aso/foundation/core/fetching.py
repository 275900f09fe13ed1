"""Asking a server that the operator named, with bounds on its time and on its answer."""

import threading
import time
import urllib.error
import urllib.request
from concurrent.futures import Future
from http.client import HTTPException
from typing import Any

# All that a server which is slow, away or broken can raise.
FETCH_ERRORS = (OSError, HTTPException, ValueError)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """Customers' data goes to the server that the operator named, and no further."""


_OPENER = urllib.request.build_opener(_NoRedirects)
# The machine's proxy could not reach its loopback.
_LOOPBACK_OPENER = urllib.request.build_opener(_NoRedirects, urllib.request.ProxyHandler({}))


def fetch(url: str, seconds: float, most_bytes: int) -> bytes:
    """In a thread, since a socket's timeout covers neither DNS nor an answer that drips."""
    outcome: Future[bytes] = Future()

    def download() -> None:
        try:
            outcome.set_result(_download(url, seconds, most_bytes))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=download, name="fetch", daemon=True).start()
    return outcome.result(timeout=seconds)


def _download(url: str, seconds: float, most_bytes: int) -> bytes:
    deadline = time.monotonic() + seconds
    body = bytearray()
    opener = _LOOPBACK_OPENER if url.startswith("http://127.0.0.1:") else _OPENER
    try:
        with opener.open(url, timeout=seconds) as response:
            while part := response.read1(65_536):
                body += part
                if len(body) > most_bytes:
                    raise ValueError("its answer is too large")
                if time.monotonic() > deadline:
                    raise TimeoutError
    except urllib.error.HTTPError as error:
        error.close()
        raise
    return bytes(body)
