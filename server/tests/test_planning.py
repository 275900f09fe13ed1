import pytest

from aso.dispatch.board import applying
from tests.support.installation import MONDAY, set_clock

TUESDAY = "2027-03-02"


@pytest.fixture
def paper(company):
    return company.service(typicalKg=400, containerLitres=1100, minutes=5)


def orders(company, service, count, driver=None, date=TUESDAY, **place):
    customer = company.customer()
    works = (
        company.work(customer, company.place(**{"lon": 16.51 + n / 100} | place), service)
        for n in range(count)
    )
    return [company.order(work, driver, date=date) for work in works]


def site(admin, **fields):
    return admin.post(
        "depots", {"name": "Site", "kind": "disposal", "lat": 49.21, "lon": 16.55} | fields
    )


def propose(company, **asked):
    job = company.admin.post("routes/plan", {"date": TUESDAY, "seconds": 1} | asked, 202)
    return {"jobId": job["id"]}, company.result_of(job)


def kinds(route):
    return "".join(stop["kind"][0] for stop in route["stops"])


def test_a_plan_unloads_where_it_may_and_changes_nothing_until_applied(company, admin, paper):
    driver = company.crew([paper], capacityKg=1000, shiftFrom="07:00")
    site(admin, serviceIds=[company.service()["id"]])
    site(admin, openTo="06:00")
    right = site(admin, lat=49.3, openFrom="08:00")
    pickups = orders(company, paper, 4)
    job, plan = propose(company)
    [route] = plan["routes"]
    assert (kinds(route), plan["unassigned"], plan["travel"], plan["defaults"]) == (
        "yppdppdy",
        [],
        "straight",
        [],
    )
    assert {stop["depotId"] for stop in route["stops"] if stop["kind"] == "disposal"} == {
        right["id"]
    }
    assert [stop["eta"][11:] for stop in route["stops"]][:4:3] == [
        "07:00:00+01:00",
        "08:00:00+01:00",
    ]
    assert driver.get("pickups") == []
    assert sorted(admin.call("routes/apply", job)["assigned"]) == [
        pickup["id"] for pickup in pickups
    ]
    stored = driver.get("routes/current", date=TUESDAY)
    assert ([stop["eta"] for stop in stored["stops"]], stored["isStale"]) == (
        [stop["eta"] for stop in route["stops"]],
        False,
    )
    assert kinds(driver.call("routes/generate", {"date": TUESDAY})) == "yppdppdy"


def test_what_is_left_has_its_reason_and_defaults_are_shown(company, admin, paper):
    glass, heavy, sludge = company.service(), company.service(typicalKg=5000), company.service()
    company.crew([paper, heavy, sludge], capacityKg=1000, shiftTo="14:00")
    site(admin, serviceIds=[paper["id"], glass["id"], heavy["id"]])
    expected = {
        "noVehicle": orders(company, glass, 1),
        "tooBig": orders(company, heavy, 1),
        "noSite": orders(company, sludge, 1),
        "outOfHours": orders(company, paper, 1, windowFrom="20:00"),
        "unlocated": orders(company, paper, 1, lat=None, lon=None),
    }
    _, plan = propose(company)
    assert {left["reason"]: left["pickupId"] for left in plan["unassigned"]} == {
        r: p[0]["id"] for r, p in expected.items()
    }
    assert {
        "serviceId": glass["id"],
        "name": glass["name"],
        "litres": 240,
        "kg": 24,
        "minutes": 2,
    } in plan["defaults"]


@pytest.mark.both_databases
def test_pinned_stops_stay_and_work_done_counts(company, admin, paper):
    far, near = company.crew([paper], company.yard(lon=17.0), capacityKg=900), company.crew([paper])
    site(admin)
    *done, pinned, free = orders(company, paper, 4, far, MONDAY)
    for pickup in done:
        far.report(pickup, "done")
    admin.put(f"pickups/{pinned['id']}", {"isPinned": True})
    job, plan = propose(company, date=MONDAY, balance=False, pickupIds=[pinned["id"]])
    assert [kinds(route) for route in plan["routes"]] == ["yppdppdy", ""]
    assert plan["before"]["pickupCount"] == 4
    far.report(free, "done")
    assert admin.call("routes/apply", job) == {"assigned": [pinned["id"]], "skipped": [free["id"]]}
    assert near.get("pickups") == []


