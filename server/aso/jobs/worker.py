"""Background work, on Huey, in threads of the serving process."""

from collections.abc import Callable, Sequence

from flask import Flask
from huey import Huey, PostgresHuey, SqliteHuey, crontab
from huey.consumer import Consumer

from aso.core.settings import Settings

Chore = Callable[[], None]


class Worker(Consumer):
    """Runs each chore at start and then every five minutes. A chore must be safe to repeat and to race."""

    def __init__(self, app: Flask, chores: Sequence[Chore]) -> None:
        huey = _queue(app.config["ASO"])
        for chore in chores:
            schedule = huey.periodic_task(crontab(minute="*/5"), name=chore.__name__)
            schedule(_in_app(app, chore))()
        super().__init__(huey, workers=2, max_delay=0.5, check_worker_health=False)

    def _set_signal_handlers(self) -> None:
        """The web server owns the process's signals."""


def _queue(settings: Settings) -> Huey:
    if settings.postgres_url:
        return PostgresHuey("aso", results=False, dsn=settings.postgres_url)
    return SqliteHuey("aso", results=False, filename=str(settings.data_dir / "queue.sqlite3"))


def _in_app(app: Flask, chore: Chore) -> Chore:
    def run() -> None:
        with app.app_context():
            chore()

    return run
