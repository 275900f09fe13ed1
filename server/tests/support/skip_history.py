"""Random months of one customer's skips. Each step tells the API and the model the same."""

from datetime import date, timedelta
from decimal import Decimal

from tests.support import skip_model as rules
from tests.support.books import ADDRESS
from tests.support.money_model import Dated, month_of

START = date(2027, 11, 10)
_CODES = ["170904", "170101", "200307"]
# The least and the most of each. They are whole, so that nothing needs rounding.
_RATES = {
    "deliveryPrice": (200, 900),
    "pricePerKm": (20, 60),
    "pricePerTonne": (300, 3000),
    "includedKg": (0, 150),
    "rentPerDay": (20, 120),
    "freeDays": (0, 6),
}
_OVERRIDES = _RATES | {"price": (800, 3000)}


class SkipHistory:
    def __init__(self, books, random):
        self.books, self.company, self.admin = books, books.company, books.admin
        self.random = random
        self.model = rules.SkipModel(today=START + timedelta(days=random.randint(10, 30)))
        self.company.go_to(self.model.today)
        self.customer = self.company.customer(**ADDRESS)
        self.site = self.company.site()
        self.works = {}
        self.hire_ids = {}
        self.pickup_ids = {}
        self.ticket_ids = {}
        for code, litres in (("170904", 7000), ("170101", 3000), ("170101", 7000)):
            self._new_skip(code, litres)
        self.deliver()
        self.deliver()

    def steps(self):
        """With how often each comes."""
        return {
            self.pass_days: 3,
            self.deliver: 1,
            self.haul: 5,
            self.weigh: 5,
            self.lose_ticket: 1,
            self.undo: 2,
            self.redate: 2,
            self.change_rate: 3,
            self.offer: 2,
            self.override: 2,
            self.credit_month: 1,
        }

    def rate(self, name):
        if self.random.random() < 0.25:
            return None
        # Weights go in tens of kilograms, which cost whole haléře.
        step = 10 if name == "includedKg" else 1
        return Decimal(step * self.random.randint(*(_OVERRIDES | {"distanceKm": (2, 40)})[name]))

    def day(self, first=START, last=None):
        days = ((last or self.model.today) - first).days
        return first + timedelta(days=self.random.randint(0, days))

    def pass_days(self):
        self.model.today += timedelta(days=self.random.randint(1, 12))
        self.company.go_to(self.model.today)

    def deliver(self):
        skip = self.random.choice(self.model.skips)
        hire = rules.Hire(skip, self._some_rates() | {"distanceKm": self.rate("distanceKm")})
        job = rules.Job("deliver", self.day())
        stored = self.company.hire(self.works[skip], date=str(job.day), **_texts(hire.own))
        self.model.hires.append(hire)
        self.hire_ids[hire] = stored["id"]
        self._finish(hire, job, stored["pickupId"])

    def haul(self):
        standing = [hire for hire in self.model.hires if hire.jobs and not hire.day_of("remove")]
        if not standing:
            return self.deliver()
        hire = self.random.choice(standing)
        action = self.random.choice(["exchange", "exchange", "empty", "remove"])
        job = rules.Job(action, self.day(first=hire.jobs[-1].day))
        pickup = self.company.skip_job({"id": self.hire_ids[hire]}, action, str(job.day))
        self._finish(hire, job, pickup["id"])
        if self.random.random() < 0.7:
            self._weigh(hire, job)
        return None

    def weigh(self):
        """A first ticket, or a correction."""
        hauls = [(hire, job) for hire in self.model.hires for job in hire.jobs[1:]]
        if hauls:
            self._weigh(*self.random.choice(hauls))

    def lose_ticket(self):
        if self.ticket_ids:
            self._delete_ticket(self.random.choice(list(self.ticket_ids)))

    def undo(self):
        hire = self.random.choice(self.model.hires)
        if hire.jobs:
            job = hire.jobs.pop()
            self.admin.report({"id": self.pickup_ids[job]}, "cancelled")
            if job in self.ticket_ids:
                self._delete_ticket(job)

    def redate(self):
        hire = self.random.choice(self.model.hires)
        if len(hire.jobs) != 1 and not hire.day_of("remove"):
            return
        job = hire.jobs[-1]
        job.day = self.day(first=hire.jobs[-2].day if len(hire.jobs) > 1 else START)
        pickup = {"id": self.pickup_ids[job]}
        self.admin.report(pickup, "planned")
        self.admin.put(f"pickups/{pickup['id']}", {"date": str(job.day)})
        self.admin.report(pickup, "done")

    def change_rate(self):
        skip = self.random.choice(self.model.skips)
        name = self.random.choice(list(_RATES))
        value, since = self.rate(name), self.day(last=self.model.today + timedelta(days=10))
        change = _texts({name: value, "effectiveFrom": since})
        self.admin.put(f"services/{self.works[skip]['serviceId']}", change)
        skip.rates[name].set(since, value, self.model.today)

    def offer(self):
        skip, rates, first = self.random.choice(self.model.skips), self._some_rates(), self.day()
        if any(rate is not None for rate in rates.values()):
            last = first + timedelta(days=self.random.randint(3, 50))
            agreed = {name: self.works[skip][name] for name in ("customerId", "serviceId")}
            self.admin.post(
                "offers", agreed | _texts(rates | {"validFrom": first, "validTo": last})
            )
            self.model.offers.append(rules.SkipOffer(skip, first, last, rates))

    def override(self):
        hire = self.random.choice(self.model.hires)
        name = self.random.choice([*_OVERRIDES, "distanceKm"])
        hire.own[name] = self.rate(name)
        self.admin.put(f"skipHires/{self.hire_ids[hire]}", _texts({name: hire.own[name]}))

    def credit_month(self):
        """All of its invoices are taken back, to be billed again at today's figures."""
        month = month_of(self.day())
        invoices = self.admin.get("invoices", kind="invoice")
        theirs = [each for each in invoices if each["periodFrom"].startswith(month)]
        # What is left of an invoice cannot be credited once it costs nothing.
        if all(each["total"] != each["creditedTotal"] for each in theirs):
            for invoice in theirs:
                self.books.credit(invoice, "rebill")
            self.model.take_back(month)

    def close(self):
        for draft in self.books.draft(self.customer["id"], to_date=str(self.model.today)):
            self.books.issue(draft)
        self.model.close()

    def _new_skip(self, code, litres):
        rates = {name: self.rate(name) for name in _RATES}
        stored = self.company.skip_service(wasteCode=code, containerLitres=litres, **_texts(rates))
        dated = {name: Dated(rate) for name, rate in rates.items()}
        skip = rules.Skip(code, litres, dated | {"price": Dated(Decimal(stored["price"]))})
        self.model.skips.append(skip)
        self.works[skip] = self.books.work(self.customer, stored)

    def _some_rates(self):
        return {name: self.rate(name) for name in self.random.sample(list(_OVERRIDES), 2)}

    def _finish(self, hire, job, pickup_id):
        self.admin.report({"id": pickup_id}, "done")
        self.pickup_ids[job] = pickup_id
        hire.jobs.append(job)

    def _weigh(self, hire, job):
        job.kg = Decimal(10 * self.random.randint(20, 600))
        job.code = self.random.choice([hire.skip.code] * 4 + _CODES)
        weighed = {"netKg": str(job.kg), "wasteCode": job.code}
        if job in self.ticket_ids:
            self.admin.put(f"weighings/{self.ticket_ids[job]}", weighed)
            return
        load = {"date": str(job.day), "pickupIds": [self.pickup_ids[job]]}
        ticket = self.admin.post("weighings", weighed | load | {"depotId": self.site["id"]})
        self.ticket_ids[job] = ticket["id"]

    def _delete_ticket(self, job):
        self.admin.delete(f"weighings/{self.ticket_ids.pop(job)}")
        job.kg = job.code = None


def _texts(values):
    texts = {name: None if value is None else str(value) for name, value in values.items()}
    if texts.get("freeDays"):
        texts["freeDays"] = int(texts["freeDays"])
    return texts
