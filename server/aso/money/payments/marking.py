"""Marking invoices as paid, which is the short way to record their payments."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.payments.actions import reverse_payments
from aso.money.payments.models import Method, Origin, Payment, PaymentKind, Wish
from aso.money.payments.settling import settle


def mark_paid(invoices: Sequence[Invoice], paid_on: date | None) -> list[int]:
    """None takes such a mark back. Gives the ids of those that it changed."""
    if paid_on is None:
        return _take_marks_back(invoices)
    for invoice in invoices:
        if invoice.issue_date and paid_on < min(invoice.issue_date, invoice.supply_date):
            raise invalid("paidOn", "beforeStart")
    ids = [invoice.id for invoice in invoices]
    notes = [invoice for invoice in invoices if invoice.kind == InvoiceKind.CREDIT_NOTE]
    for invoice in invoices:
        if invoice.balance:
            db.session.add(_entry_for(invoice, PaymentKind.PAYMENT, paid_on, invoice.balance))
    settle(invoice.customer_id for invoice in invoices)
    for note in notes:
        _pay_back(note, paid_on)
    return ids


def _pay_back(note: Invoice, paid_on: date) -> None:
    """Only as far as the customer has credit. The rest came off what they owed."""
    note.paid_on = paid_on
    amount = min(-note.total, -note.customer.balance)
    if amount > 0:
        db.session.add(_entry_for(note, PaymentKind.REFUND, paid_on, amount))
        settle([note.customer_id])


def _entry_for(invoice: Invoice, kind: PaymentKind, day: date, amount: Decimal) -> Payment:
    return Payment(
        kind=kind,
        customer_id=invoice.customer_id,
        date=day,
        amount=amount,
        method=Method.BANK,
        origin=Origin.MARKED,
        variable_symbol=invoice.variable_symbol,
        wishes=[Wish(invoice.id, amount)],
    )


def _take_marks_back(invoices: Sequence[Invoice]) -> list[int]:
    """A payment that was recorded in any other way stays."""
    ids = {invoice.id for invoice in invoices}
    of_their_customers = select(Payment).where(
        Payment.customer_id.in_({invoice.customer_id for invoice in invoices}),
        Payment.origin == Origin.MARKED,
        Payment.reversed_on.is_(None),
    )
    marks = [
        payment
        for payment in db.session.scalars(of_their_customers)
        if payment.wishes and payment.wishes[0].invoice_id in ids
    ]
    changed_ids = {mark.wishes[0].invoice_id for mark in marks}
    for invoice in invoices:
        if invoice.kind == InvoiceKind.CREDIT_NOTE and invoice.paid_on:
            invoice.paid_on = None
            changed_ids.add(invoice.id)
    reverse_payments(marks)
    return sorted(changed_ids)
