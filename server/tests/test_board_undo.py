import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY, set_clock
from tests.support.two_visits import TwoVisits


@pytest.fixture
def day(company):
    return TwoVisits(company)


def move(admin, pickup, giver, taker, undo_key=None):
    step = {
        "pickupIds": [pickup["id"]],
        "fromDriverId": giver and giver.id,
        "driverId": taker and taker.id,
    }
    admin.call("board/move", {"moves": [step], "undoKey": undo_key})


def pin(admin, pickup, driver, undo_key=None, is_pinned=True, status=200):
    pins = [{"pickupIds": [pickup["id"]], "driverId": driver.id}]
    admin.post("board/pin", {"pins": pins, "isPinned": is_pinned, "undoKey": undo_key}, status)


def undo(admin, undo_key):
    admin.call("board/undo", {"undoKey": undo_key})


def refusal(admin, undo_key):
    return admin.post("board/undo", {"undoKey": undo_key}, 409)["code"]


def apply_plan(company, undo_key):
    job = company.admin.post("routes/plan", {"date": MONDAY, "seconds": 0.2}, 202)
    company.finish(job)
    company.admin.call("routes/apply", {"jobId": job["id"], "undoKey": undo_key})


def test_steps_are_undone_one_by_one_to_the_very_route(company, admin, day):
    other, unassigned = company.crew([day.mixed]), company.order(company.work(service=day.mixed))
    steps = {
        "swap": lambda key: day.order(0, 2, 1, 3, 4, undoKey=key),
        "mix": lambda key: day.order(4, 0, 3, 1, 2, undoKey=key),
        "move": lambda key: (
            move(admin, day.pickups[1], day.driver, other, key),
            day.driver.call("routes/generate"),
        ),
        "pin": lambda key: pin(admin, day.pickups[1], other, key),
        "plan": lambda key: apply_plan(company, key),
    }

    def state():
        assignments = [
            (each["id"], each["driverId"], each["isPinned"]) for each in admin.get("pickups")
        ]
        return day.route(), other.get("routes/current"), assignments

    before = {}
    for key, step in steps.items():
        before[key] = state()
        step(key)
    assert company.fresh(unassigned)["driverId"]
    set_clock(MONDAY, "08:10")
    for key in reversed(steps):
        undo(admin, key)
        assert state() == before[key], key


def test_an_undone_order_is_no_longer_set_by_hand(company, admin, day):
    searched = admin.call("routes/generate", day.whose | {"keepOrder": False})
    day.order(1, 0, 2, 3, 4, undoKey="swap")
    told = len(company.codes_for(day.driver))
    undo(admin, "swap")
    assert (day.route(), searched["isOrderedByHand"]) == (searched, False)
    assert len(company.codes_for(day.driver)) == told + 1


def test_a_pickup_whose_move_is_undone_follows_its_plan_again(company, admin):
    usual, other, successor = (company.driver() for _ in range(3))
    plan = company.plan(driverId=usual.id)
    pickup = company.pickups(plan)[1]
    move(admin, pickup, usual, other, "move")
    undo(admin, "move")
    admin.put(f"servicePlans/{plan['id']}", {"driverId": successor.id})
    assert company.fresh(pickup)["driverId"] == successor.id


@pytest.mark.parametrize("moves", [True, False])
def test_undo_leaves_a_colleagues_pin(company, admin, moves):
    colleague, first = company.user("Admin"), company.driver()
    pickup, second = company.order(driver=first), company.driver() if moves else first
    pin(admin, pickup, first, "pin")
    pin(colleague, pickup, first, is_pinned=False)
    move(colleague, pickup, first, second)
    pin(colleague, pickup, second)
    assert (refusal(admin, "pin"), company.fresh(pickup)["isPinned"]) == ("CHANGED_MEANWHILE", True)


def test_a_pin_is_refused_for_a_pickup_that_has_changed_hands(company, admin):
    pickup = company.order(driver=company.driver())
    pin(admin, pickup, company.driver(), status=409)


