"""A scheduled change is edited or dropped as itself, never as a side effect.

Today is Monday 1 March 2027.
"""

import pytest

from tests.support.company import weekly
from tests.support.importing import run_import, table

APRIL = "2027-04-01"
PAUSE = [{"from": "2027-07-01", "to": "2027-07-31"}]


def over_time(plan, *names):
    return [
        (terms["effectiveFrom"][5:], *(terms[name] for name in names)) for terms in plan["terms"]
    ]


@pytest.fixture
def path(company, admin):
    """Of a plan for Mondays at 100, which from April is for Thursdays at 120."""
    path = f"servicePlans/{company.plan(price=100)['id']}"
    admin.put(path, {"rules": weekly(4), "price": 120, "effectiveFrom": APRIL})
    return path


def test_a_plan_gives_todays_terms_and_the_next_change_beside_the_latest(company, admin, path):
    admin.put(path, {"price": 150, "effectiveFrom": "2027-09-01"})
    [plan] = admin.get("servicePlans")
    assert (plan["currentTerms"]["rules"], plan["currentTerms"]["price"]) == (weekly(1), "100.00")
    assert (plan["nextTerms"]["effectiveFrom"], plan["nextTerms"]["price"]) == (APRIL, "120.00")
    assert plan["price"] == "150.00"
    company.go_to(APRIL)
    plan = admin.put(path, {"validTo": "2027-08-31"})
    assert (plan["currentTerms"]["price"], plan["nextTerms"]) == ("120.00", None)


@pytest.mark.parametrize("effective_from", [None, "2027-03-15", "2027-04-15"])
def test_an_edit_of_something_else_leaves_it(admin, path, effective_from):
    before = admin.get(path)
    for edit in ({"pauses": PAUSE}, {"note": "Ring"}, {}):
        assert admin.put(path, edit | {"effectiveFrom": effective_from})["terms"] == before["terms"]
    whole = admin.get(path)
    assert admin.put(path, whole | {"effectiveFrom": effective_from}) == whole


def test_a_new_value_lasts_until_the_scheduled_change_of_that_field(admin, path):
    plan = admin.put(path, {"price": 110, "quantity": 2, "effectiveFrom": "2027-03-15"})
    assert over_time(plan, "price", "quantity") == [
        ("03-01", "100.00", 1),
        ("03-15", "110.00", 2),
        ("04-01", "120.00", 2),
    ]


def test_a_price_set_in_bulk_leaves_it(admin, path):
    admin.call("servicePlans/bulk", {"action": "update", "filter": {}, "data": {"price": 105}})
    assert over_time(admin.get(path), "price") == [("03-01", "105.00"), ("04-01", "120.00")]


@pytest.mark.parametrize(
    ("day", "first_thursday"), [("2027-03-15", "2027-03-18"), ("2027-04-12", "2027-04-15")]
)
def test_it_can_be_moved_and_edited(company, admin, path, day, first_thursday):
    plan = admin.put(f"{path}/terms/{APRIL}", {"effectiveFrom": day, "price": None})
    assert over_time(plan, "rules", "price") == [
        ("03-01", weekly(1), "100.00"),
        (day[5:], weekly(4), None),
    ]
    assert company.dates(plan, fromDate=day)[0] == first_thursday


@pytest.mark.both_databases
def test_it_can_be_dropped_once_and_later_changes_stay(company, admin, path):
    admin.put(path, {"quantity": 3, "effectiveFrom": "2027-05-01"})
    plan = admin.delete(f"{path}/terms/{APRIL}")
    assert over_time(plan, "price", "quantity") == [("03-01", "100.00", 1), ("05-01", "100.00", 3)]
    assert company.dates(plan, fromDate=APRIL)[0] == "2027-04-05"
    admin.delete(f"{path}/terms/{APRIL}", 404)
    admin.delete(f"{path}/terms/2027-03-01", 404)


def test_an_edit_of_it_notices_a_colleague(admin, path):
    version = admin.get(path)["version"]
    admin.put(f"{path}/terms/{APRIL}", {"price": 125, "version": version})
    admin.put(f"{path}/terms/{APRIL}", {"price": 130, "version": version}, 409)


def test_earlier_work_is_repriced_only_by_dating_back(company, admin, path):
    admin.report(admin.get("pickups")[0], "done")
    company.go_to("2027-03-03")
    admin.put(path, {"price": 110})
    assert company.cost() == "100.00"
    admin.put(f"{path}/terms/2027-03-03", {"effectiveFrom": "2027-03-01"})
    assert company.cost() == "110.00"


