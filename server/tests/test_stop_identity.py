import json
from datetime import datetime

import pytest

from aso.operations.backups import restore
from tests.support.caller import Caller
from tests.support.company import PASSWORD
from tests.support.installation import MONDAY, new_environment, set_clock
from tests.support.two_visits import TwoVisits, names
from tests.support.whole_company import contents, opened
from tests.test_backups import RELEASES, admin_of, query, unpack

AS_ORDERED = "Náves Škola Hřbitov Spalovna Nádraží Náves Papírna"


@pytest.fixture
def day(company):
    return TwoVisits(company)


def ids(route):
    return [stop["id"] for stop in route["stops"]]


def apply_plan(company, **asked):
    job = company.admin.post("routes/plan", {"date": MONDAY, "seconds": 0.2} | asked, 202)
    company.finish(job)
    company.admin.call("routes/apply", {"jobId": job["id"]})


def test_two_visits_to_one_place_are_two_stops_all_day(day):
    first = day.route()
    assert (names(first), len(set(ids(first)))) == (AS_ORDERED, 9)
    assert [stop["pickupIds"] for stop in day.lane()["stops"]] == [
        [pickup["id"]] for pickup in day.pickups
    ]
    for pickup in day.pickups:
        day.driver.report(pickup, "done")
        later = day.driver.call("routes/generate")
        assert (names(later), ids(later)) == (AS_ORDERED, ids(first))


def test_swapping_two_stops_moves_nothing_else(day):
    before = day.route()
    after = day.order(0, 2, 1, 3, 4)
    assert names(after) == "Náves Hřbitov Škola Spalovna Nádraží Náves Papírna"
    assert sorted(ids(after)) == sorted(ids(before))


def test_unloadings_come_and_go_as_an_order_needs_them(day):
    assert (
        names(day.order(0, 4, 1, 2, 3))
        == "Náves Spalovna Náves Papírna Škola Hřbitov Spalovna Nádraží Papírna"
    )
    assert names(day.order(0, 1, 2, 3, 4)) == AS_ORDERED


def test_a_swap_between_loads_leaves_the_unloading_where_it_was(company, admin):
    service = company.service(typicalKg=400)
    driver = company.crew([service], capacityKg=1300)
    company.site()
    ids = [company.order(company.work(service=service), driver)["id"] for _ in range(4)]
    whose = {"date": MONDAY, "driverId": driver.id}
    before = admin.call("board/order", whose | {"pickupIds": ids})
    after = admin.call("board/order", whose | {"pickupIds": ids[::-1]})
    assert [stop["kind"] for stop in after["stops"]] == [stop["kind"] for stop in before["stops"]]


def test_an_order_of_places_names_a_place_once_for_each_visit(day):
    place_ids = [day.pickups[position]["pickupPlaceId"] for position in (1, 0, 2, 4, 3)]
    route = day.admin.call("board/order", day.whose | {"placeIds": place_ids})
    assert names(route) == "Škola Náves Hřbitov Spalovna Náves Nádraží Papírna"


def test_new_work_joins_the_load_that_it_may_share(company, day):
    before = ids(day.route())
    day.add(company.place(name="Kaple", lon=16.56), day.paper)
    joining = day.add({"id": day.pickups[0]["pickupPlaceId"]}, day.paper)
    route = day.driver.call("routes/generate")
    assert names(route) == "Náves Škola Hřbitov Spalovna Nádraží Kaple Náves Papírna"
    assert route["stops"][-3]["pickupIds"] == [day.pickups[4]["id"], joining["id"]]
    assert set(before) < set(ids(route))


def test_new_work_at_a_finished_stop_is_a_new_visit(company, day):
    day.driver.report(day.pickups[0], "done")
    place = {"id": day.pickups[0]["pickupPlaceId"]}
    company.order(company.work(place=place, service=day.mixed), day.driver, isExpress=True)
    assert names(day.driver.call("routes/generate")) == f"Náves {AS_ORDERED}"


def test_regenerating_an_applied_plan_changes_nothing(company, day):
    apply_plan(company)
    applied = day.driver.get("routes/day")["route"]
    set_clock(MONDAY, "08:10")
    assert (applied["isStale"], day.driver.call("routes/generate")) == (False, applied)
    day.driver.report(applied["stops"][1]["pickups"][0], "done")
    assert ids(day.driver.call("routes/generate")) == ids(applied)


def test_an_applied_plan_keeps_its_order_until_a_new_one_is_clearly_better(company, admin):
    service, yard = company.service(), company.yard(lon=16.6)
    driver = company.crew([service], yard)
    spots = {
        "A": (49.2, 16.61),
        "B": (49.21, 16.62),
        "C": (49.22, 16.61),
        "D": (49.22, 16.6),
        "E": (49.21, 16.59),
    }
    places = {
        name: company.place(name=name, lat=lat, lon=lon) for name, (lat, lon) in spots.items()
    }
    for place in places.values():
        company.order(company.work(place=place, service=service))
    # It closes early, so the plan starts the ring there.
    admin.put(f"pickupPlaces/{places['E']['id']}", {"windowFrom": "06:00", "windowTo": "08:06"})
    apply_plan(company)
    applied = driver.get("routes/current")
    assert names(applied) == "E D C B A"
    company.assign(None, *applied["stops"][1]["pickups"])
    assert names(driver.call("routes/generate")) == "D C B A"

    admin.put(f"pickupPlaces/{places['A']['id']}", {"windowFrom": "06:00", "windowTo": "08:06"})
    company.assign(None, *applied["stops"][2]["pickups"])
    assert names(driver.call("routes/generate")) == "A B C"


