"""The queue through which a worker is woken, on Huey. What is to be done is in the job's row."""

from collections.abc import Callable

from flask import current_app
from huey import Huey, PostgresHuey, SqliteHuey

from aso.foundation.core.bookkeeping import bookkeeping, take_turn
from aso.foundation.core.settings import settings


def create_queue() -> None:
    if settings().postgres_url:
        # Two servers must not create Huey's tables at once.
        with bookkeeping():
            take_turn("queue")
            _huey(create_tables=True)
    else:
        _huey(create_tables=True)


def open_queue(run_job: Callable[[int], None]) -> Huey:
    """Each process opens its own, since a connection must not cross a fork."""
    app = current_app._get_current_object()  # type: ignore[attr-defined]

    def run_in_app(job_id: int) -> None:
        with app.app_context():
            run_job(job_id)

    huey = _huey(create_tables=False)
    app.extensions["aso_queue"] = huey.task(name="job")(run_in_app)
    return huey


def has_worker() -> bool:
    """True in a server and in a worker. A command, or a test's client, does its work itself."""
    return "aso_queue" in current_app.extensions


def wake_worker(job_id: int) -> None:
    if not has_worker():
        return
    try:
        current_app.extensions["aso_queue"](job_id)
    except Exception:
        # The job is stored, and a worker finds it by itself within seconds.
        current_app.logger.exception("No worker could be woken for job %d", job_id)


def is_queue_empty() -> bool:
    return not has_worker() or current_app.extensions["aso_queue"].huey.pending_count() == 0


def _huey(create_tables: bool) -> Huey:
    options = {"results": False, "create_tables": create_tables}
    if settings().postgres_url:
        return PostgresHuey("aso", dsn=settings().postgres_url, connect_timeout=10, **options)
    return SqliteHuey("aso", filename=str(settings().data_dir / "queue.sqlite3"), **options)
