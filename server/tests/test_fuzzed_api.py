"""Schemathesis makes requests from the OpenAPI document, as each role. None may end in a server error."""

import os
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from werkzeug import Client

from aso.core.actor import ANYONE
from aso.core.database import db
from aso.rights import RIGHTS
from tests.support.whole_company import fill

SEEDS = int(os.environ.get("ASO_TEST_SEEDS", 1))
# These would end the run's own login.
SPARED = {"auth.logout", "users.delete", "users.update", "users.bulk", "privacy.anonymise"}


class ClosingClient(Client):
    """Schemathesis leaves responses open, and an export's file would then fail whichever test collects it."""

    def open(self, *args, **options):
        return super().open(*args, **options | {"buffered": True})


def with_known_ids(value, name, choose):
    """Random ids name nothing, so the request would stop at the first check."""
    if isinstance(value, dict):
        return {key: with_known_ids(each, key, choose) for key, each in value.items()}
    if isinstance(value, list):
        return [with_known_ids(each, name.removesuffix("s"), choose) for each in value]
    return choose(name) if name.lower().endswith("id") and type(value) is int else value


def chooser(app, random):
    tables = {"customerId": "customers", "pickupPlaceId": "places", "serviceId": "services", "pickupId": "pickups"}
    tables |= {"driverId": "ab_user", "depotId": "depots", "yardId": "depots", "vehicleId": "vehicles"}
    with app.app_context():
        ids = {
            t.name: [row.id for row in db.session.execute(t.select())] for t in db.metadata.sorted_tables if "id" in t.c
        }
    return lambda name, table=None: random.choice(ids.get(tables.get(name, table)) or [1, 2, 2**31])


def fuzz(company, caller, operation, choose):
    api = next(api for api in company.app.appbuilder.baseviews if api.resource_name == operation.tags[0])
    model = getattr(api, "model", None)
    table = model and model.__mapper__.local_table.name

    @seed(SEEDS)
    @settings(
        max_examples=3 * SEEDS,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    def ask(case):
        for part in ("path_parameters", "query", "body"):
            setattr(case, part, with_known_ids(getattr(case, part), "", lambda name: choose(name, table)))
        token = {"Authorization": f"Bearer {caller.session['accessToken']}"} if caller.session else {}
        response = case.call(headers=token, session=ClosingClient(company.app))
        assert response.status_code < 500, (operation.label, case.path_parameters, case.query, case.body)

    ask()


@pytest.mark.postgres_only
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("role", ["Admin", "Driver", "Customer", ANYONE])
@pytest.mark.slow
def test_no_request_ends_in_a_server_error(company, role):
    fill(company)
    callers = {"Admin": company.admin, ANYONE: company.anyone}
    caller = callers.get(role) or company.log_in(company.admin.get("users", role=role)[-1]["email"])
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", company.app)
    choose, asked = chooser(company.app, Random(SEEDS)), 0
    for operation in (result.ok() for result in schema.get_all_operations()):
        name = operation.definition.raw["operationId"]
        resource, action = name.split(".")
        if action in RIGHTS[resource].of(role).actions and name not in SPARED:
            fuzz(company, caller, operation, choose)
            asked += 1
    assert asked > 5
    assert caller.get("health")
