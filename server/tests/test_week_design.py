"""Designing the week, and suggesting a round for a new plan."""

from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pytest

from aso.dispatch.week.design.day_choices import day_choices
from aso.work.plans.recurrence import Rule
from tests.support.company import weekly
from tests.support.designs import apply_design

NEXT_MONDAY = "2027-03-08"
EAST, WEST = 16.9, 16.1


@pytest.fixture
def paper(company):
    return company.service(name="Papír", typicalKg=50, minutes=10)


@pytest.fixture
def plan_at(company, paper):
    def make(lon, rules, service=paper, **fields):
        work = company.work(place=company.place(lat=49.2, lon=lon), service=service)
        return company.plan(work, rules=rules, **fields)

    return make


def design(company, **fields):
    job = company.admin.post("rounds/design", {"fromDate": NEXT_MONDAY, "seconds": 2} | fields, 202)
    return company.result_of(job) | {"jobId": job["id"]}


def fortnightly(weekday, every="evenWeek"):
    return [{"every": every, "weekdays": [weekday]}]


def test_each_village_gets_one_day_and_a_fixed_day_holds(company, admin, paper, plan_at):
    driver = company.crew([paper], shiftFrom="06:00", shiftTo="10:30")
    east = [plan_at(EAST + day / 1000, weekly(day), isDayFixed=day == 4) for day in (1, 2, 3, 4)]
    west = [plan_at(WEST + day / 1000, weekly(day), isDayFixed=day == 5) for day in (2, 5)]
    designed = design(company, moveDays=True)

    by_day = {r["weekday"]: set(r["servicePlanIds"]) for r in designed["rounds"]}
    assert by_day == {4: {p["id"] for p in east}, 5: {p["id"] for p in west}}
    assert {each["servicePlanId"]: each["rules"] for each in designed["changes"]} == {
        **{plan["id"]: weekly(4) for plan in east[:3]},
        west[0]["id"]: weekly(5),
    }
    assert designed["after"]["distanceM"] < 0.45 * designed["before"]["distanceM"]
    moves = [len(proposal["changes"]) for proposal in designed["proposals"]]
    assert moves == sorted(set(moves))
    assert admin.get("rounds") == []

    apply_design(company, {"jobId": designed["jobId"]})
    pickups = company.pickups(east[0])[:3]
    assert [each["date"] for each in pickups] == ["2027-03-01", "2027-03-11", "2027-03-18"]
    assert pickups[1]["driverId"] == driver.id


def test_without_moves_rounds_keep_their_names_their_other_work_and_their_drivers(
    company, paper, plan_at
):
    glass = company.service()
    company.crew([paper, glass])
    usual = company.driver()
    near, far, middle = (plan_at(lon, weekly(2)) for lon in (16.55, 16.7, 16.6))
    other = plan_at(16.65, weekly(2), service=glass)
    even = plan_at(16.58, fortnightly(2))
    lost = company.plan(company.work(place=company.place(lat=None, lon=None), service=paper))
    [vehicle] = company.admin.get("vehicles")
    plans = [far, near, other, middle, even]
    present = company.round(plans, usual, weekday=2, vehicleId=vehicle["id"])

    designed = design(company, serviceIds=[paper["id"]])
    [new] = designed["rounds"]
    assert (new["id"], new["name"], new["weeks"]) == (present["id"], present["name"], "all")
    assert (new["driverId"], designed["changes"], designed["endedRoundIds"]) == (usual.id, [], [])
    assert sorted(new["servicePlanIds"]) == sorted(plan["id"] for plan in plans)
    assert designed["after"]["distanceM"] < 0.8 * designed["before"]["distanceM"]
    assert [(each["servicePlanId"], each["reason"]) for each in designed["unplaced"]] == [
        (lost["id"], "unlocated")
    ]


def test_fortnightly_plans_change_weeks_when_one_week_cannot_hold_them(company, paper, plan_at):
    company.crew([paper], shiftFrom="06:00", shiftTo="07:00")
    for number in range(8):
        plan_at(16.505, fortnightly(1 + number % 5), quantity=4)
    designed = design(company, moveDays=True)
    assert len(designed["proposals"][0]["unplaced"]) == 3
    assert designed["unplaced"] == []
    assert [each["rules"][0]["every"] for each in designed["changes"]] == ["oddWeek"] * 3
    assert all(len(each["servicePlanIds"]) == 1 for each in designed["rounds"])


