"""Finding customers by a phone number, however it was spaced and typed."""

import re
from typing import Any

from sqlalchemy import ColumnElement, false, func, select

from aso.foundation.core.models import table
from aso.records.customers.models import Customer

_SEPARATORS = " \xa0-./()"
_PHONE = re.compile(r"(?:\+420|00420|\+|00)?([0-9]{4,15})")


def digits_of_phone(typed: str) -> str | None:
    """Without the Czech prefix, which a stored number may lack. None if it is no number."""
    bare = _PHONE.fullmatch("".join(letter for letter in typed if letter not in _SEPARATORS))
    if bare is None:
        return None
    digits = bare[1]
    return digits.removeprefix("420") if len(digits) == 12 else digits


def has_digits(phone: Any, digits: str) -> ColumnElement[bool]:
    for separator in _SEPARATORS:
        phone = func.replace(phone, separator, "")
    found: ColumnElement[bool] = phone.contains(digits)
    return found


def has_phone(typed: str) -> ColumnElement[bool]:
    """Their own, that of one of their logins, or their contact's at a place."""
    digits = digits_of_phone(typed)
    if digits is None:
        return false()
    users, links = table("ab_user").c, table("customer_places").c
    of_logins = select(users.customer_id).where(has_digits(users.phone, digits))
    of_places = select(links.customer_id).where(has_digits(links.contact_phone, digits))
    return has_digits(Customer.phone, digits) | Customer.id.in_(of_logins.union(of_places))
