import pytest

from aso.foundation.web import listing
from tests.support.company import weekly
from tests.support.installation import set_clock


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("tab", "days"),
    [(1, [1, 2, 3, 4, 5, 6, 7, 8, 9]), (2, [3]), (3, [1, 2, 3, 4, 5, 6, 7]), (4, [4]), (5, [1, 2])],
    ids=["ALL", "TODAY", "WEEK", "TOMORROW", "PAST"],
)
def test_tabs_go_by_the_haulers_day(company, tab, days):
    plan = company.plan(rules=weekly(1, 2, 3, 4, 5, 6, 7), validTo="2027-03-09")
    # Still the 2nd in UTC.
    set_clock("2027-03-03", "00:30")
    assert company.dates(plan, tab=tab) == [f"2027-03-0{day}" for day in days]


@pytest.mark.both_databases
def test_search_matches_place_customer_or_driver(company, admin):
    by_place = company.order(company.work(place=company.place(name="Příční 5")))
    by_customer = company.order(company.work(company.customer(customerName="Žďár a.s.")))
    by_driver = company.order(driver=company.driver(fullname="Jiří Řezníček"))
    for words, pickup in (("pricni", by_place), ("ŽĎÁR", by_customer), ("reznic", by_driver)):
        assert admin.ids("pickups", q=words) == [pickup["id"]]


def test_pickups_sort_by_related_names(company, admin):
    pickups = [
        company.order(company.work(place=company.place(name=name)))
        for name in ("Chodov", "Hradec", "Čáslav")
    ]
    assert admin.ids("pickups", sort=["pickupPlace.name", "DESC"]) == [
        pickup["id"] for pickup in pickups
    ]


def test_a_list_past_the_limit_is_refused_and_never_cut(company, admin, monkeypatch):
    company.plan()
    monkeypatch.setattr(listing, "MAX_ROWS", 5)
    assert admin.get("pickups", 400)["code"] == "TOO_MANY_ROWS"
    assert len(admin.get("pickups", range=[4, 100])) == 5


@pytest.mark.both_databases
def test_assigning_skips_finished_pickups(company, admin):
    first, second = company.driver(), company.driver()
    done, planned = company.order(driver=first), company.order(driver=first)
    first.report(done, "done")
    assert company.assign(second, done, planned) == {
        "assigned": [planned["id"]],
        "skipped": [done["id"]],
    }
    assert [company.fresh(pickup)["driverId"] for pickup in (done, planned)] == [
        first.id,
        second.id,
    ]
    admin.put(f"pickups/{done['id']}", {"driverId": second.id}, 409)
    company.assign(None, planned)
    assert (
        admin.ids("pickups", isUnassigned=True)
        == admin.ids("pickups", driverId=None)
        == [planned["id"]]
    )


def test_only_an_active_driver_can_be_assigned_to_real_pickups(company, admin):
    pickup, driver, gone = company.order(), company.driver(), company.driver()
    admin.delete(f"users/{gone.id}")
    for body, errors in (
        ({"driverId": admin.id, "pickupIds": [pickup["id"]]}, {"driverId": "notFound"}),
        ({"driverId": gone.id, "pickupIds": [pickup["id"]]}, {"driverId": "inactive"}),
        ({"driverId": driver.id, "pickupIds": [pickup["id"], 987654]}, {"pickupIds": "notFound"}),
        ({"pickupIds": [pickup["id"]]}, {"driverId": "required"}),
    ):
        assert admin.refused("pickups/assign", body) == errors
    assert company.fresh(pickup) == pickup
