"""The fields of an import, and the headers by which each is recognised in the five languages."""

import json
import re
from importlib.resources import files

from aso.foundation.core.text import fold

_HEADERS: dict[str, list[str]] = json.loads(
    (files("aso.work.imports") / "headers.json").read_bytes()
)
FIELDS = tuple(_HEADERS)


def header_key(header: object) -> str:
    """A header without case, accents, punctuation, or a unit in brackets."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", fold(str(header)[:200]))


_FIELD_OF = {
    header_key(name): field for field, names in _HEADERS.items() for name in (field, *names)
}


def field_of(header: object) -> str | None:
    # A price with VAT is not the price that ASO keeps.
    if re.search(r"\b(s|vc\w*\.?) ?dph|incl|inkl|brutto|ttc|com iva", fold(str(header)[:200])):
        return None
    field = _FIELD_OF.get(header_key(header))
    # Nor is one per year or tonne; and litres are not cubic metres.
    unit = "".join(re.findall(r"[(\[](.*?)[)\]]", fold(str(header)[:200])))
    if field == "price" and re.search(r"mes|month|monat|mois", unit):
        return "monthlyFee"
    return None if re.search(r"ro[kc]|year|jahr|\bano?\b|m3|\bt\b", unit) else field
