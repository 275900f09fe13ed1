from concurrent.futures import ThreadPoolExecutor

import pytest

from aso.work.plans.reconcile import top_up
from tests.support.company import weekly
from tests.support.installation import set_clock

MONDAYS_IN_MARCH = ["2027-03-01", "2027-03-08", "2027-03-15", "2027-03-22", "2027-03-29"]


def in_march(company, plan):
    return company.dates(plan, fromDate="2027-03-01", toDate="2027-03-31")


def test_a_new_plan_makes_pickups_from_today_to_eight_weeks_ahead(company):
    dates = company.dates(company.plan(validFrom="2027-01-01"))
    assert (dates[0], dates[-1], len(dates)) == ("2027-03-01", "2027-04-26", 9)


@pytest.mark.both_databases
def test_past_dates_are_filled_in_when_asked(company, admin):
    plan = company.plan(validFrom="2027-02-10")
    admin.put(f"servicePlans/{plan['id']}", {"fillPast": True})
    assert company.dates(plan, isOverdue=True) == ["2027-02-15", "2027-02-22"]


def test_a_plan_needs_a_linked_place(company, admin):
    body = company.work() | {"pickupPlaceId": company.place()["id"]}
    assert admin.refused("servicePlans", body) == {"pickupPlaceId": "notLinked"}


def test_on_call_plans_and_services_without_a_trip_make_no_pickups(company, admin):
    company.plan(rules=[])
    company.plan(company.work(service=company.service(needsPickup=False)))
    assert admin.get("pickups") == []


@pytest.mark.both_databases
def test_a_change_from_a_date_leaves_done_and_moved_pickups_alone(company, admin):
    company.go_to("2026-10-05")
    plan = company.plan()
    first, second = company.pickups(plan)[:2]
    admin.report(first, "done")
    admin.put(f"pickups/{second['id']}", {"date": "2026-10-13"})
    changed = admin.put(
        f"servicePlans/{plan['id']}", {"rules": weekly(4), "effectiveFrom": "2026-10-19"}
    )
    assert company.dates(plan, toDate="2026-10-31") == [
        "2026-10-05",
        "2026-10-13",
        "2026-10-22",
        "2026-10-29",
    ]
    assert [(terms["effectiveFrom"], terms["rules"]) for terms in changed["terms"]] == [
        ("2026-10-05", weekly(1)),
        ("2026-10-19", weekly(4)),
    ]


def test_a_whole_record_does_not_pull_future_terms_forward(company, admin):
    plan = company.plan()
    changed = admin.put(
        f"servicePlans/{plan['id']}", {"rules": weekly(4), "effectiveFrom": "2027-04-01"}
    )
    admin.put(f"servicePlans/{plan['id']}", changed | {"quantity": 3})
    assert in_march(company, plan) == MONDAYS_IN_MARCH
    assert {pickup["quantity"] for pickup in company.pickups(plan)} == {3}


def test_a_withdrawn_pickup_comes_back_as_itself(company, admin):
    plan, driver = company.plan(), company.driver()
    company.assign(driver, company.pickups(plan)[1])
    before = [(pickup["id"], pickup["driverId"]) for pickup in company.pickups(plan)]
    admin.put(
        f"servicePlans/{plan['id']}", {"pauses": [{"from": "2027-03-08", "to": "2027-03-22"}]}
    )
    assert in_march(company, plan) == ["2027-03-01", "2027-03-29"]
    admin.put(f"servicePlans/{plan['id']}", {"pauses": []})
    assert [(pickup["id"], pickup["driverId"]) for pickup in company.pickups(plan)] == before


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("resource", "field", "party"),
    [
        ("customers", "customerId", "customer"),
        ("pickupPlaces", "pickupPlaceId", "place"),
        ("services", "serviceId", "service"),
    ],
)
def test_deactivating_withdraws_future_pickups_and_restoring_revives_them(
    company, admin, resource, field, party
):
    work = company.work()
    plan = company.plan(work)
    company.order(work, date="2027-03-10")
    admin.put(f"pickups/{company.pickups(plan)[1]['id']}", {"date": "2027-03-09"})
    set_clock("2027-03-02")
    before = admin.ids("pickups")
    admin.delete(f"{resource}/{work[field]}")
    assert [each["stoppedBy"] for each in admin.get("servicePlans", isStopped=True)] == [party]
    assert [pickup["date"] for pickup in admin.get("pickups")] == ["2027-03-01"]
    admin.put(f"{resource}/{work[field]}", {"isActive": True})
    assert admin.ids("pickups") == before
    assert [each["stoppedBy"] for each in admin.get("servicePlans", isStopped=False)] == [None]


