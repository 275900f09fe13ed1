from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.installation import MONDAY, instant, set_clock


@pytest.fixture
def driver(company):
    return company.driver()


@pytest.fixture
def pickup(company, driver):
    return company.pickups(company.plan(driverId=driver.id))[0]


def status(answer):
    return answer["state"], answer["needsReview"]


def review(admin, pickup, accept):
    return admin.call(f"pickups/{pickup['id']}/review", {"accept": accept})


def test_the_history_keeps_who_and_both_times(admin, driver, pickup):
    driver.report(pickup, "failed", reason="blocked", at="2027-03-01T05:30:00Z")
    assert driver.report(pickup, "done") == {
        "id": pickup["id"],
        "state": "done",
        "needsReview": False,
    }
    failed, done = admin.get(f"pickups/{pickup['id']}/states")
    assert (failed["reason"], failed["at"], failed["author"]["id"]) == (
        "blocked",
        "2027-03-01T06:30:00+01:00",
        driver.id,
    )
    assert failed["receivedAt"].startswith("2027-03-01T08:00")
    assert done["state"] == "done"


def test_a_failure_needs_a_reason(driver, pickup):
    assert driver.report(pickup, "failed", 422)["errors"] == {"reason": "required"}


def test_the_office_cannot_finish_a_pickup_before_its_date(company, admin):
    assert admin.report(company.order(date="2027-03-02"), "done", 409)["code"] == "TOO_EARLY"


@pytest.mark.parametrize("accept", [True, False])
def test_a_drivers_report_before_the_date_waits_for_review(company, admin, driver, accept):
    tomorrows = company.order(driver=driver, date="2027-03-02")
    assert (status(driver.report(tomorrows, "done")), company.cost()) == (("planned", True), "0.00")
    settled = review(admin, tomorrows, accept)
    expected = ("done", MONDAY, "100.00") if accept else ("planned", "2027-03-02", "0.00")
    assert (settled["state"], settled["date"], company.cost()) == expected


def test_a_clock_that_is_years_behind_does_not_move_the_work_there(admin, driver, pickup):
    assert status(driver.report(pickup, "done", at="2020-01-01T08:00:00Z")) == ("planned", True)
    settled = review(admin, pickup, True)
    assert (settled["state"], settled["date"], settled["reportedAt"][:10]) == (
        "done",
        MONDAY,
        MONDAY,
    )
    assert admin.get(f"pickups/{pickup['id']}/states")[0]["at"].startswith("2020-01-01")


def test_days_go_by_the_devices_time(driver, pickup):
    set_clock("2027-03-02")
    driver.report(pickup, "done", at=instant(MONDAY, "23:50").isoformat())
    driver.report(pickup, "planned", 409)
    assert (
        driver.report(pickup, "planned", at=instant(MONDAY, "23:51").isoformat())["state"]
        == "planned"
    )


def test_a_driver_undoes_only_their_own_report(company, admin, driver, pickup):
    driver.report(pickup, "done")
    driver.report(pickup, "failed", 409, reason="other")
    driver.report(pickup, "cancelled", 403)
    driver.report(pickup, "planned")
    assert company.cost() == "0.00"
    admin.report(pickup, "done")
    driver.report(pickup, "planned", 409)


def test_a_report_that_arrives_after_a_newer_one_is_kept_without_effect(admin, driver, pickup):
    driver.report(pickup, "done")
    late = driver.report(pickup, "failed", reason="locked", at=instant(MONDAY, "07:00").isoformat())
    assert status(late) == ("done", False)
    assert len(admin.get(f"pickups/{pickup['id']}/states")) == 2


def test_a_pickup_that_was_never_theirs_does_not_exist(company, pickup):
    company.driver().report(pickup, "done", 404)
    company.driver().get(f"pickups/{pickup['id']}/states", 404)


@pytest.mark.parametrize("accept", [True, False])
def test_a_report_on_a_reassigned_pickup_takes_effect_and_awaits_review(
    company, admin, driver, pickup, accept
):
    other = company.driver()
    company.assign(other, pickup)
    assert status(driver.report(pickup, "done")) == ("done", True)
    settled = review(admin, pickup, accept)
    expected = (
        ("done", False, driver.id, "100.00") if accept else ("planned", False, other.id, "0.00")
    )
    assert (*status(settled), settled["driverId"], company.cost()) == expected
    admin.post(f"pickups/{pickup['id']}/review", {"accept": True}, 409)


@pytest.mark.both_databases
@pytest.mark.parametrize("meanwhile", ["moved", "withdrawn", "cancelled", "failed"])
def test_a_report_on_a_changed_pickup_is_held_until_accepted(
    company, admin, driver, pickup, meanwhile
):
    if meanwhile == "moved":
        admin.put(f"pickups/{pickup['id']}", {"date": "2027-03-03"})
    elif meanwhile == "withdrawn":
        admin.delete(f"customers/{pickup['customerId']}")
    else:
        admin.report(pickup, meanwhile, reason="other")
    before = company.fresh(pickup)["state"]
    assert status(driver.report(pickup, "done")) == (before, True)
    assert (admin.ids("pickups", needsReview=True), company.cost()) == ([pickup["id"]], "0.00")
    settled = review(admin, pickup, True)
    assert (*status(settled), settled["date"], company.cost()) == ("done", False, MONDAY, "100.00")
    assert admin.ids("pickups", toDate="2027-03-07") == [pickup["id"]]


