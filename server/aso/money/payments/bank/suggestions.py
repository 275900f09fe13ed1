"""Whose a waiting transfer may be. It is worked out on reading, so it knows of later changes."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.foundation.core.scope import unscoped
from aso.money.invoices.models import Invoice
from aso.money.payments.bank.payers import Clues, Payers, Reason, Transfer
from aso.money.payments.bank.queries import waiting_entries
from aso.money.payments.bank.recorded import Recorded, Records
from aso.records.customers.models import Customer

# More customers than this with the same amount, or the same account, and it says nothing.
_MOST_ALIKE = 3
_RANKS = {reason: rank for rank, reason in enumerate(Reason)}


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    # None for a payment that was typed in and waits too.
    customer_id: int | None
    reasons: Sequence[Reason]
    invoice_ids: Sequence[int] = ()
    # What the office has recorded, if this is the same money.
    recorded: Sequence[Recorded] = ()


@unscoped()
def likely_payer_ids() -> set[int]:
    """The customers whose payment may be waiting in the queue."""
    incoming = [entry for entry in waiting_entries() if entry.amount > 0]
    suggested = (each for suggestions in suggest(incoming) for each in suggestions)
    return {each.customer_id for each in suggested if each.customer_id}


def suggest(transfers: Sequence[Transfer]) -> list[list[Suggestion]]:
    """For each transfer, the likeliest first."""
    if not transfers:
        return []
    payers = Payers(transfers)
    clues = [payers.clues_in(transfer) for transfer in transfers]
    books = _Books(
        customer_ids={id for each in clues for id in each},
        amounts={transfer.amount for transfer in transfers},
        days={transfer.date for transfer in transfers},
    )
    return [books.suggestions_for(*pair) for pair in zip(transfers, clues, strict=True)]


class _Books:
    def __init__(
        self, customer_ids: Collection[int], amounts: Collection[Decimal], days: Collection[dt.date]
    ) -> None:
        self._records = Records(customer_ids, amounts, days)
        self._balances: dict[int, Decimal] = {}
        # By amount and customer, the open invoice that is due first. None stands for all they owe.
        self._owing: dict[Decimal, dict[int, int | None]] = defaultdict(dict)
        with_balance = select(Customer.id, Customer.balance).where(Customer.balance != 0)
        for id, balance in db.session.execute(with_balance):
            self._balances[id] = balance
            self._owing[balance][id] = None
        invoices = select(Invoice.balance, Invoice.customer_id, Invoice.id)
        for some in batches(sorted(amount for amount in amounts if amount > 0)):
            alike = invoices.where(Invoice.balance.in_(some))
            last_first = alike.order_by(Invoice.due_date.desc(), Invoice.id.desc())
            for left, customer_id, id in db.session.execute(last_first):
                self._owing[left or Decimal(0)][customer_id] = id

    def suggestions_for(self, transfer: Transfer, clues: dict[int, Clues]) -> list[Suggestion]:
        found = []
        for customer_id, each in clues.items():
            found += self._as_recorded(transfer, customer_id, each)
            found += self._as_new(transfer, customer_id, each)
        if len(clues) > _MOST_ALIKE:
            # Among many namesakes, only one whom something else points to.
            found = [each for each in found if _is_telling(each)]
        if not any({Reason.AMOUNT, Reason.RECORDED} & set(each.reasons) for each in found):
            found += self._by_amount_alone(transfer)
        found.sort(key=_rank)
        return self._as_recorded(transfer, None, Clues()) + found

    def _as_recorded(
        self, transfer: Transfer, customer_id: int | None, clues: Clues
    ) -> list[Suggestion]:
        if not transfer.is_from_bank:
            return []
        amount, day = transfer.amount, transfer.date
        invoice_id = clues.invoice_ids[0] if clues.invoice_ids else None
        records = self._records.like(customer_id, invoice_id, amount, day)[:1]
        if customer_id and not any(record.amount == amount for record in records):
            records = self._records.adding_up_to(customer_id, amount, day) or records
        return [_same_as(records, clues.reasons)] if records else []

    def _as_new(self, transfer: Transfer, customer_id: int, clues: Clues) -> list[Suggestion]:
        reasons, invoice_ids = set(clues.reasons), clues.invoice_ids
        if transfer.amount < 0:
            # A supplier's symbol is often the number of one of the hauler's invoices too.
            if self._balances.get(customer_id, 0) >= 0 and Reason.ACCOUNT not in reasons:
                return []
            invoice_ids = []
        owing = self._owing[transfer.amount]
        if customer_id in owing:
            fitting_id = owing[customer_id]
            if fitting_id and not invoice_ids:
                invoice_ids = [fitting_id]
            if fitting_id is None or fitting_id in invoice_ids:
                reasons.add(Reason.AMOUNT)
        ranked = sorted(reasons, key=_RANKS.__getitem__)
        return [Suggestion(customer_id=customer_id, reasons=ranked, invoice_ids=invoice_ids)]

    def _by_amount_alone(self, transfer: Transfer) -> list[Suggestion]:
        found = []
        records = [
            record
            for record in self._records.by_amount[transfer.amount]
            if record.customer_id and record.may_date_from(transfer.date)
        ]
        if transfer.is_from_bank and len(records) <= _MOST_ALIKE:
            found += [_same_as([record], {Reason.AMOUNT}) for record in records]
        owing = self._owing[transfer.amount]
        if len(owing) <= _MOST_ALIKE:
            for customer_id in owing:
                found += self._as_new(transfer, customer_id, Clues())
        return found


def _same_as(records: Sequence[Recorded], reasons: Collection[Reason]) -> Suggestion:
    return Suggestion(
        customer_id=records[0].customer_id,
        reasons=[Reason.RECORDED, *sorted(reasons, key=_RANKS.__getitem__)],
        invoice_ids=[id for record in records for id in record.invoice_ids],
        recorded=records,
    )


def _is_telling(suggestion: Suggestion) -> bool:
    return len(suggestion.reasons) > 1 or suggestion.reasons[0] in (Reason.SYMBOL, Reason.MESSAGE)


def _rank(suggestion: Suggestion) -> tuple[bool, bool, int, int]:
    reasons = [reason for reason in suggestion.reasons if reason != Reason.RECORDED]
    is_by_amount_alone = reasons == [Reason.AMOUNT]
    return is_by_amount_alone, not suggestion.recorded, -len(reasons), _RANKS[reasons[0]]
