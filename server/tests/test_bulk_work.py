from datetime import datetime

import pytest

from tests.support.company import weekly
from tests.support.contract import counted_queries
from tests.support.importing import NOTHING, run_import
from tests.support.spreadsheets import csv_rows, download, sheet_of

TRICKY = {
    "customerName": "=SUM(A1)",
    "ico": "00079065",
    "street": "Žďár; Příční 5",
    "phone": "+420 000 111 222",
}


def raise_prices(admin, resource, **fields):
    return admin.call(
        "prices/raise",
        {"resource": resource, "filter": {}, "percent": 10, "fromDate": "2027-04-01"} | fields,
    )


def test_xlsx_keeps_text_as_text(company, admin):
    company.customer(**TRICKY)
    header, row = sheet_of(download(admin, "customers/export", format="xlsx")).rows
    cells = {
        name.value: (cell.value, cell.data_type) for name, cell in zip(header, row, strict=True)
    }
    assert cells.items() >= {name: (text, "s") for name, text in TRICKY.items()}.items()


def test_csv_keeps_excel_from_running_or_converting_text(company, admin):
    company.customer(**TRICKY)
    content = download(admin, "customers/export", format="csv")
    [row] = csv_rows(content)
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row[name] for name in TRICKY] == [
        "\t=SUM(A1)",
        "\t00079065",
        "Žďár; Příční 5",
        "\t+420 000 111 222",
    ]
    assert run_import(
        company, content, {"columns": {"customer": "customerName", "ico": "ico", "place": "street"}}
    )["created"] == NOTHING | {"pickupPlaces": 1}


@pytest.mark.both_databases
def test_labels_choose_name_and_translate_columns(company, admin):
    plan = company.plan(
        company.work(place=company.place(name="Náves")), rules=weekly(1, 4), price="1250.5"
    )
    labels = {
        "pickupPlace": "Místo",
        "state": "Stav",
        "state.planned": "Naplánováno",
        "date": "Datum",
    }
    sheet = sheet_of(
        download(admin, "pickups/export", servicePlanId=plan["id"], tab=2, labels=labels)
    )
    assert list(sheet.values) == [
        ("Místo", "Stav", "Datum"),
        ("Náves", "Naplánováno", datetime(2027, 3, 1)),  # noqa: DTZ001
    ]
    [row] = csv_rows(download(admin, "servicePlans/export", format="csv"))
    assert (row["rules"], row["price"]) == ("2x7 Po, Čt", "1250,50")


@pytest.mark.both_databases
def test_a_failure_in_a_bulk_change_takes_all_of_it_back(company, admin):
    places = [company.place(), company.place(lat=None, lon=None)]
    admin.refused("pickupPlaces/bulk", {"action": "update", "filter": {}, "data": {"lat": 49.3}})
    assert admin.refused(
        "pickupPlaces/bulk", {"action": "update", "filter": {}, "data": {"externalId": "7"}}
    ) == {"externalId": "taken"}
    assert admin.get("pickupPlaces") == places
    company.user("Admin")
    admin.post("users/bulk", {"action": "delete", "filter": {"role": "Admin"}}, 409)
    company.plan()
    assert admin.refused(
        "pickups/bulk", {"action": "update", "filter": {}, "data": {"date": "2027-03-02"}}
    ) == {"date": "planHasPickup"}


@pytest.mark.parametrize(
    ("resource", "action"),
    [("servicePlans", "update"), ("pickupPlaces", "delete"), ("pickups", "update")],
)
def test_a_bulk_change_reads_no_more_for_more_records(company, admin, resource, action):
    reads = []
    for quantity in (2, 6):
        for _ in range(quantity):
            company.plan()
        body = {
            "action": action,
            "filter": {},
            "data": {"quantity": quantity} if action == "update" else {},
        }
        with counted_queries(company.app) as statements:
            admin.call(f"{resource}/bulk", body)
        reads.append(sum(statement.startswith("SELECT") for statement in statements))
        assert {pickup["quantity"] for pickup in admin.get("pickups")} == (
            {quantity} if action == "update" else set()
        )
    assert reads[0] == reads[1]


@pytest.mark.both_databases
def test_a_raise_reaches_the_list_offers_and_plans_from_its_date(company, admin):
    prices = [
        {"validFrom": "2027-01-01", "price": "99.95"},
        {"validFrom": "2027-06-01", "price": 200},
    ]
    work = company.work(service=company.service(prices=prices))
    admin.post(
        "offers", {"customerId": work["customerId"], "serviceId": work["serviceId"], "price": 80}
    )
    plan = company.plan(work, price=70, monthlyFee=300)
    company.plan(work)
    counts = raise_prices(admin, "services", withAgreed=True)
    assert counts == {"services": 1, "offers": 1, "servicePlans": 1, "repeated": 0}
    assert [each["price"] for each in admin.get("services")[0]["prices"]] == [
        "99.95",
        "109.95",
        "220.00",
    ]
    offers = [
        (offer["validFrom"], offer["validTo"], offer["price"]) for offer in admin.get("offers")
    ]
    assert offers == [(None, "2027-03-31", "80.00"), ("2027-04-01", None, "88.00")]
    terms = [
        (t["effectiveFrom"], t["price"], t["monthlyFee"])
        for t in admin.get(f"servicePlans/{plan['id']}")["terms"]
    ]
    assert terms == [("2027-03-01", "70.00", "300.00"), ("2027-04-01", "77.00", "330.00")]


def test_a_raise_reprices_charges_and_rounding_never_makes_it_a_cut(company, admin):
    for price in ("1.255", 96):
        admin.report(
            company.order(company.work(service=company.service(price)), quantity=1000), "done"
        )
    raise_prices(admin, "services", percent=3, fromDate="2027-03-01", roundTo="1")
    assert [service["price"] for service in admin.get("services")] == ["1.2926", "99.00"]
    assert company.cost() == "100292.60"
