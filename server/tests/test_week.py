"""The standing week: its panel, and moving stops once or from a date."""

import pytest

from tests.support.company import weekly
from tests.support.designs import apply_design, designed_round, store_design
from tests.support.mailbox import text_of
from tests.support.stepping import all_rows, use_steps_of

# Of week 10. Today is Monday of week 9.
NEXT_MONDAY = "2027-03-08"


@pytest.fixture
def paper(company):
    return company.service(name="Papír", typicalKg=50, minutes=3)


@pytest.fixture
def plan_at(company, paper):
    def make(lon, rules=None, customer=None, **fields):
        place = company.place(lat=49.2, lon=lon)
        work = company.work(customer=customer, place=place, service=paper)
        return company.plan(work, rules=rules or weekly(1), **fields)

    return make


def stops(*plans, weekday=1):
    return [{"servicePlanId": plan["id"], "weekday": weekday} for plan in plans]


def move(company, chosen, path="rounds/move", **fields):
    return company.admin.call(path, {"stops": chosen, "fromDate": NEXT_MONDAY} | fields)


def preview(company, chosen, **fields):
    return move(company, chosen, "rounds/previewMove", **fields)


def days_and_drivers(company, plan, count=4):
    return [(each["date"][5:], each["driverId"]) for each in company.pickups(plan)[:count]]


def order_of(company, record):
    return company.admin.get(f"rounds/{record['id']}")["servicePlanIds"]


def reasons(remarks):
    return [(each["servicePlanId"], each["reason"]) for each in remarks]


@pytest.mark.both_databases
def test_the_week_has_each_rounds_hours_and_tonnes_and_what_is_overfull(
    company, admin, paper, plan_at
):
    driver = company.crew([paper], shiftFrom="06:00", shiftTo="07:00")
    every_week = plan_at(16.51, quantity=2)
    even = plan_at(16.9, [{"every": "evenWeek", "weekdays": [1]}])
    own_driver = plan_at(16.52, weekly(2), driverId=driver.id)
    nobodys = plan_at(16.53, weekly(3))
    company.round([even, every_week], driver, vehicleId=driver.vehicle["id"])

    week = admin.get("rounds/week", date="2027-03-10")
    assert (week["fromDate"], week["number"], week["weeks"]) == (NEXT_MONDAY, 10, "even")
    assert [(lane["driverId"], lane["servicePlanIds"]) for lane in week["lanes"]] == [
        (driver.id, [even["id"], every_week["id"]]),
        (driver.id, [own_driver["id"]]),
        (None, [nobodys["id"]]),
    ]
    monday = week["lanes"][0]["figures"]
    assert (monday["kg"], monday["shiftS"], monday["isOverfull"]) == (150, 3600, True)

    odd_monday = admin.get("rounds/week", date="2027-03-15")["lanes"][0]["figures"]
    assert (odd_monday["kg"], odd_monday["isOverfull"]) == (100, False)


@pytest.mark.both_databases
def test_plans_filter_by_weekday_and_town(company, admin):
    brno = company.plan(company.work(place=company.place(city="Brno")), rules=weekly(1, 4))
    village = company.plan(company.work(place=company.place(city="Řícmanice u Brna")))
    later = company.plan(rules=weekly(2), validFrom="2027-05-01")
    admin.put(f"servicePlans/{village['id']}", {"rules": weekly(4), "effectiveFrom": NEXT_MONDAY})

    assert admin.ids("servicePlans", weekday=4) == [brno["id"]]
    assert admin.ids("servicePlans", weekday=2) == [later["id"]]
    assert admin.ids("servicePlans", city="ricman") == [village["id"]]
    assert admin.ids("servicePlans", city="brno") == [brno["id"]]
    company.go_to(NEXT_MONDAY)
    assert admin.ids("servicePlans", weekday=1) == [brno["id"]]