@pytest.mark.parametrize(
    "change", ["nothing", "place moved", "yard moved", "site moved", "site closed", "all taken"]
)
def test_the_board_and_the_route_agree_on_staleness(company, admin, day, change):
    stops, stamp = day.route()["stops"], admin.get("board", date=MONDAY)["stamp"]
    {
        "nothing": lambda: None,
        "place moved": lambda: admin.put(
            f"pickupPlaces/{stops[1]['pickupPlaceId']}", {"lat": 49.3}
        ),
        "yard moved": lambda: admin.put(f"depots/{stops[0]['depotId']}", {"lat": 49.3}),
        "site moved": lambda: admin.put(f"depots/{stops[4]['depotId']}", {"lat": 49.3}),
        "site closed": lambda: admin.delete(f"depots/{stops[4]['depotId']}"),
        "all taken": lambda: company.assign(None, *day.pickups),
    }[change]()
    polled = [lane["isStale"] for lane in admin.get("board", date=MONDAY, since=stamp)["lanes"]]
    assert (day.route()["isStale"], polled) == (
        (False, []) if change == "nothing" else (True, [True])
    )
    assert not day.driver.call("routes/generate")["isStale"]


@pytest.mark.both_databases
def test_waste_that_the_vehicle_may_not_carry_is_named_before_and_marked_after(company, admin, day):
    glass = company.service(name="Sklo")
    pickup = company.order(company.work(service=glass))
    asked = {"driverId": day.driver.id, "pickupIds": [pickup["id"], day.pickups[0]["id"]]}
    assert admin.call("board/checkLoad", asked) == {"services": ["Sklo"]}
    matching = {"driverId": day.driver.id, "filter": {"isUnassigned": True}}
    assert admin.call("board/checkLoad", matching) == {"services": ["Sklo"]}
    assert admin.call("board/checkLoad", matching | {"filter": {"isUnassigned": False}}) == {
        "services": []
    }
    company.assign(day.driver, pickup)
    assert [stop["fault"] for stop in day.route()["unrouted"]] == ["notCarried"]
    faults = {
        stop["fault"]: stop["pickupIds"] for stop in day.driver.call("routes/generate")["stops"]
    }
    assert (faults["notCarried"], glass["id"] in day.lane()["serviceIds"]) == (
        [pickup["id"]],
        False,
    )


@pytest.mark.both_databases
def test_services_that_a_plan_gave_the_vehicle_for_the_day_are_not_marked(company):
    glass, driver = company.service(), company.crew([company.service()])
    company.order(company.work(service=glass))
    apply_plan(
        company,
        crews=[
            {"driverId": driver.id, "vehicleId": driver.vehicle["id"], "serviceIds": [glass["id"]]}
        ],
    )
    assert [stop["fault"] for stop in driver.call("routes/generate")["stops"]] == [None] * 3


@pytest.mark.parametrize("path", ["routes/day", "pickups/directionsUrl"])
def test_a_read_only_token_gets_a_route_and_stores_nothing(company, admin, path):
    driver = company.driver()
    company.order(driver=driver)
    reader = Caller(company.app)
    token = admin.post(
        "auth/tokens", {"name": "Reader", "isReadOnly": True, "currentPassword": PASSWORD}
    )["token"]
    reader.session = {"accessToken": token}
    answer = reader.get(path, driverId=driver.id)
    assert answer.get("directions", answer)["url"]
    assert contents(company.app)["routes"] == contents(company.app)["route_stops"] == []


@pytest.mark.both_databases
def test_a_released_route_opens_whole(empty, tmp_path):
    old = unpack(RELEASES[0], tmp_path / "old")
    [(driver_id, stored)] = query(old, "SELECT driver_id, stops FROM routes")
    yard, visit, home = json.loads(stored)
    unloading = yard | {"kind": "disposal", "depot_id": 2, "name": "Site", "fault": "late"}
    stops = [yard, visit | {"break_s": 1800}, unloading, home]
    query(
        old,
        f"UPDATE routes SET stops = '{json.dumps(stops)}',"
        f" place_order = '[{visit['pickup_place_id']}]'",
    )
    with opened(new_environment(tmp_path / "new")) as app:
        with app.app_context():
            restore(old)
        admin = admin_of(app)
        route = admin.get("routes/current", driverId=driver_id, date=MONDAY)
        assert (route["isOrderedByHand"], route["isStale"], route["distanceM"]) == (
            True,
            False,
            14532,
        )
        for now, then in zip(route["stops"], stops, strict=True):
            assert datetime.fromisoformat(now["plannedEta"]) == datetime.fromisoformat(then["eta"])
            assert (now["kind"], now["name"], now["lat"]) == (
                then["kind"],
                then["name"],
                then["lat"],
            )
            assert (now["depotId"], now["pickupIds"]) == (then["depot_id"], then["pickup_ids"])
            assert (now["breakS"], now["fault"]) == (then.get("break_s", 0), then.get("fault"))
        assert ids(admin.call("routes/generate", {"driverId": driver_id}))[:2] == ids(route)[:2]
