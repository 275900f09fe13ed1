"""Random edits, closures, moves, deactivations and restores, checked against a walk through the days."""

import os
from datetime import date, timedelta
from random import Random

import pytest

from tests.support.installation import MONDAY

DAY = timedelta(days=1)
SEEDS = range(int(os.environ.get("ASO_TEST_SEEDS", 12)))


class Walk:
    """One plan, kept in plain terms that share no code with the product."""

    def __init__(self, company, random):
        self.company, self.admin, self.random = company, company.admin, random
        self.today = self.start = date.fromisoformat(MONDAY)
        self.terms = [(self.today, self.some_rule())]
        self.pause, self.closures, self.inactive = None, {}, set()
        # Pickups that a person has touched: where each now is, and the rule dates that it stood for.
        self.touched = {}
        self.past = {}
        self.work = company.work()
        self.plan = company.plan(self.work, rules=[self.terms[0][1]])

    def some_rule(self):
        weekdays = self.random.sample(range(1, 8), self.random.randint(1, 4))
        return {"every": self.random.choice(["week", "week", "evenWeek", "oddWeek"]), "weekdays": weekdays}

    def some_day(self, earliest=0):
        return self.today + DAY * self.random.choice([*range(earliest, 9), 55, 58])

    def is_rule_date(self, day):
        if day < self.start or (self.pause and self.pause[0] <= day <= self.pause[1]):
            return False
        rule = [rule for since, rule in self.terms if since <= day][-1]
        _, week, weekday = day.isocalendar()
        return weekday in rule["weekdays"] and rule["every"] in ("week", ["evenWeek", "oddWeek"][week % 2])

    def due(self):
        """Each day that is owed a visit, with the rule dates that it is owed for."""
        days = {}
        for day in (self.start + DAY * n for n in range((self.today - self.start).days + 130)):
            falls_on = self.closures[day][1] if day in self.closures else day
            if self.is_rule_date(day) and falls_on and not self.inactive:
                days.setdefault(falls_on, set()).add(day)
        return days

    def change_rules(self):
        since, rule = self.some_day(), self.some_rule()
        self.admin.put(f"servicePlans/{self.plan['id']}", {"rules": [rule], "effectiveFrom": str(since)})
        self.terms = [terms for terms in self.terms if terms[0] < since] + [(since, rule)]

    def change_pause(self):
        self.pause = sorted([self.some_day(), self.some_day()]) if self.random.random() < 0.6 else None
        pauses = [{"from": str(self.pause[0]), "to": str(self.pause[1])}] if self.pause else []
        self.admin.put(f"servicePlans/{self.plan['id']}", {"pauses": pauses})

    def change_closure(self):
        day, target = self.some_day(-2), self.random.choice([None, *(self.some_day(-1) for _ in range(4))])
        if day in self.closures:
            self.admin.delete(f"closures/{self.closures.pop(day)[0]}")
        elif day != target:
            closure = self.admin.post("closures", {"date": str(day), "movedTo": target and str(target)})
            self.closures[day] = closure["id"], target

    def toggle(self):
        path = self.random.choice(
            [*self.inactive] or [f"customers/{self.work['customerId']}", f"pickupPlaces/{self.work['pickupPlaceId']}"]
        )
        self.admin.put(path, {"isActive": path in self.inactive})
        self.inactive ^= {path}

    def touch_a_pickup(self):
        ahead = self.company.pickups(self.plan, fromDate=str(self.today), state="planned")[:6]
        if not ahead:
            return
        pickup, target = self.random.choice(ahead), self.some_day()
        day = date.fromisoformat(pickup["date"])
        stood_for = self.touched[pickup["id"]][1] if pickup["id"] in self.touched else self.due()[day]
        if self.random.random() < 0.4:
            self.admin.report(pickup, "done" if day == self.today else "cancelled")
            self.touched[pickup["id"]] = day, stood_for, False
        elif (
            target != day
            and self.admin.send("PUT", f"pickups/{pickup['id']}", {"date": str(target)}).status_code == 200
        ):
            self.touched[pickup["id"]] = target, stood_for, True

    def let_days_pass(self):
        self.today += DAY * self.random.randint(1, 3)
        self.company.go_to(self.today)

    def check(self):
        found = {pickup["id"]: date.fromisoformat(pickup["date"]) for pickup in self.company.pickups(self.plan)}
        due, days = self.due(), set(found.values())
        assert len(days) == len(found), "two pickups on one day"
        for id, (day, _, is_moved) in self.touched.items():
            if not (is_moved and id not in found and (self.inactive or day < self.today)):
                assert found.get(id) == day, "a person's decision was overruled"
        for id, day in found.items():
            assert day < self.today or id in self.touched or day in due, f"{day} is not due"
        handled = set().union(*(stood_for for _, stood_for, _ in self.touched.values()))
        for day, rule_dates in due.items():
            if self.today <= day <= self.today + 56 * DAY:
                assert day in days or rule_dates & handled, f"{day} was lost"
        # Once a visit has been handled, the same rule date must not be owed a second one.
        for id, day in found.items():
            if day >= self.today and id not in self.touched and len(due[day]) == 1:
                assert all(stood_for != due[day] for _, stood_for, _ in self.touched.values()), f"{day} is doubled"
        for id, day in self.past.items():
            assert id in found or any(target and target >= self.today for target in due), "the past was rewritten"
            assert found.get(id, day) == day or found[id] >= self.today, "the past was rewritten"
        self.past = {id: day for id, day in found.items() if day < self.today}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_pickup_is_lost_or_doubled(company, seed):
    walk = Walk(company, Random(seed))
    steps = [
        walk.change_rules,
        walk.change_pause,
        walk.change_closure,
        walk.toggle,
        walk.touch_a_pickup,
        walk.let_days_pass,
    ]
    for step in walk.random.choices(steps, [2, 1, 5, 1.5, 4, 2], k=40):
        step()
        walk.check()
