"""Skip jobs on routes: from the plan to a truck that is under way."""

import pytest

from tests.support.installation import MONDAY, set_clock
from tests.test_planning import propose


@pytest.fixture
def skips(company):
    """The customers lie between the yard and the site."""

    class Skips:
        service = company.skip_service()
        small = company.skip_service(containerLitres=3000)
        yard = company.yard()
        site = company.site(lon=16.7)

        def crew(self, **slots):
            return company.crew([self.service, self.small], self.yard, **slots)

        def job(self, action, lon=16.6, service=None, driver=None):
            work = company.work(place=company.place(lon=lon), service=service or self.service)
            if action == "deliver":
                job = {"id": company.hire(work)["pickupId"]}
            else:
                job = company.skip_job(company.standing_hire(work), action)
            if driver:
                company.assign(driver, job)
            return job

    return Skips()


def story(route):
    """Each stop's kind, with the sizes that go on the truck and, as negatives, come off it."""
    told = []
    for stop in route["stops"]:
        moves = stop["skips"] or {"loaded": [], "unloaded": []}
        told.append((stop["kind"], *(-size for size in moves["unloaded"]), *moves["loaded"]))
    return told


def in_order(admin, driver, *jobs):
    order = {"date": MONDAY, "driverId": driver.id, "pickupIds": [job["id"] for job in jobs]}
    admin.call("board/order", order)
    return driver.get("routes/current")


@pytest.mark.both_databases
def test_a_plan_keeps_its_errands_from_the_proposal_to_the_board(company, admin, skips):
    driver = skips.crew(skipSlots=1)
    skips.job("empty")
    skips.job("deliver", lon=16.55, service=skips.small)
    job, plan = propose(company, date=MONDAY, seconds=0.2)
    [proposed] = plan["routes"]
    assert story(proposed) == [
        ("yard",),
        ("yard", 3000),
        ("pickup", -3000),
        ("pickup", 7000),
        ("disposal",),
        ("return", -7000),
        ("yard",),
    ]
    admin.call("routes/apply", job)
    route = driver.call("routes/generate")
    assert (story(route), route["isStale"]) == (story(proposed), False)
    assert [stop["eta"] for stop in route["stops"]] == [stop["eta"] for stop in proposed["stops"]]
    [lane] = admin.get("board", date=MONDAY)["lanes"]
    assert [visit["kind"] for visit in lane["timeline"]["visits"]] == [
        stop["kind"] for stop in route["stops"]
    ]


