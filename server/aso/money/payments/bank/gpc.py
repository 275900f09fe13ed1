"""ABO, also called GPC: lines of fixed columns, with a header before each statement's items."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from aso.money.payments.bank.accounts import as_account
from aso.money.payments.bank.statement import (
    CROWNS,
    Format,
    Item,
    Statement,
    as_symbol,
    as_words,
    damaged,
)

HEADER = re.compile(r"(?:^|[\r\n]) {0,8}074[0-9]{16}")
_DEBIT, _CREDIT = "1", "2"
# The codes that reverse a debit and a credit. Banks differ, and the usual pairs come first.
_REVERSAL_CODES = ("45", "34", "54", "43", "35", "53")
# Some banks write accounts in an "inner format". These are its digits in their usual order.
_INNER_ORDER = (10, 11, 12, 13, 14, 15, 4, 5, 6, 7, 8, 3, 9, 1, 2, 0)
# Where some banks name the currency, others have a kind of data, such as 1101.
_CURRENCIES = {"0978": "EUR", "0840": "USD", "0826": "GBP", "0985": "PLN", "0756": "CHF"}
_SHORTEST_ITEM = 97


@dataclass
class _Section:
    """One statement. Its items get their signs once all of them are known."""

    raw_account: str
    is_inner: bool
    opening: Decimal
    closing: Decimal
    items: list[Item] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)


def read_gpc(text: str, is_own: Callable[[str], bool]) -> list[Statement]:
    sections: list[_Section] = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        try:
            _read_line(line.strip(" \t\x1a\ufeff"), sections, is_own)
        except ValueError as error:
            raise damaged(number, error) from error
    return [_statement_of(section) for section in sections]


def _read_line(line: str, sections: list[_Section], is_own: Callable[[str], bool]) -> None:
    """Lines of other kinds are passed over. The balances tell if one was an item."""
    kind = line[:3]
    if kind == "074":
        sections.append(_section_of(line, is_own))
    elif kind == "075":
        if not sections or _at(line, 4, 19) != sections[-1].raw_account:
            raise ValueError("the item has no header of its account")
        sections[-1].items.append(_item_of(line, sections[-1].is_inner))
        sections[-1].codes.append(_at(line, 61, 61))
    elif kind in ("078", "079") and sections and sections[-1].items:
        item = sections[-1].items[-1]
        message = as_words(f"{item.message or ''} {line[3:]}")
        sections[-1].items[-1] = replace(item, message=message)


def _section_of(line: str, is_own: Callable[[str], bool]) -> _Section:
    raw_account = _digits(line, 4, 19)
    return _Section(
        raw_account=raw_account,
        is_inner=not is_own(as_account(raw_account) or "")
        and is_own(as_account(_in_usual_order(raw_account)) or ""),
        opening=_balance(line, 46),
        closing=_balance(line, 61),
    )


def _item_of(line: str, is_inner: bool) -> Item:
    if len(line) < _SHORTEST_ITEM:
        raise ValueError("the item is cut short")
    if _at(line, 61, 61) not in "12345":
        raise ValueError("the posting code is unknown")
    value_date, posting_date = _day(_at(line, 92, 97)), _day(_at(line, 123, 128))
    date = value_date or posting_date
    if date is None:
        raise ValueError("the item has no date")
    account = _at(line, 20, 35)
    return Item(
        date=date,
        other_date=posting_date or date,
        amount=Decimal(_digits(line, 49, 60)).scaleb(-2),
        currency=_CURRENCIES.get(_at(line, 119, 122), CROWNS),
        variable_symbol=as_symbol(_at(line, 62, 71)),
        account=as_account(_in_usual_order(account) if is_inner else account, _at(line, 74, 77)),
        name=as_words(_at(line, 98, 117)),
        reference=as_words(_at(line, 36, 48).lstrip("0 ")),
    )


def _statement_of(section: _Section) -> Statement:
    """The reading of the reversal codes that fits the balances, or else the usual one."""
    usual = _reading(section, _REVERSAL_CODES[0])
    if usual.difference and set(section.codes) - {_DEBIT, _CREDIT}:
        for codes in _REVERSAL_CODES[1:]:
            other = _reading(section, codes)
            if not other.difference:
                return other
    return usual


def _reading(section: _Section, reversal_codes: str) -> Statement:
    outgoing = (_DEBIT, reversal_codes[1])
    has_ids = not _are_merely_numbered(section.items)
    items = [
        replace(
            item,
            amount=-item.amount if code in outgoing else item.amount,
            is_reversal=code not in (_DEBIT, _CREDIT),
            reference=item.reference if has_ids else None,
        )
        for item, code in zip(section.items, section.codes, strict=True)
    ]
    currencies = {item.currency for item in items}
    account = _in_usual_order(section.raw_account) if section.is_inner else section.raw_account
    return Statement(
        format=Format.GPC,
        account=as_account(account) or account,
        currency=currencies.pop() if len(currencies) == 1 else CROWNS,
        opening=section.opening,
        closing=section.closing,
        items=items,
    )


def _are_merely_numbered(items: Sequence[Item]) -> bool:
    """From 1 in each file, so that the same item has another number in one that overlaps."""
    return all(item.reference == str(number) for number, item in enumerate(items, 1))


def _at(line: str, first: int, last: int) -> str:
    """Columns count from 1, as in the banks' descriptions."""
    return line[first - 1 : last].ljust(last - first + 1)


def _digits(line: str, first: int, last: int) -> str:
    text = _at(line, first, last)
    if not re.fullmatch(" *[0-9]+", text):
        raise ValueError(f"columns {first} to {last} are no number")
    return text.replace(" ", "0")


def _balance(line: str, first: int) -> Decimal:
    amount = Decimal(_digits(line, first, first + 13)).scaleb(-2)
    return -amount if _at(line, first + 14, first + 14) == "-" else amount


def _day(text: str) -> dt.date | None:
    try:
        return dt.date(2000 + int(text[4:]), int(text[2:4]), int(text[:2]))
    except ValueError:
        return None


def _in_usual_order(account: str) -> str:
    return "".join(account[index] for index in _INNER_ORDER)
