"""Bringing a database to the current schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from sqlalchemy.exc import DatabaseError

from aso import migrations
from aso.core.database import db, transaction
from aso.core.settings import SetupError, settings


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    config.attributes.update(connection=db.session.connection(), metadata=db.metadata)
    return config


def migrate() -> None:
    try:
        # The file lock covers SQLite's switch to WAL, which waits for nobody.
        with FileLock(settings().data_dir / "migrate.lock"), transaction():
            command.upgrade(alembic_config(), "head")
    except CommandError as error:
        raise SetupError(f"The database is from a newer release of ASO. {error}") from error
    except DatabaseError as error:
        raise SetupError(f"The database cannot be opened: {error.orig}") from error
