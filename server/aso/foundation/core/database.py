"""The connection and its transactions.

One transaction writes at a time, on PostgreSQL as on SQLite, so a rule checked inside one still
holds at its commit. Readers never wait, and see the data as it was when they began.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from flask import Flask, has_request_context
from flask_appbuilder import Model
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, event

from aso.foundation.core.documents import to_json
from aso.foundation.core.settings import Settings, settings

T = TypeVar("T")

WRITE_WAIT_SECONDS = 20
_WRITER_LOCK = 0x41534F
# In the data folder. Its time tells the worker process that calls are writing.
_LAST_CALL = "last-write"

db = SQLAlchemy(metadata=Model.metadata)


def connect_database(app: Flask, settings: Settings) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database_url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "pool_size": 10,
        "max_overflow": 30,
        # The one last used has its pages and statements at hand.
        "pool_use_lifo": True,
        "pool_pre_ping": bool(settings.postgres_url),
        "hide_parameters": True,
        "json_serializer": to_json,
        "connect_args": {"connect_timeout": 10}
        if settings.postgres_url
        else {"timeout": WRITE_WAIT_SECONDS},
    }
    if settings.postgres_url:
        app.config["SQLALCHEMY_ENGINE_OPTIONS"]["isolation_level"] = "REPEATABLE READ"
    db.init_app(app)
    with app.app_context():
        if settings.postgres_url:
            event.listen(db.engine, "connect", _prepare_postgres)
            event.listen(db.engine, "begin", _begin_postgres)
        else:
            event.listen(db.engine, "connect", _prepare_sqlite)
            event.listen(db.engine, "begin", _begin_sqlite)


def _prepare_postgres(connection: Any, _record: Any) -> None:
    # It would spend most of a second compiling a query that then runs for 5 ms.
    connection.execute("SET jit = off")
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    # In pages. One step of a large change can write the default's thousand.
    connection.execute("PRAGMA wal_autocheckpoint = 6000")


def _begin_sqlite(connection: Connection) -> None:
    # A transaction that began by reading cannot start to write once anyone else has committed.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if _is_writer(connection) else "BEGIN")


def _begin_postgres(connection: Connection) -> None:
    if _is_writer(connection):
        # A snapshot would date from before the wait for the lock.
        connection.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; "
            f"SET LOCAL lock_timeout = '{WRITE_WAIT_SECONDS}s'; "
            f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
        )


def _is_writer(connection: Connection) -> bool:
    return bool(connection.get_execution_options().get("aso_writer"))


def is_writing() -> bool:
    return db.session().in_transaction() and _is_writer(db.session.connection())


def start_writing(is_background: bool = False) -> None:
    """Wait for the turn to write. Whatever was read before is read afresh."""
    if not is_writing():
        db.session.rollback()
        if has_request_context() and not is_background:
            # It is only a hint, which a full disk must not turn into an error.
            with suppress(OSError):
                (settings().data_dir / _LAST_CALL).touch()
        db.session.connection(execution_options={"aso_writer": True})


@contextmanager
def transaction(is_background: bool = False) -> Iterator[None]:
    try:
        start_writing(is_background)
        yield
        db.session.commit()
    finally:
        db.session.rollback()


def last_call_to_write() -> int:
    """A number that changes whenever a call to this machine asks for the turn to write."""
    try:
        return (settings().data_dir / _LAST_CALL).stat().st_mtime_ns
    except FileNotFoundError:
        return 0


def batches(items: Sequence[T], size: int = 1000) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
