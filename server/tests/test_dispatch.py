import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY, set_clock


def stops(company, driver, longitudes):
    customer, service = company.customer(), company.service()
    return [
        company.order(company.work(customer, company.place(lon=lon), service), driver)
        for lon in longitudes
    ]


def absence(driver, first=MONDAY, last=MONDAY):
    return {"driverId": driver.id, "fromDate": first, "toDate": last}


def test_a_poll_of_the_board_brings_only_the_lanes_that_changed(company, admin):
    driver, other, pickup = company.driver(), company.driver(), company.order()
    company.order(driver=other)
    board = admin.get("board", date=MONDAY)
    assert (len(board["pickups"]), board["keptDriverIds"], set(board["driverIds"])) == (
        2,
        [],
        {driver.id, other.id},
    )
    same = admin.get("board", date=MONDAY, since=board["stamp"])
    assert (same["stamp"], same["pickups"], same["lanes"]) == (board["stamp"], [], [])
    company.assign(driver, pickup)
    changed = admin.get("board", date=MONDAY, since=board["stamp"])
    assert (changed["stamp"] != board["stamp"], changed["keptDriverIds"]) == (True, [other.id])
    assert [(each["id"], each["driverId"]) for each in changed["pickups"]] == [
        (pickup["id"], driver.id)
    ]
    assert [(lane["driverId"], lane["isStale"]) for lane in changed["lanes"]] == [(driver.id, True)]


@pytest.mark.both_databases
def test_a_board_kept_up_by_polls_equals_a_fresh_one(company, admin):
    service = company.service()
    first, second, work = company.crew([service]), company.driver(), company.work(service=service)
    one, two = company.order(work, first), company.order(work, second)
    [vehicle] = admin.get("vehicles")

    def by_lane(board):
        lanes = {None: None} | {lane["driverId"]: lane for lane in board["lanes"]}
        return {
            id: (lane, [p for p in board["pickups"] if p["driverId"] == id])
            for id, lane in lanes.items()
        }

    board = admin.get("board", date=MONDAY)
    known = by_lane(board)
    for change in (
        lambda: first.call("routes/generate"),
        lambda: (company.assign(second, one), company.assign(first, two)),
        lambda: first.report(two, "done"),
        lambda: admin.put(f"customers/{work['customerId']}", {"customerName": "Nové jméno"}),
        lambda: admin.put(f"pickupPlaces/{work['pickupPlaceId']}", {"name": "Nové místo"}),
        lambda: admin.put(f"services/{service['id']}", {"typicalKg": 77}),
        lambda: admin.put(f"vehicles/{vehicle['id']}", {"name": "Nový vůz"}),
        lambda: admin.post("absences", absence(second)),
        lambda: admin.delete(f"users/{first.id}"),
        lambda: admin.put(f"pickups/{one['id']}", {"date": "2027-03-02"}),
        lambda: admin.delete(f"users/{second.id}"),
    ):
        change()
        board, before = admin.get("board", date=MONDAY, since=board["stamp"]), known
        known = by_lane(board) | {id: known[id] for id in board["keptDriverIds"]}
        assert before != known == by_lane(admin.get("board", date=MONDAY))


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
    body = {
        "date": MONDAY,
        "driverId": ill.id,
        "toDriverIds": [other.id for other in others],
        "isAbsent": True,
    }
    assert len(admin.call("board/handOver", body)["assigned"]) == 6
    assert [len(driver.get("pickups")) for driver in (ill, *others)] == [4, *shares]
    assert (len(admin.get("absences")), [company.codes_for(other) for other in others]) == (
        1,
        [[0]] * len(shares),
    )


@pytest.mark.both_databases
def test_nobody_absent_is_given_work_and_it_returns_with_them(company, admin):
    driver = company.driver()
    plan, chosen = company.plan(driverId=driver.id), company.order(driver=driver, date="2027-03-09")
    away = admin.post("absences", absence(driver, "2027-03-08", "2027-03-12"))
    later_plan, moved = company.plan(driverId=driver.id), company.order(driver=driver)
    admin.put(f"pickups/{moved['id']}", {"date": "2027-03-10"})
    assert driver.get("pickups", fromDate="2027-03-08", toDate="2027-03-12") == []
    assert admin.refused(
        "pickups/assign", {"driverId": driver.id, "pickupIds": [chosen["id"]]}
    ) == {"driverId": "absent"}
    admin.delete(f"absences/{away['id']}")
    back = {company.pickups(each)[1]["id"] for each in (plan, later_plan)} | {
        chosen["id"],
        moved["id"],
    }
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
    assert [(each["driverId"], each["minutes"]) for each in suggested] == [
        (east.id, 2),
        (west.id, 40),
    ]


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
