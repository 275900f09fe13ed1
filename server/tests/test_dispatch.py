import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY, set_clock


def stops(company, driver, longitudes):
    customer, service = company.customer(), company.service()
    return [company.order(company.work(customer, company.place(lon=lon), service), driver) for lon in longitudes]


def absence(driver, first=MONDAY, last=MONDAY):
    return {"driverId": driver.id, "fromDate": first, "toDate": last}


def test_the_board_and_its_stamp_follow_the_day(company, admin):
    driver, pickup = company.driver(), company.order()
    board = admin.get("board", date=MONDAY)
    assert admin.get("board/stamp", date=MONDAY) == {"stamp": board["stamp"]}
    company.assign(driver, pickup)
    changed = admin.get("board", date=MONDAY)
    assert changed["stamp"] != board["stamp"]
    assert (changed["pickups"][0]["driverId"], changed["lanes"][0]["isStale"]) == (driver.id, True)


def test_two_dispatchers_cannot_undo_each_other_unseen(company, admin):
    first, second, pickup = company.driver(), company.driver(), company.order()
    move = {"pickupIds": [pickup["id"]], "fromDriverId": None}
    admin.call("board/move", {"moves": [move | {"driverId": first.id}]})
    admin.post("board/move", {"moves": [move | {"driverId": second.id}]}, 409)
    assert company.fresh(pickup)["driverId"] == first.id


@pytest.mark.parametrize("shares", [[6], [3, 3]])
def test_of_ten_stops_with_four_done_six_move(company, admin, shares):
    ill, others = company.driver(), [company.driver() for _ in shares]
    for pickup in stops(company, ill, [16 + n / 100 for n in range(10)])[:4]:
        ill.report(pickup, "done")
    body = {"date": MONDAY, "driverId": ill.id, "toDriverIds": [other.id for other in others], "isAbsent": True}
    assert len(admin.call("board/handOver", body)["assigned"]) == 6
    assert [len(driver.get("pickups")) for driver in (ill, *others)] == [4, *shares]
    assert (len(admin.get("absences")), [company.codes_for(other) for other in others]) == (1, [[0]] * len(shares))


def test_nobody_absent_is_given_work_and_it_returns_with_them(company, admin):
    driver = company.driver()
    plan, chosen = company.plan(driverId=driver.id), company.order(driver=driver, date="2027-03-09")
    away = admin.post("absences", absence(driver, "2027-03-08", "2027-03-12"))
    later_plan, moved = company.plan(driverId=driver.id), company.order(driver=driver)
    admin.put(f"pickups/{moved['id']}", {"date": "2027-03-10"})
    assert driver.get("pickups", fromDate="2027-03-08", toDate="2027-03-12") == []
    assert admin.refused("pickups/assign", {"driverId": driver.id, "pickupIds": [chosen["id"]]}) == {
        "driverId": "absent"
    }
    admin.delete(f"absences/{away['id']}")
    back = {company.pickups(each)[1]["id"] for each in (plan, later_plan)} | {chosen["id"], moved["id"]}
    assert set(driver.ids("pickups", fromDate="2027-03-08", toDate="2027-03-12")) == back


def test_a_kept_driver_has_that_weekday_from_now_on(company, admin):
    driver, plan = company.driver(), company.plan(rules=weekly(1, 4))
    today = company.pickups(plan)[0]
    company.assign(driver, today)
    assert admin.call("board/keepDrivers", {"pickupIds": [today["id"]]}) == {"ids": [plan["id"]]}
    assert [pickup["driverId"] for pickup in company.pickups(plan)[:4]] == [driver.id, None] * 2


def test_an_express_order_suggests_who_it_costs_least(company, admin):
    company.yard(lon=16.5)
    west, east, absent = (company.driver() for _ in range(3))
    company.crew([company.service()])
    admin.post("absences", absence(absent))
    stops(company, west, [16.3])
    stops(company, east, [16.7])
    express = company.order(company.work(place=company.place(lon=16.6)), isExpress=True)
    suggested = admin.get("board/suggestions", pickupId=express["id"])
    assert [(each["driverId"], each["minutes"]) for each in suggested] == [(east.id, 2), (west.id, 40)]


@pytest.mark.parametrize(
    ("follow_up", "state", "day"),
    [
        ({"action": "retry"}, "planned", "2027-03-02"),
        ({"action": "move", "date": "2027-03-04"}, "planned", "2027-03-04"),
        ({"action": "close"}, "failed", MONDAY),
    ],
)
def test_a_failed_stop_is_followed_up_and_leaves_the_queue(company, admin, follow_up, state, day):
    driver = company.driver()
    pickup = company.pickups(company.plan(driverId=driver.id))[0]
    driver.report(pickup, "failed", reason="blocked")
    set_clock("2027-03-02")
    admin.call("pickups/followUp", {"ids": [pickup["id"]]} | follow_up)
    assert (company.fresh(pickup)["state"], company.fresh(pickup)["date"]) == (state, day)
    assert admin.get("dashboard")["attention"]["failed"] == 0
    assert admin.get(f"pickups/{pickup['id']}/states")[0]["reason"] == "blocked"
