"""Whole copies of the SQLite database, made while it is in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from aso.foundation.core.settings import settings


def backup_folder() -> Path:
    folder = settings().data_dir / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[Path]:
    """A private file to write, which takes the name only once it is complete."""
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def copy_sqlite(path: Path) -> None:
    with (
        whole_or_nothing(path) as partial,
        closing(sqlite3.connect(settings().sqlite_path)) as source,
    ):
        source.execute("VACUUM INTO ?", [str(partial)])
