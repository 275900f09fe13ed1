"""Opening a backup, which is a SQLite database, and copying the installation's rows into one."""

import sqlite3
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic import command
from sqlalchemy import Connection, NullPool, create_engine

from aso.foundation.core.database import db
from aso.foundation.core.documents import to_json
from aso.foundation.core.migrate import alembic_config, schema_of
from aso.foundation.core.settings import SetupError, settings
from aso.operations.copying import copy_rows


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    engine = create_engine(
        f"sqlite:///{path}", poolclass=NullPool, hide_parameters=True, json_serializer=to_json
    )
    with engine.begin() as connection:
        yield connection


def copy_from_postgres(path: Path, left_empty: Container[str] = ()) -> None:
    """From one snapshot, which keeps no writer waiting."""
    source = db.session.connection()
    _, is_current = schema_of(source)
    if not is_current:
        raise SetupError(
            "The database is empty, or from an older release. "
            "Back it up with the release that runs it."
        )
    with opened(path) as backup:
        command.upgrade(alembic_config(backup), "head")
        copy_rows(source, backup, left_empty)


def copy_from_sqlite(path: Path, left_empty: Container[str]) -> None:
    """Table by table in one snapshot, since VACUUM INTO can leave nothing out."""
    with closing(sqlite3.connect(path, isolation_level=None)) as backup:
        backup.execute("ATTACH ? AS live", [str(settings().sqlite_path)])
        backup.execute("BEGIN")
        # Tables come before their indexes.
        schema = backup.execute(
            "SELECT type, name, sql FROM live.sqlite_master"
            " WHERE name NOT LIKE 'sqlite%' ORDER BY type != 'table'"
        ).fetchall()
        for _, _, definition in schema:
            backup.execute(definition)
        for kind, name, _ in schema:
            if kind == "table" and name not in left_empty:
                backup.execute(f'INSERT INTO main."{name}" SELECT * FROM live."{name}"')
        backup.execute("DELETE FROM main.sqlite_sequence")
        backup.execute("INSERT INTO main.sqlite_sequence SELECT * FROM live.sqlite_sequence")
        backup.execute("COMMIT")
