"""Which payment settles which invoice, worked out afresh from all of one customer's account.

1. A credit note comes off its own invoice.
2. Payments go to the invoices that they are meant for.
3. So do write-offs. What those invoices no longer need of one lapses, and is never credit.
4. What is left of the payments covers the refunds, and then the invoices that are due first.
5. The rest is credit. The invoice that it was meant for shows it, as a negative balance.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from aso.money.payments.models import PaymentKind, Wish

ZERO = Decimal(0)


class Debt(NamedTuple):
    """An issued invoice."""

    id: int
    issue_date: dt.date
    due_date: dt.date
    # Less its credit notes.
    amount: Decimal


class Entry(NamedTuple):
    """A payment, a refund or a write-off that is not reversed."""

    id: int
    kind: PaymentKind
    date: dt.date
    # With its rounding.
    amount: Decimal
    wishes: Sequence[Wish]


@dataclass
class Standing:
    # By invoice.
    balances: dict[int, Decimal]
    paid_on: dict[int, dt.date] = field(default_factory=dict)
    # By entry and invoice.
    allocations: dict[tuple[int, int], Decimal] = field(default_factory=dict)
    # By entry, what it adds to the balance.
    effects: dict[int, Decimal] = field(default_factory=dict)
    balance: Decimal = ZERO
    # The first due date among the invoices that are open.
    due_since: dt.date | None = None


def standing_of(debts: Sequence[Debt], entries: Sequence[Entry]) -> Standing:
    return _Account(debts, entries).settled()


class _Account:
    def __init__(self, debts: Sequence[Debt], entries: Sequence[Entry]) -> None:
        self._debts = sorted(debts, key=lambda debt: (debt.due_date, debt.id))
        self._by_kind: dict[PaymentKind, list[Entry]] = defaultdict(list)
        for entry in sorted(entries, key=lambda entry: (entry.date, entry.id)):
            self._by_kind[entry.kind].append(entry)
        self._payments = self._by_kind[PaymentKind.PAYMENT]
        self._unspent = {entry.id: entry.amount for entry in entries}
        self._standing = Standing(balances={debt.id: debt.amount for debt in debts})
        self._last_paid: dict[int, dt.date] = {}
        self._written_off: set[int] = set()

    def settled(self) -> Standing:
        standing = self._standing
        for entry in (*self._payments, *self._by_kind[PaymentKind.WRITE_OFF]):
            for wish in entry.wishes:
                self._allocate(entry, wish.invoice_id, at_most=wish.amount, day=entry.date)
        self._cover_refunds()
        self._spend_credit()
        self._note_effects()

        standing.balance = sum((debt.amount for debt in self._debts), ZERO)
        standing.balance += sum(standing.effects.values())
        still_open = (debt for debt in self._debts if standing.balances[debt.id] > 0)
        standing.due_since = next((debt.due_date for debt in still_open), None)
        for id, day in self._last_paid.items():
            if standing.balances[id] <= 0 and id not in self._written_off:
                standing.paid_on[id] = day
        self._show_overpayments()
        return standing

    def _allocate(self, entry: Entry, invoice_id: int, at_most: Decimal, day: dt.date) -> None:
        standing = self._standing
        amount = min(at_most, self._unspent[entry.id], standing.balances.get(invoice_id, ZERO))
        if amount <= 0:
            return
        self._unspent[entry.id] -= amount
        standing.balances[invoice_id] -= amount
        pair = (entry.id, invoice_id)
        standing.allocations[pair] = standing.allocations.get(pair, ZERO) + amount
        self._last_paid[invoice_id] = max(day, self._last_paid.get(invoice_id, day))
        if entry.kind == PaymentKind.WRITE_OFF:
            self._written_off.add(invoice_id)

    def _cover_refunds(self) -> None:
        uncovered = sum((refund.amount for refund in self._by_kind[PaymentKind.REFUND]), ZERO)
        for payment in self._payments:
            covered = min(uncovered, self._unspent[payment.id])
            self._unspent[payment.id] -= covered
            uncovered -= covered

    def _spend_credit(self) -> None:
        with_credit = [each for each in reversed(self._payments) if self._unspent[each.id]]
        for debt in self._debts:
            while with_credit and self._standing.balances[debt.id] > 0:
                payment = with_credit[-1]
                # Credit pays an invoice no sooner than it is issued.
                day = max(payment.date, debt.issue_date)
                self._allocate(payment, debt.id, at_most=payment.amount, day=day)
                if not self._unspent[payment.id]:
                    with_credit.pop()

    def _note_effects(self) -> None:
        effects = self._standing.effects
        for entry in self._payments:
            effects[entry.id] = -entry.amount
        for entry in self._by_kind[PaymentKind.REFUND]:
            effects[entry.id] = entry.amount
        for entry in self._by_kind[PaymentKind.WRITE_OFF]:
            effects[entry.id] = self._unspent[entry.id] - entry.amount

    def _show_overpayments(self) -> None:
        balances = self._standing.balances
        for payment in self._payments:
            if payment.wishes and payment.wishes[-1].invoice_id in balances:
                balances[payment.wishes[-1].invoice_id] -= self._unspent[payment.id]