def test_unlinking_a_place_withdraws_its_pickups(company, admin):
    plan = company.plan()
    link = {name: plan[name] for name in ("customerId", "pickupPlaceId")}
    admin.delete("customersPickupPlaces", body=link)
    assert (company.dates(plan), admin.get("servicePlans")[0]["stoppedBy"]) == ([], "link")
    admin.post("customersPickupPlaces", link)
    assert in_march(company, plan) == MONDAYS_IN_MARCH


def test_ending_a_plan_keeps_what_was_done(company, admin):
    plan = company.plan()
    admin.report(company.pickups(plan)[0], "done")
    assert admin.delete(f"servicePlans/{plan['id']}")["validTo"] == "2027-03-01"
    assert company.dates(plan) == ["2027-03-01"]


def test_a_cancelled_pickup_is_not_made_again(company, admin):
    plan = company.plan()
    admin.report(company.pickups(plan)[1], "cancelled")
    company.go_to("2027-03-02")
    assert [pickup["state"] for pickup in company.pickups(plan, date="2027-03-08")] == ["cancelled"]


def test_a_pickup_cannot_be_moved_onto_another_of_its_plan(company, admin):
    first = company.pickups(company.plan())[0]
    assert admin.refused(f"pickups/{first['id']}", {"date": "2027-03-08"}, "PUT") == {
        "date": "planHasPickup"
    }


def test_pickups_follow_the_plans_driver_unless_a_person_assigned_them(company, admin):
    usual, on_thursdays, chosen, successor = (company.driver() for _ in range(4))
    plan = company.plan(
        rules=weekly(1, 4), driverId=usual.id, weekdayDrivers={"4": on_thursdays.id}
    )
    company.assign(chosen, company.pickups(plan)[2])
    admin.put(f"servicePlans/{plan['id']}", {"driverId": successor.id})
    drivers = [pickup["driverId"] for pickup in company.pickups(plan)[:3]]
    assert drivers == [successor.id, on_thursdays.id, chosen.id]


def test_a_deactivated_driver_loses_future_pickups_until_restored(company, admin):
    driver = company.driver()
    plan = company.plan(driverId=driver.id)
    driver.report(company.pickups(plan)[0], "done")
    admin.put(f"pickups/{company.pickups(plan)[1]['id']}", {"date": "2027-03-09"})
    company.order(driver=driver, date="2027-03-03")
    theirs = admin.ids("pickups", driverId=driver.id)
    admin.delete(f"users/{driver.id}")
    assert admin.ids("pickups", driverId=driver.id) == theirs[:1]
    admin.put(
        f"servicePlans/{plan['id']}",
        admin.get(f"servicePlans/{plan['id']}") | {"note": "still editable"},
    )
    admin.put(f"users/{driver.id}", {"isActive": True})
    assert admin.ids("pickups", driverId=driver.id) == theirs


def test_a_closure_moves_plans_but_not_orders_and_can_be_taken_back(company, admin):
    work = company.work()
    plan, other, order = company.plan(work), company.plan(), company.order(work, date="2027-03-29")
    closure = admin.post(
        "closures",
        {"date": "2027-03-29", "movedTo": "2027-03-30", "serviceIds": [work["serviceId"]]},
    )
    assert in_march(company, plan)[-1] == "2027-03-30"
    assert in_march(company, other)[-1] == company.fresh(order)["date"] == "2027-03-29"
    admin.put(f"closures/{closure['id']}", {"movedTo": None})
    assert in_march(company, plan) == MONDAYS_IN_MARCH[:-1]
    admin.delete(f"closures/{closure['id']}")
    assert in_march(company, plan) == MONDAYS_IN_MARCH


