"""A pickup that a person or a closure moved lasts only as long as its plan owes it."""

import pytest

from tests.support.company import weekly

SECOND_WEEK = {"fromDate": "2027-03-08", "toDate": "2027-03-14"}


def move(company, plan, day, to):
    [pickup] = company.pickups(plan, date=day)
    return company.admin.put(f"pickups/{pickup['id']}", {"date": to})


def edit(company, plan, **fields):
    return company.admin.put(f"servicePlans/{plan['id']}", fields)


@pytest.mark.parametrize("moved_to", ["2027-03-09", "2027-03-11"])
def test_it_goes_with_its_weekday_and_comes_back_with_it(company, moved_to):
    plan = company.plan()
    moved = move(company, plan, "2027-03-08", moved_to)
    edit(company, plan, rules=weekly(4))
    assert company.dates(plan, **SECOND_WEEK) == ["2027-03-11"]
    edit(company, plan, rules=weekly(1))
    assert [(each["id"], each["date"]) for each in company.pickups(plan, **SECOND_WEEK)] == [
        (moved["id"], moved_to)
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"pauses": [{"from": "2027-03-08", "to": "2027-03-08"}]},
        {"pauses": [{"from": "2027-03-10", "to": "2027-03-12"}]},
        {"validTo": "2027-03-09"},
        {"validFrom": "2027-03-09"},
    ],
    ids=[
        "its own date is paused",
        "its new date is paused",
        "the plan ends before",
        "the plan starts later",
    ],
)
def test_it_goes_when_either_of_its_dates_is_without_service(company, change):
    plan = company.plan()
    move(company, plan, "2027-03-08", "2027-03-10")
    edit(company, plan, **change)
    assert company.dates(plan, **SECOND_WEEK) == []
    edit(company, plan, pauses=[], validFrom="2027-03-01", validTo=None)
    assert company.dates(plan, **SECOND_WEEK) == ["2027-03-10"]


def test_no_truck_goes_to_an_ended_plan(company, admin):
    plan = company.plan()
    move(company, plan, "2027-03-01", "2027-03-03")
    company.go_to("2027-03-02")
    admin.delete(f"servicePlans/{plan['id']}")
    assert company.dates(plan) == []


def test_it_follows_the_plans_driver_and_quantity_unless_a_person_chose_them(company, admin):
    usual, chosen, plan = company.driver(), company.driver(), company.plan()
    left_alone, by_hand = (
        move(company, plan, "2027-03-08", "2027-03-10"),
        move(company, plan, "2027-03-15", "2027-03-17"),
    )
    admin.put(f"pickups/{by_hand['id']}", {"driverId": chosen.id, "quantity": 5})
    edit(company, plan, driverId=usual.id, quantity=2)
    pickups = [company.fresh(pickup) for pickup in (left_alone, by_hand)]
    assert [(pickup["driverId"], pickup["quantity"]) for pickup in pickups] == [
        (usual.id, 2),
        (chosen.id, 5),
    ]


def test_it_cannot_be_moved_into_a_pause_or_past_the_end(company, admin):
    plan = company.plan(pauses=[{"from": "2027-03-03", "to": "2027-03-04"}], validTo="2027-03-09")
    path = f"pickups/{company.pickups(plan)[0]['id']}"
    assert admin.refused(path, {"date": "2027-03-03"}, "PUT") == {"date": "inPause"}
    assert admin.refused(path, {"date": "2027-03-10"}, "PUT") == {"date": "afterEnd"}
    assert company.dates(plan) == ["2027-03-01", "2027-03-08"]


def test_an_overdue_one_cannot_be_moved_ahead_while_its_customer_is_deactivated(company, admin):
    plan = company.plan()
    company.go_to("2027-03-02")
    admin.delete(f"customers/{plan['customerId']}")
    [overdue] = company.pickups(plan)
    assert admin.refused(f"pickups/{overdue['id']}", {"date": "2027-03-03"}, "PUT") == {
        "date": "planStopped"
    }


def test_one_that_went_leaves_its_day_free(company):
    plan = company.plan()
    move(company, plan, "2027-03-08", "2027-03-10")
    edit(company, plan, pauses=[{"from": "2027-03-08", "to": "2027-03-08"}])
    other = move(company, plan, "2027-03-15", "2027-03-10")
    edit(company, plan, pauses=[])
    assert [pickup["id"] for pickup in company.pickups(plan, **SECOND_WEEK)] == [other["id"]]


def test_one_whose_new_day_passed_while_withdrawn_comes_back_on_its_own_date(company):
    plan = company.plan()
    move(company, plan, "2027-03-08", "2027-03-03")
    edit(company, plan, pauses=[{"from": "2027-03-08", "to": "2027-03-08"}])
    company.go_to("2027-03-05")
    edit(company, plan, pauses=[])
    assert company.dates(plan, fromDate="2027-03-02", toDate="2027-03-14") == ["2027-03-08"]


@pytest.mark.parametrize(
    "rest", [{"pauses": [{"from": "2027-03-09", "to": "2027-03-14"}]}, {"validTo": "2027-03-08"}]
)
def test_a_closure_moves_nothing_into_a_pause_or_past_the_end(company, admin, rest):
    plan = company.plan(**rest)
    admin.post("closures", {"date": "2027-03-08", "movedTo": "2027-03-09"})
    assert company.dates(plan, **SECOND_WEEK) == []
    assert (
        admin.call("servicePlans/preview", {"rules": weekly(1)} | rest | SECOND_WEEK)["dates"] == []
    )
    edit(company, plan, pauses=[], validTo=None)
    assert company.dates(plan, **SECOND_WEEK) == ["2027-03-09"]


def test_it_is_the_exception_to_a_closure_that_drops_the_day_it_left(company, admin):
    hospital, other = company.plan(), company.plan()
    move(company, hospital, "2027-03-08", "2027-03-09")
    closure = admin.post("closures", {"date": "2027-03-08"})
    assert [company.dates(plan, **SECOND_WEEK) for plan in (hospital, other)] == [
        ["2027-03-09"],
        [],
    ]
    admin.delete(f"closures/{closure['id']}")
    assert [company.dates(plan, **SECOND_WEEK) for plan in (hospital, other)] == [
        ["2027-03-09"],
        ["2027-03-08"],
    ]
