from decimal import Decimal
from random import Random

import pytest

from aso.work.weighings.sharing import Collected, share_out
from tests.support.contract import counted_queries
from tests.support.installation import MONDAY, set_clock


@pytest.fixture
def road(company):
    class Road:
        paper, glass = (
            company.service(wasteCode=code, containerLitres=240) for code in ("200101", "200102")
        )
        site, driver = company.site(), company.driver()

        def collect(self, service=None, **report):
            pickup = company.order(company.work(service=service or self.paper), self.driver)
            self.driver.report(pickup, "done", **report)
            return pickup["id"]

        def ticket(self, **fields):
            return {
                "date": MONDAY,
                "depotId": self.site["id"],
                "wasteCode": "200101",
                "netKg": 100,
            } | fields

    return Road()


def shares(admin, weighing):
    return [(s["kg"], s["isEstimated"]) for s in admin.get(f"weighings/{weighing['id']}")["shares"]]


def test_a_ticket_covers_the_drivers_load_of_its_code_since_the_last_one(company, road):
    first = [road.collect(), road.collect()]
    road.collect(road.glass)
    company.admin.report(company.order(company.work(service=road.paper), company.driver()), "done")
    assert road.driver.post("weighings", road.ticket())["pickupIds"] == first
    second = [road.collect()]
    assert road.driver.post("weighings", road.ticket())["pickupIds"] == second
    assert road.driver.get("routes/day")["unloading"]["weighedIds"] == first + second


def test_tickets_entered_later_find_their_loads_by_time(admin, road):
    morning = road.collect()
    set_clock(MONDAY, "12:00")
    afternoon = road.collect()
    tickets = [
        admin.post("weighings", road.ticket(driverId=road.driver.id, time=time))
        for time in ("09:00", "13:00")
    ]
    assert [ticket["pickupIds"] for ticket in tickets] == [[morning], [afternoon]]


def test_a_ticket_entered_before_its_paper_route_gets_its_pickups_with_it(company, admin, road):
    pickups = [company.order(company.work(service=road.paper), road.driver) for _ in range(2)]
    weighing = admin.post("weighings", road.ticket(driverId=road.driver.id, time="07:00"))
    for pickup in pickups:
        admin.report(pickup, "done")
    assert shares(admin, weighing) == [(50, True)] * 2


def test_an_earlier_ticket_entered_late_takes_its_load_from_the_later_one(admin, road):
    morning = road.collect()
    set_clock(MONDAY, "12:00")
    noon = road.collect()
    second = road.driver.post("weighings", road.ticket(time="12:05"))
    first = admin.post("weighings", road.ticket(driverId=road.driver.id, time="09:00"))
    assert (first["pickupIds"], admin.get(f"weighings/{second['id']}")["pickupIds"]) == (
        [morning],
        [noon],
    )
    admin.delete(f"weighings/{first['id']}")
    assert admin.get(f"weighings/{second['id']}")["pickupIds"] == [morning, noon]


def test_a_load_is_what_the_driver_reported_that_day(company, road):
    overdue, reassigned = (
        company.order(company.work(service=road.paper), road.driver, date=day)
        for day in ("2027-02-26", MONDAY)
    )
    company.assign(company.driver(), reassigned)
    for pickup in (overdue, reassigned):
        road.driver.report(pickup, "done")
    assert road.driver.post("weighings", road.ticket())["pickupIds"] == [
        overdue["id"],
        reassigned["id"],
    ]


def test_measured_pickups_keep_their_weight_and_corrections_reach_the_shares(admin, road):
    ids = [road.collect(weightKg=40), road.collect(), road.collect(quantity=2)]
    weighing = road.driver.post("weighings", road.ticket())
    assert shares(admin, weighing) == [(40, False), (20, True), (40, True)]
    admin.report({"id": ids[1]}, "planned")
    assert shares(admin, weighing) == [(40, False), (60, True)]


@pytest.mark.both_databases
def test_no_weight_is_counted_twice(admin, road):
    ids, glass = [road.collect()], road.collect(road.glass)
    road.driver.post("weighings", road.ticket(number="A1"))
    assert admin.refused("weighings", road.ticket(number="A1")) == {"number": "taken"}
    assert admin.refused("weighings", road.ticket(pickupIds=ids)) == {"pickupIds": "alreadyWeighed"}
    assert admin.refused("weighings", road.ticket(pickupIds=[glass])) == {"pickupIds": "otherWaste"}
    assert admin.refused("weighings", road.ticket(date="2027-03-02")) == {"date": "inTheFuture"}


def test_shares_add_up_exactly():
    random = Random(6)
    for _ in range(500):
        load = [
            Collected(
                random.choice([None, Decimal(random.randrange(9000)) / 8]), litres, litres / 10
            )
            for litres in (
                Decimal(random.choice([0, 120, 1100])) for _ in range(random.randint(1, 12))
            )
        ]
        net = Decimal(random.randrange(1, 5_000_000)) / 1000
        parts = share_out(net, load)
        assert (sum(parts), min(parts) >= 0) == (net, True)


def test_a_full_truck_is_told_to_the_dispatcher_and_a_weighing_empties_it(company, admin, road):
    driver = company.crew([road.paper], capacityKg=1000)
    first, full, _ = (company.order(company.work(service=road.paper), driver) for _ in range(3))
    driver.report(first, "done")
    driver.report(full, "failed", reason="truckFull")
    assert company.codes_for(admin) == [2]

    def ahead():
        return [stop["kind"] for stop in driver.call("routes/generate")["stops"]][3:]

    assert ahead() == ["disposal", "pickup", "disposal", "yard"]
    driver.post("weighings", road.ticket(time="08:20"))
    assert ahead() == ["pickup", "disposal", "yard"]