@pytest.mark.parametrize("meant", [0, 1])
def test_of_two_drivers_reports_the_one_that_is_named_is_accepted(
    company, admin, driver, pickup, meant
):
    other = company.driver()
    company.assign(other, pickup)
    driver.report(pickup, "done")
    other.report(pickup, "failed", reason="notOut")
    report = admin.get(f"pickups/{pickup['id']}/states")[meant]
    settled = admin.call(
        f"pickups/{pickup['id']}/review", {"accept": True, "reportId": report["id"]}
    )
    expected = [("done", False, driver.id, "100.00"), ("failed", False, other.id, "0.00")][meant]
    assert (*status(settled), settled["driverId"], company.cost()) == expected


def test_a_review_is_refused_if_another_report_came_meanwhile(company, admin, driver, pickup):
    other = company.driver()
    company.assign(other, pickup)
    driver.report(pickup, "done")
    [seen] = admin.get(f"pickups/{pickup['id']}/states")
    other.report(pickup, "failed", reason="notOut")
    refusal = admin.post(
        f"pickups/{pickup['id']}/review", {"accept": False, "lastSeenId": seen["id"]}, 409
    )
    assert (refusal["code"], company.fresh(pickup)["needsReview"]) == ("NEWER_REPORT", True)


def test_accepting_a_correction_keeps_the_figures_that_it_does_not_correct(
    company, admin, driver, pickup
):
    company.assign(company.driver(), pickup)
    driver.report(pickup, "done", quantity=3, weightKg=40)
    driver.report(pickup, "done", weightKg=45)
    settled = review(admin, pickup, True)
    assert (settled["reportedQuantity"], settled["weightKg"]) == (3, 45)


def test_undoing_a_held_report_clears_the_review(admin, driver, pickup):
    admin.report(pickup, "cancelled")
    driver.report(pickup, "done")
    assert status(driver.report(pickup, "planned")) == ("cancelled", False)


@pytest.mark.both_databases
def test_two_drivers_finishing_one_pickup_make_one_charge(company, driver, pickup):
    other = company.driver()
    company.assign(other, pickup)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda caller: caller.report(pickup, "done"), [driver, other, driver, other]))
    assert (*status(company.fresh(pickup)), company.cost()) == ("done", True, "100.00")


@pytest.mark.both_databases
def test_a_report_sent_at_once_under_one_key_is_stored_once(admin, driver, pickup):
    path, key = f"pickups/{pickup['id']}/states", {"Idempotency-Key": "tap-1"}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: driver.post(path, {"state": "done"}, headers=key), range(4)))
    assert len(admin.get(path)) == 1


@pytest.mark.both_databases
def test_a_whole_route_is_reported_at_once(company, admin, driver, pickup):
    early = company.order(driver=driver, date="2027-03-02")
    answer = admin.post(
        "pickups/states",
        {"state": "done", "filter": {"driverId": driver.id, "toDate": "2027-03-02"}},
    )
    assert answer == {"ids": [pickup["id"]], "skipped": [early["id"]]}
    company.driver().post("pickups/states", {"state": "done", "ids": [pickup["id"]]}, 404)


def test_a_customer_sees_what_happened_but_no_internal_note(company, driver, pickup):
    driver.report(pickup, "failed", reason="notOut", note="Rude again", lat=49.2, lon=16.6)
    [entry] = company.login_of(pickup).get(f"pickups/{pickup['id']}/states")
    assert (entry["state"], entry["reason"]) == ("failed", "notOut")
    assert not entry.keys() & {"note", "lat", "author"}


@pytest.mark.both_databases
def test_closing_a_route_from_paper_spares_what_was_cancelled_or_failed(
    company, admin, driver, pickup
):
    cancelled, failed = company.order(driver=driver), company.order(driver=driver)
    admin.report(cancelled, "cancelled")
    driver.report(failed, "failed", reason="locked")
    answer = admin.post(
        "pickups/states", {"state": "done", "filter": {"driverId": driver.id, "date": MONDAY}}
    )
    assert answer == {"ids": [pickup["id"]], "skipped": [cancelled["id"], failed["id"]]}


def test_a_device_clock_that_runs_ahead_neither_blocks_nor_passes_unseen(company, driver, pickup):
    driver.report(pickup, "failed", reason="locked", at="2028-03-01T08:00:00Z")
    assert status(driver.report(pickup, "done")) == ("done", False)
    later = company.order(driver=driver, date="2027-03-20")
    assert status(driver.report(later, "done", at="2028-03-01T08:00:00Z")) == ("done", True)


def test_the_drivers_day_names_their_own_reports_that_are_held(company, admin, driver, pickup):
    driver.report(pickup, "done", at="2020-01-01T08:00:00Z")
    assert driver.get("routes/day")["heldReports"] == [{"pickupId": pickup["id"], "state": "done"}]
    assert company.driver().get("routes/day")["heldReports"] == []
    review(admin, pickup, False)
    assert driver.get("routes/day")["heldReports"] == []
