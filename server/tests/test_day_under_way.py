"""Routes and plans made after the day has begun, or for work that does not fit."""

import pytest

from tests.support.installation import MONDAY, set_clock

TUESDAY = "2027-03-02"


@pytest.fixture
def paper(company):
    return company.service(typicalKg=400, containerLitres=1100, minutes=5)


def orders(company, service, count, driver=None, date=MONDAY, first_lon=16.51):
    places = [company.place(lon=first_lon + number / 100) for number in range(count)]
    return [
        company.order(company.work(place=place, service=service), driver, date=date)
        for place in places
    ]


def site(admin, name="Site", **fields):
    return admin.post(
        "depots", {"name": name, "kind": "disposal", "lat": 49.21, "lon": 16.55} | fields
    )


def propose(company, **asked):
    job = company.admin.post("routes/plan", {"date": MONDAY, "seconds": 0.3} | asked, 202)
    return company.result_of(job) | {"job": {"jobId": job["id"]}}


def outline(route):
    return [
        s["name"] if s["kind"] == "disposal" else "·" for s in route["stops"] if s["kind"] != "yard"
    ]


def routed(route):
    return [id for stop in route["stops"] for id in stop["pickupIds"]]


def test_the_last_load_goes_to_a_site_that_takes_it(company, admin, paper):
    driver = company.crew([paper])
    site(admin, "Paper", serviceIds=[paper["id"]], lat=49.3)
    site(admin, "Glass", serviceIds=[company.service()["id"]])
    driver.report(orders(company, paper, 1, driver)[0], "done")
    assert (
        outline(driver.call("routes/generate"))
        == outline(propose(company)["routes"][0])
        == ["·", "Paper"]
    )


def test_waste_for_two_sites_travels_in_separate_loads(company, admin, paper):
    glass = company.service()
    driver = company.crew([paper, glass], capacityKg=900)
    site(admin, "Paper", serviceIds=[paper["id"]], lat=49.3)
    site(admin, "Glass", serviceIds=[glass["id"]])
    orders(company, paper, 4, driver)
    orders(company, glass, 1, driver)
    paper_loads, glass_load = ["·", "·", "Paper"] * 2, ["·", "Glass"]
    for route in (driver.call("routes/generate"), propose(company)["routes"][0]):
        assert outline(route) in (
            paper_loads + glass_load,
            glass_load + paper_loads,
            paper_loads[:3] + glass_load + paper_loads[3:],
        )


def test_it_is_the_truck_that_is_full_and_only_that_day(company, admin, paper):
    full, empty = (company.crew([paper], capacityKg=9000) for _ in range(2))
    site(admin)
    done, retried, moved, _ = orders(company, paper, 4, full)
    full.report(done, "done")
    for pickup, action in ((retried, "retry"), (moved, "move")):
        full.report(pickup, "failed", reason="truckFull")
        admin.call("pickups/followUp", {"ids": [pickup["id"]], "action": action, "date": TUESDAY})
    company.assign(empty, retried)
    company.assign(full, moved)
    assert outline(full.call("routes/generate")) == ["·", "Site", "·", "Site"]
    assert outline(empty.call("routes/generate")) == ["·", "Site"]
    assert outline(full.call("routes/generate", {"date": TUESDAY})) == ["·", "Site"]


def test_a_route_marks_an_overload_and_a_closed_site(company, admin, paper):
    driver = company.crew([paper], capacityKg=900)
    orders(company, paper, 3, driver)
    assert [stop["fault"] for stop in driver.call("routes/generate")["stops"][1:-1]] == [
        None,
        None,
        "overloaded",
    ]
    site(admin, openFrom="06:00", openTo="07:00")
    assert {
        stop["fault"]
        for stop in driver.call("routes/generate")["stops"]
        if stop["kind"] == "disposal"
    } == {"late"}


def test_work_goes_to_drivers_who_can_make_it(company, admin, paper):
    ill, off_shift = company.crew([paper]), company.crew([paper], shiftTo="07:00")
    small, able = (
        company.crew([paper], capacityKg=100),
        company.crew([paper], company.yard(lon=16.4)),
    )
    without_vehicle = company.driver()
    pickups = orders(company, paper, 4, ill)
    takers = [off_shift.id, small.id, able.id]
    admin.call(
        "board/handOver",
        {"date": MONDAY, "driverId": ill.id, "toDriverIds": takers, "isAbsent": True},
    )
    assert {company.fresh(pickup)["driverId"] for pickup in pickups} == {able.id}
    express = company.order(company.work(service=paper), isExpress=True)
    suggested = admin.get("board/suggestions", pickupId=express["id"])
    assert [each["driverId"] for each in suggested] == [able.id, without_vehicle.id]


def test_a_pinned_stop_that_does_not_fit_stays_on_its_route(company, admin, paper):
    driver = company.crew([paper], shiftTo="08:01")
    pinned, other = orders(company, paper, 2, driver)
    admin.put(f"pickups/{pinned['id']}", {"isPinned": True})
    admin.call("routes/apply", propose(company)["job"])
    assert (routed(driver.get("routes/current")), company.fresh(other)["driverId"]) == (
        [pinned["id"]],
        None,
    )


def test_a_finished_day_does_not_grow_with_the_clock(company, admin, paper):
    driver = company.crew([paper])
    driver.report(orders(company, paper, 1, driver)[0], "done")
    hours = driver.call("routes/generate")["durationS"]
    set_clock(MONDAY, "19:00")
    later = company.log_in("admin@example.com").call("routes/generate", {"driverId": driver.id})
    assert later["durationS"] == pytest.approx(hours, abs=60)


def test_a_stop_finished_before_the_plan_is_applied_stays_on_its_drivers_route(
    company, admin, paper
):
    far, near = company.crew([paper], company.yard(lon=17.0)), company.crew([paper])
    first, second = orders(company, paper, 2, far)
    proposal = propose(company, balance=False)
    far.report(first, "done")
    admin.call("routes/apply", proposal["job"])
    assert [routed(driver.get("routes/current")) for driver in (far, near)] == [
        [first["id"]],
        [second["id"]],
    ]


def test_a_new_stop_is_not_fitted_in_ahead_of_an_express_one(company, admin, paper):
    driver = company.crew([paper])
    (usual,) = orders(company, paper, 1, driver)
    admin.call(
        "board/order", {"date": MONDAY, "driverId": driver.id, "placeIds": [usual["pickupPlaceId"]]}
    )
    express = company.order(company.work(service=paper), driver, isExpress=True)
    orders(company, paper, 1, driver, first_lon=16.501)
    assert routed(driver.call("routes/generate"))[0] == express["id"]


def test_a_lent_vehicle_shows_in_one_lane(company, admin, paper):
    borrower, lender = company.crew([paper]), company.crew([paper])
    orders(company, paper, 1)
    admin.call(
        "routes/apply",
        propose(company, crews=[{"driverId": borrower.id, "vehicleId": lender.vehicle["id"]}])[
            "job"
        ],
    )
    vehicles = {
        lane["driverId"]: lane["vehicle"] for lane in admin.get("board", date=MONDAY)["lanes"]
    }
    assert (vehicles[borrower.id]["id"], vehicles[lender.id]) == (lender.vehicle["id"], None)
