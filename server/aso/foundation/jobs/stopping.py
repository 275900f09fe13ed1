"""A worker that stops drops what it is doing, but for the moments that are marked here."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_changed = threading.Condition()
_is_stopping = threading.Event()
_busy_threads: set[int] = set()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Once the worker is stopping, a thread that comes here waits for the process to end."""
    with _changed:
        _changed.wait_for(lambda: not _is_stopping.is_set())
        _busy_threads.add(threading.get_ident())
    try:
        yield
    finally:
        with _changed:
            _busy_threads.discard(threading.get_ident())
            _changed.notify_all()


def wait_until_interruptible(seconds: float) -> None:
    with _changed:
        _is_stopping.set()
        _changed.wait_for(lambda: not _busy_threads, seconds)