def test_a_truck_with_no_end_of_shift_is_not_given_an_endless_day(company, paper, plan_at):
    company.crew([paper])
    company.crew([paper])
    for _ in range(4):
        plan_at(16.6, weekly(1), quantity=20)
    assert [len(each["servicePlanIds"]) for each in design(company)["rounds"]] == [2, 2]

    # Another truck's long day does not lengthen theirs.
    glass = company.service(minutes=10)
    company.crew([glass])
    plan_at(16.6, weekly(1), service=glass, quantity=60)
    assert [len(each["servicePlanIds"]) for each in design(company)["rounds"]] == [2, 2, 1]


def test_the_panel_and_the_board_drive_what_was_promised(company, admin, paper, plan_at):
    """The truck does best to unload half empty, before it sets out for the far two."""
    company.site(lon=16.5)
    driver = company.crew([paper], capacityKg=100)
    plans = [plan_at(lon, weekly(1)) for lon in (16.51, EAST, EAST + 0.001)]
    company.round(plans, driver)
    designed = design(company)
    assert designed["before"]["distanceM"] < 65_000

    apply_design(company, {"jobId": designed["jobId"]})
    [in_week] = admin.get("rounds/week", date=NEXT_MONDAY)["lanes"]
    [on_board] = admin.get("board", date=NEXT_MONDAY)["lanes"]
    for figure in ("distanceM", "durationS"):
        assert in_week["figures"][figure] == on_board[figure] == designed["after"][figure]


def test_a_design_needs_a_coming_day_a_vehicle_and_a_dispatcher(company, admin, paper):
    body = {"fromDate": NEXT_MONDAY}
    assert admin.post("rounds/design", body, 422)["errors"] == {"serviceIds": "notCarried"}
    company.crew([paper])
    past = {"fromDate": "2027-02-28"}
    assert admin.post("rounds/design", past, 422)["errors"] == {"fromDate": "inThePast"}
    company.clerk("accountant").post("rounds/design", body, 403)
    job = company.finish(admin.post("rounds/design", body, 202))
    assert (job["status"], job["error"]["code"]) == ("failed", "NOTHING_TO_DESIGN")


def random_rules(random):
    kinds = [
        {"every": "week"},
        {"every": "evenWeek"},
        {"every": "oddWeek"},
        {"every": "nWeeks", "interval": 2, "anchor": "2026-12-28"},
    ]
    weekdays = [sorted(random.sample(range(1, 8), random.randint(1, 3))) for _ in range(2)]
    seasons = [{"from": "01-01", "to": "06-30"}, {"from": "07-01", "to": "12-31"}]
    if random.random() < 0.5:
        return [random.choice(kinds) | {"weekdays": weekdays[0]}]
    return [
        random.choice(kinds) | {"weekdays": d, "season": s}
        for d, s in zip(weekdays, seasons, strict=True)
    ]


def waits(rules, first):
    """Between the pickups of eight weeks."""
    days = [first + timedelta(days) for days in range(56)]
    due = [day for day in days if any(Rule.from_json(rule).gives(day) for rule in rules)]
    return due, [(later - day).days for day, later in pairwise(due)]


@pytest.mark.parametrize("seed", range(40))
def test_other_days_keep_the_frequency_the_spacing_and_the_working_days(seed):
    rules = random_rules(Random(seed))
    present, *others = day_choices(rules, date(2027, 3, 1)).values()
    assert present == rules
    weekends = {day for rule in rules for day in rule["weekdays"] if day > 5}
    for other in others:
        assert [rule.get("season") for rule in other] == [rule.get("season") for rule in rules]
        for first in (date(2027, 3, 1), date(2027, 9, 6)):
            (old_days, old), (new_days, new) = waits(rules, first), waits(other, first)
            assert len(new_days) == len(old_days)
            assert min(old) <= min(new) <= max(new) <= max(old)
            assert {day.isoweekday() for day in new_days} <= {1, 2, 3, 4, 5} | weekends


