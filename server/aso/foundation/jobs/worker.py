"""Background work, on Huey, in threads of the serving process."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from flask import Flask
from huey import Huey, PostgresHuey, SqliteHuey, crontab
from huey.consumer import Consumer

from aso.foundation.core.database import transaction
from aso.foundation.core.settings import settings
from aso.foundation.jobs.running import recover_jobs, run_job

Chore = Callable[[], None]


class Worker(Consumer):
    """Runs jobs, and each chore at start and then every minute.

    A chore must be safe to repeat and to race.
    """

    def __init__(self, app: Flask, chores: Sequence[Chore]) -> None:
        with app.app_context():
            huey = _queue()
        app.extensions["aso_enqueue"] = huey.task(name="job")(_in_app(app, run_job))
        for chore in (recover_jobs, *chores):
            huey.periodic_task(crontab(), name=chore.__name__)(_in_app(app, chore))()
        super().__init__(huey, workers=4, max_delay=0.25, check_worker_health=False)

    def _set_signal_handlers(self) -> None:
        """The web server owns the process's signals."""


def keep_doing(app: Flask, chore: Chore, pause_seconds: float) -> None:
    """For a chore that cannot wait for the next minute, and must not hold up jobs."""

    def repeat() -> None:
        while True:
            try:
                _in_app(app, chore)()
            except Exception:
                app.logger.exception("%s failed", chore.__name__)
            time.sleep(pause_seconds)

    threading.Thread(target=repeat, name=chore.__name__, daemon=True).start()


def _queue() -> Huey:
    if settings().postgres_url:
        # Huey creates its tables, which two servers must not do at once.
        with transaction():
            return PostgresHuey("aso", results=False, dsn=settings().postgres_url)
    return SqliteHuey("aso", results=False, filename=str(settings().data_dir / "queue.sqlite3"))


def _in_app(app: Flask, work: Callable[..., None]) -> Callable[..., None]:
    def run(*arguments: Any) -> None:
        with app.app_context():
            work(*arguments)

    return run
