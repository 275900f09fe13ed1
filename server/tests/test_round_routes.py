"""Each day's routes come from the rounds, and a day's lane can become its round."""

from dataclasses import dataclass

import pytest

from aso.dispatch.routes.round_routes import prepare_routes, prepare_routes_of_week
from tests.support.company import weekly
from tests.support.installation import MONDAY

TUESDAY, NEXT_MONDAY, IN_TWO_WEEKS = "2027-03-02", "2027-03-08", "2027-03-15"
# No search would choose this order.
ZIGZAG = [16.63, 16.61, 16.64, 16.62]


@dataclass
class Town:
    company: object
    customer: dict
    service: dict
    yard: dict

    def work(self, lon, lat=49.2, service=None):
        place = self.company.place(lon=lon, lat=lat)
        return self.company.work(self.customer, place, service or self.service)

    def plans(self, longitudes, weekday=1, **fields):
        fields = {"rules": weekly(weekday)} | fields
        return [self.company.plan(self.work(lon), **fields) for lon in longitudes]

    def round(self, longitudes, weekday=1, driver=None, **truck):
        driver = driver or self.company.driver()
        body = {"name": "Truck", "serviceIds": [self.service["id"]], "yardId": self.yard["id"]}
        vehicle = self.company.admin.post("vehicles", body | truck)
        plans = self.plans(longitudes, weekday)
        record = self.company.round(plans, driver, weekday=weekday, vehicleId=vehicle["id"])
        return driver, plans, record

    def route(self, driver, day=MONDAY):
        return self.company.admin.get("routes/current", driverId=driver.id, date=day)

    def order_of(self, driver, day=MONDAY):
        route = self.route(driver, day)
        assert not route["isStale"]
        return [stop["lon"] for stop in route["stops"] if stop["kind"] == "pickup"]

    def reorder(self, driver, longitudes, day=MONDAY):
        by_lon = {stop["lon"]: stop["pickupIds"] for stop in self.route(driver, day)["stops"]}
        ids = [id for lon in longitudes for id in by_lon[lon]]
        self.company.admin.call(
            "board/order", {"date": day, "driverId": driver.id, "pickupIds": ids}
        )

    def keep(self, driver, day=MONDAY, **fields):
        body = {"date": day, "driverId": driver.id, "undoKey": "keep"}
        return self.company.admin.call("board/keepRound", body | fields)

    def pickup(self, plan, day=MONDAY):
        return self.company.pickups(plan, fromDate=day, toDate=day)[0]


@pytest.fixture
def town(company):
    company.site(lon=16.7)
    service = company.service(typicalKg=100)
    return Town(company, company.customer(), service, company.yard())


@pytest.mark.both_databases
def test_everyone_sees_the_round_with_no_click(company, admin, town):
    driver, _, record = town.round(ZIGZAG, capacityKg=250)
    [lane] = company.clerk("viewer").get("board", date=NEXT_MONDAY)["lanes"]
    assert (lane["isStale"], lane["vehicle"]["id"]) == (False, record["vehicleId"])
    assert town.order_of(driver, NEXT_MONDAY) == ZIGZAG

    route = driver.get("routes/day")["route"]
    assert [stop["lon"] for stop in route["stops"]] == [
        *(16.5, 16.63, 16.61, 16.7),
        *(16.64, 16.62, 16.7, 16.5),
    ]
    assert all(stop["eta"] for stop in route["stops"])
    assert driver.call("routes/generate") == route


def test_an_open_board_follows_a_changed_round_and_then_rests(admin, town):
    _, plans, record = town.round(ZIGZAG)
    stamp = admin.get("board", date=MONDAY)["stamp"]
    admin.put(f"rounds/{record['id']}", {"servicePlanIds": record["servicePlanIds"][::-1]})
    board = admin.get("board", date=MONDAY, since=stamp)
    assert board["lanes"][0]["placeIds"] == [plan["pickupPlaceId"] for plan in plans[::-1]]
    assert admin.get("board", date=MONDAY)["stamp"] == board["stamp"]


