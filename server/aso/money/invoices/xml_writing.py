"""Values as the text of XML elements."""

import re
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement

from aso.foundation.core.money import format_money

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Value = str | int | bool | Decimal | date


def add(parent: Element, name: str, value: Value | None) -> None:
    """None leaves the element out."""
    if value is not None:
        SubElement(parent, name).text = as_text(value)


def as_text(value: Value) -> str:
    if isinstance(value, Decimal):
        return format_money(value)
    if isinstance(value, bool):
        return str(value).lower()
    return _NOT_IN_XML.sub(" ", str(value))
