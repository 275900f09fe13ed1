"""What every open screen asks again and again must not read all pickups."""

import pytest
from sqlalchemy import event

from aso.foundation.core.database import db


@pytest.mark.parametrize(
    "path", ["dashboard", "pickups?isExpress=true&isUnassigned=true&state=planned"]
)
def test_express_pickups_without_a_driver_are_read_from_their_own_index(company, admin, path):
    plans = []

    def explain(connection, cursor, statement, parameters, *_):
        if "is_express" in statement.partition("WHERE")[2]:
            steps = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
            plans.append(str(steps.fetchall()))

    with company.app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", explain)
    try:
        admin.get(path)
    finally:
        event.remove(engine, "before_cursor_execute", explain)
    assert plans
    assert all("ix_pickups_driver_id_state" in plan for plan in plans)
