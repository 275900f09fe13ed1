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
    """Only its shape is checked, since persons and groups each have rules of their own."""
    match = re.fullmatch("(?:CZ)?([0-9]{8,10})", "".join(text.upper().split()))
    return f"CZ{match[1]}" if match else None


def invoice_number(prefix: str | None, year: int, sequence: int) -> str:
    """The year takes the place of `{yy}`, `{yyyy}` or a year in the prefix, or else follows it."""
    template = re.sub(r"(?<!\d)20\d\d(?!\d)", "{yyyy}", prefix or "")
    if "{yy}" not in template and "{yyyy}" not in template:
        template += "{yyyy}"
    start = template.replace("{yyyy}", str(year)).replace("{yy}", str(year)[2:])
    return f"{start}{sequence:04d}"
