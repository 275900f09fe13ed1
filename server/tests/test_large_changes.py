"""A large change is checked whole, and then done whole, whatever comes between its steps."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from aso.foundation.core.money import MAX_PRICE
from aso.foundation.steps import carrying, waiting
from aso.work.plans import reconcile
from tests.support.company import weekly
from tests.support.contract import counted_queries
from tests.support.importing import held, run_import, table
from tests.support.installation import MONDAY, set_clock
from tests.support.stepping import all_rows, comparable, use_steps_of

pytestmark = pytest.mark.both_databases

KEY = {"Idempotency-Key": "one"}


@pytest.fixture
def plans(company, monkeypatch):
    service = company.service()
    made = [company.plan(company.work(service=service)) for _ in range(6)]
    use_steps_of(2, monkeypatch)
    return made


@pytest.fixture
def midway(monkeypatch):
    """`midway(act)` has a colleague act once, after that many steps. The list gets the result."""

    def arrange(act, steps=2):
        results = []
        turns = iter([False] * steps + [True])

        def carry_one():
            if next(turns, False):
                with ThreadPoolExecutor(1) as thread:
                    results.append(thread.submit(act).result())
            return carrying.carry_one()

        monkeypatch.setattr(waiting, "carry_one", carry_one)
        return results

    return arrange


def update(**data):
    return {"action": "update", "filter": {}, "data": data}


def ids_of(records):
    return [record["id"] for record in records]


def test_the_call_answers_once_pickups_have_followed(company, admin, plans):
    answer = admin.call("servicePlans/bulk", update(rules=weekly(3), quantity=2))
    assert answer == {"ids": ids_of(plans)}
    for plan in plans:
        first = company.pickups(plan)[0]
        assert (first["date"], first["quantity"]) == ("2027-03-03", 2)
    assert admin.get("largeChanges") == []
    noted = admin.get("audit", resource="servicePlans", recordId=plans[-1]["id"])[0]
    assert noted["author"]["id"] == admin.id


def test_a_refusal_of_the_last_record_leaves_the_first_unchanged(company, admin, plans):
    admin.put(f"servicePlans/{plans[-1]['id']}", {"validFrom": "2027-06-01"})
    admin.put(f"pickupPlaces/{plans[-1]['pickupPlaceId']}", {"lat": None, "lon": None})
    admin.put(f"servicePlans/{plans[-1]['id']}", {"price": str(MAX_PRICE)})
    rise = {"resource": "servicePlans", "filter": {}, "percent": 100, "fromDate": "2027-06-01"}
    before = comparable(all_rows(company.app))
    admin.refused("servicePlans/bulk", update(validTo="2027-05-01"))
    admin.refused("servicePlans/bulk", update(externalId="one for all"))
    admin.refused("pickupPlaces/bulk", update(lat=49.3))
    admin.refused("prices/raise", rise)
    assert comparable(all_rows(company.app)) == before


def test_two_pickups_of_a_plan_cannot_meet_from_different_steps(company, admin, plans):
    firsts = [company.pickups(plan)[0] for plan in plans[:3]]
    chosen = ids_of([*firsts, company.pickups(plans[0])[-1]])
    move = {"action": "update", "ids": chosen, "data": {"date": "2027-03-03"}}
    assert admin.refused("pickups/bulk", move) == {"date": "planHasPickup"}
    assert company.fresh(firsts[0])["date"] == MONDAY


def test_an_absence_on_the_last_day_refuses_the_whole_assignment(company, admin, plans):
    driver = company.driver()
    admin.post(
        "absences", {"driverId": driver.id, "fromDate": "2027-04-26", "toDate": "2027-04-26"}
    )
    body = {"driverId": driver.id, "filter": {}}
    assert admin.refused("pickups/assign", body) == {"driverId": "absent"}
    assert admin.get("pickups", driverId=driver.id) == []


def test_the_office_sees_how_far_it_is(company, admin, plans, midway):
    viewer = company.clerk("viewer")
    seen = midway(lambda: viewer.get("largeChanges"))
    admin.call("servicePlans/bulk", update(note="Nová smlouva"))
    [[change]] = seen
    assert (change["action"], change["authorId"]) == ("servicePlans.bulk", admin.id)
    assert change["progress"] == 0.5


def test_a_record_that_a_colleague_has_made_unfit_is_skipped_and_named(admin, plans, midway):
    last = plans[-1]["id"]
    midway(lambda: admin.put(f"servicePlans/{last}", {"validFrom": "2027-06-01"}))
    answer = admin.call("servicePlans/bulk", update(validTo="2027-05-01"))
    assert answer == {"ids": ids_of(plans[:-1]), "skipped": [last]}
    ends = [admin.get(f"servicePlans/{plan['id']}")["validTo"] for plan in plans]
    assert ends == ["2027-05-01"] * 5 + [None]


def test_a_failure_reported_meanwhile_is_not_overwritten(company, admin, plans, midway):
    driver = company.driver()
    today = admin.get("pickups", toDate=MONDAY)
    company.assign(driver, today[-1])
    midway(lambda: driver.report(today[-1], "failed", reason="blocked"))
    body = {"state": "done", "filter": {"toDate": MONDAY, "state": "planned"}}
    assert admin.post("pickups/states", body)["ids"] == ids_of(today[:-1])
    assert company.fresh(today[-1])["state"] == "failed"
    assert company.cost() == "500.00"


def test_a_repeated_call_waits_for_the_first_and_acts_once(company, admin, plans, midway):
    for plan in plans:
        admin.put(f"servicePlans/{plan['id']}", {"price": 100})
    rise = {"resource": "servicePlans", "filter": {}, "percent": 10, "fromDate": MONDAY}
    again = midway(lambda: admin.post("prices/raise", rise, 200, headers=KEY))
    answer = admin.post("prices/raise", rise, 200, headers=KEY)
    assert answer["servicePlans"] == 6
    assert again == [answer]
    assert {plan["price"] for plan in admin.get("servicePlans")} == {"110.00"}


def test_of_two_large_changes_the_later_has_the_last_word_everywhere(admin, plans, midway):
    midway(lambda: admin.call("servicePlans/bulk", update(quantity=5)))
    admin.call("servicePlans/bulk", update(quantity=2))
    assert {pickup["quantity"] for pickup in admin.get("pickups")} == {5}


def test_a_change_that_runs_past_midnight_starts_on_one_day(company, plans, midway):
    set_clock("2027-03-31", "23:59")
    admin = company.log_in("admin@example.com")
    midway(lambda: set_clock("2027-04-01", "00:01"))
    admin.call("servicePlans/bulk", update(monthlyFee=3100))
    starts = {plan["terms"][-1]["effectiveFrom"] for plan in admin.get("servicePlans")}
    assert starts == {"2027-03-31"}
    assert (
        company.log_in("admin@example.com").get("statistics", toDate="2027-03-31")["cost"]
        == "600.00"
    )


def test_an_accepted_change_outlasts_its_authors_login(company, admin, plans, midway):
    clerk = company.clerk("dispatcher")
    midway(lambda: admin.delete(f"users/{clerk.id}"))
    clerk.call("servicePlans/bulk", update(quantity=2))
    assert {plan["quantity"] for plan in admin.get("servicePlans")} == {2}


def test_a_fault_on_one_record_spares_the_rest_and_is_tried_again(company, admin, plans):
    broken = plans[2]["id"]
    align = reconcile.align

    def faulty(plan, *arguments, **options):
        assert plan.id != broken
        return align(plan, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reconcile, "align", faulty)
        refusal = admin.post("servicePlans/bulk", update(rules=weekly(3)), 500)
    assert refusal["code"] == "CHANGE_INCOMPLETE"
    first_days = [company.dates(plan)[0] for plan in plans]
    assert first_days == ["2027-03-03", "2027-03-03", MONDAY, *["2027-03-03"] * 3]
    with company.app.app_context():
        carrying.retry_failed_steps()
        carrying.carry_all()
        assert waiting.failed_step_count() == 0
    assert company.dates(plans[2])[0] == "2027-03-03"


def test_an_import_that_starts_during_another_creates_nothing_twice(company, plans, midway):
    content = table(*({"place": f"Náves {number}"} for number in range(6)))
    second = midway(lambda: run_import(company, content), steps=3)
    assert run_import(company, content)["created"]["servicePlans"] == 6
    assert set(second[0]["created"].values()) == {0}


def test_an_import_names_the_row_whose_id_a_colleague_has_taken(company, plans, midway):
    content = table(*({"place": f"Náves {number}", "planId": number} for number in range(4)))
    midway(lambda: company.plan(externalId="2"))
    assert held(run_import(company, content)) == [(4, "changedMeanwhile")]
    assert len(company.admin.get("servicePlans", q="Náves")) == 3


def test_a_long_past_is_filled_a_few_plans_at_a_time(company, admin, monkeypatch):
    plans = [company.plan(validFrom="2027-01-04") for _ in range(3)]
    monkeypatch.setattr(reconcile, "_MOST_PICKUPS_IN_A_STEP", 5)
    admin.call("servicePlans/bulk", update(fillPast=True))
    assert [company.dates(plan)[0] for plan in plans] == ["2027-01-04"] * 3


def test_a_wide_price_change_is_found_day_by_day(company, admin, plans, monkeypatch):
    monkeypatch.setattr("aso.money.charges.listeners._MOST_FOUND_AT_ONCE", 3)
    company.go_to("2027-03-15")
    admin = company.admin = company.log_in("admin@example.com")
    admin.post("pickups/states", {"state": "done", "filter": {"toDate": "2027-03-15"}})
    rise = {"resource": "services", "filter": {}, "percent": 10, "fromDate": "2027-03-08"}
    admin.call("prices/raise", rise)
    assert company.cost() == f"{6 * 100 + 12 * 110}.00"


def test_a_new_quantity_spares_what_a_person_has_decided(company, admin):
    plan = company.plan()
    done, moved, resized = company.pickups(plan)[:3]
    admin.put(f"pickups/{resized['id']}", {"quantity": 7})
    admin.report(done, "done")
    admin.put(f"pickups/{moved['id']}", {"date": "2027-03-10"})
    admin.put(f"servicePlans/{plan['id']}", {"quantity": 2})
    admin.put(f"servicePlans/{plan['id']}", {"quantity": 3, "effectiveFrom": "2027-03-29"})
    assert [pickup["quantity"] for pickup in company.pickups(plan)] == [1, 2, 7, 2, 3, 3, 3, 3, 3]


def test_the_nightly_top_up_leaves_settled_months_alone(company):
    company.plan(validFrom="2022-03-01", monthlyFee=100)
    assert company.cost() == "6100.00"
    with counted_queries(company.app) as statements:
        company.go_to("2027-04-01")
    assert company.log_in("admin@example.com").get("statistics")["cost"] == "6200.00"
    reading_charges = [each for each in statements if "FROM charges" in each]
    assert reading_charges
    assert all("charges.date >=" in each for each in reading_charges)


@pytest.mark.parametrize("call", ["assign", "states"])
def test_todays_pickups_are_still_meant_after_midnight(company, plans, midway, call):
    driver = company.driver()
    set_clock(MONDAY, "23:59")
    admin = company.log_in("admin@example.com")
    todays = admin.ids("pickups", tab=2)
    assert len(todays) == len(plans)
    midway(lambda: set_clock("2027-03-02", "00:01"))
    if call == "assign":
        admin.call("pickups/assign", {"filter": {"tab": 2}, "driverId": driver.id})
        assert admin.ids("pickups", driverId=driver.id) == todays
    else:
        admin.post("pickups/states", {"filter": {"tab": 2}, "state": "done"})
        assert admin.ids("pickups", state="done") == todays


def test_drivers_kept_in_steps_are_undone_together_or_not_at_all(company, admin, plans):
    driver, other = company.driver(), company.driver()
    today = admin.get("pickups", toDate=MONDAY)
    company.assign(driver, *today)
    away = {"driverId": driver.id, "fromDate": "2027-03-08", "toDate": "2027-03-08"}
    admin.post("absences", away)
    keeping = {"pickupIds": ids_of(today), "undoKey": "keep"}
    answer = admin.call("board/keepDrivers", keeping)
    assert answer["ids"] == ids_of(plans)
    assert [each["date"] for each in answer["exceptions"]] == ["2027-03-08"] * 6
    assert len(admin.get("pickups", driverId=driver.id)) == 6 * 8

    assert admin.call("board/undo", {"undoKey": "keep"}) == {"undoKey": "keep"}
    assert ids_of(admin.get("pickups", driverId=driver.id)) == ids_of(today)

    admin.call("board/keepDrivers", keeping)
    company.assign(other, company.pickups(plans[0])[-1])
    admin.post("board/undo", {"undoKey": "keep"}, 409)
    assert len(admin.get("pickups", driverId=driver.id)) == 6 * 8 - 1


def test_a_file_of_several_parts_is_read_whole(company, admin, monkeypatch):
    monkeypatch.setattr("aso.foundation.jobs.uploads.PART_BYTES", 50)
    content = table(*({"place": f"Náves {number}"} for number in range(6))).encode()
    upload = admin.send("POST", "imports/files", data=content).json
    assert admin.call("imports/preview", {"uploadId": upload["id"]})["rows"] == 6
