"""The owner's morning."""

import pytest

from tests.support.books import ADDRESS
from tests.support.installation import MONDAY, set_clock

pytestmark = pytest.mark.both_databases


def test_a_truck_is_where_it_last_reported_and_late_when_it_falls_behind(company, admin):
    service = company.service()
    driver = company.crew([service], shiftFrom="08:00", shiftTo="09:00")
    works = [company.work(place=company.place(lon=lon), service=service) for lon in (16.55, 16.6)]
    first, _ = (company.order(work, driver) for work in works)
    company.order(company.work())
    admin.call("board/order", {"date": MONDAY, "driverId": driver.id, "pickupIds": [first["id"]]})
    day = admin.get("dashboard/today")
    [truck] = day["trucks"]
    assert (day["unassigned"], truck["lon"], truck["overtimeS"]) == (1, 16.5, 0)

    set_clock(MONDAY, "10:00")
    driver.report(first, "done")
    [truck] = admin.get("dashboard/today")["trucks"]
    assert (truck["done"], truck["planned"], truck["lon"]) == (1, 1, 16.55)
    assert [lon for _, lon in truck["stopsAhead"]] == [16.6]
    assert truck["overtimeS"] > 3600


def test_the_next_working_day_passes_over_empty_ones(company, admin):
    assert admin.get("dashboard/next")["pickupCount"] == 0
    company.order(company.work(), company.driver(), date="2027-03-04")
    company.order(company.work(), date="2027-03-04")
    day = company.clerk("dispatcher").get("dashboard/next")
    assert (day["date"], day["pickupCount"], day["unassigned"]) == ("2027-03-04", 2, 1)
    assert [truck["hasRoute"] for truck in day["trucks"]] == [False]


def test_the_month_stands_beside_the_same_days_of_the_last(company, admin, books):
    customer = company.customer(**ADDRESS)
    owing = books.billed(1000, customer)
    books.pay(books.billed(100), 500)
    company.go_to("2027-03-20")
    books.done(books.work(customer, company.service(7)), order={"date": "2027-03-20"})
    company.go_to("2027-04-02")
    work = books.work(customer, company.service(300, typicalKg=1500, wasteCode="200301"))
    books.done(work, order={"date": "2027-04-01"})
    books.pay(owing, 210, date="2027-04-02")

    month = admin.get("dashboard/month")
    assert month["this"] == {
        "fromDate": "2027-04-01",
        "toDate": "2027-04-02",
        "cost": "300.00",
        "tonnes": 1.5,
        "owed": "1000.00",
    }
    last = month["last"]
    assert (last["toDate"], last["cost"], last["owed"]) == ("2027-03-02", "1100.00", "1210.00")
    assert month["pastDue"] == "1000.00"
    company.clerk("dispatcher").get("dashboard/month", 403)