@pytest.mark.both_databases
def test_a_move_from_a_date_is_shown_first_and_then_changes_days_drivers_and_orders(
    company, paper, plan_at
):
    first, second = company.crew([paper]), company.crew([paper])
    stays, leaves = plan_at(16.51), plan_at(16.7)
    near, far = plan_at(16.6, weekly(4)), plan_at(16.8, weekly(4))
    monday = company.round([stays, leaves], first)
    thursday = company.round([near, far], second, weekday=4)

    rows = all_rows(company.app)
    shown = preview(company, stops(leaves), roundId=thursday["id"])
    assert all_rows(company.app) == rows
    [moved] = shown["consequences"]["moved"]
    assert (moved["rules"], moved["date"]) == (weekly(4), "2027-03-11")
    assert (moved["gap"]["days"], moved["gap"]["usualDays"]) == (10, 7)
    assert not moved["gap"]["isLasting"]
    comparison = shown["comparison"]
    assert [lane["after"]["stopCount"] for lane in comparison["lanes"]] == [1, 3]
    # Thursday's truck passes it anyway.
    assert comparison["addedDistanceM"] < -25_000
    assert comparison["addedDurationS"] < 0

    assert move(company, stops(leaves), roundId=thursday["id"])["movedCount"] == 1
    assert days_and_drivers(company, leaves, 2) == [("03-01", first.id), ("03-11", second.id)]
    assert order_of(company, monday) == [stays["id"]]
    assert order_of(company, thursday) == [near["id"], leaves["id"], far["id"]]
    again = move(company, stops(leaves), roundId=thursday["id"])
    assert reasons(again["skipped"]) == [(leaves["id"], "notDue")]


def test_a_day_that_has_passed_in_that_week_waits_for_the_next_in_its_old_round(company, plan_at):
    old, new = company.driver(), company.driver()
    plan = plan_at(16.6, weekly(4))
    thursday = company.round([plan], old, weekday=4)
    tuesday = company.round([], new, weekday=2)
    move(company, stops(plan, weekday=4), roundId=tuesday["id"], fromDate="2027-03-03")
    assert days_and_drivers(company, plan, 2) == [("03-04", old.id), ("03-09", new.id)]
    assert order_of(company, thursday) == []


def test_a_gap_that_stays_longer_is_told_from_one_in_the_changeover(company, plan_at):
    plan = plan_at(16.6, weekly(1, 4))
    shown = preview(company, stops(plan, weekday=4), weekday=2)
    gap = shown["consequences"]["moved"][0]["gap"]
    assert (gap["days"], gap["usualDays"], gap["isLasting"]) == (6, 4, True)
    assert reasons(shown["warnings"]) == [(plan["id"], "noRound")]


def test_a_fortnightly_plan_takes_its_rounds_weeks_and_a_weekly_one_needs_both(
    company, paper, plan_at
):
    driver = company.driver()
    fortnightly = plan_at(16.6, [{"every": "evenWeek", "weekdays": [1]}])
    every_week = plan_at(16.7)
    odd = company.round([], driver, weekday=2, weeks="odd")
    outcome = move(company, stops(fortnightly, every_week), roundId=odd["id"])
    assert reasons(outcome["skipped"]) == [(every_week["id"], "otherWeeks")]
    assert company.dates(fortnightly)[:2] == ["2027-03-16", "2027-03-30"]

    even = company.round([], company.crew([paper]), weekday=2, weeks="even")
    move(company, stops(every_week), roundId=odd["id"])
    assert every_week["id"] in order_of(company, odd)
    assert order_of(company, even) == [every_week["id"]]


def test_stops_go_to_the_nearest_round_that_carries_them_or_make_a_new_one(
    company, admin, paper, plan_at
):
    glass = company.crew([company.service()])
    east, west = plan_at(16.81), plan_at(16.21)
    company.round([plan_at(16.81, weekly(2))], glass, weekday=2)
    eastern = company.round([plan_at(16.8, weekly(2))], company.crew([paper]), weekday=2)
    western = company.round([plan_at(16.2, weekly(2))], company.crew([paper]), weekday=2)
    move(company, stops(east, west), weekday=2)
    assert east["id"] in order_of(company, eastern)
    assert west["id"] in order_of(company, western)

    outcome = move(company, stops(east, weekday=2), weekday=5, vehicleId=glass.vehicle["id"])
    assert reasons(outcome["warnings"]) == [(east["id"], "notCarried")]
    [friday] = admin.get("rounds", weekday=5)
    assert (friday["driverId"], friday["servicePlanIds"]) == (glass.id, [east["id"]])


def test_what_cannot_move_stays_and_says_why(company, admin, plan_at):
    twice = plan_at(16.5, weekly(1, 4))
    by_date = plan_at(16.6, [{"every": "month", "dayOfMonth": 8}])
    fixed = plan_at(16.7, isDayFixed=True)
    thursday = company.round([twice], company.driver(), weekday=4)
    outcome = move(company, stops(twice, by_date, fixed), roundId=thursday["id"])
    assert reasons(outcome["skipped"]) == [(twice["id"], "hasPickup"), (by_date["id"], "noWeekday")]
    assert reasons(outcome["warnings"]) == [(fixed["id"], "dayFixed")]

    body = {"stops": stops(twice), "fromDate": "2027-02-01"}
    assert admin.refused("rounds/move", body) == {"weekday": "required"}
    assert admin.refused("rounds/move", body | {"weekday": 2}) == {"fromDate": "inThePast"}
    unknown = {"stops": stops({"id": 10**8}), "fromDate": NEXT_MONDAY, "weekday": 2}
    assert admin.refused("rounds/move", unknown) == {"stops": "notFound"}


