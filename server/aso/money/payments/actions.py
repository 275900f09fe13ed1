"""Recording, matching and reversing payments, refunds and write-offs."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import conflict, invalid
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.payments.allocating import ZERO
from aso.money.payments.cash import give_receipt, round_cash
from aso.money.payments.models import Method, Payment, PaymentKind, Wish
from aso.money.payments.settling import settle
from aso.money.payments.symbols import invoices_named_by
from aso.records.audit.trail import note_changed
from aso.records.customers.models import Customer


@dataclass(frozen=True, kw_only=True)
class NewPayment:
    date: dt.date
    amount: Decimal
    kind: PaymentKind = PaymentKind.PAYMENT
    method: Method | None = None
    variable_symbol: str | None = None
    customer_id: int | None = None
    allocations: Sequence[Wish] = ()
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class PaymentChange:
    customer_id: Maybe[int | None] = UNSET
    allocations: Maybe[Sequence[Wish]] = UNSET
    note: Maybe[str | None] = UNSET


def record_payment(new: NewPayment) -> Payment:
    """It is for its allocations, else for the invoice of its symbol, else for those due first."""
    if new.date > clock.today():
        raise invalid("date", "inTheFuture")
    is_write_off = new.kind == PaymentKind.WRITE_OFF
    payment = Payment(
        kind=new.kind,
        date=new.date,
        amount=new.amount,
        rounding=ZERO,
        method=None if is_write_off else new.method or Method.BANK,
        variable_symbol=new.variable_symbol,
        note=new.note,
    )
    _direct(payment, new.customer_id, new.allocations)
    may_wait = payment.kind == PaymentKind.PAYMENT and payment.method == Method.BANK
    if payment.customer_id is None and not may_wait:
        raise invalid("customerId", "required")
    if is_write_off:
        payment.wishes = _written_off(payment)
    if payment.method == Method.CASH:
        round_cash(payment, exact_sums=_exact_sums(payment))
    if payment.kind == PaymentKind.REFUND and payment.amount + payment.rounding > _credit(payment):
        raise invalid("amount", "moreThanCredit")
    db.session.add(payment)
    settle([payment.customer_id])
    if payment.method == Method.CASH:
        give_receipt(payment)
    return payment


def change_payment(payment: Payment, change: PaymentChange) -> None:
    """With a null customer, it waits to be matched again."""
    values = given(change)
    if "note" in values:
        payment.note = values["note"]
    former_id = payment.customer_id
    customer_id = values.get("customer_id", former_id)
    shown = [Wish(each.invoice_id, each.amount) for each in payment.allocations]
    wishes = list(values.get("allocations", shown))
    if customer_id == former_id and wishes == shown:
        return
    numbers_before = numbers_settled_by(payment)
    if payment.reversed_on:
        raise conflict("REVERSED", "This payment has been reversed.")
    if payment.kind != PaymentKind.PAYMENT:
        raise invalid("allocations" if customer_id == former_id else "customerId", "fixed")
    # A body may repeat the allocations that it has, which do not go along to another customer.
    wishes = [] if wishes == shown else wishes
    if customer_id is None and not wishes:
        payment.customer_id, payment.wishes = None, []
    else:
        _direct(payment, customer_id, wishes)
    if payment.receipt_number and payment.customer_id != former_id:
        raise invalid("customerId", "fixed")
    # One at a time, since its allocations go before it gets others.
    settle([former_id])
    settle([payment.customer_id])
    numbers = (numbers_before, numbers_settled_by(payment))
    note_changed("payments", {payment.id: {"allocations": numbers}})


def numbers_settled_by(payment: Payment) -> str | None:
    return ", ".join(each.number for each in payment.allocations if each.number) or None


def reverse_payments(payments: Sequence[Payment]) -> None:
    for payment in payments:
        payment.reversed_on = payment.reversed_on or clock.today()
    refunded_ids = [
        wish.invoice_id
        for payment in payments
        if payment.kind == PaymentKind.REFUND
        for wish in payment.wishes
    ]
    for credit_note in db.session.scalars(select(Invoice).where(Invoice.id.in_(refunded_ids))):
        credit_note.paid_on = None
    settle(payment.customer_id for payment in payments)


def _direct(payment: Payment, customer_id: int | None, wishes: Sequence[Wish]) -> None:
    """Sets whose it is, and what it is meant for."""
    if wishes:
        customer_id = _customer_of(payment, wishes, customer_id)
    elif payment.variable_symbol and payment.kind != PaymentKind.REFUND:
        named = invoices_named_by([payment.variable_symbol]).get(payment.variable_symbol)
        if named and customer_id in (None, named.customer_id):
            customer_id = named.customer_id
            wishes = [Wish(named.invoice_id, payment.amount)]
    payment.customer_id = customer_id
    payment.wishes = list(wishes)


def _customer_of(payment: Payment, wishes: Sequence[Wish], customer_id: int | None) -> int:
    ids = {wish.invoice_id for wish in wishes}
    issued = select(Invoice.customer_id).where(
        Invoice.id.in_(ids), Invoice.number.is_not(None), Invoice.kind == InvoiceKind.INVOICE
    )
    owners = db.session.scalars(issued).all()
    if len(owners) < len(ids) or payment.kind == PaymentKind.REFUND:
        raise invalid("allocations", "notFound")
    if set(owners) != {customer_id or owners[0]}:
        raise invalid("allocations", "otherCustomer")
    if sum(wish.amount for wish in wishes) > payment.amount + max(payment.rounding, ZERO):
        raise invalid("allocations", "moreThanPaid")
    return owners[0]


def _open_invoices(payment: Payment) -> dict[int, Decimal]:
    """What is left of those that it is meant for, or else of all, those due first in front."""
    query = select(Invoice.id, Invoice.balance).where(
        Invoice.customer_id == payment.customer_id, Invoice.balance > 0
    )
    if payment.wishes:
        query = query.where(Invoice.id.in_([wish.invoice_id for wish in payment.wishes]))
    rows = db.session.execute(query.order_by(Invoice.due_date, Invoice.id))
    return {id: balance for id, balance in rows if balance}


def _written_off(payment: Payment) -> list[Wish]:
    """It names its invoices for good, so that it never comes off a later one."""
    limits = {wish.invoice_id: wish.amount for wish in payment.wishes}
    left = payment.amount
    wishes = []
    for id, balance in _open_invoices(payment).items():
        amount = min(left, balance, limits.get(id, left))
        if amount:
            wishes.append(Wish(id, amount))
            left -= amount
    if left:
        raise invalid("amount", "moreThanOwed")
    return wishes


def _credit(payment: Payment) -> Decimal:
    return -db.session.get_one(Customer, payment.customer_id).balance


def _exact_sums(payment: Payment) -> list[Decimal]:
    """What a sum in whole crowns may stand for, the likeliest first."""
    if payment.kind == PaymentKind.REFUND:
        return [_credit(payment)]
    balances = list(_open_invoices(payment).values())
    return [sum(balances[:count], ZERO) for count in range(len(balances), 0, -1)]
