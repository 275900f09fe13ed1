"""The limits of each access that no single resource's contract shows."""

import pytest

from tests.support.caller import Caller
from tests.support.company import PASSWORD, weekly
from tests.support.importing import table
from tests.support.installation import MONDAY


@pytest.fixture
def dispatcher(company):
    return company.clerk("dispatcher")


@pytest.fixture
def accountant(company):
    return company.clerk("accountant")


def forbidden_fields(caller, path, body, method="PUT"):
    return sorted(caller.expect(403, method, path, body)["errors"])


def test_an_admin_has_full_access_by_default_and_the_last_one_keeps_it(company, admin, dispatcher):
    me = f"users/{admin.id}"
    assert (admin.get(me)["access"], admin.session["userData"]["access"]) == ("full", "full")
    for change in ({"access": "accountant"}, {"role": "Driver"}, {"isActive": False}):
        assert admin.put(me, change, 409)["code"] == "LAST_ADMIN"
    assert admin.refused(f"users/{company.driver().id}", {"access": "full"}, "PUT") == {
        "access": "adminsOnly"
    }
    admin.put(f"users/{dispatcher.id}", {"access": "full"})
    admin.put(me, {"access": "viewer"})
    admin.post("customers", {"customerName": "Too late"}, 403)
    assert dispatcher.put(me, admin.get(me) | {"role": "Driver"})["access"] is None


@pytest.mark.parametrize("access", ["dispatcher", "accountant", "viewer"])
def test_each_access_keeps_its_own_account_and_cannot_raise_it(company, access):
    clerk = company.clerk(access)
    me = f"users/{clerk.id}"
    assert clerk.put(me, clerk.get(me) | {"locale": "de"})["locale"] == "de"
    assert forbidden_fields(clerk, me, {"access": "full", "email": "x@example.com"}) == [
        "access",
        "email",
    ]
    clerk.post("bookmarks", {"link": "/pickups", "title": "Svozy"})


def test_a_dispatcher_plans_and_orders_and_sees_a_price_but_sets_none(company, admin, dispatcher):
    work = company.work()
    assert forbidden_fields(dispatcher, "servicePlans", work | {"monthlyFee": 1}, "POST") == [
        "monthlyFee"
    ]
    assert forbidden_fields(
        dispatcher, "serviceUsings", work | {"date": MONDAY, "price": 0}, "POST"
    ) == ["price"]
    order = dispatcher.post("serviceUsings", work | {"date": "2027-02-01"})
    assert dispatcher.get("orderCosts", filter={"id": [order["id"]]})[0]["total"] == "100.00"
    dispatcher.report({"id": order["pickupId"]}, "done")
    assert company.cost() == "100.00"
    login = {"customerName": "X", "addUserModel": {"fullname": "Y", "email": "y@example.com"}}
    assert forbidden_fields(dispatcher, "customers", login, "POST") == ["addUserModel"]


def test_a_scheduled_change_is_moved_or_dropped_only_by_those_who_could_make_it(
    company, admin, dispatcher, accountant
):
    path = f"servicePlans/{company.plan(price=100)['id']}"
    accountant.put(path, {"price": 120, "effectiveFrom": "2027-04-01"})
    dispatcher.put(path, {"rules": weekly(2), "effectiveFrom": "2027-05-01"})
    terms = admin.get(path)["terms"]
    for clerk, others in ((dispatcher, "2027-04-01"), (accountant, "2027-05-01")):
        clerk.put(path, clerk.get(path))
        clerk.delete(f"{path}/terms/{others}", 403)
        clerk.put(f"{path}/terms/{others}", {"effectiveFrom": "2027-06-01"}, 403)
    assert admin.get(path)["terms"] == terms
    dispatcher.delete(f"{path}/terms/2027-05-01")
    assert len(accountant.delete(f"{path}/terms/2027-04-01")["terms"]) == 1


def test_an_accountant_closes_a_month_but_leaves_the_bank_account_alone(company, books, accountant):
    pickup = books.done()
    accountant.call(
        f"charges/{books.charge(pickup)['id']}/correct", {"quantity": 2, "reason": "Přeplněno"}
    )
    company.result_of(accountant.post("invoices/run", {"toDate": MONDAY}, 202))
    company.result_of(accountant.post("invoices/issue", {"filter": {}}, 202))
    assert [(each["number"], each["net"]) for each in accountant.get("invoices")] == [
        ("20270001", "200.00")
    ]
    assert accountant.put("company", accountant.get("company") | {"dueDays": 30})["dueDays"] == 30
    assert forbidden_fields(accountant, "company", {"iban": "CZ5508000000001234567899"}) == ["iban"]


def test_a_dispatcher_finds_drivers_and_no_other_user(company, admin, dispatcher):
    driver, login = company.driver(fullname="Novák Jiří"), company.login_of(company.work())
    admin.put(f"users/{login.id}", {"fullname": "Novák Petr"})
    assert sorted(dispatcher.ids("users")) == [dispatcher.id, driver.id]
    [people] = dispatcher.get("search", q="novak")
    assert [item["title"] for item in people["items"]] == ["Novák Jiří"]
    dispatcher.get("audit", 404, resource="users", recordId=login.id)


def test_a_viewer_who_opens_a_route_stores_none(company, admin):
    driver = company.driver()
    company.order(driver=driver)
    assert company.clerk("viewer").get("routes/day", driverId=driver.id)["route"]["stops"]
    assert admin.get("routes/current", driverId=driver.id)["stops"] == []


