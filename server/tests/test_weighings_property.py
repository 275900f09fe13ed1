"""Tickets and the sums of past months follow each change, as if all were worked out afresh."""

import os
from contextlib import suppress
from random import Random

import pytest
from sqlalchemy import select

from aso.foundation.core.database import db, start_writing
from aso.insight.waste_records import months, weights
from aso.work.weighings.actions import settle_day
from aso.work.weighings.models import Share, Weighing
from tests.support.installation import instant, set_clock

DAYS = ("2027-01-31", "2027-02-01", "2027-02-26")
CODES = ("200101", "200102")
TIMES = ("07:00", "09:00", "11:00")


class History:
    def __init__(self, company, seed):
        self.random = Random(seed)
        self.admin = company.admin
        self.drivers = [company.driver(), company.driver()]
        self.sites = [company.site(), company.site()]
        self.services = [company.service(wasteCode=code, typicalKg=20) for code in CODES]
        works = [company.work(service=service) for service in self.services]
        self.customer = company.login_of(works[0])
        self.pickups = [
            company.order(self.any(works), self.any(self.drivers), date=self.any(DAYS))
            for _ in range(12)
        ]

    def any(self, choices):
        return self.random.choice(choices)

    def step(self):
        """One that is refused changes nothing, which is as good a step as any."""
        steps = [self.report] * 4 + [self.weigh] * 2
        steps += [self.report_many, self.review, self.move, self.edit_ticket, self.remove_ticket]
        # There may be no ticket to choose, or no report to review.
        with suppress(IndexError):
            assert self.any(steps)().status_code < 500

    def report(self):
        body = {"state": self.any(["done"] * 4 + ["planned"])}
        body |= self.any([{}, {"quantity": 3}, {"weightKg": 12}])
        body["at"] = instant(self.any(DAYS), self.any(TIMES)).isoformat()
        path = f"pickups/{self.any(self.pickups)['id']}/states"
        return self.any([self.admin, *self.drivers]).send("POST", path, body)

    def report_many(self):
        body = {"ids": self.some_ids(4), "state": self.any(["done", "done", "planned"])}
        return self.admin.send("POST", "pickups/states", body)

    def review(self):
        pickup_id = self.any(self.admin.ids("pickups", needsReview=True))
        return self.admin.send("POST", f"pickups/{pickup_id}/review", {"accept": True})

    def move(self):
        change = self.any([{"date": self.any(DAYS)}, {"quantity": 2}])
        return self.admin.send("PUT", f"pickups/{self.any(self.pickups)['id']}", change)

    def weigh(self):
        return self.admin.send("POST", "weighings", self.ticket())

    def edit_ticket(self):
        fields = self.ticket() | {"pickupIds": self.some_ids(1), "isChosen": False}
        name = self.any(list(fields))
        return self.admin.send("PUT", self.any_ticket(), {name: fields[name]})

    def remove_ticket(self):
        return self.admin.send("DELETE", self.any_ticket())

    def any_ticket(self):
        return f"weighings/{self.any(self.admin.ids('weighings'))}"

    def some_ids(self, count):
        return [pickup["id"] for pickup in self.random.sample(self.pickups, count)]

    def ticket(self):
        return {
            "date": self.any(DAYS),
            "time": self.any([*TIMES, None]),
            "depotId": self.any(self.sites)["id"],
            "wasteCode": self.any(CODES),
            "netKg": self.random.randint(10, 200),
            "driverId": self.any([None, *(driver.id for driver in self.drivers)]),
        }

    def records(self):
        return [self.admin.get("wasteRecords"), self.customer.get("wasteRecords", groupBy="code")]


def stored_shares():
    columns = select(Share.pickup_id, Share.weighing_id, Share.kg, Share.is_estimated)
    flags = select(Weighing.id, Weighing.is_shared_out)
    return {*db.session.execute(columns), *db.session.execute(flags)}


def assert_settling_changes_nothing(app):
    with app.app_context():
        start_writing()
        before = stored_shares()
        for ticket in db.session.scalars(select(Weighing)).all():
            settle_day(ticket.drivers_day)
        assert stored_shares() == before


def add_up(app):
    with app.app_context():
        months.add_up_past_months()


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 1))))
def test_shares_and_records_are_right_after_any_history(company, monkeypatch, seed):
    set_clock("2027-03-02")
    history = History(company, seed)
    for _ in range(40):
        add_up(company.app)
        history.step()
        assert_settling_changes_nothing(company.app)
        records = history.records()
        with monkeypatch.context() as patch:
            patch.setattr(weights, "stored_months", dict)
            assert records == history.records()
