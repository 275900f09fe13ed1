"""Days that come out right only if the search itself keeps every rule."""

from itertools import pairwise, permutations
from random import Random

import pytest

from aso.foundation.core.geography import metres_between
from tests.test_planning import kinds, orders, propose

EARLY = {"shiftFrom": "04:00", "shiftTo": "12:00", "breakMinutes": 30}


def plan_of(company, **asked):
    """The same on every run."""
    _, plan = propose(company, steps=3000, **asked)
    assert plan["unassigned"] == []
    return plan


def order_at(company, service, lat, lon, **place):
    work = company.work(place=company.place(lat=lat, lon=lon, **place), service=service)
    return company.order(work, date="2027-03-02")


def breaks(route):
    return [
        (position, stop["breakS"]) for position, stop in enumerate(route["stops"]) if stop["breakS"]
    ]


def test_the_break_falls_into_the_wait_for_short_windows(company):
    paper = company.service(minutes=5)
    company.crew([paper], **EARLY)
    for n in range(4):
        window = {"windowFrom": f"10:{n}0", "windowTo": f"10:{n}5"}
        order_at(company, paper, 49.2, 16.51 + n / 100, **window)
    [route] = plan_of(company)["routes"]
    assert [stop["eta"][11:16] for stop in route["stops"][1:5]] == [f"10:{n}0" for n in range(4)]
    assert breaks(route) == [(1, 1800)]


def test_twelve_shops_of_one_hour_lose_none_to_the_break(company):
    paper = company.service(minutes=4)
    company.crew([paper], **EARLY)
    for n in range(12):
        order_at(company, paper, 49.2, 16.501 + n / 1000, windowFrom="11:00", windowTo="12:00")
    [route] = plan_of(company)["routes"]
    assert (kinds(route).count("p"), breaks(route)) == (12, [(1, 1800)])


@pytest.mark.parametrize(
    ("unit", "quantity", "loads"),
    [({"typicalKg": 10, "minutes": 0.1}, 800, [300, 500]), ({"typicalKg": 4000}, 2, [1, 1])],
    ids=["a village", "two skips"],
)
def test_a_job_larger_than_the_truck_is_several_loads(company, unit, quantity, loads):
    service = company.service(**unit)
    company.crew([service], capacityKg=5000)
    company.site()
    company.order(company.work(service=service), date="2027-03-02", quantity=quantity)
    [route] = plan_of(company)["routes"]
    assert kinds(route) == "ypdpdy"
    assert sorted(stop["part"]["units"] for stop in route["stops"] if stop["part"]) == loads


def test_a_second_kind_of_waste_is_searched_too(company):
    paper, glass = company.service(), company.service()
    company.crew([paper, glass])
    for service in (paper, glass):
        company.site(serviceIds=[service["id"]])
    # On each of the two lines, going to the nearest stop first zigzags past the yard.
    offsets = [0.01, -0.015, 0.05, -0.09, 0.2]
    points = {
        paper["id"]: [(49.2, 16.5 + offset) for offset in offsets],
        glass["id"]: [(49.2 + offset, 16.5) for offset in offsets],
    }
    for service in (paper, glass):
        for point in points[service["id"]]:
            order_at(company, service, *point)

    def shortest(stops):
        tours = ([(49.2, 16.5), *order, (49.2, 16.5)] for order in permutations(stops))
        return min(sum(metres_between(*leg) for leg in pairwise(tour)) for tour in tours)

    [route] = plan_of(company)["routes"]
    assert route["distanceM"] == pytest.approx(sum(map(shortest, points.values())), rel=0.001)


def test_three_drivers_get_fair_shares(company):
    paper, yard, random = company.service(minutes=6), company.yard(), Random(3)
    for _ in range(3):
        company.crew([paper], yard, shiftFrom="06:00", shiftTo="14:00")
    for _ in range(30):
        order_at(company, paper, random.uniform(49.17, 49.25), random.uniform(16.48, 16.62))
    hours = [route["durationS"] for route in plan_of(company, balance=True)["routes"]]
    assert max(hours) <= 1.15 * min(hours)


def test_a_shift_and_a_window_may_cross_midnight(company):
    paper = company.service(minutes=60)
    company.crew([paper], shiftFrom="22:00", shiftTo="06:00")
    orders(company, paper, 4, windowFrom="23:00", windowTo="05:00")
    [route] = plan_of(company)["routes"]
    etas = [stop["eta"][8:13] for stop in route["stops"] if stop["pickupIds"]]
    assert etas == ["02T23", "03T00", "03T01", "03T02"]
