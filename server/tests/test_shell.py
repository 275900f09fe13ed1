"""The audit trail, search, bookmarks, the company and the dashboard."""

import json

import pytest

from aso.foundation.web.collection import Collection
from aso.records.audit.api import shown_fields
from tests.support.installation import CASES, set_clock


def trail(admin, resource, record):
    entries = admin.get("audit", resource=resource, recordId=record["id"])
    return [
        (
            e["action"],
            e["author"]["id"],
            [(c["field"], c["before"], c["after"]) for c in e["changes"]],
        )
        for e in entries
    ]


@pytest.mark.both_databases
def test_a_record_shows_who_changed_what(company, admin):
    customer, colleague, place = (
        company.customer(customerName="Stará"),
        company.user("Admin"),
        company.place(name="Náves"),
    )
    colleague.put(f"customers/{customer['id']}", {"customerName": "Nová"})
    company.work(customer, place)
    colleague.delete(f"customers/{customer['id']}")
    assert trail(admin, "customers", customer) == [
        ("changed", colleague.id, [("isActive", True, False)]),
        ("changed", admin.id, [("pickupPlaces", None, "Náves")]),
        ("changed", colleague.id, [("customerName", "Stará", "Nová")]),
        ("created", admin.id, []),
    ]


@pytest.mark.both_databases
def test_the_trail_has_prices_and_drivers_names_but_no_password(company, admin):
    driver, service = company.driver(fullname="Jiří"), company.service(100)
    assert trail(admin, "pickups", company.order(driver=driver)) == [
        ("changed", admin.id, [("driverId", None, "Jiří")])
    ]
    admin.put(f"services/{service['id']}", {"prices": []})
    assert trail(admin, "services", service)[0][2] == [
        ("prices", [{"validFrom": "2020-01-01", "price": "100"}], [])
    ]
    admin.put(f"users/{driver.id}", {"password": "a new password"})
    assert trail(admin, "users", {"id": driver.id})[0][2] == [("password", None, "…")]


def test_the_trail_names_a_weekdays_driver_and_keeps_quiet_about_bookkeeping(company, admin):
    work, driver = company.work(), company.driver(fullname="Jiří")
    plan, login = company.plan(work), company.login_of(work)
    admin.put(f"servicePlans/{plan['id']}", {"weekdayDrivers": {"1": driver.id}})
    assert trail(admin, "servicePlans", plan)[0][2] == [("weekdayDrivers", {}, {"1": "Jiří"})]
    before = trail(admin, "users", {"id": login.id})
    admin.delete(f"customers/{work['customerId']}")
    assert trail(admin, "users", {"id": login.id}) == before


def test_the_fields_of_histories_are_those_that_the_screens_label(app):
    """A test of the UI reads the same list."""
    listed = json.loads((CASES / "audited.json").read_bytes())
    # The ORM does not write these tables, and no action notes these fields of theirs.
    never_noted = {
        "pickups": {"servicePlanId", "serviceUsingId", "isWithdrawn", "isInvoiced", "isClosed"},
        "charges": {"pickupId", "serviceUsingId", "servicePlanId", "month", "isDifference"},
        "invoices": {"periodFrom"},
        "mails": {"attempts", "about", "errorCode", "reply"},
    }
    views = app.extensions["appbuilder"].baseviews
    apis = {api.resource_name: api for api in views if isinstance(api, Collection)}
    assert {name: set(fields) for name, fields in listed.items()} == {
        name: (
            {f.data_key for f in shown_fields(apis[name]).values()}
            - {"id"}
            - never_noted.get(name, set())
        )
        for name in listed
    }


@pytest.mark.both_databases
def test_search_gives_four_a_group_within_the_callers_rights(company, admin):
    works = [
        company.work(company.customer(customerName=f"Žďár {n}"), company.place(city="Žďár"))
        for n in range(5)
    ]
    company.driver(fullname="Jan Žďárský")
    assert [(g["group"], len(g["items"])) for g in admin.get("search", q="zdar")] == [
        ("customers", 4),
        ("places", 4),
        ("people", 1),
    ]
    [group] = company.login_of(works[0]).get("search", q="zdar")
    assert [item["link"] for item in group["items"]] == [
        f"/pickupPlaces/{works[0]['pickupPlaceId']}/show"
    ]
    assert company.driver().get("search", q="zdar") == admin.get("search", q=" ") == []


@pytest.mark.both_databases
def test_bookmarks_are_each_users_own_and_stay_inside(company, admin):
    bookmark, other = (
        {"link": "/pickups?page=2", "title": "Svozy"},
        company.login_of(company.work()),
    )
    assert admin.post("bookmarks", bookmark) == admin.post("bookmarks", bookmark) == [bookmark]
    assert (
        other.get("bookmarks") == other.delete("bookmarks", body={"link": bookmark["link"]}) == []
    )
    for link in ("//elsewhere.example", "javascript:alert(1)"):
        admin.refused("bookmarks", bookmark | {"link": link})
    assert (admin.get("bookmarks"), admin.delete("bookmarks", body={"link": bookmark["link"]})) == (
        [bookmark],
        [],
    )


def test_the_company_is_one_checked_record(admin):
    blank = admin.get("company")
    assert admin.refused("company", {"ico": "12345678", "iban": "CZ00 1"}, "PUT") == {
        "ico": "ico",
        "iban": "iban",
    }
    saved = admin.put(
        "company",
        blank | {"name": "Svozy a.s.", "ico": "79065", "iban": "CZ65 0800 0000 1920 0014 5399"},
    )
    assert (saved["ico"], saved["iban"], admin.get("company")) == (
        "00079065",
        "CZ6508000000192000145399",
        saved,
    )
    admin.put("company", blank, 409)


def test_the_dashboard_counts_what_needs_attention(company, admin):
    assert not any(admin.get("dashboard")["setup"].values())
    driver = company.driver()
    company.order(company.work(place=company.place(lat=None, lon=None)))
    set_clock("2027-03-02")
    company.order(date="2027-03-02", isExpress=True)
    driver.report(company.order(driver=driver, date="2027-03-02"), "failed", reason="locked")
    driver.report(
        company.order(company.work(service=company.service(None)), driver, date="2027-03-02"),
        "done",
    )
    dashboard = admin.get("dashboard")
    assert dashboard["attention"] == dict.fromkeys(dashboard["attention"], 1) | {"toReview": 0}
    assert [(each["planned"], each["done"], each["failed"]) for each in dashboard["drivers"]] == [
        (0, 1, 1)
    ]