@pytest.mark.parametrize("change", ["assigned", "reordered", "absent"])
def test_a_plan_is_not_applied_over_a_colleagues_change(company, admin, paper, change):
    driver = company.crew([paper])
    first, _ = orders(company, paper, 2, driver)
    job, _ = propose(company)
    {
        "assigned": lambda: company.assign(company.driver(), first),
        "reordered": lambda: admin.call(
            "board/order", {"date": TUESDAY, "driverId": driver.id, "placeIds": []}
        ),
        "absent": lambda: admin.post(
            "absences", {"driverId": driver.id, "fromDate": TUESDAY, "toDate": TUESDAY}
        ),
    }[change]()
    assert admin.post("routes/apply", job, 409)["code"] == "CHANGED_MEANWHILE"


def test_crews_are_checked(company, admin, paper):
    assert admin.refused("routes/plan", {"date": TUESDAY}) == {"crews": "noCrews"}
    driver = company.crew([paper])
    crew = {"driverId": driver.id, "vehicleId": driver.vehicle["id"]}
    assert admin.refused("routes/plan", {"date": TUESDAY, "crews": [crew, crew]}) == {
        "crews": "repeatedCrew"
    }
    assert admin.refused(
        "routes/plan", {"date": TUESDAY, "crews": [crew | {"vehicleId": 987654}]}
    ) == {"crews.0.vehicleId": "notFound"}


def test_an_order_set_by_hand_outlasts_regenerating_and_takes_in_new_stops(company, admin, paper):
    driver = company.driver()
    company.yard()
    a, b, c = (pickup["pickupPlaceId"] for pickup in orders(company, paper, 3, driver, MONDAY))
    order = {"date": MONDAY, "driverId": driver.id, "placeIds": [c, a, b], "revision": 0}
    admin.call("board/order", order)
    admin.post("board/order", order, 409)
    express = company.order(driver=driver, isExpress=True)["pickupPlaceId"]
    stops = driver.call("routes/generate", {"keepOrder": False})["stops"]
    assert [stop["pickupPlaceId"] for stop in stops[1:-1]] == [express, c, a, b]
    assert not admin.call("routes/generate", {"driverId": driver.id, "keepOrder": False})[
        "isOrderedByHand"
    ]


def test_a_full_truck_unloads_before_it_tries_again(company, admin, paper):
    driver = company.crew([paper], capacityKg=9000)
    site(admin)
    first, second = orders(company, paper, 2, driver, MONDAY)
    driver.report(first, "done")
    driver.report(second, "failed", reason="truckFull")
    set_clock(MONDAY, "09:00")
    admin.call("pickups/followUp", {"ids": [second["id"]], "action": "retry"})
    assert kinds(driver.call("routes/generate")) == "ypdpdy"


@pytest.mark.both_databases
def test_a_large_proposal_is_applied_in_steps_and_undone_as_one(company, admin, paper, monkeypatch):
    monkeypatch.setattr(applying, "PICKUPS_IN_A_STEP", 2)
    monkeypatch.setattr(applying, "_STOPS_IN_A_STEP", 1)
    drivers = [company.crew([paper]) for _ in range(2)]
    pickups = orders(company, paper, 5, drivers[0])
    job, plan = propose(company, seconds=0.2)
    applied = admin.call("routes/apply", job | {"undoKey": "plan"})
    assert (sorted(applied["assigned"]), applied["skipped"]) == ([p["id"] for p in pickups], [])
    for driver, proposed in zip(drivers, plan["routes"], strict=True):
        route = driver.call("routes/generate", {"date": TUESDAY})
        assert [stop["eta"] for stop in route["stops"]] == [s["eta"] for s in proposed["stops"]]
        assert route["stops"]
    assert admin.post("routes/apply", job, 409)["code"] == "CHANGED_MEANWHILE"
    admin.call("board/undo", {"undoKey": "plan"})
    assert {company.fresh(pickup)["driverId"] for pickup in pickups} == {drivers[0].id}
    assert drivers[1].get("routes/current", date=TUESDAY)["stops"] == []
