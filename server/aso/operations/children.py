"""The processes that a server keeps beside the one that answers requests.

They are forked, so they start at once and share the server's memory.
"""

import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress

# One that dies as it starts is not started again sooner than this.
_RESTART_SECONDS = 1
_LOOK_SECONDS = 0.1
_log = logging.getLogger("aso")


class Child:
    """`run` is given a function that returns when it is time to stop."""

    def __init__(self, name: str, run: Callable[[Callable[[], None]], None]) -> None:
        self._name = name
        self._run = run
        self._pid: int | None = None
        self._started_at = 0.0

    def keep_alive(self, after_fork: Callable[[], None]) -> None:
        """The caller must have no other thread, and no open connection."""
        if self._is_alive() or time.monotonic() < self._started_at + _RESTART_SECONDS:
            return
        if self._started_at:
            _log.error("The %s process has died, and is started again", self._name)
        self._started_at = time.monotonic()
        parent = os.getpid()
        try:
            self._pid = os.fork()
        except OSError:
            _log.exception("The %s process could not be started", self._name)
        if self._pid == 0:
            self._live(parent, after_fork)

    def ask_to_stop(self) -> None:
        if self._pid and self._is_alive():
            os.kill(self._pid, signal.SIGTERM)

    def end_by(self, deadline: float) -> None:
        while self._pid and self._is_alive():
            if time.monotonic() > deadline:
                os.kill(self._pid, signal.SIGKILL)
            time.sleep(0.01)

    def _is_alive(self) -> bool:
        # Gunicorn may have collected it first.
        with suppress(ChildProcessError):
            if self._pid and os.waitpid(self._pid, os.WNOHANG) == (0, 0):
                return True
        self._pid = None
        return False

    def _live(self, parent: int, after_fork: Callable[[], None]) -> None:
        """It never returns into the parent's code."""
        try:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            wait = waiting_for_stop(unless=lambda: os.getppid() != parent)
            after_fork()
            self._run(wait)
        except BaseException:
            _log.exception("The %s process failed", self._name)
            os._exit(1)
        os._exit(0)


def waiting_for_stop(unless: Callable[[], bool]) -> Callable[[], None]:
    """From now on, a signal to stop only ends the wait of the function that this gives."""
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, lambda received, _frame: signals.append(received))

    def wait() -> None:
        while not signals and not unless():
            time.sleep(_LOOK_SECONDS)

    return wait
