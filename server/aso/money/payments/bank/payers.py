"""Who may be behind a transfer, by what the bank says of it."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.foundation.core.text import fold
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.invoices.numbering import spellings_of, without_zeros
from aso.money.payments.bank.models import BankItem
from aso.money.payments.models import Payment
from aso.records.customers.models import Customer

# Legal forms and titles, which banks and people write as they please.
_NO_PART_OF_A_NAME = {"spol", "sro", "as", "ing", "mgr", "bc", "mudr", "judr", "phdr", "rndr"}
# ABO cuts names off here.
_SHORT_NAME = 20
_WORD = re.compile(r"\w{2,}|[0-9]")
_NUMBER_IN_TEXT = re.compile(r"(?<![0-9])[0-9]{6,10}(?![0-9])")
_ICO_DIGITS = 8
# A name or an account that more customers share, as the post office's, points to none of them.
_MOST_SHARING = 10


class Reason(StrEnum):
    """The strongest first."""

    RECORDED = "recorded"
    SYMBOL = "symbol"
    MESSAGE = "message"
    ACCOUNT = "account"
    ICO = "ico"
    NAME = "name"
    AMOUNT = "amount"


@dataclass(frozen=True, kw_only=True)
class Transfer:
    date: dt.date
    # Negative for money that went out.
    amount: Decimal
    variable_symbol: str | None
    account: str | None
    name: str | None
    message: str | None
    # One that was typed in cannot be the bank's word for another.
    is_from_bank: bool = True

    @property
    def symbol(self) -> str:
        return without_zeros(self.variable_symbol or "")

    @property
    def numbers_in_message(self) -> list[str]:
        return [without_zeros(each) for each in _NUMBER_IN_TEXT.findall(self.message or "")]


@dataclass
class Clues:
    """What points to one customer."""

    reasons: set[Reason] = field(default_factory=set)
    invoice_ids: list[int] = field(default_factory=list)


class Payers:
    """It reads what all of its transfers need at once."""

    def __init__(self, transfers: Sequence[Transfer]) -> None:
        numbers = {n for each in transfers for n in (each.symbol, *each.numbers_in_message)}
        self._documents = _documents_by_symbol(numbers - {""})
        self._by_account = _customers_by_account({each.account for each in transfers})
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_ico: dict[str, set[int]] = defaultdict(set)
        customers = select(Customer.id, Customer.search_name, Customer.ico)
        if all(each.amount < 0 for each in transfers):
            customers = customers.where(Customer.balance < 0)
        for id, name, ico in db.session.execute(customers):
            self._by_name[_words_of(name)].add(id)
            if len(name) > _SHORT_NAME:
                self._by_name[name[:_SHORT_NAME].rstrip()].add(id)
            if ico:
                self._by_ico[ico].add(id)
        self._by_name.pop("", None)

    def clues_in(self, transfer: Transfer) -> dict[int, Clues]:
        """By customer."""
        found: dict[int, Clues] = defaultdict(Clues)
        numbers = [(Reason.SYMBOL, transfer.symbol)]
        numbers += [(Reason.MESSAGE, number) for number in transfer.numbers_in_message]
        for reason, number in numbers:
            for document in self._documents.get(number, ()):
                clues = found[document.customer_id]
                clues.reasons.add(reason)
                if document.kind == InvoiceKind.INVOICE and document.id not in clues.invoice_ids:
                    clues.invoice_ids.append(document.id)
        name = fold(transfer.name or "")
        pointed_to = [
            (Reason.ACCOUNT, self._by_account.get(transfer.account)),
            (Reason.ICO, self._by_ico.get(transfer.symbol.zfill(_ICO_DIGITS))),
            (Reason.NAME, self._by_name.get(name)),
            (Reason.NAME, self._by_name.get(_words_of(name))),
        ]
        for reason, ids in pointed_to:
            if ids and len(ids) <= _MOST_SHARING:
                for id in ids:
                    found[id].reasons.add(reason)
        return dict(found)


def _words_of(folded_name: str) -> str:
    """The same in whichever order they come."""
    return " ".join(sorted(set(_WORD.findall(folded_name)) - _NO_PART_OF_A_NAME))


def _documents_by_symbol(symbols: Iterable[str]) -> dict[str, list[Any]]:
    query = select(Invoice.variable_symbol, Invoice.id, Invoice.kind, Invoice.customer_id)
    found = defaultdict(list)
    for batch in batches(sorted(symbols)):
        spellings = [spelling for symbol in batch for spelling in spellings_of(symbol)]
        for row in db.session.execute(query.where(Invoice.variable_symbol.in_(spellings))):
            found[without_zeros(row.variable_symbol or "")].append(row)
    return found


def _customers_by_account(accounts: Iterable[str | None]) -> dict[str | None, set[int]]:
    query = select(BankItem.account, Payment.customer_id).join(Payment).distinct()
    found = defaultdict(set)
    for batch in batches(sorted(filter(None, accounts))):
        seen = query.where(BankItem.account.in_(batch), Payment.reversed_on.is_(None))
        for account, customer_id in db.session.execute(seen):
            if customer_id:
                found[account].add(customer_id)
    return found
