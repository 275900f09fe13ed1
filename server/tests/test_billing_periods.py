"""Fees that are billed by the quarter or the year, in advance or in arrears."""

import pytest

from tests.support.books import text_of_pdf
from tests.support.company import weekly

pytestmark = pytest.mark.both_databases

PREPAID = {"yearlyFee": 1000, "billing": "yearlyInAdvance"}


def plan_of(books, work=None, **fields):
    fields = {"rules": [], "validFrom": "2027-01-01"} | fields
    return books.company.plan(work or books.work(), **fields)


def change(books, plan, **fields):
    return books.admin.put(f"servicePlans/{plan['id']}", fields)


def close(books, to_date, on=None):
    """The documents that the closing issues. Its check must have foreseen their sum."""
    books.company.go_to(on or to_date)
    standings = books.admin.get("invoices/closing", toDate=to_date)["customers"]
    documents = [books.issue(draft) for draft in books.draft(to_date=to_date)]
    foreseen = sum(float(each["net"]) - float(each["owedBack"]) for each in standings)
    assert foreseen == pytest.approx(sum(float(each["net"]) for each in documents))
    return documents


def nets(documents):
    return [document["net"] for document in documents]


def periods(document):
    lines = [line for line in document["lines"] if line["coverage"]]
    return [(line["coverage"]["from"], line["coverage"]["to"], line["net"]) for line in lines]


def prepaid_year(books):
    plan = plan_of(books, **PREPAID)
    [invoice] = close(books, "2027-03-01")
    return plan, invoice


def test_a_prepaid_year_is_one_line_and_the_next_goes_with_december(company, admin, books):
    _, invoice = prepaid_year(books)
    assert periods(invoice) == [("2027-01-01", "2027-12-31", "1000.00")]
    [line] = invoice["lines"]
    assert (line["quantity"], line["unitPrice"]) == (1, "1000.00")
    pdf = text_of_pdf(admin.send("GET", f"invoices/{invoice['id']}/pdf").data)
    assert "paušál, ročně předem" in pdf
    assert "1. 1. 2027 – 31. 12. 2027" in pdf
    isdoc = admin.send("GET", f"invoices/{invoice['id']}/isdoc").text.replace("\xa0", " ")
    assert isdoc.count("1. 1. 2027 – 31. 12. 2027") == 1
    exported = admin.send("GET", "servicePlans/export?format=csv").text
    assert "yearlyInAdvance" in exported

    assert close(books, "2027-11-30", on="2027-12-02") == []
    [december] = close(books, "2027-12-31", on="2028-01-04")
    assert periods(december) == [("2028-01-01", "2028-12-31", "1000.00")]
    assert december["supplyDate"] == "2027-12-31"
    assert close(books, "2028-01-31") == []


def test_a_plan_that_starts_inside_a_period_pays_the_rest_from_its_first_day(books):
    plan_of(books, validFrom="2027-04-16", quarterlyFee=900, billing="quarterlyInAdvance")
    assert close(books, "2027-03-31") == []
    [invoice] = close(books, "2027-04-16")
    assert periods(invoice) == [("2027-04-16", "2027-06-30", "750.00")]
    assert nets(close(books, "2027-06-30")) == ["900.00"]


def test_the_rate_of_vat_is_that_of_the_day_of_supply(admin, books):
    work = books.work()
    admin.put(f"services/{work['serviceId']}", {"vatRate": 12, "effectiveFrom": "2027-07-01"})
    plan = plan_of(books, work, **PREPAID)
    assert close(books, "2027-03-01")[0]["vat"] == "210.00"
    books.company.go_to("2027-10-01")
    change(books, plan, validTo="2027-09-30")
    [note] = close(books, "2027-10-01")
    assert (note["net"], note["vat"], note["supplyDate"]) == ("-250.00", "-52.50", "2027-10-01")


def test_a_fee_in_arrears_waits_for_its_period_or_its_plan_to_end(company, books):
    plan = plan_of(books, quarterlyFee=1000, billing="quarterlyInArrears")
    assert close(books, "2027-02-28", on="2027-03-01") == []
    assert company.cost(toDate="2027-02-28") == "666.67"
    assert periods(close(books, "2027-03-31")[0]) == [("2027-01-01", "2027-03-31", "1000.00")]
    change(books, plan, pauses=[{"from": "2027-05-01", "to": "2027-07-10"}])
    assert close(books, "2027-05-31") == []
    change(books, plan, pauses=[], validTo="2027-05-31")
    assert periods(close(books, "2027-05-31")[0]) == [("2027-04-01", "2027-05-31", "666.67")]


def test_an_end_is_credited_once_and_undoing_it_is_billed_once(company, admin, books):
    plan, invoice = prepaid_year(books)
    change(books, plan, validTo="2027-06-30")
    [draft] = books.draft()
    refunds = admin.get(
        "charges", billedFrom=draft["periodFrom"], billedTo=draft["periodTo"], isInvoiced=False
    )
    assert len(refunds) == 6
    [note] = close(books, "2027-03-31")
    assert (note["correctedId"], note["lines"][0]["quantity"]) == (invoice["id"], -1)
    assert periods(note) == [("2027-07-01", "2027-12-31", "-500.00")]
    assert close(books, "2027-04-30") == []
    change(books, plan, validTo=None)
    assert close(books, "2027-06-30") == []
    [again] = close(books, "2027-07-31")
    assert (again["net"], again["supplyDate"], len(again["lines"])) == ("500.00", "2027-07-31", 1)
    assert company.cost(toDate="2027-12-31") == "1000.00"


