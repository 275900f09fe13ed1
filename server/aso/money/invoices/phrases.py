"""The words of an invoice, in the language of the buyer's country."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from babel.units import format_unit

from aso.foundation.core.phrases import Language, Phrase
from aso.money.charges.models import SKIP_KINDS, TONNE_FEE_KINDS, ChargeKind
from aso.money.invoices.contents import Coverage, Item, Line
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.work.plans.billing import Billing

# A row of the PDF cannot be split over pages.
_MOST_DAYS_LISTED = 200

INVOICE = Phrase("Invoice")
CREDIT = Phrase("Credit note")
TAX_DOCUMENT = Phrase("Tax document")
CORRECTS = Phrase("Corrects the invoice {number}")
CORRECTS_WITHOUT_VAT = Phrase("Corrects the invoice {number}", "without VAT")
DRAFT = Phrase("(draft)")
SELLER = Phrase("Supplier")
BUYER = Phrase("Customer")
ICO = Phrase("Company no.")
DIC = Phrase("VAT no.")
NO_VAT = Phrase("Not registered for VAT")
ORDER = Phrase("Your order no. {number}")
ISSUED = Phrase("Issued")
SUPPLIED = Phrase("Supplied")
DUE = Phrase("Due")
SYMBOL = Phrase("Reference")
ACCOUNT = Phrase("Account")
ITEM = Phrase("Item")
QUANTITY = Phrase("Quantity")
UNIT_PRICE = Phrase("Unit price")
RATE = Phrase("Rate")
NET = Phrase("Net")
VAT = Phrase("VAT")
TOTAL = Phrase("Total")
TO_PAY = Phrase("Total to pay")
ATTACHED = Phrase("Attached is the document {number} for {total}, due on {due}.")
SETTLED = Phrase("Paid or credited")
LEFT_TO_PAY = Phrase("Left to pay")
ATTACHED_IN_PART = Phrase(
    "Attached is the document {number} for {total}. Of that, {left} is left to pay, due on {due}."
)
ATTACHED_SETTLED = Phrase("Attached is the document {number} for {total}. There is nothing to pay.")
REASON = Phrase("Reason")
REASON_AROSE = Phrase("The reason arose")
LOWERED = Phrase("The price for {month} was lowered after it had been invoiced.")
# The Czech words are prescribed, so they stand in every language.
REVERSE_CHARGE = Phrase("Reverse charge (daň odvede zákazník).")
EXEMPT = Phrase("Exempt from VAT")
ROUNDING = Phrase(
    "A line adds up charges that are each rounded to 0.01 CZK, so it may differ from quantity"
    " times price."
)
_DAYS_OF_MONTH = Phrase("{days} of {month_days} days")
_DIFFERENCE = Phrase("difference in the monthly fee")
_INHABITANTS_DIFFERENCE = Phrase("difference in the price per inhabitant")
_FEE_CORRECTED = Phrase("corrected fee")
_CORRECTED_WEIGHT = Phrase("corrected weight")
_TICKETS = Phrase("Weighbridge tickets: {numbers}")
_NOW_COVERS = Phrase("the fee now covers {period}")
_KINDS = {
    ChargeKind.EXPRESS: Phrase("express surcharge"),
    ChargeKind.MONTHLY_FEE: Phrase("monthly fee"),
    ChargeKind.PER_INHABITANT: Phrase("per inhabitant, a twelfth of the yearly price"),
    ChargeKind.TONNAGE: Phrase("by the tonne"),
    ChargeKind.TONNE_FEE_IN_QUOTA: Phrase("within the yearly quota"),
    ChargeKind.FAILED_TRIP: Phrase("failed trip"),
    ChargeKind.SKIP_DELIVERY: Phrase("delivery"),
    ChargeKind.SKIP_HAUL: Phrase("haul of a full skip"),
    ChargeKind.SKIP_DISTANCE: Phrase("distance driven"),
    ChargeKind.SKIP_WASTE: Phrase("disposal of the waste"),
    ChargeKind.SKIP_RECLASSED: Phrase("disposal as classed by the weighbridge"),
    ChargeKind.SKIP_RENT: Phrase("rent"),
}
_CORRECTION = Phrase("correction")
_FEE_LOWERED = Phrase("The fee was lowered or ended after it had been invoiced.")
_PERIOD_KINDS = {
    ChargeKind.MONTHLY_FEE: Phrase("flat fee"),
    ChargeKind.PER_INHABITANT: Phrase("per inhabitant"),
}
_BILLINGS = {
    Billing.MONTHLY_IN_ADVANCE: Phrase("monthly in advance"),
    Billing.QUARTERLY_IN_ARREARS: Phrase("quarterly in arrears"),
    Billing.QUARTERLY_IN_ADVANCE: Phrase("quarterly in advance"),
    Billing.YEARLY_IN_ARREARS: Phrase("yearly in arrears"),
    Billing.YEARLY_IN_ADVANCE: Phrase("yearly in advance"),
}


def language_of(invoice: Invoice) -> Language:
    return Language.of_country(invoice.buyer.country)


def title_of(invoice: Invoice) -> str:
    say = language_of(invoice).say
    kind = CREDIT if invoice.kind == InvoiceKind.CREDIT_NOTE else INVOICE
    return f"{say(kind)} {invoice.number or say(DRAFT)}"


def quantity_of(line: Line, language: Language) -> str:
    if line.kind == ChargeKind.SKIP_RENT:
        return format_unit(int(line.quantity), "duration-day", locale=language.region)
    return f"{language.number(line.quantity)} {line.unit or ''}"


def name_of(line: Line, language: Language) -> str:
    if line.billing:
        how = _CORRECTION if line.is_difference else _BILLINGS[line.billing]
        return f"{line.description} – {language.say(_PERIOD_KINDS[line.kind])}, {language.say(how)}"
    details = [_KINDS.get(line.kind)]
    if line.is_difference and line.kind == ChargeKind.PER_INHABITANT:
        details = [_INHABITANTS_DIFFERENCE]
    elif line.is_difference and line.kind in TONNE_FEE_KINDS:
        # The quota or the rate may have moved, and not this load's weight.
        details.append(_FEE_CORRECTED)
    elif line.is_difference and line.tickets is not None:
        details.append(_CORRECTED_WEIGHT)
    elif line.is_difference and line.kind in SKIP_KINDS:
        details.append(_CORRECTION)
    elif line.is_difference:
        details = [_DIFFERENCE]
    return " – ".join([line.description, *(language.say(each) for each in details if each)])


def tickets_of(line: Line, language: Language) -> str | None:
    if not line.tickets:
        return None
    return language.say(_TICKETS, numbers=", ".join(line.tickets.splitlines()))


def days_of(line: Line, language: Language) -> str:
    """The days of its work, or the period of its fee."""
    if line.coverage and line.kind == ChargeKind.SKIP_RENT:
        ends = sorted({line.coverage.first, line.coverage.last})
        return " – ".join(_unbroken(day, language) for day in ends)
    if line.coverage and line.billing and line.is_difference:
        months = dict.fromkeys(map(_month_of, (line.coverage.first, line.coverage.last)))
        return " – ".join(months)
    if line.coverage:
        period = _period_of(line.coverage, language)
        return language.say(_NOW_COVERS, period=period) if line.is_difference else period
    days = [_unbroken(day, language) for day in line.dates]
    if len(days) > _MOST_DAYS_LISTED:
        return f"{days[0]} – {days[-1]}"
    return ", ".join(days)


def vat_note_of(line: Line, invoice: Invoice) -> str | None:
    """Why a payer's line carries no tax."""
    say = language_of(invoice).say
    if invoice.is_reverse_charge:
        return say(REVERSE_CHARGE)
    if not invoice.has_vat or line.vat_rate:
        return None
    if line.vat_exemption:
        return f"{say(EXEMPT)}: {line.vat_exemption}"
    return say(EXEMPT)


def reason_for_credit(corrected: Invoice, items: Sequence[Item]) -> str:
    say = language_of(corrected).say
    if any(item.billing for item in items):
        # The invoice's own month is not the one that it was for.
        return say(_FEE_LOWERED)
    return say(LOWERED, month=_month_of(corrected.period_from))


def _month_of(day: date) -> str:
    return f"{day.month}/{day.year}"


def _period_of(coverage: Coverage, language: Language) -> str:
    period = f"{_unbroken(coverage.first, language)} – {_unbroken(coverage.last, language)}"
    if coverage.days < coverage.month_days:
        share = language.say(_DAYS_OF_MONTH, days=coverage.days, month_days=coverage.month_days)
        return f"{period} ({share})"
    return period


@lru_cache(1000)
def _unbroken(day: date, language: Language) -> str:
    return language.day(day).replace(" ", "\xa0")
