"""Bank accounts in one spelling: `19-2000145399/0800`, or an IBAN for one abroad."""

import re

from aso.money.invoices.payment import domestic_account

_DOMESTIC = re.compile(r"(?:([0-9]{1,6})-)?([0-9]{1,10})(?:/([0-9]{1,4}))?")
_LONGEST = 40


def as_account(text: str, bank_code: str = "") -> str | None:
    compact = "".join(filter(str.isprintable, text.upper())).replace(" ", "")[:_LONGEST]
    if re.fullmatch("CZ[0-9]{22}", compact) and (czech := domestic_account(compact)):
        return f"{czech.number}/{czech.bank_code}"
    if re.fullmatch("[0-9]{11,16}", compact):
        compact = f"{compact[:-10]}-{compact[-10:]}"
    parts = _DOMESTIC.fullmatch(compact)
    if not parts:
        return compact or None
    prefix, number = (parts[1] or "").lstrip("0"), parts[2].lstrip("0")
    if not number:
        return None
    account = f"{prefix}-{number}" if prefix else number
    # A spreadsheet drops the zero of 0800.
    bank = (parts[3] or bank_code).strip().lstrip("0")
    return f"{account}/{bank.zfill(4)}" if re.fullmatch("[0-9]{1,4}", bank) else account


def is_same_account(one: str, other: str) -> bool:
    """Some files leave the bank's code out."""
    number, _, bank = one.partition("/")
    other_number, _, other_bank = other.partition("/")
    return number == other_number and (bank == other_bank or not bank or not other_bank)


def may_be_same_account(one: str | None, other: str | None) -> bool:
    """An account abroad has no place in ABO, so it cannot be compared with what stands there."""
    if not one or not other or one[0].isdigit() != other[0].isdigit():
        return True
    return is_same_account(one, other)
