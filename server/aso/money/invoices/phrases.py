"""The words of an invoice, in the language of the buyer's country."""

from datetime import date
from decimal import Decimal

from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.web.schemas import Data
from aso.money.invoices.models import Invoice, InvoiceKind

_LOCALES = {"CZ": "cs", "SK": "cs", "DE": "de", "AT": "de", "CH": "de", "FR": "fr", "PT": "pt"}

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
_NOW_COVERS = Phrase("the fee now covers {period}")
_KINDS = {
    "express": Phrase("express surcharge"),
    "monthlyFee": Phrase("monthly fee"),
    "failedTrip": Phrase("failed trip"),
}


def language_of(invoice: Invoice) -> Language:
    return Language(_LOCALES.get(invoice.buyer["country"], "en"))


def title_of(invoice: Invoice) -> str:
    say = language_of(invoice).say
    return f"{say(CREDIT if invoice.kind == InvoiceKind.CREDIT_NOTE else INVOICE)} {invoice.number or say(DRAFT)}"


def name_of(line: Data, language: Language) -> str:
    kind = _DIFFERENCE if line.get("is_difference") else _KINDS.get(line["kind"])
    return f"{line['description']} – {language.say(kind)}" if kind else str(line["description"])


def days_of(line: Data, language: Language) -> str:
    """The days of its work, or the period of its fee."""

    def unbroken(day: str) -> str:
        return language.day(date.fromisoformat(day)).replace(" ", "\xa0")

    if coverage := line.get("coverage"):
        period = f"{unbroken(coverage['first'])} – {unbroken(coverage['last'])}"
        if coverage["days"] < coverage["month_days"]:
            period += f" ({language.say(_DAYS_OF_MONTH, **coverage)})"
        return language.say(_NOW_COVERS, period=period) if line["is_difference"] else period
    days = [unbroken(day) for day in line["dates"]]
    # A row cannot be split over pages.
    return ", ".join(days) if len(days) <= 200 else f"{days[0]} – {days[-1]}"


def vat_note_of(line: Data, invoice: Invoice) -> str | None:
    """Why a payer's line carries no tax."""
    say = language_of(invoice).say
    if invoice.is_reverse_charge:
        return say(REVERSE_CHARGE)
    if not invoice.has_vat or Decimal(line["vat_rate"]):
        return None
    reason = line.get("vat_exemption")
    return f"{say(EXEMPT)}: {reason}" if reason else say(EXEMPT)


def reason_for_credit(corrected: Invoice) -> str:
    month = corrected.period_from
    return language_of(corrected).say(LOWERED, month=f"{month.month}/{month.year}")