@pytest.mark.parametrize(("slots", "trips"), [({}, 4), ({"emptySkipSlots": 4}, 1)])
def test_a_truck_delivers_only_as_many_at_once_as_it_has_slots_for(skips, slots, trips):
    driver = skips.crew(**slots)
    for number in range(4):
        skips.job("deliver", lon=16.6 + number / 100, driver=driver)
    told = story(driver.call("routes/generate"))
    assert told.count(("yard", *[7000] * (4 // trips))) == trips


def test_a_driver_without_a_vehicle_tips_each_full_skip(company, skips):
    driver = company.driver()
    for number in range(2):
        skips.job("remove", lon=16.6 + number / 100, driver=driver)
    assert story(driver.call("routes/generate")).count(("disposal",)) == 2


def test_a_truck_under_way_goes_on_with_what_it_has_aboard(admin, skips):
    driver = skips.crew(skipSlots=1)
    exchange = skips.job("exchange", driver=driver)
    in_order(admin, driver, exchange)
    set_clock(MONDAY, "09:00")
    driver.report(exchange, "done")
    skips.job("deliver", lon=16.65, driver=driver)
    assert story(driver.call("routes/generate")) == [
        ("yard",),
        ("yard", 7000),
        ("pickup", -7000, 7000),
        ("disposal",),
        ("pickup", -7000),
        ("yard",),
    ]


def test_a_ticket_tells_that_the_skip_is_tipped_and_it_still_goes_back(admin, skips):
    driver = skips.crew(skipSlots=1)
    emptying = skips.job("empty", driver=driver)
    before = story(in_order(admin, driver, emptying))
    set_clock(MONDAY, "09:00")
    driver.report(emptying, "done")
    set_clock(MONDAY, "09:30")
    ticket = {"date": MONDAY, "depotId": skips.site["id"], "wasteCode": "170904", "netKg": 900}
    driver.post("weighings", ticket)
    assert story(driver.call("routes/generate")) == before


def test_a_failed_delivery_leaves_its_skip_aboard_and_the_route_stale(admin, skips):
    driver = skips.crew(skipSlots=1)
    first = skips.job("deliver", driver=driver)
    second = skips.job("deliver", lon=16.65, driver=driver)
    in_order(admin, driver, first, second)
    set_clock(MONDAY, "09:00")
    driver.report(first, "failed", reason="blocked")
    assert driver.get("routes/current")["isStale"]
    route = driver.call("routes/generate")
    assert not route["isStale"]
    assert story(route) == [("yard",), ("yard", 7000), ("pickup",), ("pickup", -7000), ("yard",)]


def test_a_job_that_is_back_after_failing_gets_its_skip_again(admin, skips):
    driver = skips.crew(skipSlots=1)
    first = skips.job("deliver", driver=driver)
    before = story(in_order(admin, driver, first, skips.job("deliver", lon=16.65, driver=driver)))
    driver.report(first, "failed", reason="blocked")
    driver.call("routes/generate")
    driver.report(first, "planned")
    assert driver.get("routes/current")["isStale"]
    assert story(driver.call("routes/generate")) == before


def test_a_job_done_out_of_turn_makes_the_route_stale(admin, skips):
    driver = skips.crew(skipSlots=1)
    delivery = skips.job("deliver", driver=driver)
    removal = skips.job("remove", lon=16.65, driver=driver)
    in_order(admin, driver, delivery, removal)
    driver.report(removal, "done")
    assert admin.get("board", date=MONDAY)["lanes"][0]["isStale"]
    route = driver.call("routes/generate")
    assert not route["isStale"]
    assert story(route)[1:] == [("pickup", 7000), ("disposal",), ("pickup", -7000), ("yard",)]


def test_a_skip_that_could_not_be_taken_is_not_brought_back(admin, skips):
    driver = skips.crew(skipSlots=1)
    emptying = skips.job("empty", driver=driver)
    in_order(admin, driver, emptying)
    driver.report(emptying, "failed", reason="blocked")
    assert ("return", -7000) not in story(driver.get("routes/current"))


def test_the_jobs_of_one_hire_on_one_day_keep_their_order(company, skips):
    skips.crew(skipSlots=1)
    skips.crew(skipSlots=1)
    hire = company.standing_hire(company.work(service=skips.service))
    jobs = [company.skip_job(hire, action)["id"] for action in ("exchange", "remove")]
    _, plan = propose(company, date=MONDAY, seconds=0.2)
    stops = [stop for route in plan["routes"] for stop in route["stops"] if stop["pickupIds"]]
    assert [stop["pickupIds"][0] for stop in sorted(stops, key=lambda stop: stop["eta"])] == jobs


def test_a_bin_truck_gets_no_skips_and_a_skip_truck_no_bins(company, skips):
    bins = company.service()
    for_bins, for_skips = company.crew([bins], skips.yard), skips.crew(skipSlots=1)
    order, removal = company.order(company.work(service=bins)), skips.job("remove")
    _, plan = propose(company, date=MONDAY, seconds=0.2)
    assert {
        route["driverId"]: [id for stop in route["stops"] for id in stop["pickupIds"]]
        for route in plan["routes"]
    } == {for_bins.id: [order["id"]], for_skips.id: [removal["id"]]}


def test_a_truck_cannot_carry_fewer_empty_skips_than_full_ones(admin, skips):
    vehicle = {"name": "Tatra", "yardId": skips.yard["id"], "serviceIds": [skips.service["id"]]}
    refused = admin.post("vehicles", vehicle | {"skipSlots": 2, "emptySkipSlots": 1}, 422)
    assert refused["errors"] == {"emptySkipSlots": "fewerThanFull"}
