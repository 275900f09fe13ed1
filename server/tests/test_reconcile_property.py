"""Random edits, endings, closures, moves, deactivations and restores, checked against a walk
through the days.
"""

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
        self.pause, self.end, self.closures, self.inactive = None, None, {}, set()
        self.drivers, self.driver = [None, company.driver().id, company.driver().id], None
        # Pickups that a person has touched: where each now is, and the rule dates that it stood
        # for.
        self.touched = {}
        self.past = {}
        self.work = company.work()
        self.plan = company.plan(self.work, rules=[self.terms[0][1]])

    def some_rule(self):
        weekdays = sorted(self.random.sample(range(1, 8), self.random.randint(1, 4)))
        return {
            "every": self.random.choice(["week", "week", "evenWeek", "oddWeek"]),
            "weekdays": weekdays,
        }

    def some_day(self, earliest=0):
        return self.today + DAY * self.random.choice([*range(earliest, 9), 55, 58])

    def rests_on(self, day):
        return (self.pause and self.pause[0] <= day <= self.pause[1]) or (
            self.end and self.end < day
        )

    def is_rule_date(self, day):
        if day < self.start or self.rests_on(day):
            return False
        rule = [rule for since, rule in self.terms if since <= day][-1]
        _, week, weekday = day.isocalendar()
        return weekday in rule["weekdays"] and rule["every"] in (
            "week",
            ["evenWeek", "oddWeek"][week % 2],
        )

    def due(self):
        """Each day that is owed a visit, with the rule dates that it is owed for."""
        days = {}
        for day in (self.start + DAY * n for n in range((self.today - self.start).days + 130)):
            falls_on = self.closures[day][1] if day in self.closures else day
            if (
                self.is_rule_date(day)
                and falls_on
                and not self.rests_on(falls_on)
                and not self.inactive
            ):
                days.setdefault(falls_on, set()).add(day)
        return days

    def change_rules(self):
        since, rule = self.some_day(), self.some_rule()
        self.admin.put(
            f"servicePlans/{self.plan['id']}", {"rules": [rule], "effectiveFrom": str(since)}
        )
        self.keep_real_changes(dict(self.terms) | {since: rule})

    def drop_scheduled_rules(self):
        if scheduled := [since for since, _ in self.terms if since > self.today]:
            dropped = self.random.choice(scheduled)
            self.admin.delete(f"servicePlans/{self.plan['id']}/terms/{dropped}")
            self.keep_real_changes({since: rule for since, rule in self.terms if since != dropped})

    def keep_real_changes(self, rules):
        self.terms = []
        for since, rule in sorted(rules.items()):
            if not self.terms or self.terms[-1][1] != rule:
                self.terms.append((since, rule))

    def change_pause(self):
        self.pause = (
            sorted([self.some_day(), self.some_day()]) if self.random.random() < 0.6 else None
        )
        pauses = [{"from": str(self.pause[0]), "to": str(self.pause[1])}] if self.pause else []
        self.admin.put(f"servicePlans/{self.plan['id']}", {"pauses": pauses})

    def change_end(self):
        self.end = self.some_day() if self.random.random() < 0.5 else None
        self.admin.put(f"servicePlans/{self.plan['id']}", {"validTo": self.end and str(self.end)})

    def change_driver(self):
        self.driver = self.random.choice(self.drivers)
        self.admin.put(f"servicePlans/{self.plan['id']}", {"driverId": self.driver})

    def change_closure(self):
        day, target = (
            self.some_day(-2),
            self.random.choice([None, *(self.some_day(-1) for _ in range(4))]),
        )
        if day in self.closures:
            self.admin.delete(f"closures/{self.closures.pop(day)[0]}")
        elif day != target:
            closure = self.admin.post(
                "closures", {"date": str(day), "movedTo": target and str(target)}
            )
            self.closures[day] = closure["id"], target

    def toggle(self):
        path = self.random.choice(
            [*self.inactive]
            or [
                f"customers/{self.work['customerId']}",
                f"pickupPlaces/{self.work['pickupPlaceId']}",
            ]
        )
        self.admin.put(path, {"isActive": path in self.inactive})
        self.inactive ^= {path}

    def touch_a_pickup(self):
        ahead = self.company.pickups(self.plan, fromDate=str(self.today), state="planned")[:6]
        if not ahead:
            return
        pickup, target = self.random.choice(ahead), self.some_day()
        day = date.fromisoformat(pickup["date"])
        stood_for = (
            self.touched[pickup["id"]][1] if pickup["id"] in self.touched else self.due()[day]
        )
        if self.random.random() < 0.4:
            self.admin.report(pickup, "done" if day == self.today else "cancelled")
            self.touched[pickup["id"]] = day, stood_for, False
        elif target != day:
            answer = self.admin.send("PUT", f"pickups/{pickup['id']}", {"date": str(target)})
            is_free = not self.rests_on(target) and not self.company.pickups(
                self.plan, date=str(target)
            )
            assert answer.status_code == 200 or not is_free, answer.text
            if answer.status_code == 200:
                assert not self.rests_on(target), "a pickup was moved to a day without service"
                self.touched[pickup["id"]] = target, stood_for, True

    def let_days_pass(self):
        self.today += DAY * self.random.randint(1, 3)
        self.company.go_to(self.today)

    def check(self):
        pickups = self.company.pickups(self.plan)
        found = {pickup["id"]: date.fromisoformat(pickup["date"]) for pickup in pickups}
        assert len(set(found.values())) == len(found), "two pickups on one day"
        for pickup in pickups:
            if pickup["state"] == "planned" and found[pickup["id"]] >= self.today:
                assert pickup["driverId"] == self.driver, (
                    "a pickup does not follow its plan's driver"
                )
        due = self.due()
        self.forget_moves_that_were_missed(found)
        self.check_touched(found)
        self.check_due(found, due)
        self.check_past(found, due)

    def forget_moves_that_were_missed(self, found):
        """One whose new day passed while it was withdrawn may come back on its own date."""
        for id, (day, _, is_moved) in list(self.touched.items()):
            if is_moved and day < self.today and id not in self.past and found.get(id, day) != day:
                del self.touched[id]

    def check_touched(self, found):
        for id, (day, stood_for, is_moved) in self.touched.items():
            if not is_moved:
                assert found.get(id) == day, "a person's decision was overruled"
            elif day >= self.today:
                # Of several dates that were one visit, the walk does not know which is the pickup's
                # own.
                still_due = [self.is_rule_date(rule_date) for rule_date in stood_for]
                is_taken = any(other != id and found.get(other) == day for other in self.touched)
                if self.inactive or self.rests_on(day) or not any(still_due):
                    assert id not in found, "a moved pickup outlived its reason"
                elif all(still_due) and not is_taken:
                    assert found.get(id) == day, "a person's move was overruled"

    def check_due(self, found, due):
        for id, day in found.items():
            assert day < self.today or id in self.touched or day in due, f"{day} is not due"
        handled = set().union(*(stood_for for _, stood_for, _ in self.touched.values()))
        for day, rule_dates in due.items():
            if self.today <= day <= self.today + 56 * DAY:
                assert day in found.values() or rule_dates & handled, f"{day} was lost"
        # Once a visit has been handled, the same rule date must not be owed a second one.
        for id, day in found.items():
            if day >= self.today and id not in self.touched and len(due[day]) == 1:
                assert all(stood_for != due[day] for _, stood_for, _ in self.touched.values()), (
                    f"{day} is doubled"
                )

    def check_past(self, found, due):
        for id, day in self.past.items():
            assert id in found or any(target and target >= self.today for target in due), (
                "the past was rewritten"
            )
            assert found.get(id, day) == day or found[id] >= self.today, "the past was rewritten"
        self.past = {id: day for id, day in found.items() if day < self.today}


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_no_pickup_is_lost_or_doubled(company, seed):
    walk = Walk(company, Random(seed))
    steps = [
        walk.change_rules,
        walk.drop_scheduled_rules,
        walk.change_pause,
        walk.change_end,
        walk.change_driver,
        walk.change_closure,
        walk.toggle,
        walk.touch_a_pickup,
        walk.let_days_pass,
    ]
    for step in walk.random.choices(steps, [2, 1, 2, 1, 1, 4, 1.5, 6, 2], k=40):
        step()
        walk.check()
