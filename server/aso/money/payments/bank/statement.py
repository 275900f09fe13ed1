"""What a statement says, whichever format it came in, and the refusals of its readers."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from aso.foundation.core.problems import Problem
from aso.money.invoices.numbering import SYMBOL_DIGITS, without_zeros

CROWNS = "CZK"
_MOST_TEXT = 300
_HIGHEST_AMOUNT = 10**10


class Format(StrEnum):
    GPC = "gpc"
    CAMT = "camt"
    FIO = "fio"


@dataclass(frozen=True, kw_only=True)
class Item:
    date: dt.date
    # Banks name a day of booking and a day of value, and formats differ in which comes first.
    other_date: dt.date
    # Negative for money that went out.
    amount: Decimal
    currency: str = CROWNS
    variable_symbol: str | None = None
    # Of the other party.
    account: str | None = None
    name: str | None = None
    message: str | None = None
    # The bank's own id of it.
    reference: str | None = None
    # It takes back an earlier item of the opposite sign.
    is_reversal: bool = False
    # Not booked yet, and so in neither balance.
    is_pending: bool = False


@dataclass(frozen=True, kw_only=True)
class Statement:
    format: Format
    account: str
    currency: str
    opening: Decimal
    closing: Decimal
    items: Sequence[Item]

    @property
    def difference(self) -> Decimal:
        """What its items lack to lead from one balance to the other."""
        booked = [item for item in self.items if not item.is_pending]
        lacking = self.closing - self.opening - sum(item.amount for item in booked)
        foreign = sum(item.amount for item in booked if item.currency != self.currency)
        # Balances may or may not count an item in another currency.
        return lacking + foreign if lacking else lacking


def refusal(code: str, message: str, **details: object) -> Problem:
    """The screen words it from the code and the details."""
    return Problem(422, code, message, {name: str(value) for name, value in details.items()})


def unknown_format() -> Problem:
    return refusal("STATEMENT_FORMAT", "This is no statement in ABO/GPC, CAMT.053 or Fio's CSV.")


def damaged(line: int, reason: object) -> Problem:
    message = f"The statement cannot be read at line {line}: {str(reason)[:200]}"
    return refusal("STATEMENT_DAMAGED", message, line=line)


def incomplete() -> Problem:
    message = "The file lacks its account or its balances. Download a statement, not a list."
    return refusal("STATEMENT_INCOMPLETE", message)


def checked_amount(amount: Decimal) -> Decimal:
    if abs(amount) >= _HIGHEST_AMOUNT or amount != round(amount, 2):
        raise ValueError(f"{amount} is no sum of money")
    return amount


def as_symbol(text: str) -> str | None:
    digits = without_zeros("".join(text.split()))
    is_symbol = digits.isascii() and digits.isdecimal() and len(digits) <= SYMBOL_DIGITS
    return digits if is_symbol else None


def as_words(text: str) -> str | None:
    words = " ".join(text.split())[:_MOST_TEXT]
    return "".join(filter(str.isprintable, words)) or None
