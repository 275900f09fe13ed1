"""A backup is one SQLite database, whichever kind it came from, and goes back into either."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from filelock import FileLock
from sqlalchemy import (
    Connection,
    Integer,
    NullPool,
    Table,
    create_engine,
    func,
    insert,
    inspect,
    select,
)
from sqlalchemy.exc import DatabaseError

from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import alembic_config, migrate, schema_of
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.core.snapshots import backup_folder, copy_sqlite, whole_or_nothing

# What an installation has before anyone has used it.
_BUILT_IN = ("ab_role", "facts")
_WITH_FILES = ("photos", "uploads", "mails")


def back_up(path: Path) -> None:
    """It never migrates, since the server that is running may be an older one."""
    if path.exists():
        raise SetupError(f"{path} exists. Choose another name.")
    if not path.parent.is_dir():
        raise SetupError(f"There is no folder {path.parent}.")
    if not has_data():
        raise SetupError("This installation has no data. Check ASO_DATA_DIR and ASO_DATABASE_URL.")
    try:
        (_copy_postgres if settings().postgres_url else copy_sqlite)(path)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"The backup could not be written: {error}") from error


def restore(path: Path) -> None:
    """All or nothing. A backup of an older release is migrated on the way, and the file itself
    stays as it is.
    """
    migrate()
    with tempfile.TemporaryDirectory(dir=settings().data_dir) as folder:
        if not is_sound(copy := Path(shutil.copy(path, folder))):
            raise SetupError(f"{path} is not an ASO backup, or it is damaged.")
        with _opened(copy) as backup, transaction():
            _require_empty()
            command.upgrade(alembic_config(backup), "head")
            _copy_rows(backup, db.session.connection())
            _continue_ids(db.session.connection())
            # Some may have been revoked since the backup.
            db.session.execute(db.metadata.tables["logins"].delete())


def has_data() -> bool:
    if not (settings().postgres_url or settings().sqlite_path.exists()):
        return False
    with db.engine.connect() as connection:
        names = set(inspect(connection).get_table_names()) & {"ab_user", "places"}
        return any(
            connection.scalar(select(1).select_from(db.metadata.tables[name]).limit(1))
            for name in names
        )


def is_sound(path: Path) -> bool:
    try:
        with _opened(path) as backup:
            return bool(
                backup.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
                and schema_of(backup)[0]
            )
    except DatabaseError:
        return False


def daily_backups() -> list[Path]:
    return sorted(backup_folder().glob("daily-*.sqlite3"))


def back_up_daily() -> None:
    if settings().postgres_url or not settings().backup_days:
        return
    path = backup_folder() / f"daily-{clock.today()}.sqlite3"
    with FileLock(backup_folder() / "daily.lock"):
        # After a lost database, copies of an empty one must not push out the good ones.
        if path.exists() or not has_data():
            return
        # Filling the disk would stop the very work that a backup is there to keep.
        if shutil.disk_usage(path.parent).free < 2 * settings().sqlite_path.stat().st_size:
            raise SetupError("There is too little free space for the daily backup.")
        copy_sqlite(path)
        for old in daily_backups()[: -settings().backup_days]:
            old.unlink()


@contextmanager
def _opened(path: Path) -> Iterator[Connection]:
    with create_engine(
        f"sqlite:///{path}", poolclass=NullPool, hide_parameters=True
    ).begin() as connection:
        yield connection


def _copy_postgres(path: Path) -> None:
    source = db.session.connection()
    if not schema_of(source)[1]:
        raise SetupError(
            "The database is empty, or from an older release. Back it up with the release that runs it."
        )
    with whole_or_nothing(path) as partial, _opened(partial) as backup:
        command.upgrade(alembic_config(backup), "head")
        _copy_rows(source, backup)


def _require_empty() -> None:
    for table in db.metadata.sorted_tables:
        if table.name not in (*_BUILT_IN, "guesses") and db.session.scalar(
            select(1).select_from(table).limit(1)
        ):
            raise SetupError(
                "This installation has data. Move its aso.sqlite3* files away, or use an empty database."
            )


def _copy_rows(source: Connection, target: Connection) -> None:
    for table in reversed(db.metadata.sorted_tables):
        target.execute(table.delete())
    for table in db.metadata.sorted_tables:
        # In the order of ids, since a credit note points at its invoice.
        rows = select(table).order_by(*table.primary_key)
        at_once = 10 if table.name in _WITH_FILES else 2000
        for batch in (
            source.execute(rows.execution_options(yield_per=at_once)).mappings().partitions()
        ):
            target.execute(insert(table), [dict(row) for row in batch])


def _continue_ids(connection: Connection) -> None:
    """Also past deleted records, or a new one would inherit the history of one of them."""
    trail = db.metadata.tables["audit_entries"].c
    for table in filter(_has_serial_id, db.metadata.sorted_tables):
        used = (
            select(func.max(table.c.id)),
            select(func.max(trail.record_id)).where(trail.table_name == table.name),
        )
        last = max(connection.scalar(query) or 0 for query in used)
        if connection.dialect.name == "postgresql":
            # Flask-AppBuilder's tables name their sequences themselves, in the same way.
            connection.execute(select(func.setval(f"{table.name}_id_seq", last + 1, False)))
        else:
            connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table.name,))
            connection.exec_driver_sql(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", (table.name, last)
            )


def _has_serial_id(table: Table) -> bool:
    return "id" in table.c and isinstance(table.c.id.type, Integer)
