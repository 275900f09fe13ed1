"""Random months of two villages. Each step acts through the API, and tells the model the same."""

from datetime import date, timedelta
from decimal import Decimal

from tests.support.company import weekly
from tests.support.money_model import Dated
from tests.support.village_model import Contract, Rate, Village, VillageModel, Visit

START = date(2027, 11, 1)
BINS = 300
_PRICES = {
    "pricePerInhabitant": "per_inhabitant",
    "price": "per_lift",
    "pricePerTonne": "per_tonne",
}


class VillageHistory:
    def __init__(self, books, random):
        self.books, self.admin, self.random = books, books.admin, random
        self.model = VillageModel(today=START + timedelta(days=25), rate=Dated(self._new_rate()))
        books.company.go_to(self.model.today)
        self._store_rates()
        self.contracts, self.agreements, self.populations, self.tickets = {}, {}, {}, {}
        for mixes in ([list(_PRICES), ["pricePerTonne"]], [["pricePerInhabitant"], ["price"]]):
            customer = books.village()
            village = Village(customer["id"], Dated(None), fee_from=self.day(back=25, ahead=-10))
            self._populate(village, date(2027, 1, 1))
            self.agreements[village] = books.charge_fee(customer, validFrom=str(village.fee_from))
            for mix in mixes:
                self._new_contract(customer, village, mix)

    def steps(self):
        """With how often each comes."""
        return {
            self.pass_days: 2,
            self.collect: 6,
            self.weigh: 6,
            self.retype_ticket: 1,
            self.leave_bins: 2,
            self.undo: 1,
            self.change_population: 2,
            self.change_price: 2,
            self.change_rate: 1,
            self.change_quota: 2,
            self.end_or_extend: 1,
            self.credit: 1,
        }

    def price(self):
        return Decimal(self.random.randrange(1000, 99_999)) / 100

    def day(self, back=45, ahead=15):
        return max(START, self.model.today + timedelta(days=self.random.randint(-back, ahead)))

    def pass_days(self):
        self.model.today += timedelta(days=self.random.randint(5, 20))
        self.books.company.go_to(self.model.today)

    def collect(self):
        due = self.admin.get("pickups", state="planned", toDate=str(self.model.today))
        for pickup in self.random.sample(due, min(len(due), 3)):
            self.admin.report(pickup, "done")
            day = date.fromisoformat(pickup["date"])
            visit = Visit(pickup["id"], self.contracts[pickup["servicePlanId"]], day, BINS)
            self.model.visits.append(visit)
            if self.random.random() < 0.7:
                self._weigh(visit)

    def weigh(self):
        """A late ticket, or a corrected one."""
        if self.model.visits:
            self._weigh(self.random.choice(self.model.visits))

    def retype_ticket(self):
        """It is deleted, and entered again with another weight."""
        if weighed := [visit for visit in self.model.visits if visit.id in self.tickets]:
            visit = self.random.choice(weighed)
            self.admin.delete(f"weighings/{self.tickets.pop(visit.id)}")
            self._weigh(visit)

    def leave_bins(self):
        if visit := self._open_visit():
            house, bins = self.random.choice(["1", "2"]), self.random.randint(0, 3)
            self.books.leave({"id": visit.id}, house, bins)
            visit.left[house] = bins

    def undo(self):
        if visit := self._open_visit():
            self.admin.report({"id": visit.id}, "cancelled")
            self.model.visits.remove(visit)

    def change_population(self):
        village = self.random.choice(list(self.agreements))
        self._populate(
            village, self.random.choice([date(2027, 1, 1), date(2028, 1, 1), self.day()])
        )

    def change_price(self):
        id, contract = self.random.choice(list(self.contracts.items()))
        agreed = [name for name in _PRICES if getattr(contract, _PRICES[name]).on(START)]
        name, since, price = self.random.choice(agreed), self.day(), self.price()
        self.admin.put(f"servicePlans/{id}", {name: str(price), "effectiveFrom": str(since)})
        getattr(contract, _PRICES[name]).set(since, price, self.model.today)

    def change_rate(self):
        self.model.rate.changes[self.day()] = self._new_rate()
        self._store_rates()

    def change_quota(self):
        village, agreement = self.random.choice(list(self.agreements.items()))
        village.quota_tonnes = self.random.choice([None, None, 0, 9])
        village.used_tonnes = self.random.randint(0, 5)
        village.fee_from = START + timedelta(days=self.random.randint(0, 15))
        fields = {"quotaTonnes": village.quota_tonnes, "usedTonnes": village.used_tonnes}
        self.admin.put(
            f"customerFees/{agreement['id']}", fields | {"validFrom": str(village.fee_from)}
        )

    def end_or_extend(self):
        id, contract = self.random.choice(list(self.contracts.items()))
        last = self.day() if contract.last == date.max else None
        self.admin.put(f"servicePlans/{id}", {"validTo": last and str(last)})
        contract.last = last or date.max

    def credit(self):
        if invoices := self.admin.ids("invoices", kind="invoice"):
            body = {"reason": "x", "charges": "rebill"}
            answer = self.admin.send(
                "POST", f"invoices/{self.random.choice(invoices)}/credit", body
            )
            assert answer.status_code == 201 or answer.json["code"] == "NOTHING_TO_CREDIT"
            self._note_what_is_invoiced()

    def close(self, to_date):
        ids = [village.id for village in self.agreements]
        self.books.job("run", {"toDate": str(to_date), "customerIds": ids})
        assert self.books.job("issue", {"filter": {"status": "draft"}})["refused"] == []
        self._note_what_is_invoiced()

    def _note_what_is_invoiced(self):
        """The model learns which work is on an invoice, and never for how much."""
        charges = self.admin.get("charges", isInvoiced=True, isDifference=False)
        held = {(charge["pickupId"], charge["kind"]) for charge in charges}
        for visit in self.model.visits:
            kinds = {"lift": "service", "tonne": "tonnage"}
            visit.invoiced_at = {
                what: visit.price_of(what)
                for what, kind in kinds.items()
                if (visit.id, kind) in held
            }

    def _open_visit(self):
        ids = self.admin.ids("pickups", state="done", isInvoiced=False)
        visits = [visit for visit in self.model.visits if visit.id in ids]
        return self.random.choice(visits) if visits else None

    def _weigh(self, visit):
        visit.kg = self.random.randint(500, 6000)
        if visit.id in self.tickets:
            self.admin.put(f"weighings/{self.tickets[visit.id]}", {"netKg": visit.kg})
        else:
            ticket = self.books.weigh({"id": visit.id, "date": str(visit.day)}, visit.kg)
            self.tickets[visit.id] = ticket["id"]

    def _populate(self, village, since):
        count = village.population.changes[since] = self.random.randint(80, 160)
        if id := self.populations.get((village, since)):
            self.admin.put(f"populations/{id}", {"inhabitants": count})
        else:
            self.populations[village, since] = self.books.populate(
                {"id": village.id}, count, since
            )["id"]

    def _new_rate(self):
        if self.random.random() < 0.15:
            return Rate(self.price(), None, None)
        return Rate(1000 + self.price(), self.price(), self.random.randint(40, 90))

    def _store_rates(self):
        rates = [
            {
                "validFrom": str(max(day, date(2020, 1, 1))),
                "price": str(rate.price),
                "lowerPrice": rate.lower_price and str(rate.lower_price),
                "quotaKgPerInhabitant": rate.kg_per_inhabitant,
                "vatRate": 12,
            }
            for day, rate in self.model.rate.changes.items()
        ]
        self.admin.put(f"tonneFees/{self.books.fee['id']}", {"rates": rates})

    def _new_contract(self, customer, village, mix):
        prices = {name: self.price() for name in mix}
        stored = self.books.contract(
            customer,
            rules=weekly(self.random.randint(1, 2)),
            quantity=BINS,
            validFrom=str(START),
            fillPast=True,
            **{name: str(price) for name, price in prices.items()},
        )
        dated = {field: Dated(prices.get(name)) for name, field in _PRICES.items()}
        contract = self.contracts[stored["id"]] = Contract(village, START, **dated)
        self.model.contracts.append(contract)
