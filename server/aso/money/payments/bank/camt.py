"""ISO 20022's CAMT.053, in any version: elements are found by name, whatever their namespace."""

import datetime as dt
import re
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from aso.foundation.core import clock
from aso.foundation.core.problems import Problem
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

_SYMBOL = re.compile(r"(?<![A-Z])VS[ :./=-]{0,3}([0-9]{1,10})(?![0-9])", re.IGNORECASE)
_NO_REFERENCE = ("", "NOTPROVIDED", "NONREF")


def read_camt(text: str) -> list[Statement]:
    statements = _tree_of(text).findall("BkToCstmrStmt/Stmt")
    if not statements:
        raise unknown_format()
    return [_statement_of(each) for each in statements]


def _tree_of(text: str) -> Element:
    """Its names have no namespaces, and each element knows its line."""
    builder = TreeBuilder()
    parser = expat.ParserCreate()

    def start(name: str, attributes: dict[str, str]) -> None:
        builder.start(name.rpartition(":")[2], attributes | {"line": str(parser.CurrentLineNumber)})

    def refuse_entities(*_: object) -> None:
        # No bank declares any, and they can swell a small file without end.
        raise unknown_format()

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: builder.end(name.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = refuse_entities
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise damaged(error.lineno, expat.ErrorString(error.code)) from error
    return builder.close()


def _statement_of(statement: Element) -> Statement:
    balances = {_text(each, "Tp/CdOrPrtry/Cd"): each for each in statement.findall("Bal")}
    opening = balances.get("OPBD", balances.get("PRCD"))
    closing = balances.get("CLBD")
    account = as_account(_text(statement, "Acct/Id/IBAN", "Acct/Id/Othr/Id"))
    if opening is None or closing is None or account is None:
        raise incomplete()
    currency = _text(statement, "Acct/Ccy") or _currency(closing, "Amt") or CROWNS
    entries = statement.findall("Ntry")
    return Statement(
        format=Format.CAMT,
        account=account,
        currency=currency,
        opening=_signed_amount(opening),
        closing=_signed_amount(closing),
        items=[item for entry in entries for item in _items_of(entry, currency)],
    )


def _items_of(entry: Element, currency: str) -> list[Item]:
    """A batch is one entry with the details of several payments."""
    is_pending = _text(entry, "Sts/Cd", "Sts") in ("PDNG", "INFO", "FUTR")
    booked, valued = _day(entry, "BookgDt"), _day(entry, "ValDt")
    date = booked or valued or (clock.today() if is_pending else None)
    if date is None:
        raise _damaged(entry, "the entry has no date")
    reference = _text(entry, "AcctSvcrRef")
    whole = Item(
        date=date,
        other_date=valued or date,
        amount=_signed_amount(entry),
        currency=_currency(entry, "Amt") or currency,
        message=as_words(_text(entry, "AddtlNtryInf")),
        reference=None if reference in _NO_REFERENCE else as_words(reference),
        is_reversal=_text(entry, "RvslInd") in ("true", "1"),
        is_pending=is_pending,
    )
    details = entry.findall("NtryDtls/TxDtls")
    if len(details) == 1:
        return [_with_details(whole, details[0])]
    parts = [_with_details(_part_of(whole, each), each) for each in details]
    # Where a fee was taken off, nobody can tell whose. The batch then waits as one payment.
    adds_up = all(part.amount for part in parts) and sum(p.amount for p in parts) == whole.amount
    return parts if parts and adds_up else [whole]


def _part_of(whole: Item, details: Element) -> Item:
    direction = _text(details, "CdtDbtInd")
    is_outgoing = direction == "DBIT" if direction else whole.amount < 0
    for path in ("Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/InstdAmt/Amt"):
        if _currency(details, path) == whole.currency:
            amount = _amount(details, path)
            return replace(whole, amount=-amount if is_outgoing else amount)
    return replace(whole, amount=Decimal(0))


def _with_details(item: Item, details: Element) -> Item:
    # A reversal keeps the parties of what it takes back.
    party = "Dbtr" if (item.amount > 0) != item.is_reversal else "Cdtr"
    account = _text(details, f"RltdPties/{party}Acct/Id/IBAN", f"RltdPties/{party}Acct/Id/Othr/Id")
    agent = f"RltdAgts/{party}Agt/FinInstnId"
    bank_code = _text(details, f"{agent}/Othr/Id", f"{agent}/ClrSysMmbId/MmbId")
    message = " ".join(each.text or "" for each in details.findall("RmtInf/Ustrd"))
    reference = _text(details, "Refs/AcctSvcrRef")
    return replace(
        item,
        variable_symbol=_symbol_of(details, message),
        account=as_account(account, bank_code),
        name=as_words(_text(details, f"RltdPties/{party}/Nm", f"RltdPties/{party}/Pty/Nm")),
        message=as_words(message or _text(details, "AddtlTxInf")) or item.message,
        reference=item.reference if reference in _NO_REFERENCE else as_words(reference),
    )


def _symbol_of(details: Element, message: str) -> str | None:
    """From the first of its places that has one. Text that names two has none."""
    references = [each.text or "" for each in details.findall("RmtInf/Strd/CdtrRefInf/Ref")]
    for text in (" ".join(references), _text(details, "Refs/EndToEndId"), message):
        symbols = {as_symbol(found) for found in _SYMBOL.findall(text)} - {None}
        if symbols:
            return symbols.pop() if len(symbols) == 1 else None
    return as_symbol(references[0]) if len(references) == 1 else None


def _signed_amount(element: Element) -> Decimal:
    direction = _text(element, "CdtDbtInd")
    if direction not in ("CRDT", "DBIT"):
        raise _damaged(element, "it is neither a credit nor a debit")
    amount = _amount(element, "Amt")
    return -amount if direction == "DBIT" else amount


def _amount(element: Element, path: str) -> Decimal:
    text = _text(element, path)
    try:
        if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]{0,5})?|\.[0-9]{1,5}", text):
            raise ValueError(f"'{text}' is no sum of money")
        return checked_amount(Decimal(text))
    except ValueError as error:
        raise _damaged(element, error) from error


def _currency(element: Element, path: str) -> str | None:
    found = element.findall(path)
    return found[0].get("Ccy") if found else None


def _day(entry: Element, name: str) -> dt.date | None:
    text = _text(entry, f"{name}/Dt", f"{name}/DtTm")
    try:
        return dt.date.fromisoformat(text[:10]) if text else None
    except ValueError as error:
        raise _damaged(entry, error) from error


def _text(element: Element, *paths: str) -> str:
    """Of the first of these paths that has any."""
    for path in paths:
        if text := (element.findtext(path) or "").strip():
            return text
    return ""


def _damaged(element: Element, reason: object) -> Problem:
    return damaged(int(element.attrib["line"]), reason)
