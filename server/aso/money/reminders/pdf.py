"""A reminder on A4, to attach or to post."""

from datetime import date
from typing import IO

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, PageBreak, Spacer, Table

from aso.foundation.core.database import db
from aso.foundation.jobs.file_making import file_kind
from aso.money.invoices import phrases as words
from aso.money.invoices import sheets
from aso.money.invoices.payment import qr_text
from aso.money.invoices.typesetting import MUTED, table, text
from aso.money.reminders import wording
from aso.money.reminders.models import Letter, Reminder

_SUMS_WIDTH = 108 * mm


def render_letter(letter: Letter, day: date) -> bytes:
    return sheets.sheet(letter.subject, letter.hauler.name, _parts(letter, day))


def render_letters(letters: list[tuple[Letter, date]]) -> bytes:
    """Each starts a page. They go to different people, so no footer counts the pages."""
    parts: list[Flowable] = []
    for letter, day in letters:
        parts += [*_parts(letter, day), PageBreak()]
    first = letters[0][0]
    return sheets.sheet(first.subject, first.hauler.name, parts[:-1], has_footer=False)


@file_kind
def write_reminder(file: IO[bytes], reminder_id: int) -> None:
    reminder = db.session.get_one(Reminder, reminder_id)
    file.write(render_letter(reminder.letter, reminder.date))


def _parts(letter: Letter, day: date) -> list[Flowable]:
    language = wording.language_of(letter)
    gap, small_gap = Spacer(0, 7 * mm), Spacer(0, 2 * mm)
    prose = []
    for paragraph in [language.say(wording.GREETING), *letter.text.splitlines()]:
        prose += [text(paragraph, size=10), small_gap]
    return [
        sheets.heading(letter.subject, language.day(day), letter.logo_id),
        gap,
        sheets.both_parties(letter.hauler, letter.customer, language, letter.contacts),
        gap,
        *prose,
        small_gap,
        _claims(letter),
        gap,
        _payment(letter),
    ]


def _claims(letter: Letter) -> Table:
    language = wording.language_of(letter)
    titles = [words.INVOICE, words.SYMBOL, words.DUE, words.TOTAL, words.LEFT_TO_PAY]
    rows = [
        [
            claim.number,
            claim.variable_symbol,
            language.day(claim.due_date),
            language.money(claim.total),
            language.money(claim.left),
        ]
        for claim in letter.claims
    ]
    widths = [sheets.WIDTH / len(titles)] * len(titles)
    return sheets.ledger([language.say(title) for title in titles], rows, widths, figure_count=2)


def _payment(letter: Letter) -> KeepTogether:
    language = wording.language_of(letter)
    terms = [sheets.term(title, value) for title, value in wording.payment_terms(letter)]
    widths = [50 * mm] * (len(terms) - 1)
    code = sheets.qr_code(qr_text(letter.iban, letter.amount, letter.variable_symbol))
    sums = [
        sheets.sum_row(language.say(words.TO_PAY), language.money(letter.amount), _SUMS_WIDTH),
        Spacer(0, 2 * mm),
        text(language.say(wording.IF_PAID), color=MUTED),
    ]
    return KeepTogether(
        [
            sheets.term_box([terms], [*widths, sheets.WIDTH - sum(widths)]),
            Spacer(0, 7 * mm),
            table([[code, sums]], [sheets.WIDTH - _SUMS_WIDTH, _SUMS_WIDTH]),
        ]
    )
