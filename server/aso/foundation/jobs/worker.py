"""What a worker process does: jobs from the queue, and each loop in a thread of its own."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import Flask
from huey.consumer import Consumer

from aso.foundation.core.process_locks import present_as_worker
from aso.foundation.jobs.queue import open_queue
from aso.foundation.jobs.running import hand_back_jobs, recover_jobs, run_job
from aso.foundation.jobs.stopping import wait_until_interruptible

JOBS_AT_ONCE = 4
_WATCH_SECONDS = 2
_FINISHING_SECONDS = 5
# So that a lasting fault does not flood the log.
_PAUSE_AFTER_FAULT_SECONDS = 1


@dataclass(frozen=True)
class Loop:
    """A chore that is done at the start, and again after each pause.

    It must be safe to repeat, to race with another worker's, and to be cut off at any point.
    """

    chore: Callable[[], object]
    pause_seconds: float


class _Consumer(Consumer):
    def _set_signal_handlers(self) -> None:
        """Whoever starts the worker owns the process's signals."""


def start_worker(app: Flask, loops: Sequence[Loop]) -> None:
    with app.app_context():
        huey = open_queue(run_job)
    for loop in (Loop(_stay_present, 0), Loop(recover_jobs, _WATCH_SECONDS), *loops):
        name = loop.chore.__name__
        threading.Thread(target=_repeat, args=(app, loop), name=name, daemon=True).start()
    _Consumer(
        huey, workers=JOBS_AT_ONCE, periodic=False, max_delay=0.25, check_worker_health=False
    ).start()


def stop_worker(app: Flask) -> None:
    """The process must end next, and its threads with it."""
    wait_until_interruptible(_FINISHING_SECONDS)
    with app.app_context():
        hand_back_jobs()


def _repeat(app: Flask, loop: Loop) -> None:
    while True:
        try:
            with app.app_context():
                loop.chore()
        except Exception:
            app.logger.exception("%s failed", loop.chore.__name__)
            time.sleep(_PAUSE_AFTER_FAULT_SECONDS)
        time.sleep(loop.pause_seconds)


def _stay_present() -> None:
    with present_as_worker() as check:
        while True:
            time.sleep(_WATCH_SECONDS)
            check()