def test_a_driver_hears_once_of_each_change_of_today_and_not_of_next_week(company, admin, town):
    driver, _, record = town.round(ZIGZAG)

    def count_news():
        with company.app.app_context():
            prepare_routes()
            prepare_routes_of_week()
        return len(company.codes_for(driver))

    before = count_news()
    company.order(town.work(16.6), date=NEXT_MONDAY)
    assert count_news() == before
    company.order(town.work(16.6))
    assert count_news() == before + 1
    admin.put(f"rounds/{record['id']}", {"servicePlanIds": record["servicePlanIds"][::-1]})
    assert count_news() == before + 2


def test_a_route_follows_a_place_or_a_site_that_has_moved(admin, town):
    driver, plans, _ = town.round(ZIGZAG)
    site_id = town.route(driver)["stops"][-2]["depotId"]
    admin.put(f"pickupPlaces/{plans[0]['pickupPlaceId']}", {"lon": 16.55})
    assert town.order_of(driver) == [16.55, *ZIGZAG[1:]]
    admin.put(f"depots/{site_id}", {"lon": 16.75})
    assert town.route(driver)["stops"][-2]["lon"] == 16.75


def test_a_plan_that_is_not_due_is_passed_by(admin, town):
    driver, plans, _ = town.round(ZIGZAG)
    assert town.order_of(driver, NEXT_MONDAY) == ZIGZAG
    admin.put(f"servicePlans/{plans[0]['id']}", {"rules": [{"every": "oddWeek", "weekdays": [1]}]})
    admin.put(f"servicePlans/{plans[1]['id']}", {"pauses": [{"from": TUESDAY, "to": NEXT_MONDAY}]})
    admin.delete(f"servicePlans/{plans[2]['id']}")
    assert town.order_of(driver, NEXT_MONDAY) == [16.62]
    assert town.order_of(driver, IN_TWO_WEEKS) == [16.63, 16.61, 16.62]


@pytest.mark.both_databases
def test_an_order_goes_to_the_round_where_it_adds_least(company, admin, town):
    west, *_ = town.round([16.52, 16.54])
    east, _, record = town.round([16.62, 16.64])
    order = company.order(town.work(16.63, lat=49.201))
    assert order["driverId"] == east.id
    assert town.order_of(east) in ([16.62, 16.63, 16.64], [16.62, 16.64, 16.63])

    other_waste = company.order(town.work(16.63, service=company.service()))
    express = company.order(town.work(16.63), isExpress=True)
    held_back = company.order(town.work(16.53))
    company.assign(None, held_back)
    admin.get("board", date=MONDAY)
    assert {company.fresh(each)["driverId"] for each in (other_waste, express, held_back)} == {None}

    # It stays with the round, and looks for another on another day.
    successor = company.driver()
    admin.put(f"rounds/{record['id']}", {"driverId": successor.id})
    admin.get("board", date=MONDAY)
    assert company.fresh(order)["driverId"] == successor.id
    assert town.route(east)["stops"] == []
    on_tuesday, *_ = town.round([16.6], weekday=2)
    moved = admin.put(f"serviceUsings/{order['serviceUsingId']}", {"date": TUESDAY})
    assert admin.get(f"pickups/{moved['pickupId']}")["driverId"] == on_tuesday.id
    assert town.order_of(west) == [16.52, 16.54]


def test_a_moved_pickup_joins_a_round_of_its_new_day_and_stays_there(company, admin, town):
    monday, plans, _ = town.round(ZIGZAG)
    tuesday, *_ = town.round([16.55, 16.65], weekday=2)
    admin.put(f"pickups/{town.pickup(plans[0])['id']}", {"date": TUESDAY})
    assert sorted(town.order_of(tuesday, TUESDAY)) == [16.55, 16.63, 16.65]
    company.go_to(TUESDAY)
    assert town.pickup(plans[0], TUESDAY)["driverId"] == tuesday.id
    assert town.order_of(monday, NEXT_MONDAY) == ZIGZAG