def test_a_new_plan_is_offered_the_rounds_that_pass_it(company, admin, paper, plan_at):
    driver = company.crew([paper])
    glass = company.service()
    east = company.round([plan_at(EAST, weekly(2))], driver, weekday=2)
    west = company.round([plan_at(WEST, weekly(3))], driver, weekday=3)
    company.round([plan_at(EAST, weekly(4), service=glass)], company.crew([glass]), weekday=4)
    found = admin.get(f"rounds/suggest?lat=49.2&lon={EAST - 0.01}&serviceId={paper['id']}")
    assert [(each["roundId"], each["weekday"]) for each in found] == [
        (east["id"], 2),
        (west["id"], 3),
    ]
    assert found[0]["addedMinutes"] == 10 < 60 < found[1]["addedMinutes"]


def drivers_of(company, plan):
    pickups = company.pickups(plan, fromDate=NEXT_MONDAY, toDate="2027-03-21")
    return [pickup["driverId"] for pickup in pickups]


def test_no_work_goes_to_a_truck_that_nobody_is_free_to_drive(company, admin, paper, plan_at):
    """The trucks beside the plans have no driver, or one who is out with another on Mondays."""
    beside = company.yard(lon=EAST)
    admin.post("vehicles", {"name": "Spare", "serviceIds": [paper["id"]], "yardId": beside["id"]})
    driver = company.crew([paper], beside)
    glass = company.service()
    other = admin.post(
        "vehicles", {"name": "Glass", "serviceIds": [glass["id"]], "yardId": beside["id"]}
    )
    company.round([plan_at(EAST, weekly(1), service=glass)], driver, vehicleId=other["id"])
    far = company.crew([paper], company.yard(lon=WEST))
    plan_at(EAST, weekly(1))
    plan_at(EAST, weekly(2))
    rounds = design(company, serviceIds=[paper["id"]])["rounds"]
    assert [(each["weekday"], each["driverId"]) for each in rounds] == [(1, far.id), (2, driver.id)]


def test_a_weekend_stays_with_the_crew_that_works_it(company, paper, plan_at):
    company.crew([paper], company.yard(lon=EAST))
    far = company.crew([paper], company.yard(lon=WEST))
    company.round([plan_at(EAST, weekly(6))], far, weekday=6)
    assert [each["driverId"] for each in design(company)["rounds"]] == [far.id]


def test_drivers_who_take_turns_by_weeks_still_do(company, paper, plan_at):
    even, odd = company.crew([paper]), company.driver()
    plan = plan_at(EAST, weekly(1))
    for driver, weeks in ((even, "even"), (odd, "odd")):
        company.round([plan], driver, weeks=weeks, vehicleId=even.vehicle["id"])
    apply_design(company, {"jobId": design(company)["jobId"]})
    assert drivers_of(company, plan) == [even.id, odd.id]


def test_plans_that_cannot_be_designed_keep_their_driver(company, admin, paper, plan_at):
    driver = company.crew([paper])
    plan_at(EAST, weekly(1), isDayFixed=True)
    mover = plan_at(EAST + 0.001, weekly(2))
    nowhere = company.work(place=company.place(lat=None, lon=None), service=paper)
    unlocated = company.plan(nowhere, rules=weekly(2))
    not_carried = plan_at(EAST, weekly(2), service=company.service())
    suspended = plan_at(EAST, weekly(2))
    staying = [unlocated, not_carried, suspended]
    company.round([mover, *staying], driver, weekday=2)
    admin.delete(f"customers/{suspended['customerId']}")

    designed = design(company, moveDays=True)
    assert [each["servicePlanId"] for each in designed["changes"]] == [mover["id"]]
    apply_design(company, {"jobId": designed["jobId"]})
    admin.put(f"customers/{suspended['customerId']}", {"isActive": True})
    assert [drivers_of(company, plan) for plan in staying] == [[driver.id] * 2] * 3


def test_a_design_from_an_earlier_day_leaves_nothing_of_a_later_one(company, admin, paper, plan_at):
    company.crew([paper])
    plan_at(EAST, weekly(1))
    apply_design(company, {"jobId": design(company, fromDate="2027-03-15")["jobId"]})
    apply_design(company, {"jobId": design(company)["jobId"]})
    assert len(admin.get("rounds/week", date="2027-03-15")["lanes"]) == 1
