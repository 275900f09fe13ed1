"""Locks that end with the process that holds them, so a held one proves that it is alive.

That needs no heartbeat, which a busy database could keep from being written. On PostgreSQL each is
the advisory lock of a connection of its own, and on SQLite a locked file in the data folder.
"""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from sqlalchemy import text

from aso.foundation.core.database import db
from aso.foundation.core.settings import settings

# The two halves of the key that all workers share.
_WORKERS = (0x41534F, 1)
# PostgreSQL then drops the connection of a machine that has vanished within half a minute.
_KEEPALIVES = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)


def try_holding(name: str) -> AbstractContextManager[bool]:
    """Gives False at once if another thread or process has the lock."""
    if settings().postgres_url:
        return _try_on_postgres(name)
    return try_holding_file(_path_of(name))


@contextmanager
def try_holding_file(path: Path) -> Iterator[bool]:
    """The file exists only while it is held, or until the next try after a crash."""
    with path.open("a") as file:
        # Its last holder may have removed it since it was opened.
        is_mine = _try_flock(file.fileno()) and os.fstat(file.fileno()).st_nlink > 0
        try:
            yield is_mine
        finally:
            if is_mine:
                path.unlink(missing_ok=True)


@contextmanager
def present_as_worker() -> Iterator[Callable[[], object]]:
    """Gives a check that raises once the lock has been lost with its connection."""
    if settings().postgres_url:
        with _own_connection() as connection:
            connection.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", _WORKERS)
            yield lambda: connection.execute("SELECT 1")
    else:
        with _path_of("workers").open("a") as file:
            fcntl.flock(file, fcntl.LOCK_SH)
            yield lambda: None


def is_any_worker_alive() -> bool:
    if settings().postgres_url:
        holders = text(
            "SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid "
            "WHERE datname = current_database() AND locktype = 'advisory' "
            "AND classid = :high AND objid = :low AND objsubid = 2"
        )
        return bool(db.session.scalar(holders, {"high": _WORKERS[0], "low": _WORKERS[1]}))
    with suppress(FileNotFoundError), _path_of("workers").open() as file:
        return not _try_flock(file.fileno())
    return False


@contextmanager
def _try_on_postgres(name: str) -> Iterator[bool]:
    with _own_connection() as connection:
        attempt = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0))"
        [(is_mine,)] = connection.execute(attempt, [name])
        try:
            yield is_mine
        finally:
            # Closing frees it too, but only a moment later.
            with suppress(psycopg.OperationalError):
                connection.execute("SELECT pg_advisory_unlock_all()")


@contextmanager
def _own_connection() -> Iterator[psycopg.Connection[Any]]:
    url = settings().postgres_url or ""
    with psycopg.connect(url, autocommit=True, connect_timeout=10) as connection:
        connection.execute(_KEEPALIVES)
        yield connection


def _try_flock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _path_of(name: str) -> Path:
    return settings().data_dir / f"{name}.lock"
