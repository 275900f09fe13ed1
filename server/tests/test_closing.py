"""Months, dates and numbers of invoices, and drafts that stay current."""

import pytest

from aso.foundation.jobs.running import Run
from aso.money.invoices import issuing_many
from tests.support.installation import MONDAY

DECEMBER = "2027-12-31"


def prospects(admin, **body):
    found = admin.call("invoices/numbers", {"filter": {"status": "draft"}} | body)
    return [each["number"] or each["errors"] or each["code"] for each in found]


@pytest.mark.both_databases
def test_each_month_gets_its_own_invoice_and_the_closing_names_its_limit(company, admin, books):
    work = books.work()
    company.go_to("2028-01-04")
    for day in ("2027-11-10", "2027-12-10", "2028-01-03"):
        books.done(work, order={"date": day})
    assert admin.get("invoices/closing", toDate=DECEMBER)["deadlines"] == [
        {"month": "2027-11-01", "issueBy": "2027-12-15"},
        {"month": "2027-12-01", "issueBy": "2028-01-15"},
    ]
    november, december = books.draft(to_date=DECEMBER)
    assert [(each["supplyDate"], each["net"]) for each in (november, december)] == [
        ("2027-11-30", "100.00"),
        (DECEMBER, "100.00"),
    ]
    assert admin.refused(f"invoices/{november['id']}", {"supplyDate": DECEMBER}, "PUT") == {
        "supplyDate": "otherMonth"
    }
    assert len(admin.get("invoices", closing=DECEMBER)) == 2
    # Closing an earlier month again leaves the later draft alone.
    assert [each["id"] for each in books.draft(to_date="2027-11-30")] == [november["id"]]
    assert admin.get(f"invoices/{december['id']}") == december


def test_a_month_that_has_not_begun_gets_no_invoice(company, admin, books):
    admin.post(
        "serviceUsings",
        books.work(service=company.service(needsPickup=False)) | {"date": "2027-04-05"},
    )
    assert books.draft(to_date="2027-04-30") == []


def test_a_new_installation_continues_last_years_series(company, admin, books):
    company.go_to("2028-01-04")
    for _ in range(3):
        books.done(order={"date": "2027-12-10"})
    *_, dated = books.draft(to_date=DECEMBER)
    admin.put(f"invoices/{dated['id']}", {"issueDate": DECEMBER})
    assert prospects(admin) == [{"issueDate": "otherYear"}, "20280001", "20280002"]
    refused = books.job("issue", {"ids": [dated["id"]]})["refused"]
    assert [each["errors"] for each in refused] == [{"issueDate": "otherYear"}]

    shown = admin.put("company", {"nextInvoiceNumbers": {"2027": 412}})
    assert admin.put("company", shown | {"nextInvoiceNumber": 7})["nextInvoiceNumbers"] == {
        "2027": 412,
        "2028": 7,
    }
    numbers = prospects(admin, issueDate=DECEMBER)
    assert numbers == ["20270412", "20270413", "20270414"]
    books.job("issue", {"filter": {}, "issueDate": DECEMBER})
    assert sorted(each["number"] for each in admin.get("invoices")) == numbers
    assert admin.refused("company", {"nextInvoiceNumbers": {"2027": 1}}, "PUT") == {
        "nextInvoiceNumbers": "seriesStarted"
    }


@pytest.mark.both_databases
def test_an_issue_date_follows_the_supply_date_and_the_previous_number(company, admin, books):
    for _ in range(3):
        books.done()
    company.go_to("2027-04-10")
    first, second, third = books.draft(to_date="2027-03-31")
    path = f"invoices/{second['id']}"
    assert admin.refused(path, {"issueDate": "2027-03-30"}, "PUT") == {"issueDate": "beforeSupply"}
    assert prospects(admin, issueDate="2027-03-30") == [{"issueDate": "beforeSupply"}] * 3
    admin.put(path, {"issueDate": "2027-04-02"})
    # Together they are numbered in the order of their dates.
    assert admin.call("invoices/numbers", {"filter": {}})[0]["id"] == second["id"]
    books.issue(first)
    assert books.issue(second, 422)["errors"] == {"issueDate": "beforePreviousNumber"}
    refusal = admin.refused(f"invoices/{third['id']}", {"issueDate": "2027-04-09"}, "PUT")
    assert refusal == {"issueDate": "beforePreviousNumber"}
    assert books.issue(third)["number"] == "20270002"


