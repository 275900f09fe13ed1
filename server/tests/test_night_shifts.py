"""Shifts, windows and sites' hours that cross midnight."""

import pytest

from tests.support.installation import MONDAY, set_clock
from tests.test_planning import TUESDAY, orders, propose

NIGHT = {"shiftFrom": "22:00", "shiftTo": "06:30"}


@pytest.fixture
def paper(company):
    return company.service(typicalKg=100, minutes=5, wasteCode="200101")


def times(route, kind="pickup"):
    """Each as its day of the month and time."""
    return [stop["eta"][8:16] for stop in route["stops"] if stop["kind"] == kind]


def test_a_night_shift_reaches_windows_and_sites_of_the_next_morning(company, paper):
    company.crew([paper], **NIGHT)
    company.site(openFrom="06:00", openTo="14:00")
    orders(company, paper, 1, windowFrom="01:00", windowTo="03:00")
    orders(company, paper, 1, windowFrom="23:00", windowTo="00:30")
    [evening] = orders(company, paper, 1, windowFrom="18:00", windowTo="20:00")
    _, plan = propose(company, seconds=0.2)
    [route] = plan["routes"]
    assert (times(route), times(route, "disposal")) == (["02T23:00", "03T01:00"], ["03T06:00"])
    [left] = plan["unassigned"]
    assert (left["pickupId"], left["reason"]) == (evening["id"], "outOfHours")


def test_an_early_truck_uses_the_morning_end_of_a_night_window(company, paper):
    company.crew([paper], shiftFrom="04:00", shiftTo="12:00")
    company.site(openFrom="20:00", openTo="07:00")
    orders(company, paper, 2, windowFrom="22:00", windowTo="05:00")
    _, plan = propose(company, seconds=0.2)
    assert plan["unassigned"] == []
    assert all("02T04:00" < time < "02T05:00" for time in times(plan["routes"][0]))


def test_both_ends_of_a_night_window_serve_a_fleet_of_day_and_night_trucks(company, paper):
    early = company.crew([paper], shiftFrom="04:00", shiftTo="12:00")
    late = company.crew([paper], **NIGHT)
    for driver in (early, late):
        orders(company, paper, 1, driver, windowFrom="22:30", windowTo="05:00")
    _, plan = propose(company, seconds=0.2, pickupIds=[])
    assert [times(route) for route in plan["routes"]] == [["02T04:01"], ["02T22:30"]]


def test_after_midnight_the_driver_is_still_on_the_evenings_route(company, admin, paper):
    driver = company.crew([paper], **NIGHT)
    site = company.site()
    first, second, third = orders(company, paper, 3, driver, date=MONDAY)
    [next_night] = orders(company, paper, 1, driver)
    set_clock(MONDAY, "23:50")
    driver.call("routes/generate")
    driver.report(first, "done")
    driver.report(second, "done")

    set_clock(TUESDAY, "01:00")
    driver.report(second, "planned")
    ticket = {"date": TUESDAY, "time": "01:00", "depotId": site["id"], "wasteCode": "200101"}
    assert driver.post("weighings", ticket | {"netKg": 90})["pickupIds"] == [first["id"]]
    day = driver.get("routes/day")
    assert (day["route"]["date"], day["lastsUntil"][8:16]) == (MONDAY, "02T10:30")
    assert day["unloading"]["weighedIds"] == [first["id"]]

    route = driver.call("routes/generate")
    assert all("02T01:00" < time < "02T01:30" for time in times(route)[1:])
    [lane] = admin.get("board", date=MONDAY)["lanes"]
    assert [visit["eta"] for visit in lane["timeline"]["visits"]] == [
        stop["eta"] for stop in route["stops"]
    ]
    assert (lane["timeline"]["shiftTo"][8:16], lane["timeline"]["overtimeS"]) == ("02T06:30", 0)
    _, plan = propose(company, date=MONDAY, seconds=0.2)
    assert all("02T01:00" < time < "02T01:30" for time in times(plan["routes"][0])[1:])

    told = len(company.codes_for(driver))
    admin.report(third, "cancelled")
    assert len(company.codes_for(driver)) == told + 1
    driver.report(second, "done")
    assert company.fresh(second)["state"] == "done"

    set_clock(TUESDAY, "07:00")
    route = driver.get("routes/day")["route"]
    assert [id for stop in route["stops"] for id in stop["pickupIds"]] == [next_night["id"]]
    # Last night's ticket says nothing of where the truck is tonight.
    assert times(route)[0].startswith("02T22:0")


@pytest.mark.parametrize(
    ("day", "eta", "hours"),
    [
        ("2027-03-27", "2027-03-28T04:00:00+02:00", 5),
        ("2027-10-30", "2027-10-31T04:00:00+01:00", 7),
    ],
)
def test_a_night_when_clocks_change_is_an_hour_shorter_or_longer(company, paper, day, eta, hours):
    driver = company.crew([paper], **NIGHT)
    orders(company, paper, 1, driver, date=day, windowFrom="04:00", windowTo="04:30")
    route = driver.call("routes/generate", {"date": day})
    assert (route["stops"][1]["eta"], route["stops"][1]["fault"]) == (eta, None)
    assert route["durationS"] // 3600 == hours


@pytest.mark.both_databases
def test_a_night_shifts_pickups_are_overdue_only_once_it_is_over(company, admin, paper):
    night = company.crew([paper], **NIGHT)
    [ahead] = orders(company, paper, 1, night, date=MONDAY)
    [missed] = orders(company, paper, 1, company.crew([paper]), date=MONDAY)
    [unassigned] = orders(company, paper, 1, date=MONDAY)
    customer, stranger = company.login_of(ahead), company.caller_of("Customer")

    def listed(is_overdue):
        return {pickup["id"] for pickup in admin.get("pickups", isOverdue=is_overdue)}

    set_clock(TUESDAY, "01:00")
    assert (listed(True), listed(False)) == ({missed["id"], unassigned["id"]}, {ahead["id"]})
    assert admin.get("dashboard")["attention"]["overdue"] == 2
    for caller in (admin, night, customer):
        assert caller.get("pickups/underWay")["ids"] == [ahead["id"]]
    assert stranger.get("pickups/underWay")["ids"] == []

    set_clock(TUESDAY, "10:31")
    assert (listed(False), admin.get("pickups/underWay")["ids"]) == (set(), [])


def test_after_midnight_no_work_goes_to_a_day_shift_that_is_over(company, admin, paper):
    company.crew([paper], shiftFrom="06:00", shiftTo="14:00")
    night = company.crew([paper], **NIGHT)
    orders(company, paper, 6, night, date=MONDAY)
    express = company.order(company.work(service=paper), isExpress=True)
    set_clock(TUESDAY, "01:00")
    _, plan = propose(company, date=MONDAY, steps=1000)
    assert [len(times(route)) for route in plan["routes"]] == [0, 7]
    [suggested] = admin.get("board/suggestions", pickupId=express["id"])
    assert suggested["driverId"] == night.id
