"""Bringing a database to the current schema."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from aso.foundation import migrations
from aso.foundation.core.database import db
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.core.snapshots import backup_folder, copy_sqlite


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config()
    config.set_main_option(
        "script_location", str(Path(migrations.__file__).parent).replace("%", "%%")
    )
    config.attributes.update(connection=connection or db.session.connection(), metadata=db.metadata)
    return config


def schema_of(connection: Connection) -> tuple[str | None, bool]:
    """Its revision, if it has one, and whether that is this release's.

    A newer release's is refused.
    """
    revision = MigrationContext.configure(connection).get_current_revision()
    known = [
        script.revision
        for script in ScriptDirectory.from_config(alembic_config(connection)).walk_revisions()
    ]
    if revision and revision not in known:
        raise SetupError(
            f"The database is from a newer release of ASO, with the schema {revision}. Upgrade ASO."
        )
    return revision, revision in known[:1]


def _upgrade() -> None:
    with db.engine.connect().execution_options(aso_writer=True) as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        if is_sqlite:
            # SQLite alters a table by copying it, which the keys that point at it would forbid.
            # This connection is not used again, and the keys are checked before it commits.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
            connection.detach()
        with connection.begin():
            command.upgrade(alembic_config(connection), "head")
            if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise SetupError("The database has rows that point nowhere. Nothing was changed.")


def migrate() -> None:
    try:
        # The file lock covers SQLite's switch to WAL, which waits for nobody.
        with FileLock(settings().data_dir / "migrate.lock"):
            revision, is_current = schema_of(db.session.connection())
            db.session.rollback()
            if is_current:
                return
            if revision and not settings().postgres_url:
                copy_sqlite(backup_folder() / f"before-upgrade-from-{revision}.sqlite3")
            _upgrade()
    except DatabaseError as error:
        raise SetupError(f"The database cannot be opened: {error.orig}") from error
    except sqlite3.Error as error:
        raise SetupError(
            f"The backup before the upgrade failed, so nothing was changed: {error}"
        ) from error
