"""A pickup that is larger than the truck."""

import pytest

from tests.support.installation import MONDAY, set_clock
from tests.test_planning import kinds, propose


@pytest.fixture
def village(company):
    """Its 800 bins take two loads. A shop lies on the way."""

    class Village:
        bins = company.service(price=10, typicalKg=10, minutes=0.1, wasteCode="200301")
        driver = company.crew([bins], capacityKg=5000)
        site = company.site(lon=16.55)
        work = company.work(place=company.place(lon=16.62), service=bins)
        pickup = company.order(work, driver, quantity=800)
        shop = company.order(company.work(place=company.place(lon=16.6), service=bins), driver)

        def tick(self, units, status=200, by=None):
            body = {"pickupId": self.pickup["id"], "collectedUnits": units}
            return (by or self.driver).post("routes/collect", body, status)

        def unload(self, kg):
            ticket = {"date": MONDAY, "depotId": self.site["id"], "wasteCode": "200301"}
            return self.driver.post("weighings", ticket | {"netKg": kg})

        def order(self, *pickups, **more):
            ids = [pickup["id"] for pickup in pickups]
            day = {"date": MONDAY, "driverId": self.driver.id}
            company.admin.call("board/order", day | {"pickupIds": ids} | more)
            return self.driver.get("routes/current")

    return Village()


def parts(route):
    return [tuple(stop["part"].values()) for stop in route["stops"] if stop["part"]]


def outline(route):
    return [(stop["id"], stop["pickupIds"], stop["part"]) for stop in route["stops"]]


def shares(admin, ticket):
    found = admin.get(f"weighings/{ticket['id']}")
    assert found["duplicateId"] is None
    return {share["pickupId"]: share["kg"] for share in found["shares"]}


@pytest.mark.both_databases
def test_each_load_is_a_stop_from_the_proposal_to_the_board(company, admin, village):
    job, plan = propose(company, date=MONDAY, seconds=0.2)
    [proposed] = plan["routes"]
    assert sorted(units for _, units, _ in parts(proposed)) == [300, 500]
    assert sorted(admin.call("routes/apply", job)["assigned"]) == [
        village.pickup["id"],
        village.shop["id"],
    ]
    route = village.driver.call("routes/generate")
    assert (parts(route), route["isStale"]) == (parts(proposed), False)
    [lane] = admin.get("board", date=MONDAY)["lanes"]
    assert [stop["partUnits"] for stop in lane["stops"] if stop["partOf"] == 800] == [
        units for _, units, _ in parts(route)
    ]


def test_loads_keep_their_stops_through_ordering_undo_and_regenerating(admin, village):
    first = village.order(village.pickup, village.shop)
    assert (kinds(first), parts(first)) == ("ypdppdy", [(0, 500, 800), (500, 300, 800)])
    moved = village.order(village.shop, village.pickup, undoKey="moved")
    assert moved["stops"][1]["pickupIds"] == [village.shop["id"]]
    assert [row for row in outline(moved) if row[2]] == [row for row in outline(first) if row[2]]
    admin.call("board/undo", {"undoKey": "moved"})
    admin.put(f"depots/{village.site['id']}", {"unloadMinutes": 20, "version": 1})
    assert outline(village.driver.call("routes/generate")) == outline(first)


def test_another_quantity_makes_the_route_stale(admin, company, village):
    village.order(village.pickup, village.shop)
    using = admin.get(f"serviceUsings/{village.pickup['serviceUsingId']}")
    admin.put(f"serviceUsings/{using['id']}", {"quantity": 1100, "version": using["version"]})
    assert village.driver.get("routes/current")["isStale"]
    route = village.driver.call("routes/generate")
    assert ([units for _, units, _ in parts(route)], route["isStale"]) == ([500, 500, 100], False)