def test_a_preview_of_an_edit_keeps_it_and_names_the_moved_pickups_that_would_go(
    company, admin, path
):
    plan = admin.get(path)
    pickups = company.pickups(plan)
    for pickup, day in zip(pickups[1:4], ("2027-03-09", "2027-03-17", "2027-03-26"), strict=True):
        admin.put(f"pickups/{pickup['id']}", {"date": day})

    def preview(**edit):
        answer = admin.call(
            f"{path}/preview", {"fromDate": "2027-03-22", "toDate": "2027-04-09"} | edit
        )
        return [day[5:] for day in answer["dates"]], [
            (each["date"][5:], each["reason"]) for each in answer["lapsedMoves"]
        ]

    assert preview(effectiveFrom="2027-04-05") == (["03-22", "03-29", "04-01", "04-08"], [])
    assert preview(droppedChange=APRIL) == (["03-22", "03-29", "04-05"], [])
    assert preview(editedChange=APRIL, effectiveFrom="2027-03-20")[1] == [("03-26", "notDue")]
    assert preview(
        rules=weekly(2), pauses=[{"from": "2027-03-17", "to": "2027-03-18"}], validTo="2027-03-25"
    ) == (
        ["03-23"],
        [("03-09", "notDue"), ("03-17", "inPause"), ("03-26", "afterEnd")],
    )
    assert admin.get(path) == plan


@pytest.mark.parametrize("place", ["Náves", "Škola"])
@pytest.mark.parametrize(("price", "today"), [(100, "100.00"), (105, "105.00"), (120, "100.00")])
def test_an_import_leaves_it_even_when_the_bin_moves(company, admin, place, price, today):
    run_import(company, table({"planId": "A", "price": 100}))
    admin.put(
        f"servicePlans/{admin.ids('servicePlans')[0]}", {"price": 120, "effectiveFrom": APRIL}
    )
    company.go_to("2027-03-03")
    run_import(company, table({"planId": "A", "price": price, "place": place}))
    [plan] = admin.get("servicePlans", isEnded=False)
    assert (plan["pickupPlace"]["name"], plan["currentTerms"]["price"]) == (place, today)
    assert (plan["nextTerms"]["effectiveFrom"], plan["nextTerms"]["price"]) == (APRIL, "120.00")


def test_a_bin_that_an_import_moves_keeps_its_postponed_pickup(company, admin):
    run_import(company, table({"planId": "A"}))
    postponed = admin.put(f"pickups/{admin.ids('pickups')[0]}", {"date": "2027-03-04"})
    company.go_to("2027-03-02")
    run_import(company, table({"planId": "A", "place": "Škola"}))
    company.go_to("2027-03-02")
    assert [
        (each["id"], each["pickupPlace"]["name"])
        for each in admin.get("pickups", date="2027-03-04")
    ] == [(postponed["id"], "Škola")]


@pytest.mark.both_databases
def test_an_offers_new_price_from_a_date_leaves_earlier_work(company, admin):
    work = company.work()
    agreed = {"customerId": work["customerId"], "serviceId": work["serviceId"]}
    expired = admin.post("offers", agreed | {"price": 50, "validTo": "2026-12-31"})
    offer = admin.post("offers", agreed | {"price": 80, "validFrom": "2027-01-01"})
    admin.report(company.order(work, date="2027-02-10"), "done")
    later = admin.put(f"offers/{offer['id']}", {"price": 90, "effectiveFrom": "2027-03-01"})
    assert (later["price"], later["validFrom"], company.cost()) == ("90.00", "2027-03-01", "80.00")

    new_price = {"price": 95, "effectiveFrom": "2027-03-01"}
    assert admin.refused(f"offers/{expired['id']}", new_price, "PUT") == {
        "effectiveFrom": "afterValidity"
    }
    admin.call("offers/bulk", {"action": "update", "filter": {}, "data": new_price})
    assert [each["price"] for each in admin.get("offers")] == ["50.00", "80.00", "95.00"]


@pytest.mark.parametrize("edit", [{"quantity": 2}, {"price": 150}])
def test_a_plan_that_is_put_off_keeps_the_price_of_work_that_is_done(company, admin, path, edit):
    admin.report(admin.get("pickups")[0], "done")
    admin.put(path, {"validFrom": "2027-05-01"})
    admin.put(path, edit)
    assert company.cost() == "100.00"
    admin.put(path, {"validFrom": "2027-03-01"})
    assert company.cost() == "100.00"
