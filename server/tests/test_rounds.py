"""Rounds as records: their dates, and the drivers that they give pickups."""

from datetime import date, timedelta
from random import Random

import pytest

from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import transaction
from aso.work.rounds.actions import RoundDraft, store_rounds
from aso.work.rounds.lineups import Lineup
from aso.work.rounds.lookup import Rounds, rounds_as_of
from aso.work.rounds.models import Weeks
from tests.support.company import weekly


def drivers_of(company, plan, count=4):
    return [pickup["driverId"] for pickup in company.pickups(plan)[:count]]


def store(company, drafts, day, **options):
    with company.app.app_context(), transaction():
        return store_rounds(SYSTEM, drafts, date.fromisoformat(day), **options)


def draft(plans, id=None, weekday=1, **fields):
    plan_ids = tuple(plan["id"] for plan in plans)
    lineup = Lineup(weekday=weekday, service_plan_ids=plan_ids, **fields)
    return RoundDraft(id=id, name="Sever", lineup=lineup)


def orders_on(company, day):
    with company.app.app_context():
        found = rounds_as_of(date.fromisoformat(day))
    return {dated.id: list(dated.lineup.service_plan_ids) for dated in found}


@pytest.mark.both_databases
def test_pickups_follow_the_round_of_their_weekday_until_it_ends(company, admin):
    own, monday, thursday = company.driver(), company.driver(), company.driver()
    plan = company.plan(rules=weekly(1, 4), driverId=own.id)
    first = company.round([plan], monday)
    company.round([plan], thursday, weekday=4, weeks="even")
    # 1 March 2027 is in week 9.
    assert drivers_of(company, plan) == [monday.id, own.id, monday.id, thursday.id]
    assert admin.ids("servicePlans", roundId=first["id"]) == [plan["id"]]

    assert admin.delete(f"rounds/{first['id']}")["isEnded"]
    assert drivers_of(company, plan) == [own.id, own.id, own.id, thursday.id]
    assert first["id"] not in admin.ids("rounds")
    assert admin.put(f"rounds/{first['id']}", {"weeks": "odd"}, 409)["code"] == "ROUND_ENDED"


def test_a_change_from_a_date_leaves_earlier_days_alone(company, admin):
    old, new = company.driver(), company.driver()
    plan = company.plan()
    url = f"rounds/{company.round([plan], old)['id']}"
    changed = admin.put(url, {"driverId": new.id, "effectiveFrom": "2027-03-15"})
    assert (changed["driverId"], changed["latestFrom"]) == (new.id, "2027-03-15")
    assert admin.put(url, changed) == changed
    assert drivers_of(company, plan) == [old.id, old.id, new.id, new.id]
    beyond_stored = {"fromDate": "2027-06-07", "toDate": "2027-06-07"}
    assert [day["count"] for day in admin.get("calendar", driverId=new.id, **beyond_stored)] == [1]
    assert admin.refused(url, {"driverId": old.id, "effectiveFrom": "2027-02-22"}, "PUT") == {
        "effectiveFrom": "inThePast"
    }


def test_a_plan_is_in_one_round_on_any_date(company, admin):
    plan = company.plan()
    company.round([plan], weeks="odd")
    body = {"name": "Jih", "weekday": 1, "servicePlanIds": [plan["id"]]}
    assert admin.refused("rounds", body) == {"servicePlanIds": "inAnotherRound"}
    twice = body | {"weekday": 2, "servicePlanIds": [plan["id"]] * 2}
    assert admin.refused("rounds", twice) == {"servicePlanIds": "listedTwice"}
    admin.post("rounds", body | {"weeks": "even"})
    admin.post("rounds", body | {"takesPlans": True})
    assert [each["servicePlanIds"] for each in admin.get("rounds")] == [[], [], [plan["id"]]]


def test_no_series_of_changes_doubles_a_plan_or_touches_earlier_days(company):
    random = Random(17)
    mondays = [date(2027, 3, 1) + timedelta(weeks=week) for week in range(8)]
    ids = [None]

    def plans_by_day():
        rounds = Rounds.since(mondays[0]).periods
        return {
            day: {each.id: each.lineup.service_plan_ids for each in rounds if each.runs_on(day)}
            for day in mondays
        }

    with company.app.app_context(), transaction():
        for _ in range(80):
            before, day = plans_by_day(), random.choice(mondays)
            plans = [{"id": id} for id in random.sample(range(1, 13), 4)]
            wanted = draft(plans, random.choice(ids), weeks=random.choice(list(Weeks)))
            ended_ids = set(random.sample(ids, 1)) - {None, wanted.id} if day.day == 1 else ()
            [id] = store_rounds(SYSTEM, [wanted], day, ended_ids=ended_ids)
            ids.append(id)
            after = plans_by_day()
            if wanted.lineup.falls_on(day):
                assert after[day][id] == wanted.lineup.service_plan_ids
            for each, orders in after.items():
                members = [plan_id for order in orders.values() for plan_id in order]
                assert len(members) == len(set(members))
                assert each >= day or orders == before[each]


def test_stored_rounds_take_their_plans_from_others_from_that_date(company):
    a, b, c = plans = [company.plan() for _ in range(3)]
    [old] = store(company, [draft(plans)], "2027-03-01")
    [new] = store(company, [draft([b], weeks=Weeks.ALL)], "2027-03-15")
    assert orders_on(company, "2027-03-14") == {old: [a["id"], b["id"], c["id"]]}
    assert orders_on(company, "2027-03-15") == {old: [a["id"], c["id"]], new: [b["id"]]}


def test_a_change_carries_on_into_those_scheduled_for_later(company):
    a, b, c, d = (company.plan() for _ in range(4))
    [id] = store(company, [draft([a, b])], "2027-03-01")
    store(company, [draft([a, b, c], id)], "2027-04-01")
    store(company, [draft([b, d, a], id)], "2027-03-08")
    assert orders_on(company, "2027-04-01") == {id: [b["id"], c["id"], d["id"], a["id"]]}
    store(company, [draft([a], id)], "2027-03-15", drops_later_changes=True)
    assert orders_on(company, "2027-04-01") == {id: [a["id"]]}


def test_a_restored_driver_gets_their_rounds_back(company, admin):
    driver, plan = company.driver(), company.plan()
    company.round([plan], driver)
    admin.delete(f"users/{driver.id}")
    assert drivers_of(company, plan, 1) == [None]
    admin.call("users/bulk", {"action": "restore", "ids": [driver.id]})
    assert drivers_of(company, plan, 1) == [driver.id]


def test_the_history_tells_what_changed_and_from_when(company, admin):
    a, b = (company.plan()["id"] for _ in range(2))
    url = f"rounds/{company.round([{'id': a}, {'id': b}])['id']}"
    changed = admin.put(url, {"servicePlanIds": [b, a], "effectiveFrom": "2027-03-08"})
    latest = admin.get("audit", resource="rounds", recordId=changed["id"])[0]
    assert {each["field"]: each["after"] for each in latest["changes"]} == {
        "servicePlanIds": [b, a],
        "effectiveFrom": "2027-03-08",
    }
