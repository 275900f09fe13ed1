import os
from datetime import date, datetime, time
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from tests.support.machine import new_database

MONDAY = "2027-03-01"
PRAGUE = ZoneInfo("Europe/Prague")
ROOT = Path(__file__).parents[3]
CASES = ROOT / "server/tests/cases"


def new_environment(folder):
    """The settings of a new installation, in a new PostgreSQL database if the run has a server."""
    environment = {"ASO_DATA_DIR": str(folder), "ASO_TILE_URL": "", "ASO_ARES_URL": ""}
    if server := os.environ.get("ASO_TEST_POSTGRES_URL"):
        environment["ASO_DATABASE_URL"] = new_database(server)
    return environment


@cache
def _deletions():
    return [
        f"DELETE FROM {table.name}"
        for table in reversed(db.metadata.sorted_tables)
        if table.name != "ab_role"
    ]


def empty_tables(app):
    with app.app_context(), transaction():
        statements = _deletions()
        for statement in ["; ".join(statements)] if db.engine.name == "postgresql" else statements:
            db.session.connection().exec_driver_sql(statement)


def instant(day, time_of_day="08:00"):
    return datetime.combine(date.fromisoformat(str(day)), time.fromisoformat(time_of_day), PRAGUE)


def set_clock(day, time_of_day="08:00"):
    clock.set_to(instant(day, time_of_day))


def outside_data(name):
    if not os.environ.get("ASO_TEST_DATA"):
        pytest.skip("ASO_TEST_DATA does not name the folder of outside data")
    return Path(os.environ["ASO_TEST_DATA"]).resolve() / name
