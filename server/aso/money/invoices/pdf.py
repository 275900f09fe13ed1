"""An invoice on A4, drawn from its own copy of the facts."""

from datetime import date
from decimal import Decimal
from functools import cache
from textwrap import wrap

from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Paragraph, Spacer, Table

from aso.foundation.core.phrases import Phrase
from aso.money.invoices import phrases as words
from aso.money.invoices.contents import Line, Party
from aso.money.invoices.models import Invoice
from aso.money.invoices.payment import account_number, in_fours, qr_payment
from aso.money.invoices.pdf_lines import Row, Rows
from aso.money.invoices.sheets import (
    WIDTH,
    contact_lines,
    heading,
    party,
    qr_code,
    sheet,
    sum_row,
    term,
    term_box,
)
from aso.money.invoices.typesetting import BOLD, BRAND, label, table, text

_MOST_LETTERS_IN_A_NOTE = 600
_RATE_COLUMNS = [18 * mm, 30 * mm, 28 * mm, 32 * mm]
_SUMS_WIDTH = sum(_RATE_COLUMNS)


def render_pdf(invoice: Invoice) -> bytes:
    return sheet(words.title_of(invoice), invoice.seller.name, _Layout(invoice).parts())


class _Layout:
    def __init__(self, invoice: Invoice) -> None:
        self.invoice = invoice
        self.language = words.language_of(invoice)
        self.say = self.language.say
        # Thousands of lines share a few prices and quantities.
        self.money = cache(self.language.money)
        self.number = cache(self.language.number)

    def parts(self) -> list[Flowable]:
        gap = Spacer(0, 7 * mm)
        return [
            heading(words.title_of(self.invoice), self._subtitle(), self.invoice.seller.logo_id),
            gap,
            self._parties(),
            gap,
            self._terms(),
            gap,
            *self._lines(),
            gap,
            self._ending(),
        ]

    def _subtitle(self) -> str:
        is_vat_payer = self.invoice.seller.is_vat_payer
        if self.invoice.corrected:
            corrects = words.CORRECTS if is_vat_payer else words.CORRECTS_WITHOUT_VAT
            return self.say(corrects, number=self.invoice.corrected.number)
        if is_vat_payer and self.invoice.number:
            return self.say(words.TAX_DOCUMENT)
        return ""

    def _parties(self) -> Table:
        seller = self.invoice.seller
        left = self._party(words.SELLER, seller)
        if not seller.is_vat_payer:
            left.append(text(self.say(words.NO_VAT)))
        left += contact_lines(seller.contacts)
        if seller.register_entry:
            left += [Spacer(0, 1.5 * mm), label(seller.register_entry)]
        right = self._party(words.BUYER, self.invoice.buyer)
        if order := self.invoice.order_number_to_print:
            right += [Spacer(0, 1.5 * mm), text(self.say(words.ORDER, number=order), font=BOLD)]
        return table([[left, right]], [WIDTH / 2] * 2, rightpadding=16)

    def _party(self, role: Phrase, who: Party) -> list[Flowable]:
        return party(role, who, self.language, names_country=self.invoice.buyer.country != "CZ")

    def _terms(self) -> Table:
        invoice = self.invoice
        supplied = words.REASON_AROSE if invoice.corrected else words.SUPPLIED
        dates = [
            term(self.say(words.ISSUED), self._day(invoice.issue_date)),
            term(self.say(supplied), self._day(invoice.supply_date)),
            term(self.say(words.DUE), self._day(invoice.due_date)),
        ]
        payment = [
            term(self.say(words.SYMBOL), invoice.variable_symbol),
            term(self.say(words.ACCOUNT), account_number(invoice.seller.iban)),
            term("IBAN", in_fours(invoice.seller.iban or "")),
        ]
        return term_box([dates, payment], [50 * mm, 54 * mm, 70 * mm])

    def _lines(self) -> list[Flowable]:
        if self.invoice.has_vat:
            titles = [words.QUANTITY, words.UNIT_PRICE, words.VAT, words.NET]
            figure_widths = [24 * mm, 26 * mm, 14 * mm, 30 * mm]
        else:
            titles = [words.QUANTITY, words.UNIT_PRICE, words.TOTAL]
            figure_widths = [24 * mm, 26 * mm, 30 * mm]
        widths = [WIDTH - sum(figure_widths), *figure_widths]
        header = [label(self.say(words.ITEM)), *self._titles(titles)]

        rows = []
        place = None
        for line in self.invoice.lines:
            heading = line.place if line.place != place else None
            place = line.place or place
            rows += self._rows(line, heading, widths)
        return [table([header], widths, linebelow=(1, BRAND)), Rows(rows, WIDTH)]

    def _rows(self, line: Line, heading: str | None, widths: list[float]) -> list[Row]:
        """One, and more for a list of tickets that is too long for a page to hold with it."""
        tickets = wrap(words.tickets_of(line, self.language) or "", _MOST_LETTERS_IN_A_NOTE)
        notes = [words.days_of(line, self.language), *tickets[:1]]
        figures = [words.quantity_of(line, self.language), self.money(line.unit_price)]
        if self.invoice.has_vat:
            figures.append(self._percent(line.vat_rate))
            exemption = words.vat_note_of(line, self.invoice)
            if exemption:
                notes.append(exemption)
        figures.append(self.money(line.net))
        name = words.name_of(line, self.language)
        further = [
            Row([WIDTH], heading=None, name="", notes=[more], figures=[]) for more in tickets[1:]
        ]
        return [Row(widths, heading=heading, name=name, notes=notes, figures=figures), *further]

    def _ending(self) -> KeepTogether:
        parts = []
        for note in self._notes():
            parts += [note, Spacer(0, 4 * mm)]
        sums = self._totals()
        if self.invoice.has_vat:
            sums = [self._rates(), Spacer(0, 3 * mm), *sums]
        parts.append(
            table([[qr_code(qr_payment(self.invoice)), sums]], [WIDTH - _SUMS_WIDTH, _SUMS_WIDTH])
        )
        return KeepTogether(parts)

    def _notes(self) -> list[Paragraph]:
        invoice = self.invoice
        notes = []
        if not all(line.multiplies_out for line in invoice.lines):
            notes.append(label(self.say(words.ROUNDING)))
        if invoice.is_reverse_charge:
            notes.append(text(self.say(words.REVERSE_CHARGE), size=10, font=BOLD))
        if invoice.note and invoice.corrected:
            notes.append(text(f"{self.say(words.REASON)}: {invoice.note}"))
        elif invoice.note:
            notes.append(text(invoice.note))
        return notes

    def _rates(self) -> Table:
        rows = [self._titles([words.RATE, words.NET, words.VAT, words.TOTAL])]
        for rate in self.invoice.rates:
            sums = [self.money(rate.net), self.money(rate.vat), self.money(rate.total)]
            rows.append(_figures([self._percent(rate.rate), *sums]))
        return table(rows, _RATE_COLUMNS)

    def _totals(self) -> list[Flowable]:
        """Below the invoice's own total, what is left of it today."""
        invoice = self.invoice
        left = invoice.left_to_pay
        if invoice.corrected or left == invoice.total:
            title = words.TOTAL if invoice.corrected else words.TO_PAY
            return [sum_row(self.say(title), self.money(invoice.total), _SUMS_WIDTH)]
        rows = [
            [text(self.say(title), size=10), text(self.money(amount), size=10, align=TA_RIGHT)]
            for title, amount in (
                (words.TOTAL, invoice.total),
                (words.SETTLED, left - invoice.total),
            )
        ]
        return [
            table(rows, [_SUMS_WIDTH / 2] * 2),
            sum_row(self.say(words.LEFT_TO_PAY), self.money(left), _SUMS_WIDTH),
        ]

    def _titles(self, titles: list[Phrase]) -> list[Paragraph]:
        return [label(self.say(title), align=TA_RIGHT) for title in titles]

    def _day(self, day: date | None) -> str | None:
        return self.language.day(day) if day else None

    def _percent(self, rate: Decimal) -> str:
        return f"{self.number(rate)} %"


def _figures(figures: list[str]) -> list[Paragraph]:
    return [text(figure, align=TA_RIGHT) for figure in figures]