def test_a_closure_brings_yesterdays_missed_pickup_forward(company, admin):
    plan = company.plan()
    company.go_to("2027-03-02")
    admin.post("closures", {"date": "2027-03-01", "movedTo": "2027-03-03"})
    assert company.dates(plan)[:2] == ["2027-03-03", "2027-03-08"]


def test_moving_a_merged_visit_does_not_double_it(company, admin):
    plan = company.plan(rules=weekly(1, 2))
    admin.post("closures", {"date": "2027-03-08", "movedTo": "2027-03-09"})
    [visit] = company.pickups(plan, date="2027-03-09")
    admin.put(f"pickups/{visit['id']}", {"date": "2027-03-10"})
    assert company.dates(plan, fromDate="2027-03-08", toDate="2027-03-14") == ["2027-03-10"]


def test_months_of_downtime_leave_no_hole(company):
    plan = company.plan()
    company.go_to("2027-08-02")
    assert len(company.dates(plan)) == 22 + 9


@pytest.mark.both_databases
def test_racing_top_ups_make_each_pickup_once(company):
    plans = [company.plan() for _ in range(3)]
    set_clock("2027-03-29")

    def run(_):
        with company.app.app_context():
            top_up()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, range(4)))
    assert [len(company.dates(plan)) for plan in plans] == [13] * 3
    assert {plan["version"] for plan in company.admin.get("servicePlans")} == {plans[0]["version"]}


@pytest.mark.both_databases
def test_a_bulk_end_date_revives_no_ended_plan(company, admin):
    admin.delete(f"servicePlans/{company.plan()['id']}")
    body = {"action": "update", "filter": {}, "data": {"validTo": "2027-12-31"}}
    assert admin.refused("servicePlans/bulk", body) == {"validTo": "endedPlan"}


def test_a_slide_passes_over_a_second_holiday(admin):
    for _ in range(2):
        admin.post("closures/slide", {"date": "2027-07-05"})
    assert [closure["movedTo"][8:] for closure in admin.get("closures")] == [
        "07",
        "08",
        "09",
        "10",
        "11",
    ]


def test_null_empties_a_list(company, admin):
    closure = admin.post(
        "closures", {"date": "2027-03-08", "serviceIds": [company.service()["id"]]}
    )
    assert admin.put(f"closures/{closure['id']}", {"serviceIds": None})["serviceIds"] == []


@pytest.mark.both_databases
def test_the_rest_of_a_week_slides_after_a_holiday(company, admin):
    plan = company.plan(rules=weekly(1, 2, 5))
    holidays = admin.get("calendar/holidays", fromDate="2027-03-01", toDate="2027-03-31")
    assert [(day["date"], day["name"]) for day in holidays] == [
        ("2027-03-26", "Velký pátek"),
        ("2027-03-29", "Velikonoční pondělí"),
    ]
    assert len(admin.post("closures/slide", {"date": "2027-03-29"})) == 5
    assert company.dates(plan, fromDate="2027-03-29", toDate="2027-04-04") == [
        "2027-03-30",
        "2027-03-31",
        "2027-04-03",
    ]


@pytest.mark.both_databases
def test_projected_days_count_alike_plans_and_heed_closures_moves_and_filters(company, admin):
    driver = company.driver()
    plans = [
        company.plan(company.work(service=s), driverId=driver.id) for s in [company.service()] * 3
    ] + [company.plan()]
    admin.post(
        "closures",
        {
            "date": "2027-06-07",
            "movedTo": "2027-06-08",
            "pickupPlaceIds": [plans[0]["pickupPlaceId"]],
        },
    )
    admin.put(f"pickups/{company.pickups(plans[1])[0]['id']}", {"date": "2027-06-07"})

    def counts(**filters):
        return [
            day["count"]
            for day in admin.get("calendar", fromDate="2027-06-07", toDate="2027-06-14", **filters)
        ]

    assert (counts(), counts(driverId=driver.id), counts(kind="onDemand")) == (
        [3, 1, 4],
        [2, 1, 3],
        [],
    )
    assert (counts(isPinned=False, isInvoiced=False), counts(isPinned=True)) == ([3, 1, 4], [])
    assert counts(q=plans[3]["pickupPlace"]["name"]) == [1, 1]
