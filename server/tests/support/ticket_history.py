"""Random weighings of a hauler who bills by the ticket, and a model of what they come to.

Like `money_model`, the model keeps facts only, and has no code of the product.
"""

from dataclasses import dataclass, field
from decimal import Decimal

from tests.support.installation import MONDAY
from tests.support.money_model import ZERO, to_halers


@dataclass(eq=False)
class Lift:
    customer: int
    bins: int
    fixed_kg: int | None = None
    # For as long as its own charge is on an invoice.
    invoiced_price: Decimal | None = None
    is_waived: bool = False


@dataclass(eq=False)
class Ticket:
    kg: int
    lifts: dict = field(default_factory=dict)

    def kg_of(self, lift):
        if lift.fixed_kg is not None:
            return Decimal(lift.fixed_kg)
        rest = self.kg - sum(each.fixed_kg or 0 for each in self.lifts.values())
        bins = sum(each.bins for each in self.lifts.values() if each.fixed_kg is None)
        return Decimal(rest) * lift.bins / bins


class TicketHistory:
    """Weights are multiples of 60 kg and loads have at most six bins, so no gram is left over."""

    def __init__(self, books, random):
        self.books, self.company, self.admin = books, books.company, books.admin
        self.random = random
        self.per_tonne = Decimal("1234.56")
        self.service = self.company.service(
            "1.23456", billBy="weight", weightFrom="ticket", wasteCode="200301"
        )
        self.site = self.company.site()
        self.works = [books.work(service=self.service) for _ in range(2)]
        self.tickets = {}
        self.haul()

    def steps(self):
        corrections = [self.reweigh, self.reweigh, self.retype, self.fix, self.reprice]
        return [self.haul, *corrections, self.waive, self.credit]

    def owed(self):
        sums = {work["customerId"]: ZERO for work in self.works}
        for ticket in self.tickets.values():
            for lift in ticket.lifts.values():
                price = ZERO if lift.is_waived else lift.invoiced_price or self.per_tonne
                sums[lift.customer] += to_halers(price * ticket.kg_of(lift) / 1000)
        return sums

    def haul(self):
        ticket = Ticket(self._kg(20, 90))
        for work in self.works:
            bins = self.random.randint(1, 3)
            pickup = self.books.done(work, order={"quantity": bins})
            ticket.lifts[pickup["id"]] = Lift(work["customerId"], bins)
        self._enter(ticket)

    def retype(self):
        """A ticket is deleted, and entered again with another weight."""
        id = self.random.choice(list(self.tickets))
        ticket = self.tickets.pop(id)
        self.admin.delete(f"weighings/{id}")
        refunds = self.admin.get("charges", isNegative=True, isInvoiced=False)
        assert not [each for each in refunds if each["pickupId"] in ticket.lifts]
        ticket.kg = self._kg(20, 90)
        for lift in ticket.lifts.values():
            lift.fixed_kg = None
        self._enter(ticket)

    def waive(self):
        """Or charge again, a pickup of which nothing is invoiced."""
        ticket = self.random.choice(list(self.tickets.values()))
        pickup_id, lift = self.random.choice(list(ticket.lifts.items()))
        charge, *others = self.admin.get("charges", pickupId=pickup_id)
        if not others and not charge["invoiceId"]:
            lift.is_waived = not lift.is_waived
            body = {"isWaived": lift.is_waived, "reason": "x"}
            self.admin.call(f"charges/{charge['id']}/waive", body)

    def _enter(self, ticket):
        body = {"date": MONDAY, "depotId": self.site["id"], "wasteCode": "200301"}
        load = {"netKg": ticket.kg, "pickupIds": list(ticket.lifts)}
        self.tickets[self.admin.post("weighings", body | load)["id"]] = ticket

    def reweigh(self):
        id, ticket = self.random.choice(list(self.tickets.items()))
        ticket.kg = self._kg(20, 90)
        self.admin.put(f"weighings/{id}", {"netKg": ticket.kg})

    def fix(self):
        id, ticket = self.random.choice(list(self.tickets.items()))
        pickup_id, lift = next(iter(ticket.lifts.items()))
        lift.fixed_kg = self.random.choice([None, self._kg(1, 19), self._kg(1, 19)])
        self.admin.call(f"weighings/{id}/share", {"pickupId": pickup_id, "kg": lift.fixed_kg})

    def reprice(self):
        self.per_tonne = Decimal(self.random.randrange(50_000, 300_000)) / 100
        prices = [{"validFrom": "2020-01-01", "price": str(self.per_tonne / 1000)}]
        self.admin.put(f"services/{self.service['id']}", {"prices": prices})

    def credit(self):
        invoices = [each for each in self.admin.get("invoices", kind="invoice") if each["number"]]
        if invoices:
            path = f"invoices/{self.random.choice(invoices)['id']}/credit"
            answer = self.admin.send("POST", path, {"reason": "x", "charges": "rebill"})
            assert answer.status_code == 201 or answer.json["code"] == "NOTHING_TO_CREDIT"
            self._note_what_is_invoiced()

    def close(self):
        for draft in self.books.draft():
            self.books.issue(draft)
        self._note_what_is_invoiced()

    def _note_what_is_invoiced(self):
        """The model learns which work is on an invoice, and never for how much."""
        held = self.admin.get("charges", isInvoiced=True, isDifference=False)
        pickup_ids = {charge["pickupId"] for charge in held}
        for ticket in self.tickets.values():
            for id, lift in ticket.lifts.items():
                price = lift.invoiced_price or self.per_tonne
                lift.invoiced_price = price if id in pickup_ids else None

    def _kg(self, least, most):
        return 60 * self.random.randint(least, most)