def test_a_stand_in_takes_the_round_whole_until_the_absence_goes(company, admin, town):
    usual, _, record = town.round(ZIGZAG)
    stand_in = company.crew([company.service()], town.yard)
    days = {"driverId": usual.id, "fromDate": MONDAY, "toDate": NEXT_MONDAY}
    absence = admin.post("absences", days | {"standInId": stand_in.id})
    assert town.order_of(stand_in, NEXT_MONDAY) == town.order_of(usual, IN_TWO_WEEKS) == ZIGZAG
    route = stand_in.get("routes/day")["route"]
    assert (route["vehicleId"], route["roundNames"]) == (record["vehicleId"], [record["name"]])

    ill = admin.post("absences", days | {"driverId": stand_in.id})
    assert len(admin.get("pickups", driverId="null", toDate=MONDAY)) == 4
    admin.delete(f"absences/{ill['id']}")
    assert town.order_of(stand_in) == ZIGZAG
    admin.delete(f"absences/{absence['id']}")
    assert (town.order_of(usual), town.order_of(stand_in)) == (ZIGZAG, [])
    assert admin.refused("absences", days | {"standInId": usual.id}) == {"standInId": "absent"}


def test_a_round_handed_over_follows_the_takers_own_and_undo_brings_it_back(admin, town):
    ill, *_ = town.round(ZIGZAG)
    taker, _, own = town.round([16.66, 16.65])
    admin.get("board", date=MONDAY)
    asked = {"date": MONDAY, "driverId": ill.id, "toDriverIds": [taker.id], "isAbsent": True}
    admin.call("board/handOver", asked | {"undoKey": "ill"})
    assert town.order_of(taker) == [16.66, 16.65, *ZIGZAG]
    assert town.route(taker)["vehicleId"] == own["vehicleId"]
    admin.call("board/undo", {"undoKey": "ill"})
    assert (town.order_of(ill), town.order_of(taker)) == (ZIGZAG, [16.66, 16.65])


def test_the_rest_of_a_round_under_way_keeps_its_order_and_truck(company, admin, town):
    ill, plans, record = town.round([16.66, 16.65, 16.67, *ZIGZAG[:2]])
    stand_in = company.driver()
    town.route(ill)
    for plan in plans[:2]:
        ill.report(town.pickup(plan), "done")
    admin.call("board/handOver", {"date": MONDAY, "driverId": ill.id, "toDriverIds": [stand_in.id]})
    assert (town.order_of(ill), town.order_of(stand_in)) == ([16.66, 16.65], [16.67, 16.63, 16.61])
    assert town.route(stand_in)["vehicleId"] == record["vehicleId"]


def test_a_holiday_puts_a_round_off_whole_and_before_the_next_days_own(admin, town):
    both, _, monday = town.round(ZIGZAG)
    town.round([16.66, 16.65], weekday=2, driver=both)
    only_monday, _, other = town.round([16.53, 16.51, 16.52])
    admin.post("closures", {"date": NEXT_MONDAY, "movedTo": "2027-03-09"})
    assert town.order_of(both, "2027-03-09") == [*ZIGZAG, 16.66, 16.65]
    assert town.order_of(only_monday, "2027-03-09") == [16.53, 16.51, 16.52]
    assert town.route(only_monday, "2027-03-09")["vehicleId"] == other["vehicleId"]

    town.reorder(both, [*ZIGZAG[::-1], 16.65, 16.66], "2027-03-09")
    assert town.keep(both, "2027-03-09")[0]["id"] == monday["id"]
    assert town.order_of(both, IN_TWO_WEEKS) == ZIGZAG[::-1]
    assert town.order_of(both, "2027-03-16") == [16.65, 16.66]


def test_a_deactivated_truck_gives_way_to_the_drivers_usual_one(company, admin, town):
    driver = company.crew([town.service], town.yard)
    *_, record = town.round(ZIGZAG, driver=driver)
    assert town.route(driver)["vehicleId"] == record["vehicleId"]
    admin.delete(f"vehicles/{record['vehicleId']}")
    assert town.route(driver)["vehicleId"] == driver.vehicle["id"]
    assert town.order_of(driver) == ZIGZAG


