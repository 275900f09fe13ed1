"""Identification numbers, and the series of invoice numbers."""

import re

from stdnum.cz import dic


def is_ico(text: str) -> bool:
    return (
        len(text) == 8
        and text.isascii()
        and text.isdecimal()
        and dic.calc_check_digit_legal(text[:7]) == text[7]
    )


def as_dic(text: str) -> str | None:
    """Only its shape is checked, since persons' and groups' numbers each follow rules of their own."""
    match = re.fullmatch("(?:CZ)?([0-9]{8,10})", "".join(text.upper().split()))
    return f"CZ{match[1]}" if match else None


def invoice_number(prefix: str | None, year: int, sequence: int) -> str:
    """The year takes the place of `{yy}`, `{yyyy}` or a year typed in the prefix, and otherwise
    follows it.
    """
    start, found = re.subn(
        r"\{yyyy\}|(?<!\d)20\d\d(?!\d)|(\{yy\})",
        lambda at: str(year)[2 if at[1] else 0 :],
        prefix or "",
    )
    return f"{start}{'' if found else year}{sequence:04d}"
