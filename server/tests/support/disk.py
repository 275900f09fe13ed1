"""A real file system that is small enough to fill."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.support.installation import new_environment


@contextmanager
def small_disk():
    """Its folder, and the settings of an installation that keeps its data there."""
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(
            ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder], capture_output=True
        ).returncode:
            pytest.skip("Only root on Linux can mount a small disk")
        try:
            environment = new_environment(Path(folder) / "aso")
            with _in_tablespace(environment.get("ASO_DATABASE_URL"), Path(folder) / "postgres"):
                yield Path(folder), environment
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def fill_up(disk):
    ballast = disk / "ballast"
    with pytest.raises(OSError, match="No space"):
        ballast.write_bytes(bytes(shutil.disk_usage(disk).total))
    yield
    ballast.unlink()


@contextmanager
def _in_tablespace(database_url, folder):
    if database_url is None:
        yield
        return
    name = database_url.rpartition("/")[2]
    folder.mkdir()
    # Whom scripts/with-postgres runs the cluster as.
    shutil.chown(folder, "nobody")
    with psycopg.connect(os.environ["ASO_TEST_POSTGRES_URL"], autocommit=True) as connection:
        connection.execute(f"CREATE TABLESPACE {name} LOCATION '{folder}'")
        connection.execute(f"ALTER DATABASE {name} SET TABLESPACE {name}")
        try:
            yield
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
            connection.execute(f"DROP TABLESPACE {name}")
