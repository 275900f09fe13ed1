"""Who is offered an express order, and where it goes on their route."""

import pytest

from tests.support.installation import MONDAY
from tests.test_planning import kinds, orders, propose


@pytest.mark.parametrize(("count", "loads"), [(5, 2), (6, 3)])
def test_it_comes_first_though_the_load_under_way_was_to_fill_the_truck(
    company, admin, count, loads
):
    paper = company.service(typicalKg=100, minutes=5)
    driver = company.crew([paper], capacityKg=300)
    company.site()
    ids = [pickup["id"] for pickup in orders(company, paper, count, driver, date=MONDAY)]
    admin.call("board/order", {"date": MONDAY, "driverId": driver.id, "pickupIds": ids})
    driver.report({"id": ids[0]}, "done")
    before = driver.call("routes/generate")

    express = company.order(company.work(service=paper), isExpress=True)
    [suggested] = admin.get("board/suggestions", pickupId=express["id"])
    company.assign(driver, express)
    after = driver.call("routes/generate")
    order = [id for stop in after["stops"] for id in stop["pickupIds"]]
    assert (order, kinds(after).count("d")) == ([ids[0], express["id"], *ids[1:]], loads)
    added = (after["durationS"] - before["durationS"]) / 60
    assert suggested["minutes"] == pytest.approx(added, abs=1)


def test_a_truck_that_is_out_is_offered_before_one_that_passes_by_tonight(company, admin):
    paper = company.service(minutes=5)
    out = company.crew([paper], shiftFrom="06:00", shiftTo="14:00")
    tonight = company.crew([paper], shiftFrom="22:00", shiftTo="06:00")
    company.order(company.work(service=paper), tonight)
    express = company.order(company.work(service=paper), isExpress=True)
    first, second = admin.get("board/suggestions", pickupId=express["id"])
    assert (first["driverId"], second["driverId"]) == (out.id, tonight.id)
    assert first["minutes"] > second["minutes"]

    _, plan = propose(company, date=MONDAY, steps=1000)
    assert express["id"] in plan["routes"][0]["stops"][1]["pickupIds"]