@pytest.mark.both_databases
def test_what_people_decided_goes_along_also_there_and_back(company, admin, plan_at):
    plan = plan_at(16.6)
    move(company, stops(plan), weekday=4)
    _, _, cancelled, moved, resized, *_ = company.pickups(plan)
    admin.report(cancelled, "cancelled")
    admin.put(f"pickups/{moved['id']}", {"date": "2027-03-26"})
    admin.put(f"pickups/{resized['id']}", {"quantity": 3})

    move(company, stops(plan, weekday=4), weekday=1)
    found = [(each["date"], each["state"], each["quantity"]) for each in company.pickups(plan)]
    assert found[1:6] == [
        ("2027-03-08", "planned", 1),
        ("2027-03-15", "cancelled", 1),
        ("2027-03-26", "planned", 1),
        ("2027-03-29", "planned", 3),
        ("2027-04-05", "planned", 1),
    ]


def test_a_monthly_plan_keeps_one_pickup_in_each_month(company, plan_at):
    plan = plan_at(16.6, [{"every": "month", "ordinal": 1, "weekdays": [1]}])
    outcome = move(company, stops(plan), weekday=5, fromDate="2027-03-03")
    assert outcome["consequences"]["moved"][0]["gap"] is None
    assert company.dates(plan) == ["2027-03-01", "2027-04-02"]


def test_a_move_once_changes_only_that_weeks_pickups(company, admin, paper, plan_at):
    first, second = company.crew([paper]), company.crew([paper])
    plan, twice = plan_at(16.6), plan_at(16.7, weekly(1, 3))
    monday = company.round([plan, twice], first)
    company.round([twice], second, weekday=3)

    shown = preview(company, stops(plan, twice), toDate="2027-03-10")
    assert reasons(shown["skipped"]) == [(twice["id"], "hasPickup")]
    assert shown["consequences"]["moved"][0]["gap"]["days"] == 9
    assert [lane["after"]["stopCount"] for lane in shown["comparison"]["lanes"]] == [1, 2]

    move(company, stops(plan, twice), toDate="2027-03-10")
    expected = [("03-01", first.id), ("03-10", second.id), ("03-15", first.id)]
    assert days_and_drivers(company, plan, 3) == expected
    assert order_of(company, monday) == [plan["id"], twice["id"]]
    [moved] = admin.get("rounds/week", date=NEXT_MONDAY)["moved"]
    assert (moved["ruleDate"], moved["date"]) == (NEXT_MONDAY, "2027-03-10")


@pytest.mark.parametrize("target", [{"weekday": 4}, {"toDate": "2027-03-11"}])
def test_each_customer_gets_one_mail_and_the_office_lists_the_rest(
    company, mailbox, plan_at, monkeypatch, target
):
    with_login = company.customer(email="office@example.com")
    with_address = company.customer(email="contact@example.com")
    without = company.customer(phone="777 123 456")
    login = company.login_of({"customerId": with_login["id"]})
    plans = [plan_at(16.6, customer=each) for each in [with_login, with_address, without] * 2]
    mailbox.arrived()

    use_steps_of(1, monkeypatch)
    told = move(company, stops(*plans), **target)["consequences"]
    assert told["mailedCount"] == 2
    assert [each["phone"] for each in told["unreachable"]] == ["777 123 456"]
    mails = {message["To"]: text_of(message) for message in mailbox.arrived()}
    assert sorted(message["To"] for message in mailbox) == sorted(
        ["contact@example.com", login.session["userData"]["email"]]
    )
    for text in mails.values():
        assert text.count("čtvrtek 11. března 2027") == 2
        assert text.startswith("Mění se dny") == ("weekday" in target)
    assert mailbox.arrived() == []


def test_only_dispatchers_move_and_the_rest_of_the_office_looks(company, plan_at):
    body = {"stops": stops(plan_at(16.6)), "fromDate": NEXT_MONDAY, "weekday": 2}
    viewer = company.clerk("viewer")
    assert viewer.get("rounds/week")["lanes"]
    viewer.post("rounds/move", body, 403)
    company.driver().get("rounds/week", 403)
    assert company.clerk("dispatcher").call("rounds/move", body)["movedCount"] == 1


