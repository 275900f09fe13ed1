"""Cash comes in whole crowns, and gets a numbered receipt."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from sqlalchemy import func, select

from aso.foundation.company.models import the_company
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid
from aso.money.invoices.parties import as_party, buyer_of, seller_of
from aso.money.payments.models import Payment, PaymentKind, Receipt

# Czech books mark money that comes in with P, and money that goes out with V.
_SERIES = {PaymentKind.PAYMENT: "P", PaymentKind.REFUND: "V"}


def to_crowns(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal(1), ROUND_HALF_UP)


def round_cash(payment: Payment, exact_sums: Sequence[Decimal]) -> None:
    """The account counts the exact sum: the one given, or the first that rounds to it."""
    exact = payment.amount
    if exact == to_crowns(exact):
        exact = next((each for each in exact_sums if to_crowns(each) == exact), exact)
    crowns = to_crowns(exact)
    if not crowns:
        raise invalid("amount", "tooSmall")
    if payment.wishes and exact > payment.amount:
        last = payment.wishes[-1]
        more = replace(last, amount=last.amount + exact - payment.amount)
        payment.wishes = [*payment.wishes[:-1], more]
    payment.amount, payment.rounding = crowns, exact - crowns


def give_receipt(payment: Payment) -> None:
    """For one that is settled. Each year has a series, which a reversed receipt stays in."""
    company = the_company()
    if not company.name:
        raise conflict("COMPANY_INCOMPLETE", "The company's details lack: name.")
    assert payment.customer
    series = f"{_SERIES[payment.kind]}{payment.date.year}"
    in_series = select(func.count()).where(Payment.receipt_number.startswith(series))
    sequence = db.session.execute(in_series).scalar_one() + 1
    payment.receipt = Receipt(
        hauler=as_party(seller_of(company, payment.date)),
        customer=as_party(buyer_of(payment.customer)),
        invoice_numbers=[each.number for each in payment.allocations if each.number],
    )
    payment.receipt_number = f"{series}{sequence:04}"
