"""In the changeover to a designed week nobody loses a pickup, or is charged an extra one.

Each plan has a twin with the same history, which the design leaves alone. In the end both must
have had as many pickups, and cost as much.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

import pytest

from tests.support.designs import apply_design, designed_round, store_design
from tests.support.installation import MONDAY
from tests.support.stepping import use_steps_of

SEEDS = range(int(os.environ.get("ASO_TEST_SEEDS", 3)))
DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
KINDS = ("weekly", "twice", "parity", "fortnight", "season", "two seasons")
START = date.fromisoformat(MONDAY)


@dataclass
class Pair:
    kind: str
    plan: dict
    twin: dict
    new_rules: list
    # Pickups of `plan` that a person has moved, with their days.
    moved: dict = field(default_factory=dict)


def random_rules(kind, chance, edge):
    """Of one frequency and season, whichever days come up."""
    day = [chance.randint(1, 5)]
    parity = chance.choice(["evenWeek", "oddWeek"])
    until_edge = {"from": "01-01", "to": f"{edge:%m-%d}"}
    after_edge = {"from": f"{edge + DAY:%m-%d}", "to": "12-31"}
    anchor = str(START + chance.randint(0, 1) * WEEK)
    return {
        "weekly": [{"every": "week", "weekdays": day}],
        "twice": [{"every": "week", "weekdays": sorted(chance.sample(range(1, 7), 2))}],
        "parity": [{"every": parity, "weekdays": day}],
        "fortnight": [{"every": "nWeeks", "interval": 2, "anchor": anchor, "weekdays": day}],
        "season": [{"every": "week", "weekdays": day, "season": after_edge}],
        "two seasons": [
            {"every": parity, "weekdays": day, "season": until_edge},
            {"every": "week", "weekdays": day, "season": after_edge},
        ],
    }[kind]


def make_pair(company, chance, kind, service, edge):
    terms = {"rules": random_rules(kind, chance, edge), "monthlyFee": chance.choice([None, 310])}
    plan, twin = (company.plan(company.work(service=service), **terms) for _ in range(2))
    return Pair(kind, plan, twin, random_rules(kind, chance, edge))


def on_weekday(rules, weekday):
    return any(weekday in rule["weekdays"] for rule in rules)


def meddle(company, chance, pair, today):
    """Moves, cancels, resizes or brings forward and collects some pickups of both plans alike."""
    both = list(zip(company.pickups(pair.plan), company.pickups(pair.twin), strict=True))
    taken = {one["date"] for one, _ in both}
    ahead = [each for each in both if str(today) < each[0]["date"] < str(today + 4 * WEEK)]
    for pickups in chance.sample(ahead, min(len(ahead), chance.randint(0, 2))):
        action = chance.choice(["move", "cancel", "resize", "collect early"])
        nearby = date.fromisoformat(pickups[0]["date"]) + chance.randint(-4, 4) * DAY
        day = str(today if action == "collect early" else max(nearby, today))
        is_move = action in ("move", "collect early")
        if is_move and day in taken:
            continue
        for pickup in pickups:
            if is_move:
                company.admin.put(f"pickups/{pickup['id']}", {"date": day})
            if action == "resize":
                company.admin.put(f"pickups/{pickup['id']}", {"quantity": 3})
            elif action != "move":
                company.admin.report(pickup, "cancelled" if action == "cancel" else "done")
        if is_move:
            taken.add(day)
            pair.moved[pickups[0]["id"]] = day


def collect_through(company, day):
    wanted = {"state": "planned", "toDate": str(day)}
    company.admin.post("pickups/states", {"state": "done", "filter": wanted})


def finished(company):
    return [
        (pickup["id"], pickup["date"], pickup["driverId"])
        for pickup in company.admin.get("pickups", state="done")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_loses_a_pickup_or_is_charged_an_extra_one(books, company, admin, seed, monkeypatch):
    chance = random.Random(seed)
    today = START + chance.randint(7, 20) * DAY
    from_date = today + chance.choice([0, 0, 1, 2, 3, 5, 8]) * DAY
    first_monday = from_date + (-from_date.weekday() % 7) * DAY
    # A season that changes in the changeover. Later edges fall on other days with any new weekday.
    edge = first_monday + chance.randint(-6, 5) * DAY
    service = company.service()
    pairs = [make_pair(company, chance, kind, service, edge) for kind in KINDS]
    old_driver, new_driver = company.driver(), company.driver()
    old_rounds = {}
    for weekday in range(1, 7):
        members = [pair.plan for pair in pairs if on_weekday(pair.plan["rules"], weekday)]
        old_rounds[weekday] = company.round(members, old_driver, weekday=weekday)

    company.go_to(str(today))
    collect_through(company, today - chance.randint(0, 1) * DAY)
    for pair in pairs:
        meddle(company, chance, pair, today)
    if chance.random() < 0.5:
        company.result_of(admin.post("invoices/run", {"toDate": str(today)}, 202))
        for draft in admin.get("invoices")[:4]:
            admin.call(f"invoices/{draft['id']}/issue")
    done_before = finished(company)

    kept = chance.sample(sorted(old_rounds), 3)
    rounds = []
    for weekday, old in old_rounds.items():
        members = [pair.plan for pair in pairs if on_weekday(pair.new_rules, weekday)]
        id = old["id"] if weekday in kept else None
        rounds.append(designed_round(members, new_driver, weekday, id=id))
    ended_ids = [old["id"] for weekday, old in old_rounds.items() if weekday not in kept]
    new_rules = {pair.plan["id"]: pair.new_rules for pair in pairs}
    if seed % 2:
        use_steps_of(2, monkeypatch)
    apply_design(company, store_design(company, str(from_date), rounds, new_rules, ended_ids))

    assert finished(company) == done_before
    last_day = first_monday + 10 * WEEK - DAY
    for pair in pairs:
        pickups = company.pickups(pair.plan)
        assert pair.moved.items() <= {(each["id"], each["date"]) for each in pickups}, pair
        regular = [each for each in pickups if each["id"] not in pair.moved]
        assert all(each["driverId"] for each in regular if each["state"] == "planned"), pair

    company.go_to(str(last_day))
    collect_through(company, last_day)
    for pair in pairs:
        own, twins = (
            company.pickups(each, toDate=str(last_day)) for each in (pair.plan, pair.twin)
        )
        assert tally(own) == tally(twins), pair
        assert cost_of(company, pair.plan) == cost_of(company, pair.twin), pair
        period = {"fromDate": str(last_day + DAY), "toDate": str(last_day + 4 * WEEK)}
        designed = admin.call("servicePlans/preview", {"rules": pair.new_rules, **period})
        assert company.dates(pair.plan, **period) == designed["dates"], pair


def tally(pickups):
    return Counter((pickup["state"], pickup["quantity"]) for pickup in pickups)


def cost_of(company, plan):
    return company.cost(customerId=plan["customerId"])