def test_a_day_ordered_by_hand_keeps_its_order_until_it_is_dropped(company, admin, town):
    driver, _, record = town.round(ZIGZAG)
    town.reorder(driver, sorted(ZIGZAG))
    admin.put(f"rounds/{record['id']}", {"servicePlanIds": record["servicePlanIds"][::-1]})
    company.order(town.work(16.615))
    order = town.order_of(driver)
    order.remove(16.615)
    assert order == sorted(ZIGZAG)
    assert town.route(driver)["isOrderedByHand"]
    admin.call("routes/generate", {"driverId": driver.id, "keepOrder": False})
    assert [lon for lon in town.order_of(driver) if lon != 16.615] == ZIGZAG[::-1]


@pytest.mark.both_databases
def test_a_kept_lane_becomes_a_round_and_undo_ends_it(company, admin, town):
    driver = company.crew([town.service], town.yard)
    town.plans(ZIGZAG, driverId=driver.id)
    driver.call("routes/generate")
    town.reorder(driver, ZIGZAG)
    [kept] = town.keep(driver, name="Sever")
    assert town.keep(driver, undoKey="again") == [kept]
    assert admin.get(f"rounds/{kept['id']}")["vehicleId"] == driver.vehicle["id"]
    assert town.order_of(driver, IN_TWO_WEEKS) == ZIGZAG
    admin.call("board/undo", {"undoKey": "keep"})
    assert admin.get("rounds") == []
    empty = {"date": TUESDAY, "driverId": driver.id}
    assert admin.post("board/keepRound", empty, 409)["code"] == "NOTHING_TO_KEEP"


def test_keeping_a_lane_keeps_who_is_not_due_and_passes_on_what_was_moved(company, admin, town):
    driver, plans, record = town.round(ZIGZAG)
    other, *_ = town.round([16.65, 16.66])
    admin.put(f"servicePlans/{plans[1]['id']}", {"rules": [{"every": "evenWeek", "weekdays": [1]}]})
    company.assign(other, town.pickup(plans[2]))
    company.order(town.work(16.6), driver)
    town.reorder(other, [16.65, 16.64, 16.66])
    town.reorder(driver, [16.62, 16.6, 16.63])
    town.keep(driver)
    assert town.order_of(driver, NEXT_MONDAY) == [16.62, 16.63, 16.61]
    assert town.order_of(other, NEXT_MONDAY) == [16.65, 16.64, 16.66]

    admin.call("board/undo", {"undoKey": "keep"})
    assert town.order_of(driver, NEXT_MONDAY) == ZIGZAG
    town.keep(driver)
    admin.put(f"rounds/{record['id']}", {"weeks": "odd"})
    assert admin.post("board/undo", {"undoKey": "keep"}, 409)["code"] == "CHANGED_MEANWHILE"


def test_keeping_a_driver_moves_the_plan_into_their_round_or_out_of_any(company, admin, town):
    driver, plans, _ = town.round([*ZIGZAG, 16.6])
    other, *_ = town.round([16.65, 16.66])
    spare = company.driver()
    pickups = [town.pickup(plan) for plan in plans[:2]]
    company.assign(other, pickups[0])
    company.assign(spare, pickups[1])
    admin.call("board/keepDrivers", {"pickupIds": [p["id"] for p in pickups], "undoKey": "k"})
    assert [town.pickup(plan, NEXT_MONDAY)["driverId"] for plan in plans[:3]] == [
        other.id,
        spare.id,
        driver.id,
    ]
    assert plans[0]["id"] in admin.get("rounds", driverId=other.id)[0]["servicePlanIds"]
    admin.call("board/undo", {"undoKey": "k"})
    assert town.order_of(driver, NEXT_MONDAY) == [*ZIGZAG, 16.6]


