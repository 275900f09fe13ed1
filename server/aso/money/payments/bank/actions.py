"""Settling the queue, and taking that back."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem, conflict, invalid
from aso.money.invoices.models import Invoice
from aso.money.payments.actions import PaymentChange, change_payment, reverse_payments
from aso.money.payments.allocating import ZERO
from aso.money.payments.bank.models import BankItem, Outcome
from aso.money.payments.bank.queries import item_of
from aso.money.payments.bank.recorded import IS_UNCONFIRMED
from aso.money.payments.bank.storing import payment_row
from aso.money.payments.models import Payment, PaymentKind, Wish
from aso.money.payments.settling import settle


@dataclass(frozen=True, kw_only=True)
class Match:
    customer_id: int | None = None
    invoice_ids: Sequence[int] = ()
    recorded_ids: Sequence[int] = ()


def match(payment: Payment, choice: Match) -> None:
    _require_waiting(payment)
    if choice.recorded_ids:
        _replace(payment, choice.recorded_ids)
    elif choice.customer_id is None:
        raise invalid("customerId", "required")
    elif payment.kind == PaymentKind.REFUND:
        # Even beyond their credit, since the money has gone.
        payment.customer_id = choice.customer_id
        settle([choice.customer_id])
    else:
        wishes = _wishes(payment, choice.invoice_ids)
        change_payment(payment, PaymentChange(customer_id=choice.customer_id, allocations=wishes))


def set_aside(payment: Payment) -> None:
    """It is no customer's. As a reversed entry it counts nowhere."""
    _require_waiting(payment)
    reverse_payments([payment])


def put_back(payment: Payment) -> None:
    """Into the queue, with whatever it has replaced standing again.

    Also one of a statement that the office has reversed, since no later file brings it again.
    """
    item = item_of(payment.id)
    if item:
        is_gone = item.outcome == Outcome.REVERSED
    else:
        is_gone = bool(payment.reversed_on and payment.customer_id)
    if is_gone:
        raise conflict("REVERSED", "This payment has been reversed.")
    if payment.receipt_number or (payment.kind != PaymentKind.PAYMENT and item is None):
        raise invalid("customerId", "fixed")
    customer_ids = [payment.customer_id]
    payment.customer_id, payment.wishes, payment.reversed_on = None, [], None
    payment.effect = ZERO
    if item and item.replaced_ids:
        for record in db.session.scalars(select(Payment).where(Payment.id.in_(item.replaced_ids))):
            record.reversed_on = None
            customer_ids.append(record.customer_id)
        item.replaced_ids = None
    settle(customer_ids)


def queue_outgoing(item: BankItem) -> Payment:
    """It is a refund after all."""
    if item.outcome != Outcome.OUTGOING:
        raise _already_settled()
    payment = Payment(**payment_row(item))
    db.session.add(payment)
    db.session.flush()
    item.payment_id, item.outcome = payment.id, Outcome.UNMATCHED
    return payment


def _require_waiting(payment: Payment) -> None:
    if payment.customer_id or payment.reversed_on:
        raise _already_settled()


def _already_settled() -> Problem:
    return conflict("ALREADY_SETTLED", "Someone has settled this payment meanwhile.")


def _wishes(payment: Payment, invoice_ids: Sequence[int]) -> list[Wish]:
    """Each invoice gets what is left of it, and the last one the rest."""
    wishes = []
    rest = payment.amount
    for id in invoice_ids:
        invoice = db.session.get(Invoice, id)
        if invoice is None:
            raise invalid("invoiceIds", "notFound")
        amount = rest if id == invoice_ids[-1] else min(rest, invoice.left_to_pay)
        if amount:
            wishes.append(Wish(id, amount))
            rest -= amount
    return wishes


def _replace(payment: Payment, recorded_ids: Sequence[int]) -> None:
    """The bank has the true day and amount, so its entry stays and the office's are reversed."""
    item = item_of(payment.id)
    query = select(Payment).where(Payment.id.in_(recorded_ids), IS_UNCONFIRMED)
    records = db.session.scalars(query.filter_by(kind=payment.kind).order_by(Payment.id)).all()
    if item is None or len(records) < len(set(recorded_ids)):
        raise _already_settled()
    if len({record.customer_id for record in records}) > 1:
        raise invalid("recordedIds", "otherCustomer")
    for record in records:
        record.reversed_on = clock.today()
    item.replaced_ids = [record.id for record in records]
    payment.customer_id = records[0].customer_id
    payment.wishes = [wish for record in records for wish in record.wishes]
    payment.note = payment.note or records[0].note
    settle([payment.customer_id])
