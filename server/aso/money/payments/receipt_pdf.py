"""A receipt for cash, drawn from its own copy of the facts."""

from typing import IO

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from aso.foundation.core.database import db
from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.jobs.file_making import file_kind
from aso.money.invoices import phrases as words
from aso.money.invoices.sheets import WIDTH, heading, party, sheet, sum_row, term, term_box
from aso.money.invoices.typesetting import MUTED, RULE, label, table, text
from aso.money.payments.models import Payment, PaymentKind

_RECEIVED = Phrase("Cash receipt")
_PAID_OUT = Phrase("Cash payment voucher")
_PAYER = Phrase("Paid by")
_PAYEE = Phrase("Paid to")
_DATE = Phrase("Date")
_PURPOSE = Phrase("Purpose")
_FOR_INVOICES = Phrase("Payment of invoices: {numbers}")
_ON_ACCOUNT = Phrase("Payment on account")
_REFUND = Phrase("Refund of an overpayment")
_ROUNDED = Phrase("{exact}, rounded to crowns. This is not a tax document.")
_NO_TAX_DOCUMENT = Phrase("This is not a tax document.")
_REVERSED = Phrase("Reversed on {day}")
_SIGNATURE = Phrase("Signature of the payee")


@file_kind
def write_receipt(file: IO[bytes], payment_id: int) -> None:
    payment = db.session.get_one(Payment, payment_id)
    assert payment.receipt
    hauler, customer = payment.receipt.hauler, payment.receipt.customer
    language = Language.of_country(customer.country)
    say = language.say
    is_refund = payment.kind == PaymentKind.REFUND
    title = f"{say(_PAID_OUT if is_refund else _RECEIVED)} {payment.receipt_number}"
    payee, payer = (customer, hauler) if is_refund else (hauler, customer)
    is_abroad = customer.country != hauler.country
    parties = [party(_PAYEE, payee, language, is_abroad), party(_PAYER, payer, language, is_abroad)]
    terms = [
        term(say(_DATE), language.day(payment.date)),
        term(say(_PURPOSE), _purpose_of(payment, language)),
    ]
    remark = say(_NO_TAX_DOCUMENT)
    if payment.rounding:
        remark = say(_ROUNDED, exact=language.money(payment.amount + payment.rounding))
    reversal = payment.reversed_on and say(_REVERSED, day=language.day(payment.reversed_on))
    gap = Spacer(0, 7 * mm)
    parts: list[Flowable] = [
        heading(title, reversal or ""),
        gap,
        table([parties], [WIDTH / 2] * 2, rightpadding=16),
        gap,
        term_box([terms], [40 * mm, WIDTH - 40 * mm]),
        gap,
        sum_row(say(words.TOTAL), language.money(payment.amount), WIDTH),
        text(remark, color=MUTED),
        Spacer(0, 22 * mm),
        table([[label(say(_SIGNATURE))]], [70 * mm], lineabove=(0.5, RULE)),
    ]
    file.write(sheet(title, hauler.name, parts))


def _purpose_of(payment: Payment, language: Language) -> str:
    assert payment.receipt
    if payment.kind == PaymentKind.REFUND:
        return language.say(_REFUND)
    numbers = ", ".join(payment.receipt.invoice_numbers)
    return language.say(_FOR_INVOICES, numbers=numbers) if numbers else language.say(_ON_ACCOUNT)
