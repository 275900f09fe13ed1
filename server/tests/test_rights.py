import re

import jwt
import pytest
from sqlalchemy import func, select

from aso.foundation.core.actor import Actor, Profile
from aso.foundation.core.database import db
from aso.foundation.core.scope import scoped_to
from aso.foundation.web.access import visible_rows
from aso.records.services.models import Service
from aso.rights import RIGHTS
from tests.support.caller import Caller

OUTSIDE_THE_TABLE = {"asset", "notifications.listen"}


def routes(app):
    apis = {api.endpoint: api for api in app.appbuilder.baseviews}
    for rule in app.url_map.iter_rules():
        if rule.endpoint not in OUTSIDE_THE_TABLE:
            blueprint, action = rule.endpoint.split(".")
            method = min(rule.methods - {"HEAD", "OPTIONS"})
            yield (
                apis[blueprint].resource_name,
                action,
                method,
                re.sub("<.*?>", "987654", rule.rule)[5:],
            )


def test_the_rights_table_and_the_routes_name_the_same_actions(app):
    granted = {
        (resource, action)
        for resource, line in RIGHTS.items()
        for role in Profile
        for action in line.of(role).actions
    }
    assert {(resource, action) for resource, action, *_ in routes(app)} == granted


@pytest.mark.both_databases
@pytest.mark.parametrize("role", list(Profile))
def test_each_route_lets_in_exactly_the_roles_of_the_table(company, role):
    caller = company.caller_of(role)
    for resource, action, method, path in sorted(
        routes(company.app), key=lambda route: route[1] == "logout"
    ):
        with caller.send(method, path) as response:
            status = response.status_code
        if action in {*RIGHTS[resource].of(role).actions, *RIGHTS[resource].anyone}:
            assert status in (200, 201, 202, 400, 404, 422), path
        else:
            assert status == (401 if role == Profile.ANYONE else 403), path


@pytest.mark.both_databases
def test_a_model_without_a_grant_shows_no_rows(company):
    company.service()
    with (
        company.app.app_context(),
        scoped_to(Actor(Profile.DRIVER, id=1), visible_rows(Profile.DRIVER)),
    ):
        assert db.session.scalars(select(Service)).all() == []
        assert db.session.scalar(select(func.count(Service.id))) == 0


def test_users_cannot_raise_their_own_rights(company):
    driver = company.driver()
    assert driver.put(f"users/{driver.id}", {"role": "Admin"}, 403)["errors"] == {
        "role": "forbidden"
    }
    driver.put(f"users/{driver.id}", {"password": "without the old one"}, 403)
    whole = driver.get(f"users/{driver.id}")
    assert driver.put(f"users/{driver.id}", whole | {"locale": "de"})["locale"] == "de"


@pytest.mark.both_databases
def test_two_customers_at_one_place_learn_nothing_of_each_other(company):
    place, service = company.place(), company.service()
    mine = company.work(place=place, service=service)
    theirs = company.work(company.customer(customerName="Secret Neighbour"), place, service)
    for work in (mine, theirs):
        company.admin.report(company.pickups(company.plan(work))[0], "done")
        company.order(work)
    me = company.login_of(mine)
    lists = [name for name, line in RIGHTS.items() if "list" in line.customer.actions]
    for path in [*lists, "serviceUsings/aggregated?groupBy=customer,place"]:
        assert "Secret" not in me.send("GET", path).text
    assert me.get("pickups", q="secret") == []
    assert me.get("statistics") == {
        "cost": "100.00",
        "pickupCount": 1,
        "serviceUsingCount": 1,
        "unpricedCount": 0,
    }
    assert me.get("statistics", customerId=theirs["customerId"])["cost"] == "0.00"
    assert {
        day["count"] for day in me.get("calendar", fromDate="2027-03-01", toDate="2027-08-31")
    } == {1}
    assert (
        me.get(
            "calendar", fromDate="2027-03-01", toDate="2027-08-31", customerId=theirs["customerId"]
        )
        == []
    )
    me.get(f"customersPickupPlaces/pickupPlaces/{theirs['customerId']}", 404)
    me.get("prices/quote", 422, **theirs)


def test_a_driver_sees_no_money(company):
    driver = company.driver()
    company.order(driver=driver, price="777.00")
    for answer in (driver.get("pickups"), driver.call("routes/generate")):
        assert "777.00" not in str(answer)
        assert "price" not in str(answer).lower()


def test_a_forged_token_is_refused(company):
    token = company.admin.session["accessToken"]
    unsigned = jwt.encode(jwt.decode(token, options={"verify_signature": False}), None, "none")
    for forged in (
        "nonsense",
        token[:-4] + "AAAA",
        unsigned,
        company.admin.session["refreshToken"],
    ):
        Caller(company.app, company.admin.session | {"accessToken": forged}).get("users", 401)
