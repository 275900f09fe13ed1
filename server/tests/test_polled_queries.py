"""What every open screen asks again and again must not read all pickups."""

import pytest

from aso.foundation.core.database import db
from tests.support.contract import counted_queries


def plan_of(statement):
    values = (None,) * statement.count("?")
    steps = db.session.connection().exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values)
    return str(steps.all())


@pytest.mark.parametrize(
    "path", ["dashboard", "pickups?isExpress=true&isUnassigned=true&state=planned"]
)
def test_express_pickups_without_a_driver_are_read_from_their_own_index(company, admin, path):
    with counted_queries(company.app) as statements:
        admin.get(path)
    with company.app.app_context():
        plans = [plan_of(each) for each in statements if "is_express" in each.partition("WHERE")[2]]
    assert plans
    assert all("ix_pickups_driver_id_state" in plan for plan in plans)
