"""Transactions that do not wait for the turn to write, where the database allows that.

They are for rows that no business rule reads: logins, jobs, mail. On PostgreSQL they run beside
the one writer, so each locks the row that it changes before it reads it. Holding that row, it must
wait for no other, or it could deadlock with the writer. It must not publish an event or notify.

On SQLite they are ordinary transactions.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import current_app
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from aso.foundation.core.database import WRITE_WAIT_SECONDS, db, is_writing, start_writing

T = TypeVar("T")

# The database is busy, full or away.
UNAVAILABLE = (OperationalError, PoolTimeout)
_RETRY_SECONDS = 1


def start_bookkeeping() -> None:
    """Whatever was read before is read afresh. Inside a writer's transaction it joins that."""
    if db.engine.name == "sqlite" or is_writing():
        start_writing()
        return
    db.session.rollback()
    # A snapshot would date from before the wait for a row.
    db.session.connection().exec_driver_sql(
        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; "
        f"SET LOCAL lock_timeout = '{WRITE_WAIT_SECONDS}s'"
    )


@contextmanager
def bookkeeping() -> Iterator[None]:
    try:
        start_bookkeeping()
        yield
        db.session.commit()
    finally:
        db.session.rollback()


def insist_on(write: Callable[[], None]) -> None:
    """Stores what has already happened, however long the database takes to accept it."""
    while True:
        try:
            with bookkeeping():
                return write()
        except UNAVAILABLE as error:
            cause = getattr(error, "orig", error)
            # SQLite calls a wrong statement operational too.
            if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
                raise
            current_app.logger.warning("Waiting for the database: %s", cause)
            time.sleep(_RETRY_SECONDS)


def locked(model: type[T], id: object) -> T | None:
    """The row as it is now, which nobody else changes until this transaction ends."""
    db.session.flush()
    # This is FOR NO KEY UPDATE, which lets others go on pointing at the row.
    return db.session.get(model, id, with_for_update={"key_share": True}, populate_existing=True)


def unlocked_rows(model: Any, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """For a statement on many rows. It leaves out those that someone else is changing."""
    free = select(model.id).where(*conditions).with_for_update(skip_locked=True)
    among_them: ColumnElement[bool] = model.id.in_(free.correlate(None))
    return among_them


def take_turn(name: str) -> None:
    """For a rule that no single row guards. The turn lasts until the transaction ends."""
    if db.engine.name == "postgresql":
        db.session.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))
