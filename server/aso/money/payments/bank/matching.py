"""What becomes of a statement's new items. Nothing is matched on a guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.money.invoices.numbering import without_zeros
from aso.money.payments.bank.accounts import may_be_same_account
from aso.money.payments.bank.models import BankItem, Outcome
from aso.money.payments.bank.payers import Reason, Transfer
from aso.money.payments.bank.recorded import Recorded, Records
from aso.money.payments.bank.statement import Item
from aso.money.payments.bank.suggestions import Suggestion, suggest
from aso.money.payments.models import Payment
from aso.money.payments.symbols import Named, invoices_named_by


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    # Of a matched item.
    invoice: Named | None = None
    # Of one that is already recorded.
    payment_id: int | None = None


def judge_incoming(items: Sequence[Item]) -> list[Verdict]:
    named = invoices_named_by(item.variable_symbol or "" for item in items)
    records = Records(
        customer_ids={each.customer_id for each in named.values()},
        amounts={item.amount for item in items},
        days={item.date for item in items},
        only_waiting=True,
    )
    return [_incoming(item, named.get(item.variable_symbol or ""), records) for item in items]


def _incoming(item: Item, invoice: Named | None, records: Records) -> Verdict:
    alike = records.like(None, None, item.amount, item.date)
    if invoice:
        theirs = records.like(invoice.customer_id, invoice.invoice_id, item.amount, item.date)
        alike = theirs + alike
    for record in alike:
        if _is_surely_recorded(item, invoice, record):
            records.take(record)
            return Verdict(Outcome.ALREADY_RECORDED, payment_id=record.id)
    if invoice is None or alike:
        return Verdict(Outcome.UNMATCHED)
    if records.adding_up_to(invoice.customer_id, item.amount, item.date):
        return Verdict(Outcome.UNMATCHED)
    return Verdict(Outcome.MATCHED, invoice=invoice)


def _is_surely_recorded(item: Item, invoice: Named | None, record: Recorded) -> bool:
    if record.amount != item.amount:
        return False
    if invoice is None or record.customer_id is None:
        has_its_symbol = without_zeros(record.variable_symbol or "") == item.variable_symbol
        return invoice is None and has_its_symbol and record.is_within_days(item.date)
    if record.invoice_ids:
        return invoice.invoice_id in record.invoice_ids and record.may_date_from(item.date)
    return record.is_within_days(item.date)


def judge_outgoing(items: Sequence[Item]) -> list[Verdict]:
    """Only the office makes a refund of one, but it must see each that may be one."""
    taken: set[int] = set()
    verdicts = []
    for suggestions in suggest([_transfer_of(item) for item in items]):
        sure = [each.recorded[0].id for each in suggestions if _is_surely_refunded(each)]
        if len(sure) == 1 and sure[0] not in taken:
            taken.add(sure[0])
            verdicts.append(Verdict(Outcome.ALREADY_RECORDED, payment_id=sure[0]))
        else:
            verdicts.append(Verdict(Outcome.UNMATCHED if suggestions else Outcome.OUTGOING))
    return verdicts


def _is_surely_refunded(suggestion: Suggestion) -> bool:
    is_theirs = bool({Reason.SYMBOL, Reason.ACCOUNT} & set(suggestion.reasons))
    return is_theirs and len(suggestion.recorded) == 1


def _transfer_of(item: Item) -> Transfer:
    return Transfer(
        date=item.date,
        amount=item.amount,
        variable_symbol=item.variable_symbol,
        account=item.account,
        name=item.name,
        message=item.message,
    )


def original_of(reversal: Item, own_account: str) -> BankItem | None:
    """The item that the bank takes back, unless it could be several customers'."""
    query = select(BankItem, Payment.customer_id).outerjoin(Payment)
    query = query.where(
        BankItem.own_account == own_account,
        BankItem.amount == -reversal.amount,
        BankItem.variable_symbol == reversal.variable_symbol,
        BankItem.date <= max(reversal.date, reversal.other_date),
        BankItem.outcome != Outcome.REVERSED,
        ~BankItem.is_reversal,
    )
    alike = [
        (item, customer_id)
        for item, customer_id in db.session.execute(query.order_by(BankItem.date, BankItem.id))
        if may_be_same_account(item.account, reversal.account)
    ]
    payers = {(item.account, customer_id) for item, customer_id in alike}
    return alike[-1][0] if len(payers) == 1 else None
