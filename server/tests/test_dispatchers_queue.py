"""Closing a route from paper, and what waits for the dispatcher."""

import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY
from tests.support.two_visits import TwoVisits, names


def test_a_route_knows_what_it_lacks_and_what_was_printed(company, admin):
    day = TwoVisits(company)
    printed = [pickup["id"] for pickup in day.pickups]
    admin.call("board/printed", day.whose | {"pickupIds": printed})
    added = day.add(company.place(), day.mixed)
    assert [stop["pickupIds"] for stop in day.route()["unrouted"]] == [[added["id"]]]
    route = day.driver.call("routes/generate")
    assert (route["unrouted"], route["printedPickupIds"], route["printedAt"][:10]) == (
        [],
        printed,
        MONDAY,
    )


def test_closing_from_paper_takes_weights_and_overrules_nothing(company, admin):
    day = TwoVisits(company)
    plain, failed, taken, weighed, _ = day.pickups
    day.driver.report(failed, "failed", reason="blocked")
    company.assign(company.driver(), taken)
    done = [{"pickupId": pickup["id"]} for pickup in (failed, taken)]
    done += [
        {"pickupId": plain["id"], "quantity": 2},
        {"pickupId": weighed["id"], "weightKg": 35.5},
    ]
    assert admin.call("board/close", day.whose | {"done": done})["skipped"] == [
        failed["id"],
        taken["id"],
    ]
    assert [company.fresh(each)["state"] for each in day.pickups] == [
        "done",
        "failed",
        "planned",
        "done",
        "planned",
    ]
    assert company.cost() == "3750.00"


@pytest.mark.both_databases
def test_a_route_closed_from_paper_keeps_its_order(company, admin):
    day = TwoVisits(company)
    before = names(day.order(2, 1, 0, 4, 3))
    admin.call(
        "board/close", day.whose | {"done": [{"pickupId": pickup["id"]} for pickup in day.pickups]}
    )
    assert names(day.driver.call("routes/generate")) == before


@pytest.mark.parametrize(
    ("weekdays", "obstacle", "status"), [((1,), None, 200), ((1, 2), "planHasPickup", 422)]
)
def test_a_retry_is_offered_only_where_it_works(company, admin, weekdays, obstacle, status):
    failed = company.pickups(company.plan(rules=weekly(*weekdays)))[0]
    admin.report(failed, "failed", reason="blocked")
    company.go_to("2027-03-02")
    assert admin.call("board/checkRetry", {"pickupIds": [failed["id"]]}) == {"obstacle": obstacle}
    admin.post("pickups/followUp", {"ids": [failed["id"]], "action": "retry"}, status)


@pytest.mark.parametrize(
    ("terms", "obstacle"),
    [
        ({"validTo": MONDAY}, "afterEnd"),
        ({"pauses": [{"from": "2027-03-02", "to": "2027-03-03"}]}, "inPause"),
    ],
)
def test_no_retry_is_offered_on_a_day_that_the_plan_does_not_serve(company, admin, terms, obstacle):
    failed = company.pickups(company.plan(**terms))[0]
    admin.report(failed, "failed", reason="blocked")
    assert admin.call("board/checkRetry", {"pickupIds": [failed["id"]]}) == {"obstacle": None}
    company.go_to("2027-03-02")
    assert admin.call("board/checkRetry", {"pickupIds": [failed["id"]]}) == {"obstacle": obstacle}
    admin.post("pickups/followUp", {"ids": [failed["id"]], "action": "retry"}, 422)


def test_admins_hear_when_the_last_express_pickup_stops_waiting(company, admin):
    first, second = (company.order(isExpress=True) for _ in range(2))
    company.assign(company.driver(), first)
    assert company.codes_for(admin) == [1, 1]
    admin.report(second, "cancelled")
    assert company.codes_for(admin) == [1, 1, 3]