@pytest.fixture
def designed(company, plan_at):
    """A plan, its Monday round, and a design that takes it to Thursday."""
    driver = company.driver()
    plan = plan_at(16.6)
    monday = company.round([plan], driver)
    rounds = [designed_round([plan], driver, 4)]
    body = store_design(company, NEXT_MONDAY, rounds, {plan["id"]: weekly(4)}, [monday["id"]])
    return plan, monday, body


@pytest.mark.both_databases
def test_applying_a_design_twice_changes_nothing_more(company, admin, designed):
    plan, _, body = designed
    assert admin.get("rounds/previewApply", **body)["moved"][0]["date"] == "2027-03-11"
    result = apply_design(company, body)
    assert (result["roundCount"], result["movedCount"], len(result["unreachable"])) == (1, 1, 1)
    assert company.dates(plan)[:2] == ["2027-03-01", "2027-03-11"]
    rows = all_rows(company.app)
    assert apply_design(company, body) == result
    assert all_rows(company.app) == rows


@pytest.mark.parametrize("change", ["plan", "round", "new round", "date"])
def test_a_design_is_refused_once_its_basis_has_changed(company, admin, designed, change):
    plan, monday, body = designed
    if change == "plan":
        admin.put(f"servicePlans/{plan['id']}", {"quantity": 2})
    elif change == "round":
        admin.put(f"rounds/{monday['id']}", {"driverId": None})
    elif change == "new round":
        company.round([plan], weekday=4)
    else:
        company.go_to("2027-03-09")
    code = "DESIGN_OUTDATED" if change == "date" else "WEEK_CHANGED"
    assert admin.post("rounds/apply", body, 409)["code"] == code


def test_a_change_while_the_job_waits_fails_it_whole(company, admin, designed):
    plan, _, body = designed
    job = admin.post("rounds/apply", body, 202)
    admin.put(f"servicePlans/{plan['id']}", {"quantity": 2})
    assert company.finish(job)["error"]["status"] == 409
    assert company.dates(plan)[1] == NEXT_MONDAY


def test_a_design_overrules_a_move_that_was_scheduled_for_later(company, admin, plan_at):
    driver = company.driver()
    plan = plan_at(16.6)
    monday = company.round([plan], driver)
    move(company, stops(plan), weekday=3, fromDate="2027-03-22")
    rounds = [designed_round([plan], driver, 1, id=monday["id"])]
    apply_design(company, store_design(company, NEXT_MONDAY, rounds, {}))
    assert days_and_drivers(company, plan, 5)[3:] == [("03-22", driver.id), ("03-29", driver.id)]


@pytest.mark.parametrize(
    ("old_weeks", "new_weeks"), [(["even", "odd"], ["all", "all"]), (["all"], ["odd"])]
)
def test_a_last_pickup_on_the_old_day_keeps_its_driver_though_the_round_changes_its_weeks(
    company, admin, plan_at, old_weeks, new_weeks
):
    plan = plan_at(16.6, weekly(4))
    drivers = [company.driver() for _ in old_weeks]
    rounds = []
    for driver, old, new in zip(drivers, old_weeks, new_weeks, strict=True):
        record = company.round([plan], driver, weekday=4, weeks=old)
        other = plan_at(16.7, weekly(4))
        rounds.append(designed_round([other], driver, 4, id=record["id"], weeks=new))
    successor = company.driver()
    rounds.append(designed_round([plan], successor, 2))
    apply_design(company, store_design(company, "2027-03-10", rounds, {plan["id"]: weekly(2)}))
    last_and_first = [("03-11", drivers[0].id), ("03-16", successor.id)]
    assert days_and_drivers(company, plan, 3)[1:] == last_and_first
    company.go_to("2027-03-15")
    assert len(admin.get("rounds")) == len(rounds)


def test_nothing_is_left_of_an_overruled_change_of_parity(company, plan_at):
    driver = company.driver()
    plan = plan_at(16.6, [{"every": "oddWeek", "weekdays": [4]}])
    dates = company.dates(plan)
    move(company, stops(plan, weekday=4), weekday=1, weeks="even", fromDate="2027-03-22")
    assert "2027-03-22" in company.dates(plan)
    rounds = [designed_round([plan], driver, 4)]
    apply_design(company, store_design(company, "2027-03-10", rounds, {}))
    assert company.dates(plan) == dates