def test_a_job_is_its_authors_and_runs_only_while_they_may_start_it(
    company, admin, books, accountant, dispatcher
):
    books.done()
    job = accountant.post("invoices/run", {"toDate": MONDAY}, 202)
    assert accountant.get(f"jobs/{job['id']}")["status"] == "queued"
    dispatcher.get(f"jobs/{job['id']}", 404)
    dispatcher.delete(f"jobs/{job['id']}", 404)
    admin.put(f"users/{accountant.id}", {"access": "viewer"})
    assert (company.finish(job)["error"]["code"], admin.get("invoices")) == ("FORBIDDEN", [])


@pytest.mark.parametrize(
    ("row", "is_refused"), [({}, False), ({"price": 5}, True), ({"service": "Sklo"}, True)]
)
def test_a_dispatchers_import_sets_no_price_and_makes_no_service(
    company, admin, dispatcher, row, is_refused
):
    company.service(name="Papír")
    upload = dispatcher.post("imports/files", data=table(row).encode())
    job = company.finish(dispatcher.post("imports", {"uploadId": upload["id"]}, 202))
    assert (job["error"] or {}).get("code") == ("IMPORT_SETS_PRICES" if is_refused else None)
    assert len(admin.get("servicePlans")) == (0 if is_refused else 1)


def test_a_dispatcher_reads_no_file_that_another_has_uploaded(admin, dispatcher):
    theirs, own = (
        {"uploadId": each.post("imports/files", data=table({}).encode())["id"]}
        for each in (admin, dispatcher)
    )
    for path in ("imports/preview", "imports"):
        assert dispatcher.refused(path, theirs) == {"uploadId": "notFound"}
    for reader in (admin, dispatcher):
        assert reader.post("imports/preview", own, 200)["rows"] == 1


def test_a_token_has_the_access_that_its_owner_has_now(company, admin, accountant, dispatcher):
    body = {"name": "Pohoda", "isReadOnly": False, "currentPassword": PASSWORD}
    dispatcher.post("auth/tokens", body, 403)
    token = accountant.post("auth/tokens", body)["token"]
    program = Caller(company.app, accountant.session | {"accessToken": token})
    program.post("services", {"name": "Sklo"})
    program.post("pickupPlaces", {"name": "Náves"}, 403)
    admin.put(f"users/{accountant.id}", {"access": "viewer"})
    program.post("services", {"name": "Plast"}, 403)


def test_only_those_who_dispatch_hear_of_an_express_order(company, admin, dispatcher, accountant):
    company.order(isExpress=True)
    assert [company.codes_for(each) for each in (admin, dispatcher, accountant)] == [[1], [1], []]


def test_a_finished_jobs_file_goes_with_the_access_that_made_it(company, admin, books, accountant):
    books.done()
    company.result_of(accountant.post("invoices/run", {"toDate": MONDAY}, 202))
    company.result_of(accountant.post("invoices/issue", {"filter": {}}, 202))
    job = accountant.post("invoices/archive", {"filter": {}}, 202)
    company.result_of(job)
    path = f"jobs/{job['id']}"
    assert accountant.send("GET", f"{path}/file").status_code == 200
    admin.put(f"users/{accountant.id}", {"access": "dispatcher"})
    assert accountant.send("GET", f"{path}/file").status_code == 403
    accountant.get(path, 403)
    assert admin.send("GET", f"{path}/file").status_code == 200


def test_an_empty_access_does_not_raise_an_admin_to_full(admin, dispatcher):
    assert admin.put(f"users/{dispatcher.id}", {"access": None})["access"] == "dispatcher"


def test_a_plan_put_off_past_a_scheduled_change_stays_editable(company, dispatcher, accountant):
    repriced, doubled = (f"servicePlans/{company.plan(price=100)['id']}" for _ in range(2))
    accountant.put(repriced, {"price": 120, "effectiveFrom": "2027-04-01"})
    dispatcher.put(doubled, {"quantity": 2, "effectiveFrom": "2027-04-01"})
    for path in (repriced, doubled):
        dispatcher.put(path, {"validFrom": "2027-05-01"})
    assert dispatcher.put(repriced, {"quantity": 2})["price"] == "120.00"
    assert accountant.put(doubled, {"price": 120})["price"] == "120.00"


def test_a_bulk_change_that_empties_a_closed_field_is_refused(company, dispatcher):
    body = {"action": "update", "ids": [company.plan(price=100)["id"]], "data": {"price": None}}
    assert forbidden_fields(dispatcher, "servicePlans/bulk", body, "POST") == ["price"]


@pytest.mark.parametrize("kind", ["plan", "order"])
def test_an_accountant_stops_no_work_through_its_service(company, admin, accountant, kind):
    work = company.work()
    getattr(company, kind)(work)
    path = f"services/{work['serviceId']}"
    assert accountant.delete(path, 403)["code"] == "SERVICE_IN_USE"
    accountant.put(path, {"needsPickup": False}, 403)
    accountant.post("services/bulk", {"action": "delete", "filter": {}}, 403)
    accountant.put(path, accountant.get(path) | {"name": "Sklo"})
    admin.delete(path)
    accountant.put(path, {"isActive": True}, 403)

    unused = f"services/{company.service()['id']}"
    accountant.put(unused, {"needsPickup": False})
    accountant.delete(unused)


def test_a_dispatcher_sees_the_work_of_a_driver_who_has_joined_the_office(
    company, admin, dispatcher
):
    driver = company.driver()
    admin.report(company.order(driver=driver), "done")
    admin.put(f"users/{driver.id}", {"role": "Admin", "access": "viewer"})
    assert dispatcher.get("board", date=MONDAY) == admin.get("board", date=MONDAY)
    assert dispatcher.get("dashboard")["drivers"] == admin.get("dashboard")["drivers"]