def test_keeping_a_stand_in_for_a_whole_round_makes_it_theirs(company, admin, town):
    _, plans, record = town.round(ZIGZAG)
    successor = company.driver()
    pickups = [town.pickup(plan) for plan in plans]
    company.assign(successor, *pickups)
    admin.call("board/keepDrivers", {"pickupIds": [pickup["id"] for pickup in pickups]})
    assert admin.get(f"rounds/{record['id']}")["driverId"] == successor.id
    assert town.order_of(successor, NEXT_MONDAY) == ZIGZAG


@pytest.mark.both_databases
def test_plans_with_only_a_driver_become_rounds_in_one_step(company, admin, town):
    driver = company.crew([town.service], town.yard)
    town.plans(ZIGZAG, rules=weekly(1, 4), driverId=driver.id)
    town.plans([16.6])
    driver.call("routes/generate")
    town.reorder(driver, ZIGZAG)
    counts = {"rounds": 2, "servicePlans": 4}
    assert admin.get("rounds/fromDrivers") == counts
    assert company.result_of(admin.post("rounds/fromDrivers", {}, 202)) == counts
    assert town.order_of(driver, IN_TWO_WEEKS) == ZIGZAG
    assert sorted(town.order_of(driver, "2027-03-04")) == sorted(ZIGZAG)

    town.plans([16.635], driverId=driver.id)
    company.result_of(admin.post("rounds/fromDrivers", {}, 202))
    assert [len(each["servicePlanIds"]) for each in admin.get("rounds")] == [5, 4]
    assert admin.get("rounds/fromDrivers") == {"rounds": 0, "servicePlans": 0}


@pytest.mark.both_databases
def test_a_driver_of_one_weekday_is_enough_for_a_round(company, admin):
    company.plan(rules=weekly(1, 4), weekdayDrivers={"4": company.driver().id})
    assert admin.get("rounds/fromDrivers") == {"rounds": 1, "servicePlans": 1}


def test_a_round_unloads_where_it_passes_the_site_and_not_only_when_full(town):
    driver, *_ = town.round([16.69, 16.52, 16.51], capacityKg=200)
    stops = [stop["lon"] for stop in town.route(driver)["stops"]]
    assert stops == [16.5, 16.69, 16.7, 16.52, 16.51, 16.7, 16.5]


@pytest.mark.parametrize("is_opened", [False, True])
def test_an_order_passes_over_a_round_whose_shift_is_full(company, admin, town, is_opened):
    town.service = company.service(typicalKg=0, minutes=60)
    near, *_ = town.round([16.51], shiftFrom="06:00", shiftTo="11:15")
    far, *_ = town.round([16.49], shiftFrom="06:00", shiftTo="11:15")
    if is_opened:
        admin.get("board", date=NEXT_MONDAY)
    orders = [company.order(town.work(16.51), date=NEXT_MONDAY) for _ in range(2)]
    assert [each["driverId"] for each in orders] == [near.id] * 2
    assert company.order(town.work(16.51), date=NEXT_MONDAY)["driverId"] == far.id


def test_a_round_brings_its_truck_so_only_a_part_of_it_is_not_carried(company, admin, town):
    _, plans, _ = town.round(ZIGZAG)
    glass = company.service()
    stand_in = company.crew([glass], town.yard)

    def not_carried(plans):
        ids = [town.pickup(plan)["id"] for plan in plans]
        asked = {"driverId": stand_in.id, "pickupIds": ids}
        return admin.call("board/checkLoad", asked)["services"]

    assert (not_carried(plans), not_carried(plans[:1])) == ([], [town.service["name"]])
    company.order(town.work(16.6, service=glass), stand_in)
    assert not_carried(plans) == [glass["name"]]


def test_a_day_that_nobody_has_opened_is_planned_with_its_rounds_trucks(company, admin, town):
    driver = company.crew([company.service()], town.yard)
    *_, record = town.round(ZIGZAG, driver=driver)
    job = admin.post("routes/plan", {"date": NEXT_MONDAY, "seconds": 0.2}, 202)
    [route] = company.result_of(job)["routes"]
    assert (route["driverId"], route["vehicleId"]) == (driver.id, record["vehicleId"])
