"""Schemathesis makes requests from the OpenAPI document, as each role.

None may end in a server error.
"""

import os
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from werkzeug import Client

from aso.foundation.core.actor import Profile
from aso.foundation.core.database import db, transaction
from aso.records.accounts.actions import NewUser, create_user
from aso.rights import RIGHTS
from tests.support.company import PASSWORD
from tests.support.whole_company import fill

SEEDS = int(os.environ.get("ASO_TEST_SEEDS", 1))
# These may end the caller's login or rights, so they come last, and each request has a new caller.
ENDING_LOGINS = {
    "auth.logout",
    "users.delete",
    "users.update",
    "users.bulk",
    "users.log_out",
    "privacy.anonymise",
}


class ClosingClient(Client):
    """Schemathesis leaves responses open, and an export's file would then fail whichever test
    collects it.
    """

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
    tables = {
        "customerId": "customers",
        "pickupPlaceId": "places",
        "serviceId": "services",
        "pickupId": "pickups",
    }
    tables |= {
        "driverId": "ab_user",
        "depotId": "depots",
        "yardId": "depots",
        "vehicleId": "vehicles",
    }
    with app.app_context():
        ids = {
            t.name: [row.id for row in db.session.execute(t.select())]
            for t in db.metadata.sorted_tables
            if "id" in t.c
        }
    return lambda name, table=None: random.choice(ids.get(tables.get(name, table)) or [1, 2, 2**31])


def newcomer(company, role, customer_id):
    """Made past the API, since the admin may be gone."""
    person = {"name": "Newcomer", "email": company.email(), "role": role, "password": PASSWORD}
    with company.app.app_context(), transaction():
        create_user(NewUser(**person, customer_id=customer_id))
    return company.log_in(person["email"])


def fuzz(company, next_caller, operation, choose):
    api = next(
        api for api in company.app.appbuilder.baseviews if api.resource_name == operation.tags[0]
    )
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
            setattr(
                case,
                part,
                with_known_ids(getattr(case, part), "", lambda name: choose(name, table)),
            )
        caller = next_caller()
        token = (
            {"Authorization": f"Bearer {caller.session['accessToken']}"} if caller.session else {}
        )
        response = case.call(headers=token, session=ClosingClient(company.app))
        assert response.status_code < 500, (
            operation.label,
            case.path_parameters,
            case.query,
            case.body,
        )

    ask()


@pytest.mark.postgres_only
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("role", ["Admin", "Driver", "Customer", Profile.ANYONE])
@pytest.mark.slow
def test_no_request_ends_in_a_server_error(company, role):
    fill(company)
    callers = {"Admin": company.admin, Profile.ANYONE: company.anyone}
    caller = callers.get(role) or company.log_in(company.admin.get("users", role=role)[-1]["email"])
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", company.app)
    choose = chooser(company.app, Random(SEEDS))
    operations = {
        each.ok().definition.raw["operationId"]: each.ok() for each in schema.get_all_operations()
    }
    granted = [
        name
        for name in operations
        if name.split(".")[1]
        in RIGHTS[name.split(".")[0]].of("full" if role == "Admin" else role).actions
    ]
    assert len(granted) > 5
    for name in (name for name in granted if name not in ENDING_LOGINS):
        fuzz(company, lambda: caller, operations[name], choose)
    # Had its login ended on the way, the rest would have met nothing but 401.
    assert caller.get("auth/logins" if caller.session else "health")
    for name in (name for name in granted if name in ENDING_LOGINS):
        fuzz(
            company,
            lambda: newcomer(company, role, caller.session["userData"]["customerId"]),
            operations[name],
            choose,
        )