@pytest.mark.parametrize("all_at_once", [True, False])
def test_a_line_added_after_drafting_is_on_that_invoice(admin, books, all_at_once):
    work = books.work()
    books.done(work)
    [draft] = books.draft()
    admin.post("charges", work | {"date": MONDAY, "unitPrice": 45, "reason": "Víko"})
    if all_at_once:
        books.job("issue", {"filter": {"status": "draft"}})
    else:
        books.issue(draft)
    assert [(each["number"], each["net"]) for each in admin.get("invoices")] == [
        ("20270001", "145.00")
    ]


def test_a_draft_shows_each_change_and_is_issued_only_as_last_seen(company, admin, books):
    driver, work = company.driver(), books.work()
    pickup = books.done(work, driver)
    [draft] = books.draft()
    path = f"invoices/{draft['id']}"
    books.done(work)
    assert (
        admin.post(f"{path}/issue", {"version": draft["version"]}, 409)["code"] == "CHARGES_CHANGED"
    )
    assert admin.get("invoices")[0]["net"] == "200.00"
    admin.put(f"services/{work['serviceId']}", {"vatRate": 12})
    assert admin.get(path)["vat"] == "24.00"
    admin.put(f"pickupPlaces/{work['pickupPlaceId']}", {"name": "Náves"})
    assert admin.get(path)["lines"][0]["place"] == "Náves"
    admin.put(f"customers/{work['customerId']}", {"city": "Jihlava"})
    assert admin.get(path)["buyer"]["city"] == "Jihlava"
    admin.put("company", {"registerEntry": "C 123"})
    assert admin.get(path)["seller"]["registerEntry"] == "C 123"
    admin.report(pickup, "done", quantity=3)
    seen = admin.get(path)
    assert (seen["net"], admin.get(path)["version"]) == ("400.00", seen["version"])
    assert [
        entry["action"] for entry in admin.get("audit", resource="invoices", recordId=draft["id"])
    ] == ["created"]
    assert admin.call(f"{path}/issue", {"version": seen["version"]})["net"] == "400.00"


def test_a_surcharge_waits_for_the_weight_of_its_order(company, admin, books):
    work = books.work(service=company.service(2, billBy="weight", expressSurcharge=50))
    pickup = books.done(work, order={"isExpress": True})
    assert books.draft(work["customerId"]) == []
    admin.report(pickup, "done", weightKg=10)
    assert books.invoice()["net"] == "70.00"


@pytest.mark.parametrize("ending", ["cancelled", "failed"])
def test_issuing_that_ends_half_way_says_what_it_has_issued(
    company, admin, books, monkeypatch, ending
):
    for _ in range(3):
        books.done()
    books.draft()
    job = admin.post("invoices/issue", {"filter": {}}, 202)

    report = Run.report

    def interrupt(run, progress):
        if not progress:
            return
        if ending == "failed":
            raise RuntimeError
        admin.delete(f"jobs/{job['id']}")
        report(run, progress)

    monkeypatch.setattr(issuing_many, "_INVOICES_AT_ONCE", 2)
    monkeypatch.setattr(Run, "report", interrupt)
    ended = company.finish(job)
    assert (ended["status"], ended["result"]["total"]) == (ending, 3)
    assert ended["result"]["ids"] == sorted(admin.ids("invoices", filter={"status": "issued"}))
    assert len(ended["result"]["ids"]) == 2
    assert "Nothing was changed" not in str(ended["error"])