@pytest.mark.both_databases
def test_a_tickets_only_pickup_is_unticked_until_it_is_told_to_find_its_load_again(admin, road):
    ids = [road.collect()]
    path = f"weighings/{road.driver.post('weighings', road.ticket())['id']}"
    assert admin.put(path, {"pickupIds": []})["pickupIds"] == []
    assert admin.put(path, {"netKg": 90})["pickupIds"] == []
    assert admin.put(path, {"isChosen": False})["pickupIds"] == ids


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("removed", [0, 1])
def test_two_tickets_for_one_load_are_flagged_until_one_goes(admin, road, order, removed):
    ids = [road.collect()]
    made = [
        caller.post("weighings", road.ticket(netKg=kg))["id"]
        for caller, kg in [(admin, 99), (road.driver, 98)][::order]
    ]
    offices, drivers = (admin.get(f"weighings/{id}") for id in made[::order])
    assert (offices["pickupIds"], drivers["pickupIds"]) == ([], ids)
    assert (offices["duplicateId"], drivers["duplicateId"]) == (drivers["id"], offices["id"])
    assert sorted(admin.ids("weighings", isDuplicate=True)) == made

    admin.delete(f"weighings/{made[removed]}")
    [left] = admin.get("weighings")
    assert (left["pickupIds"], left["duplicateId"]) == (ids, None)


@pytest.mark.both_databases
def test_a_copy_is_flagged_by_its_weight_though_it_has_another_drivers_pickups(
    company, admin, road
):
    road.collect()
    colleague = company.driver()
    colleague.report(company.order(company.work(service=road.paper), colleague), "done")
    offices = admin.post("weighings", road.ticket())
    assert road.driver.post("weighings", road.ticket()).get("duplicateId") is None
    assert len(admin.ids("weighings", isDuplicate=True)) == 2
    admin.put(f"weighings/{offices['id']}", {"driverId": colleague.id})
    assert admin.ids("weighings", isDuplicate=True) == []


def test_two_loads_of_one_weight_are_not_flagged(admin, road):
    for _ in range(2):
        road.collect()
        road.driver.post("weighings", road.ticket())
    assert admin.ids("weighings", isDuplicate=True) == []


@pytest.mark.both_databases
def test_an_unloading_without_a_weight_waits_for_the_office_to_enter_it(admin, road):
    ids = [road.collect(weightKg=40), road.collect()]
    unloading = road.driver.post("weighings", road.ticket(netKg=None))
    assert (unloading["pickupIds"], admin.ids("weighings", isUnweighed=True)) == (
        ids,
        [unloading["id"]],
    )
    assert [(row["site"], row["tonnes"]) for row in admin.get("wasteRecords")] == [
        (road.site["name"], 0.04),
        (road.site["name"], 0),
    ]
    admin.put(f"weighings/{unloading['id']}", {"netKg": 100})
    assert shares(admin, unloading) == [(40, False), (60, True)]
    assert admin.refused(f"weighings/{unloading['id']}", {"netKg": None}, "PUT") == {
        "netKg": "required"
    }
    assert admin.refused("weighings", road.ticket(netKg=None)) == {"netKg": "required"}


def test_a_load_without_a_waste_code_is_unloaded_too(company, road):
    ids = [road.collect(company.service())]
    road.collect()
    assert (
        road.driver.post("weighings", road.ticket(wasteCode=None, netKg=None))["pickupIds"] == ids
    )


def test_the_drivers_day_has_the_numbers_that_colleagues_have_used(company, road):
    company.driver().post("weighings", road.ticket(number="A1"))
    used = road.driver.get("routes/day")["unloading"]["usedNumbers"]
    assert used == [{"depotId": road.site["id"], "wasteCode": "200101", "number": "A1"}]


def queries_on_tickets(company, action):
    with counted_queries(company.app) as statements:
        action()
    return [each for each in statements if "weighing" in each]


def test_a_report_only_asks_once_while_its_driver_has_no_ticket(company, admin, road):
    admin.post("weighings", road.ticket(driverId=company.driver().id))
    pickup = company.order(company.work(service=road.paper), road.driver)
    assert len(queries_on_tickets(company, lambda: road.driver.report(pickup, "done"))) == 1


def test_a_report_after_an_unloading_leaves_its_ticket_alone(company, admin, road):
    road.collect()
    road.driver.post("weighings", road.ticket())
    set_clock(MONDAY, "12:00")
    pickup = company.order(company.work(service=road.paper), road.driver)
    queries = queries_on_tickets(company, lambda: road.driver.report(pickup, "done"))
    assert all(each.startswith("SELECT") and "weighing_shares.kg" not in each for each in queries)


@pytest.mark.both_databases
def test_a_bulk_report_reaches_any_number_of_tickets_in_the_same_queries(company, admin, road):
    def queries_for(days):
        work = company.work(service=road.paper)
        ids = [company.order(work, road.driver, date=day)["id"] for day in days * 2]
        ticket = road.ticket(driverId=road.driver.id)
        tickets = [admin.post("weighings", ticket | {"date": day}) for day in days]
        report = {"ids": ids, "state": "done"}
        queries = queries_on_tickets(company, lambda: admin.post("pickups/states", report))
        assert [shares(admin, each) for each in tickets] == [[(50, True)] * 2] * len(days)
        return len(queries)

    assert queries_for(["2027-02-22"]) == queries_for(["2027-02-23", "2027-02-24", "2027-02-25"])
