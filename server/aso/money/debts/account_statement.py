"""All that moved a customer's balance in a period, line by line."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.money.invoices.models import Invoice
from aso.money.payments.allocating import ZERO
from aso.money.payments.models import Payment, PaymentKind
from aso.records.customers.models import Customer


class LineKind(StrEnum):
    INVOICE = "invoice"
    CREDIT_NOTE = "creditNote"
    PAYMENT = "payment"
    REFUND = "refund"
    WRITE_OFF = "writeOff"
    ROUNDING = "rounding"
    REVERSAL = "reversal"
    # The part of a write-off that was paid or credited after all.
    WRITE_OFF_LAPSED = "writeOffLapsed"


@dataclass
class AccountLine:
    date: dt.date
    kind: LineKind
    # A document's number, or the invoices that an entry was for.
    reference: str | None
    # Positive if the customer owes more for it.
    amount: Decimal
    due_date: dt.date | None = None
    balance: Decimal = ZERO


@dataclass(frozen=True, kw_only=True)
class AccountStatement:
    customer: Customer
    from_date: dt.date
    to_date: dt.date
    opening_balance: Decimal
    lines: Sequence[AccountLine]
    closing_balance: Decimal


def statement_of(customer: Customer, from_date: dt.date, to_date: dt.date) -> AccountStatement:
    opening = balance = ZERO
    lines = []
    # The sort is stable, so on one day documents come before entries.
    for line in sorted(_all_lines(customer.id), key=lambda line: line.date):
        if line.date > to_date:
            break
        balance += line.amount
        line.balance = balance
        if line.date < from_date:
            opening = balance
        else:
            lines.append(line)
    return AccountStatement(
        customer=customer,
        from_date=from_date,
        to_date=to_date,
        opening_balance=opening,
        lines=lines,
        closing_balance=balance,
    )


@unscoped()
def _all_lines(customer_id: int) -> list[AccountLine]:
    issued = select(Invoice).where(Invoice.customer_id == customer_id, Invoice.number.is_not(None))
    documents = db.session.scalars(issued.order_by(Invoice.year, Invoice.sequence)).all()
    theirs = select(Payment).filter_by(customer_id=customer_id).order_by(Payment.id)
    entries = db.session.scalars(theirs.options(selectinload(Payment.allocations))).all()

    lines = [_line_of_document(document) for document in documents]
    for entry in entries:
        lines += _lines_of_entry(entry)
        is_write_off = entry.kind == PaymentKind.WRITE_OFF and not entry.reversed_on
        if is_write_off and entry.effect != -entry.amount:
            day = _day_of_lapse(entry, documents, entries)
            lapsed = entry.amount + entry.effect
            lines.append(AccountLine(day, LineKind.WRITE_OFF_LAPSED, None, lapsed))
    return lines


def _line_of_document(document: Invoice) -> AccountLine:
    assert document.issue_date
    return AccountLine(
        date=document.issue_date,
        kind=LineKind(document.kind),
        reference=document.number,
        amount=document.total,
        due_date=None if document.corrected_id else document.due_date,
    )


def _lines_of_entry(entry: Payment) -> Iterator[AccountLine]:
    sign = 1 if entry.kind == PaymentKind.REFUND else -1
    numbers = ", ".join(each.number for each in entry.allocations if each.number)
    reference = entry.receipt_number or numbers or entry.variable_symbol
    yield AccountLine(entry.date, LineKind(entry.kind), reference, sign * entry.amount)
    if entry.rounding:
        yield AccountLine(entry.date, LineKind.ROUNDING, reference, sign * entry.rounding)
    if entry.reversed_on:
        counted = sign * (entry.amount + entry.rounding)
        yield AccountLine(entry.reversed_on, LineKind.REVERSAL, reference, -counted)


def _day_of_lapse(
    write_off: Payment, documents: Sequence[Invoice], entries: Sequence[Payment]
) -> dt.date:
    """That of the last payment or credit note for its invoices."""
    invoice_ids = {wish.invoice_id for wish in write_off.wishes}
    days = [write_off.date]
    for document in documents:
        if document.corrected_id in invoice_ids and document.issue_date:
            days.append(document.issue_date)
    for entry in entries:
        if any(each.invoice_id in invoice_ids for each in entry.allocations):
            days.append(entry.date)
    return max(days)
