"""A backup is one SQLite database, whichever kind it came from, and goes back into either."""

import shutil
import sqlite3
import tempfile
from pathlib import Path

from alembic import command
from sqlalchemy import Connection, Table, delete, inspect, select
from sqlalchemy.exc import DatabaseError

from aso.foundation.core import backup_status
from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import alembic_config, migrate, schema_of
from aso.foundation.core.models import Fact
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.core.snapshots import copy_sqlite, whole_or_nothing
from aso.operations import backup_photos
from aso.operations.backup_files import copy_from_postgres, opened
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
            with whole_or_nothing(path) as partial:
                copy_from_postgres(partial)
        else:
            copy_sqlite(path)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"The backup could not be written: {error}") from error


def restore(path: Path, skip_missing_photos: bool = False) -> None:
    """All or nothing. An older release's backup is migrated in a copy, so the file stays."""
    migrate()
    with tempfile.TemporaryDirectory(dir=settings().data_dir) as folder:
        copy = Path(shutil.copy(path, folder))
        if not is_sound(copy):
            raise SetupError(f"{path} is not an ASO backup, or it is damaged.")
        with opened(copy) as backup, transaction():
            _require_empty()
            if not skip_missing_photos:
                _require_photos(backup, path.parent)
            backup_photos.take_photos_in(backup, path.parent)
            command.upgrade(alembic_config(backup), "head")
            copy_rows(backup, db.session.connection())
            continue_ids(db.session.connection())
            # Some may have been revoked since the backup.
            db.session.execute(db.metadata.tables["logins"].delete())
            # It speaks of another installation's folder.
            db.session.execute(delete(Fact).filter_by(name=backup_status.FACT))


def has_data() -> bool:
    if not (settings().postgres_url or settings().sqlite_path.exists()):
        return False
    with db.engine.connect() as connection:
        names = set(inspect(connection).get_table_names()) & {"ab_user", "places"}
        return any(_has_rows(connection, db.metadata.tables[name]) for name in names)


def is_sound(path: Path) -> bool:
    try:
        with opened(path) as backup:
            if backup.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                return False
            revision, _ = schema_of(backup)
            return bool(revision)
    except DatabaseError:
        return False


def _require_photos(backup: Connection, backups: Path) -> None:
    missing = backup_photos.missing_photos(backup, backups)
    if missing:
        raise SetupError(
            f"{len(missing)} of this daily backup's photos are not in "
            f"{backups / backup_photos.FOLDER}. Copy that folder along with the backup, "
            "or restore without them with --skip-missing-photos."
        )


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
