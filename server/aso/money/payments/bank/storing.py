"""Storing a statement's new items, with their payments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aso.foundation.core import clock
from aso.foundation.core.bulk_rows import insert_giving_ids, update_records
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.money.payments.actions import reverse_payments
from aso.money.payments.bank.matching import Verdict, judge_incoming, judge_outgoing, original_of
from aso.money.payments.bank.models import BankItem, Outcome
from aso.money.payments.bank.statement import Format, Item
from aso.money.payments.models import Method, Origin, Payment, PaymentKind, Wish
from aso.money.payments.settling import settle
from aso.money.payments.symbols import Named
from aso.records.audit.trail import note_created

_WITH_NEW_PAYMENT = (Outcome.MATCHED, Outcome.UNMATCHED)


@dataclass(frozen=True, kw_only=True)
class Source:
    load_key: str
    format: Format
    own_account: str


def store_incoming(source: Source, items: Sequence[Item]) -> Sequence[int]:
    """Like the next two, it gives the ids of the stored items, in their order."""
    return _store(source, items, judge_incoming(items))


def store_outgoing(source: Source, items: Sequence[Item]) -> Sequence[int]:
    return _store(source, items, judge_outgoing(items))


def store_reversals(source: Source, items: Sequence[Item]) -> Sequence[int]:
    """One whose original is unknown waits for the office."""
    verdicts = []
    payments = []
    for item in items:
        original = original_of(item, source.own_account)
        verdicts.append(Verdict(Outcome.REVERSAL if original else Outcome.UNMATCHED))
        if original:
            original.outcome = Outcome.REVERSED
            if original.payment_id:
                payments.append(db.session.get_one(Payment, original.payment_id))
    reverse_payments(payments)
    return _store(source, items, verdicts)


def payment_row(item: Item | BankItem, invoice: Named | None = None) -> dict[str, Any]:
    return {
        "kind": PaymentKind.PAYMENT if item.amount > 0 else PaymentKind.REFUND,
        "customer_id": invoice.customer_id if invoice else None,
        # A day of value may lie after a weekend.
        "date": min(item.date, clock.today()),
        "amount": abs(item.amount),
        "method": Method.BANK,
        "origin": Origin.STATEMENT,
        "variable_symbol": item.variable_symbol,
        "wishes": [Wish(invoice.invoice_id, item.amount)] if invoice else [],
    }


def _store(source: Source, items: Sequence[Item], verdicts: Sequence[Verdict]) -> Sequence[int]:
    judged = list(zip(items, verdicts, strict=True))
    payments = [
        payment_row(item, verdict.invoice)
        for item, verdict in judged
        if verdict.outcome in _WITH_NEW_PAYMENT
    ]
    payment_ids = insert_giving_ids(table("payments"), payments)
    note_created("payments", payment_ids)
    # From now on they stand for these items, and for no later one.
    confirmed = [verdict.payment_id for verdict in verdicts if verdict.payment_id]
    update_records(table("payments"), {id: {"origin": Origin.STATEMENT} for id in confirmed})
    settle(payment["customer_id"] for payment in payments)

    new_ids = iter(payment_ids)
    rows = []
    for item, verdict in judged:
        payment_id = next(new_ids) if verdict.outcome in _WITH_NEW_PAYMENT else verdict.payment_id
        rows.append(_item_row(source, item, verdict.outcome, payment_id))
    return insert_giving_ids(table("bank_items"), rows)


def _item_row(
    source: Source, item: Item, outcome: Outcome, payment_id: int | None
) -> dict[str, Any]:
    row = vars(source) | vars(item) | {"outcome": outcome, "payment_id": payment_id}
    del row["currency"], row["is_pending"]
    return row
