"""A backup is one SQLite database, whichever kind it came from, and goes back into either."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from filelock import FileLock
from sqlalchemy import Connection, NullPool, Table, create_engine, inspect, select
from sqlalchemy.exc import DatabaseError

from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import alembic_config, migrate, schema_of
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.core.snapshots import backup_folder, copy_sqlite, whole_or_nothing
from aso.operations.copying import continue_ids, copy_rows

# Tables that may have rows before anyone has logged in.
_FILLED_BEFORE_USE = ("ab_role", "facts", "guesses")


def back_up(path: Path) -> None:
    """It never migrates, since the server that is running may be an older one."""
    if path.exists():
        raise SetupError(f"{path} exists. Choose another name.")
    if not path.parent.is_dir():
        raise SetupError(f"There is no folder {path.parent}.")
    if not has_data():
        raise SetupError("This installation has no data. Check ASO_DATA_DIR and ASO_DATABASE_URL.")
    try:
        if settings().postgres_url:
            _copy_postgres(path)
        else:
            copy_sqlite(path)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"The backup could not be written: {error}") from error


def restore(path: Path) -> None:
    """All or nothing. An older release's backup is migrated in a copy, so the file stays."""
    migrate()
    with tempfile.TemporaryDirectory(dir=settings().data_dir) as folder:
        copy = Path(shutil.copy(path, folder))
        if not is_sound(copy):
            raise SetupError(f"{path} is not an ASO backup, or it is damaged.")
        with _opened(copy) as backup, transaction():
            _require_empty()
            command.upgrade(alembic_config(backup), "head")
            copy_rows(backup, db.session.connection())
            continue_ids(db.session.connection())
            # Some may have been revoked since the backup.
            db.session.execute(db.metadata.tables["logins"].delete())


def has_data() -> bool:
    if not (settings().postgres_url or settings().sqlite_path.exists()):
        return False
    with db.engine.connect() as connection:
        names = set(inspect(connection).get_table_names()) & {"ab_user", "places"}
        return any(_has_rows(connection, db.metadata.tables[name]) for name in names)


def is_sound(path: Path) -> bool:
    try:
        with _opened(path) as backup:
            if backup.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                return False
            revision, _ = schema_of(backup)
            return bool(revision)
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
    engine = create_engine(f"sqlite:///{path}", poolclass=NullPool, hide_parameters=True)
    with engine.begin() as connection:
        yield connection


def _copy_postgres(path: Path) -> None:
    source = db.session.connection()
    _, is_current = schema_of(source)
    if not is_current:
        raise SetupError(
            "The database is empty, or from an older release. "
            "Back it up with the release that runs it."
        )
    with whole_or_nothing(path) as partial, _opened(partial) as backup:
        command.upgrade(alembic_config(backup), "head")
        copy_rows(source, backup)


def _require_empty() -> None:
    connection = db.session.connection()
    for table in db.metadata.sorted_tables:
        if table.name not in _FILLED_BEFORE_USE and _has_rows(connection, table):
            raise SetupError(
                "This installation has data. "
                "Move its aso.sqlite3* files away, or use an empty database."
            )


def _has_rows(connection: Connection, table: Table) -> bool:
    return connection.scalar(select(1).select_from(table).limit(1)) is not None