def test_a_deactivated_customer_gets_the_rest_back(company, admin, books):
    plan, _ = prepaid_year(books)
    company.go_to("2027-10-01")
    admin.delete(f"customers/{plan['customerId']}")
    assert nets(close(books, "2027-10-31")) == ["-250.00"]
    assert close(books, "2027-12-31") == []
    company.go_to("2028-04-01")
    admin.put(f"customers/{plan['customerId']}", {"isActive": True})
    [invoice] = close(books, "2028-04-30")
    assert (invoice["net"], invoice["supplyDate"]) == ("750.00", "2028-04-30")


def test_a_rise_after_the_new_year_was_invoiced_bills_the_difference(admin, books):
    plan, _ = prepaid_year(books)
    close(books, "2027-12-31", on="2028-01-03")
    rise = {"resource": "servicePlans", "ids": [plan["id"]], "percent": 8, "fromDate": "2028-01-01"}
    admin.call("prices/raise", rise)
    admin.call("prices/raise", rise)
    assert admin.get(f"servicePlans/{plan['id']}")["yearlyFee"] == "1080.00"
    assert close(books, "2027-12-31", on="2028-01-03") == []
    assert periods(close(books, "2028-01-31")[0]) == [("2028-01-01", "2028-12-31", "80.00")]


def test_a_credited_year_is_billed_again_or_given_up(books):
    _, invoice = prepaid_year(books)
    assert periods(books.credit(invoice, "rebill")) == [("2027-01-01", "2027-12-31", "-1000.00")]
    [again] = close(books, "2027-03-01")
    assert again["net"] == "1000.00"
    books.credit(again, "waive")
    assert close(books, "2027-11-30") == []
    assert nets(close(books, "2027-12-31")) == ["1000.00"]


def test_months_that_are_paid_stay_paid_when_the_period_changes(books):
    plan, _ = prepaid_year(books)
    change(books, plan, billing="monthlyInArrears", effectiveFrom="2027-01-01")
    assert close(books, "2027-10-31") == []
    change(books, plan, monthlyFee=100, effectiveFrom="2027-12-01")
    assert close(books, "2027-11-30") == []
    assert nets(close(books, "2028-01-31")) == ["16.67", "100.00"]
    change(books, plan, billing="yearlyInAdvance", effectiveFrom="2028-01-01")
    [rest] = close(books, "2028-02-29")
    assert periods(rest) == [("2028-02-01", "2028-12-31", "1100.00")]


def test_the_statistics_count_months_to_come_only_when_asked(company, admin, books):
    prepaid_year(books)
    assert (company.cost(), company.cost(toDate="2027-12-31")) == ("250.00", "1000.00")
    months = admin.get("serviceUsings/aggregated", groupBy="month")
    assert [row["cost"] for row in months] == ["83.33", "83.34", "83.33"]


def test_free_pickups_make_no_invoice_and_hold_none_back(company, admin, books):
    plan_of(books, rules=weekly(1), validFrom="2027-03-01", **PREPAID)
    assert nets(close(books, "2027-03-31")) == ["833.33"]
    admin.post("pickups/states", {"state": "done", "filter": {"toDate": "2027-03-31"}})
    assert close(books, "2027-04-30") == []
    assert admin.get("invoices/closing", toDate="2027-04-30")["customers"] == []


def test_a_village_prepays_by_its_inhabitants(admin, books):
    work = books.work()
    village = {"customerId": work["customerId"]}
    admin.post("populations", village | {"validFrom": "2027-01-01", "inhabitants": 701})
    plan_of(books, work, pricePerInhabitant=691, billing="yearlyInAdvance")
    [line] = close(books, "2027-03-01")[0]["lines"]
    assert (line["quantity"], line["unitPrice"], line["net"]) == (701, "691.00", "484391.00")
    admin.post("populations", village | {"validFrom": "2027-07-01", "inhabitants": 699})
    assert periods(close(books, "2027-03-31")[0]) == [("2027-07-01", "2027-12-31", "-691.00")]


def test_a_plan_has_one_fee_at_a_time(admin, books):
    plan = plan_of(books, monthlyFee=100)
    change(books, plan, monthlyFee=None, effectiveFrom="2027-09-01")
    terms = change(books, plan, yearlyFee=900, effectiveFrom="2027-03-01")["terms"]
    fees = [(each["monthlyFee"], each["yearlyFee"]) for each in terms]
    assert fees == [("100.00", None), (None, "900.00"), (None, None)]
    # A program that knows only the monthly fee.
    assert change(books, plan, monthlyFee=None)["terms"] == terms
    refused = admin.put(f"servicePlans/{plan['id']}", {"monthlyFee": 1, "yearlyFee": 2}, 422)
    assert refused["errors"] == {"yearlyFee": "oneFee"}


def test_a_prepaid_customer_gets_the_rest_back_before_they_are_anonymised(admin, books):
    plan, _ = prepaid_year(books)
    path = f"customers/{plan['customerId']}"
    assert admin.post(f"{path}/anonymise", None, 409)["code"] == "PREPAID"
    admin.put(path, {"isActive": False})
    assert admin.post(f"{path}/anonymise", None, 409)["code"] == "UNBILLED"
    assert nets(close(books, "2027-03-31")) == ["-833.33"]
    admin.call(f"{path}/anonymise")
