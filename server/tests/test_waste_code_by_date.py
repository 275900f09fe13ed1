"""A pickup keeps the waste code and the way of billing that its service had on its date."""

import pytest

from tests.support.installation import MONDAY

PAPER, PACKAGING = "200101", "150101"
FRIDAY = "2027-02-26"


@pytest.fixture
def service(company):
    return company.service(wasteCode=PAPER, typicalKg=10)


@pytest.fixture
def driver(company):
    return company.driver()


@pytest.fixture
def collected(company, admin, service, driver):
    """One pickup of last Friday and one of today, at one place."""
    work = company.work(service=service)
    pickups = [company.order(work, driver, date=day) for day in (FRIDAY, MONDAY)]
    for pickup in pickups:
        admin.report(pickup, "done")
    return [pickup["id"] for pickup in pickups]


def ticket(company, driver, day, code):
    fields = {
        "date": day,
        "depotId": company.site()["id"],
        "wasteCode": code,
        "netKg": 70,
        "driverId": driver.id,
    }
    return company.admin.post("weighings", fields)


@pytest.mark.both_databases
def test_lists_routes_and_records_show_each_pickups_own_terms(admin, service, driver, collected):
    admin.put(f"services/{service['id']}", {"wasteCode": PACKAGING, "billBy": "weight"})
    expected = [(PAPER, "quantity"), (PACKAGING, "weight")]

    def terms(pickups):
        return [(pickup["service"]["wasteCode"], pickup["service"]["billBy"]) for pickup in pickups]

    assert terms(admin.get("pickups")) == terms(driver.get("pickups")) == expected
    assert terms(admin.get(f"pickups/{id}") for id in collected) == expected
    [stop] = driver.call("routes/generate", {"date": FRIDAY})["stops"]
    assert terms(stop["pickups"]) == expected[:1]
    assert admin.ids("pickups", wasteCode=PAPER) == collected[:1]
    assert [(row["wasteCode"], row["tonnes"]) for row in admin.get("wasteRecords")] == [
        (PACKAGING, 0.01),
        (PAPER, 0.01),
    ]


def test_a_late_ticket_finds_its_load_by_the_code_of_that_day(
    company, admin, service, driver, collected
):
    admin.put(f"services/{service['id']}", {"wasteCode": PACKAGING})
    assert ticket(company, driver, FRIDAY, PAPER)["pickupIds"] == collected[:1]
    todays = ticket(company, driver, MONDAY, PAPER)
    assert admin.refused(f"weighings/{todays['id']}", {"pickupIds": collected[1:]}, "PUT") == {
        "pickupIds": "otherWaste"
    }


def test_a_code_that_is_dated_back_moves_pickups_between_tickets(
    company, admin, service, driver, collected
):
    tickets = [ticket(company, driver, FRIDAY, code) for code in (PAPER, PACKAGING)]
    admin.put(f"services/{service['id']}", {"wasteCode": PACKAGING, "effectiveFrom": "2027-02-01"})
    assert [admin.get(f"weighings/{each['id']}")["pickupIds"] for each in tickets] == [
        [],
        collected[:1],
    ]
