"""Numbers for invoices and credit notes.

Writers take turns and a number commits with its invoice, so none is lost.
"""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import chain, count

from sqlalchemy import func, select

from aso.foundation.company.models import Company
from aso.foundation.company.numbers import invoice_number
from aso.foundation.company.series import next_numbers
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.money.invoices.models import Invoice, InvoiceKind

# As many as banks take.
SYMBOL_DIGITS = 10


@dataclass(frozen=True)
class Number:
    day: date
    sequence: int
    text: str


class Numbering:
    """Hands out numbers in turn.

    It stores nothing, so a preview takes the very numbers that issuing will.
    """

    def __init__(self, company: Company) -> None:
        self.company = company
        self._next = next_numbers(company)
        self._last_days: dict[int, date | None] = {}

    def take(self, day: date) -> Number:
        if day.year not in self._next:
            # Nothing says where the accountant's series of that year ended.
            raise invalid("issueDate", "otherYear")
        self.require_in_order(day)
        sequence = self._next[day.year]
        self._next[day.year] = sequence + 1
        self._last_days[day.year] = day
        text = invoice_number(self.company.invoice_prefix, day.year, sequence)
        return Number(day=day, sequence=sequence, text=text)

    def require_in_order(self, day: date) -> None:
        if day.year not in self._last_days:
            of_year = select(func.max(Invoice.issue_date)).filter_by(year=day.year)
            self._last_days[day.year] = db.session.scalar(of_year)
        last_day = self._last_days[day.year]
        if last_day and day < last_day:
            raise invalid("issueDate", "beforePreviousNumber")


def give_number(invoice: Invoice, number: Number) -> None:
    invoice.order_number = invoice.order_number_to_print
    invoice.year = number.day.year
    invoice.sequence = number.sequence
    invoice.issue_date = number.day
    invoice.number = number.text
    invoice.variable_symbol = _free_symbol(number)
    invoice.balance = invoice.total if invoice.kind == InvoiceKind.INVOICE else Decimal(0)


def without_zeros(symbol: str) -> str:
    """Banks add leading zeros, and drop them."""
    return symbol.lstrip("0")


def spellings_of(symbol: str) -> list[str]:
    bare = without_zeros(symbol)
    return [bare.zfill(length) for length in range(len(bare), SYMBOL_DIGITS + 1)]


def _free_symbol(number: Number) -> str:
    """The number's digits, unless another prefix has led to the same ones."""
    own = re.sub("[^0-9]", "", number.text)[-SYMBOL_DIGITS:]
    others = (f"{front}{number.day:%y}{number.sequence:04}" for front in count(1))
    with db.session.no_autoflush:
        return next(symbol for symbol in chain([own], others) if not _is_taken(symbol))


def _is_taken(symbol: str) -> bool:
    alike = select(Invoice.id).where(Invoice.variable_symbol.in_(spellings_of(symbol)))
    return db.session.scalar(alike.limit(1)) is not None
