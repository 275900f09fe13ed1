"""Fio's CSV: lines about the account, and then a table. A spreadsheet may have saved it again."""

import csv
import datetime as dt
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from aso.foundation.core.csv_files import read_rows
from aso.foundation.core.text import fold
from aso.money.payments.bank.accounts import as_account
from aso.money.payments.bank.statement import (
    CROWNS,
    Format,
    Item,
    Statement,
    as_symbol,
    as_words,
    checked_amount,
    damaged,
    incomplete,
    unknown_format,
)

_DELIMITER = re.compile(r'\b(?:datum|objem)[" ]*([;,\t|])', re.IGNORECASE)
# Without the symbol every payment would wait, and nobody would know why.
_NEEDED_COLUMNS = {"datum", "objem", "vs"}
# Internet banking says in sentences what the API gives as keys and values.
_SENTENCES = {
    "accountid": re.compile(r"vypis .*z uctu\W*([0-9/-]+)"),
    "openingbalance": re.compile(r"pocatecni stav.*: *([-+0-9 ,.]+)"),
    "closingbalance": re.compile(r"(?:koncovy|konecny) stav.*: *([-+0-9 ,.]+)"),
}
_LONGEST_SENTENCE = 200
_AMOUNT = re.compile(r"([-+]?)([0-9]{1,15}|[0-9]{1,3}(?:[.,'][0-9]{3}){1,4})(?:[.,]([0-9]{1,2}))?")
_CZECH_DAY = re.compile(r"([0-9]{1,2})\. ?([0-9]{1,2})\. ?([0-9]{4}|[0-9]{2})(?![0-9])")

Rows = Iterator[tuple[int, list[str]]]


def read_fio(text: str) -> list[Statement]:
    rows = _rows_of(text)
    facts, columns = _read_heading(rows)
    account = as_account(facts.get("iban") or facts.get("accountid", ""), facts.get("bankid", ""))
    if not (account and facts.get("openingbalance") and facts.get("closingbalance")):
        raise incomplete()
    currency = facts.get("currency", "").upper()
    line = 1
    try:
        opening, closing = _amount(facts["openingbalance"]), _amount(facts["closingbalance"])
        items = []
        for line, cells in rows:  # noqa: B007 (the refusal names the line)
            row = dict(zip(columns, cells, strict=False))
            # Not an empty line, a sum or a heading that is repeated.
            if any(map(str.isdigit, row.get("datum", "") + row.get("id pohybu", ""))):
                items.append(_item_of(row, currency or CROWNS))
    except ValueError as error:
        raise damaged(line, error) from error
    return [
        Statement(
            format=Format.FIO,
            account=account,
            currency=currency or (items[0].currency if items else CROWNS),
            opening=opening,
            closing=closing,
            items=items,
        )
    ]


def _rows_of(text: str) -> Rows:
    delimiter = _DELIMITER.search(text)
    if not delimiter:
        raise unknown_format()
    line = 0
    try:
        for line, cells in enumerate(read_rows(io.StringIO(text, ""), delimiter[1], True), 1):
            yield line, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise damaged(line + 1, error) from error


def _read_heading(rows: Rows) -> tuple[dict[str, str], Sequence[str]]:
    """What stands above the table, and the names of its columns."""
    facts: dict[str, str] = {}
    for _, cells in rows:
        names = [fold(cell) for cell in cells]
        if set(names) >= _NEEDED_COLUMNS:
            return facts, names
        filled = [name for name in names if name]
        if len(filled) > 1:
            facts[filled[0]] = filled[1]
        for key, sentence in _SENTENCES.items():
            if filled and (found := sentence.match(filled[0][:_LONGEST_SENTENCE])):
                facts[key] = found[1]
    raise unknown_format()


def _item_of(row: Mapping[str, str], currency: str) -> Item:
    date = _day(row.get("datum", ""))
    symbol, reference = row.get("vs", ""), row.get("id pohybu", "")
    if "E+" in symbol.upper():
        raise ValueError(f"a spreadsheet has rounded the symbol to {symbol}")
    return Item(
        date=date,
        other_date=date,
        amount=checked_amount(_amount(row.get("objem", ""))),
        currency=row.get("mena", "").upper() or currency,
        variable_symbol=as_symbol(re.sub(r"[.,]0{1,2}$", "", symbol)),
        account=as_account(row.get("protiucet", ""), row.get("kod banky", "")),
        name=as_words(row.get("nazev protiuctu") or row.get("uzivatelska identifikace", "")),
        message=as_words(row.get("zprava pro prijemce") or row.get("poznamka", "")),
        # A spreadsheet rounds long ids, to 2,6E+10.
        reference=as_words(reference.lstrip("0")) if reference.isdecimal() else None,
        is_reversal="storno" in fold(row.get("typ", "")),
    )


def _amount(text: str) -> Decimal:
    """Money has two decimals at most, so three digits after a mark are thousands."""
    bare = re.sub(r"\s|czk|kc", "", fold(text)).replace("\u2212", "-")
    parts = _AMOUNT.fullmatch(bare)
    if not parts:
        raise ValueError(f"'{text}' is no sum of money")
    return Decimal(f"{parts[1]}{re.sub('[^0-9]', '', parts[2])}.{parts[3] or 0}")


def _day(text: str) -> dt.date:
    """With slashes, nobody could tell the day from the month."""
    if czech := _CZECH_DAY.match(text):
        day, month, year = map(int, czech.groups())
        return dt.date(year if year > 99 else 2000 + year, month, day)
    if re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return dt.date.fromisoformat(text[:10])
    raise ValueError(f"'{text}' is no date such as 31.01.2027")
