"""Stores a small database of the present schema, which every later release must open whole."""

import gzip
import sqlite3
import tempfile
from contextlib import closing

from aso.foundation.core.migrate import migrate
from tests.support.company import Company
from tests.support.installation import CASES, MONDAY, set_clock
from tests.support.whole_company import fill, opened

if __name__ == "__main__":
    set_clock(MONDAY)
    with tempfile.TemporaryDirectory() as folder, opened({"ASO_DATA_DIR": folder}) as app:
        with app.app_context():
            migrate()
        fill(Company(app))
        with closing(sqlite3.connect(f"{folder}/aso.sqlite3")) as connection:
            [(schema,)] = connection.execute("SELECT version_num FROM alembic_version")
            (CASES / f"release-{schema}.sql.gz").write_bytes(
                gzip.compress("\n".join(connection.iterdump()).encode())
            )