@pytest.mark.parametrize("change", ["reordered", "order dropped"])
def test_undo_leaves_a_colleagues_order(company, admin, day, change):
    day.order(1, 0, 2, 3, 4, undoKey="swap")
    if change == "reordered":
        day.order(2, 1, 0, 3, 4)
    else:
        admin.call("routes/generate", day.whose | {"keepOrder": False})
    assert refusal(admin, "swap") == "CHANGED_MEANWHILE"


def test_a_refused_undo_says_why_and_works_once_the_obstacle_is_gone(company, admin):
    giver, taker = company.driver(), company.driver()
    pickup = company.order(driver=giver)
    move(admin, pickup, giver, taker, "move")
    taker.report(pickup, "done")
    assert refusal(admin, "move") == "UNDO_FINISHED"
    taker.report(pickup, "planned")
    absence = admin.post("absences", {"driverId": giver.id, "fromDate": MONDAY, "toDate": MONDAY})
    assert refusal(admin, "move") == "UNDO_ABSENT"
    admin.delete(f"absences/{absence['id']}")
    assert refusal(company.user("Admin"), "move") == "UNDO_EXPIRED"
    undo(admin, "move")
    assert company.fresh(pickup)["driverId"] == giver.id


def test_undoing_twice_acts_once(company, admin):
    driver, pickup = company.driver(), company.order()
    move(admin, pickup, None, driver, "move")
    undo(admin, "move")
    company.assign(driver, pickup)
    undo(admin, "move")
    assert company.fresh(pickup)["driverId"] == driver.id


@pytest.mark.both_databases
def test_a_kept_driver_takes_later_weeks_and_the_exceptions_are_listed(company, admin):
    usual, kept, stand_in = (company.driver() for _ in range(3))
    plan = company.plan(rules=weekly(1), driverId=usual.id, validTo="2027-04-05")
    today, assigned, unassigned, pinned, during_absence, _ = company.pickups(plan)
    company.assign(kept, today)
    company.assign(stand_in, assigned, pinned)
    company.assign(None, unassigned)
    pin(admin, pinned, stand_in)
    admin.post(
        "absences",
        {"driverId": kept.id, "fromDate": during_absence["date"], "toDate": during_absence["date"]},
    )

    def drivers():
        return [pickup["driverId"] for pickup in company.pickups(plan)]

    before = drivers()
    answer = admin.call("board/keepDrivers", {"pickupIds": [today["id"]], "undoKey": "keep"})
    assert drivers() == [kept.id, kept.id, kept.id, stand_in.id, None, kept.id]
    exceptions = [(each["pickupId"], each["reason"]) for each in answer["exceptions"]]
    assert exceptions == [(pinned["id"], "pinned"), (during_absence["id"], "absent")]
    undo(admin, "keep")
    assert (drivers(), admin.get(f"servicePlans/{plan['id']}")["weekdayDrivers"]) == (before, {})


def hand_over(admin, day, takers, undo_key):
    asked = {"toDriverIds": [taker.id for taker in takers], "isAbsent": True, "undoKey": undo_key}
    admin.call("board/handOver", day.whose | asked)


@pytest.mark.both_databases
def test_a_hand_over_is_undone_with_its_absence(company, admin, day):
    takers, before = [company.crew([service]) for service in (day.mixed, day.paper)], day.route()
    hand_over(admin, day, takers, "ill")
    for driver in (day.driver, *takers):
        driver.call("routes/generate")
    undo(admin, "ill")
    assert (day.route(), admin.get("absences")) == (before, [])


@pytest.mark.parametrize("code", ["UNDO_FINISHED", "CHANGED_MEANWHILE"])
def test_a_hand_over_that_cannot_be_undone_keeps_its_absence(company, admin, day, code):
    taker = company.crew([day.mixed])
    hand_over(admin, day, [taker], "ill")
    [absence] = admin.get("absences")
    if code == "UNDO_FINISHED":
        taker.report(day.pickups[0], "done")
    else:
        admin.put(f"absences/{absence['id']}", {"toDate": "2027-03-05"})
    assert (refusal(admin, "ill"), len(admin.get("absences"))) == (code, 1)
    assert {company.fresh(pickup)["driverId"] for pickup in day.pickups} == {taker.id}
