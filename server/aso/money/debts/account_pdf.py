"""A statement of account on A4."""

from textwrap import shorten
from typing import IO

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Spacer, Table

from aso.foundation.company.models import the_company
from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.core.scope import unscoped
from aso.money.debts.account_statement import AccountStatement, LineKind
from aso.money.invoices import phrases as words
from aso.money.invoices.parties import buyer_of, seller_of
from aso.money.invoices.sheets import WIDTH, both_parties, heading, ledger, sheet, sum_row
from aso.money.invoices.typesetting import MUTED, text

_TITLE = Phrase("Statement of account")
_DATE = Phrase("Date")
_DOCUMENT = Phrase("Document")
_AMOUNT = Phrase("Amount")
_BALANCE = Phrase("Balance")
_OPENING = Phrase("Opening balance")
_CLOSING = Phrase("Balance on {day}")
_OWES = Phrase("The customer owes this sum.")
_IS_OWED = Phrase("This sum is in the customer's favour.")
_KINDS = {
    LineKind.INVOICE: words.INVOICE,
    LineKind.CREDIT_NOTE: words.CREDIT,
    LineKind.PAYMENT: Phrase("Payment"),
    LineKind.REFUND: Phrase("Refund of an overpayment"),
    LineKind.WRITE_OFF: Phrase("Write-off"),
    LineKind.ROUNDING: Phrase("Rounding of cash"),
    LineKind.REVERSAL: Phrase("Reversal of an entry"),
    LineKind.WRITE_OFF_LAPSED: Phrase("Write-off taken back"),
}
# A row cannot be split over pages, and one payment may settle hundreds of invoices.
_MOST_LETTERS = 200


# A customer may not read the company's record, which heads their statement.
@unscoped()
def write_statement(statement: AccountStatement, file: IO[bytes]) -> None:
    language = Language.of_country(statement.customer.country)
    hauler = seller_of(the_company(), statement.to_date)
    title = language.say(_TITLE)
    last_day = language.day(statement.to_date)
    closing = statement.closing_balance
    ending = [sum_row(language.say(_CLOSING, day=last_day), language.money(closing), WIDTH)]
    if closing:
        ending.append(text(language.say(_OWES if closing > 0 else _IS_OWED), color=MUTED))
    gap = Spacer(0, 7 * mm)
    parts: list[Flowable] = [
        heading(title, f"{language.day(statement.from_date)} – {last_day}", hauler.logo_id),
        gap,
        both_parties(hauler, buyer_of(statement.customer), language, hauler.contacts),
        gap,
        _lines(statement, language),
        KeepTogether(ending),
    ]
    file.write(sheet(title, hauler.name, parts))


def _lines(statement: AccountStatement, language: Language) -> Table:
    say, day, money = language.say, language.day, language.money
    titles = [_DATE, words.ITEM, _DOCUMENT, words.DUE, _AMOUNT, _BALANCE]
    rows = [[day(statement.from_date), say(_OPENING), "", "", "", money(statement.opening_balance)]]
    for line in statement.lines:
        rows.append(
            [
                day(line.date),
                say(_KINDS[line.kind]),
                shorten(line.reference or "", _MOST_LETTERS, placeholder=" …"),
                day(line.due_date) if line.due_date else "",
                money(line.amount),
                money(line.balance),
            ]
        )
    widths = [22 * mm, 40 * mm, 34 * mm, 22 * mm, 28 * mm, 28 * mm]
    return ledger([say(title) for title in titles], rows, widths, figure_count=2)