def test_after_the_first_load_only_the_rest_is_ahead(company, admin, village):
    first = village.order(village.pickup, village.shop)
    set_clock(MONDAY, "09:30")
    village.tick(500)
    village.tick(500)
    assert (company.fresh(village.pickup)["state"], company.cost()) == ("planned", "0.00")

    day = village.driver.get("routes/day")
    assert day["route"]["stops"][1]["collectedUnits"] == 500
    assert day["route"]["stops"][1]["eta"][11:16] == "09:30"
    assert [leg["pickupIds"] for leg in day["directions"]["legs"]] == [
        [village.pickup["id"], village.shop["id"]]
    ]
    [lane] = admin.get("board", date=MONDAY)["lanes"]
    assert [visit["isAhead"] for visit in lane["timeline"]["visits"]][1:4] == [False, True, True]
    assert outline(village.driver.call("routes/generate")) == outline(first)

    _, plan = propose(company, date=MONDAY, seconds=0.2)
    [replanned] = plan["routes"]
    assert (kinds(replanned), parts(replanned)) == ("ypdppdy", parts(first))

    village.tick(0)
    assert village.driver.get("routes/current")["stops"][1]["collectedUnits"] == 0
    assert outline(village.driver.call("routes/generate")) == outline(first)


def test_another_driver_takes_over_only_the_rest(company, village):
    village.tick(500)
    other = company.crew([village.bins], capacityKg=5000)
    company.assign(other, village.pickup)
    route = other.call("routes/generate")
    assert (kinds(route), parts(route)) == ("ypdy", [(500, 300, 800)])


@pytest.mark.both_databases
def test_two_tickets_weigh_one_pickup_that_is_charged_once(company, admin, village):
    driver, big, shop = village.driver, village.pickup["id"], village.shop["id"]
    first = village.order(village.pickup, village.shop)
    village.tick(500)
    one = village.unload(4800)
    assert driver.get("routes/day")["unloading"]["weighedIds"] == [big]
    again = driver.call("routes/generate")
    assert (outline(again), again["distanceM"]) == (outline(first), first["distanceM"])
    set_clock(MONDAY, "10:00")
    driver.report(village.pickup, "done")
    driver.report(village.shop, "done")
    assert driver.get("routes/day")["unloading"]["weighedIds"] == []
    two = village.unload(3010)

    assert (shares(admin, one), shares(admin, two)) == ({big: 4800}, {big: 3000, shop: 10})
    assert company.cost() == "8010.00"
    period = {"fromDate": MONDAY, "toDate": MONDAY, "customerId": village.work["customerId"]}
    [row] = admin.get("wasteRecords", **period)
    assert (row["tonnes"], row["pickupCount"]) == (7.8, 1)
    assert outline(driver.call("routes/generate"))[:5] == outline(first)[:5]

    admin.delete(f"weighings/{one['id']}")
    assert sum(shares(admin, two).values()) == 3010


def test_from_paper_each_load_has_its_ticket(company, admin, village):
    village.order(village.pickup, village.shop)
    day = {"date": MONDAY, "driverId": village.driver.id}
    set_clock(MONDAY, "16:00")
    admin.call("board/close", day | {"done": [{"pickupId": village.pickup["id"]}]})
    ticket = day | {"depotId": village.site["id"], "wasteCode": "200301"}
    one = admin.post("weighings", ticket | {"netKg": 4800, "time": "09:00"})
    two = admin.post("weighings", ticket | {"netKg": 3000, "time": "11:00"})
    big = village.pickup["id"]
    assert (shares(admin, one), shares(admin, two)) == ({big: 4800}, {big: 3000})


def test_only_an_open_pickups_own_driver_or_a_dispatcher_ticks_off_a_load(company, village):
    village.tick(500, 404, by=company.driver())
    village.tick(500, 403, by=company.clerk("viewer"))
    assert village.tick(800, 422)["errors"] == {"collectedUnits": "tooLarge"}
    village.tick(500, by=company.clerk("dispatcher"))
    village.driver.report(village.pickup, "done")
    assert village.tick(0, 409)["code"] == "ILLEGAL_STATE"


def test_a_customer_cannot_cancel_the_rest_and_have_the_first_load_free(company, admin, village):
    customer = company.login_of(village.work)
    village.tick(500)
    village.unload(4800)
    admin.put(f"pickups/{village.pickup['id']}", {"date": "2027-03-03"})
    assert customer.report(village.pickup, "cancelled", status=409)["code"] == "TOO_LATE"
    assert company.fresh(village.pickup)["state"] == "planned"

    # The office settles for what was taken.
    admin.put(f"pickups/{village.pickup['id']}", {"date": MONDAY})
    admin.report(village.pickup, "done", quantity=500)
    period = {"fromDate": MONDAY, "toDate": MONDAY, "customerId": village.work["customerId"]}
    [row] = admin.get("wasteRecords", **period)
    assert (company.cost(), row["tonnes"]) == ("5000.00", 4.8)
