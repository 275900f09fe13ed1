"""Customers' accounts once more, with no code of the product, and random things to do to them."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal


@dataclass
class Entry:
    id: int
    kind: str
    customer: int | None
    day: str
    # What the account counts, which for cash is the sum before rounding.
    amount: Decimal
    # By invoice, the most that it is meant for.
    meant_for: dict = field(default_factory=dict)
    is_marked: bool = False
    is_reversed: bool = False


class Accounts:
    """It learns the issued documents from ASO, and nothing of what is paid."""

    def __init__(self, history):
        self.history, self.admin, self.random = history, history.admin, history.random
        self.entries = []

    def steps(self):
        return {
            self.pay_by_symbol: 4,
            self.pay_on_account: 2,
            self.pay_in_cash: 1,
            self.mark_paid: 2,
            self.unmark: 1,
            self.refund: 2,
            self.write_off: 2,
            self.reverse: 2,
            self.give_to_another: 1,
        }

    def documents(self, customer=None):
        issued = [each for each in self.admin.get("invoices") if each["number"]]
        return [each for each in issued if customer in (None, each["customerId"])]

    def standing(self, customer, kind):
        own = [each for each in self.entries if (each.customer, each.kind) == (customer, kind)]
        return sorted((each for each in own if not each.is_reversed), key=lambda e: (e.day, e.id))

    def balance(self, customer):
        documents = self.documents(customer)
        invoiced = sum(Decimal(each["total"]) for each in documents)
        paid = sum(each.amount for each in self.standing(customer, "payment"))
        refunded = sum(each.amount for each in self.standing(customer, "refund"))
        return invoiced - paid - self._written_off(customer, documents) + refunded

    def _written_off(self, customer, documents):
        """No more than credit notes and their own payments have left of those invoices."""
        left = defaultdict(Decimal)
        for document in documents:
            left[document["correctedId"] or document["id"]] += Decimal(document["total"])
        total = 0
        for entry in self.standing(customer, "payment") + self.standing(customer, "writeOff"):
            for invoice_id, most in entry.meant_for.items():
                taken = min(most, left[invoice_id])
                left[invoice_id] -= taken
                total += taken if entry.kind == "writeOff" else 0
        return total

    def check(self):
        for customer in self.history.customer_ids:
            balance = self.balance(customer)
            assert Decimal(self.admin.get(f"customers/{customer}")["balance"]) == balance
            asked = sum(max(Decimal(each["balance"]), 0) for each in self.documents(customer))
            # A refund whose payment was reversed is owed without an invoice.
            assert asked <= max(balance, 0)
            assert asked == max(balance, 0) or self.standing(customer, "refund")
            for payment in self.admin.get("payments", customerId=customer):
                spent = sum(Decimal(each["amount"]) for each in payment["allocations"])
                assert spent <= abs(Decimal(payment["effect"]))

    def _sum(self, around):
        part = Decimal(self.random.randint(1, 150)) / 100
        return max(round(around * self.random.choice([1, 1, part]), 2), Decimal(1))

    def _invoice(self, is_open=False):
        invoices = [each for each in self.documents() if each["kind"] == "invoice"]
        wanted = [each for each in invoices if not is_open or Decimal(each["balance"]) > 0]
        return self.random.choice(wanted) if wanted else None

    def _record(self, kind, customer, amount, invoice=None, **body):
        day = str(self.history.model.today)
        made = self.admin.post(
            "payments", {"kind": kind, "date": day, "amount": str(amount)} | body
        )
        meant_for = {invoice["id"]: amount} if invoice else {}
        self.entries.append(Entry(made["id"], kind, customer, day, amount, meant_for))
        return made

    def pay_by_symbol(self):
        if invoice := self._invoice():
            amount, symbol = self._sum(Decimal(invoice["total"])), invoice["variableSymbol"]
            self._record("payment", invoice["customerId"], amount, invoice, variableSymbol=symbol)

    def pay_on_account(self):
        customer = self.random.choice(self.history.customer_ids)
        self._record("payment", customer, self._sum(Decimal(500)), customerId=customer)

    def pay_in_cash(self):
        customer = self.random.choice(self.history.customer_ids)
        amount = self.random.randint(1, 900) + Decimal(self.random.randint(1, 99)) / 100
        made = self._record("payment", customer, amount, customerId=customer, method="cash")
        assert Decimal(made["amount"]) == amount.quantize(Decimal(1), ROUND_HALF_UP)

    def mark_paid(self):
        if invoice := self._invoice(is_open=True):
            self.admin.call("invoices/pay", {"ids": [invoice["id"]]})
            id, amount = max(self.admin.ids("payments")), Decimal(invoice["balance"])
            day, meant_for = str(self.history.model.today), {invoice["id"]: amount}
            customer = invoice["customerId"]
            self.entries.append(Entry(id, "payment", customer, day, amount, meant_for, True))

    def unmark(self):
        if invoice := self._invoice():
            self.admin.call("invoices/pay", {"ids": [invoice["id"]], "paidOn": None})
            for entry in self.entries:
                entry.is_reversed |= entry.is_marked and invoice["id"] in entry.meant_for

    def refund(self):
        customer = self.random.choice(self.history.customer_ids)
        credit = -self.balance(customer)
        if credit > 0:
            self._record("refund", customer, min(self._sum(credit), credit), customerId=customer)

    def write_off(self):
        if invoice := self._invoice(is_open=True):
            amount = min(self._sum(Decimal(invoice["balance"])), Decimal(invoice["balance"]))
            wish = [{"invoiceId": invoice["id"], "amount": str(amount)}]
            self._record("writeOff", invoice["customerId"], amount, invoice, allocations=wish)

    def reverse(self):
        if self.entries:
            entry = self.random.choice(self.entries)
            self.admin.delete(f"payments/{entry.id}")
            entry.is_reversed = True

    def give_to_another(self):
        """One that was paid on account, which has no symbol to lead it back."""
        by_bank = self.admin.ids("payments", method="bank", kind="payment", isReversed=False)
        movable = [each for each in self.entries if each.id in by_bank and not each.meant_for]
        if movable:
            entry = self.random.choice(movable)
            entry.customer = self.random.choice([None, *self.history.customer_ids])
            self.admin.put(f"payments/{entry.id}", {"customerId": entry.customer})
