"""Splitting an address that is typed in one cell, such as "Lipová 1, 602 00 Brno"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from aso.foundation.core.text import fold

# Czech and Slovak, German and French, Portuguese, and British.
_POSTAL_CODE = re.compile(
    r"(?<![\w/-])(?:PSČ:? ?|(?:CZ|SK|D|F)-)?"
    r"(\d{3} ?\d\d|\d{4}-\d{3}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})(?![\w/])"
)
_NUMBER = r"\d{1,4}(?: ?/ ?\d{1,4})?(?: ?[a-zA-Z]\b| bis| ter)?"
_BARE_NUMBER = re.compile(rf"(?:č\. ?p\.|čp\.?|č\. ?ev\.|ev\. ?č\.|č\.|n\.?[º°])? ?{_NUMBER}")
_TOWN_AFTER_NUMBER = re.compile(rf"(.*[^\W\d].* {_NUMBER}) (?:[-–] )?([^\W\d]{{2}}\D+|Praha \d\d?)")
_TOWN = re.compile(r"[^\W\d]{2}\D*(?: \d\d?(?: ?[-–] ?\D+)?)?")
_NUMBERED_DISTRICT = re.compile(r"(praha|plzen|ostrava|paris|lyon|marseille) \d\d?\b.*")
_COUNTRIES = re.compile(
    r"cr|cz|cesko|ceska republika|czechia|czech republic|sr|sk|slovensko|slovenska republika"
    r"|deutschland|germany|france|portugal|uk|united kingdom"
)


@dataclass(frozen=True)
class WholeAddress:
    # With its number.
    street: str
    city: str
    postal_code: str
    # What stands before the street, such as a hotel's name.
    name: str


@lru_cache(maxsize=8192)
def split_address(text: str) -> WholeAddress | None:
    """None for a street alone, and for what is no address."""
    if len(text) > 200:
        return None
    postal_code = _POSTAL_CODE.search(text)
    parts = _parts_of(_POSTAL_CODE.sub(",", text, count=1))
    at = next((index for index, part in enumerate(parts) if _is_numbered_street(part)), None)
    if at is None:
        if not postal_code or postal_code.end() == len(text) or not 1 <= len(parts) <= 2:
            return None
        # "Náves, 273 01 Lhota", or the town alone.
        parts = parts if len(parts) == 2 else ["", *parts]
        at = 0
    before, street, after = parts[:at], parts[at], parts[at + 1 :]

    towns = [part for part in after if _is_town(part)]
    street = ", ".join([street, *(part for part in after if part not in towns)])
    if not towns and before and _is_town(before[0]):
        towns = [before.pop(0)]
    if not towns and not postal_code:
        return None
    if _BARE_NUMBER.fullmatch(street) and towns:
        # A village without streets numbers its houses under its own name.
        street = f"{towns[0]} {street}"
    return WholeAddress(
        street=street,
        # Beside a postal code, the part of a town comes before the town and adds nothing.
        city=towns[-1] if postal_code and towns else ", ".join(towns),
        postal_code=postal_code[1] if postal_code else "",
        name=", ".join(before),
    )


def _parts_of(text: str) -> list[str]:
    parts = [part.strip(" -–") for part in re.split("[,;]", text)]
    parts = [part for part in parts if part and not _COUNTRIES.fullmatch(fold(part))]
    if len(parts) == 1 and (unparted := _TOWN_AFTER_NUMBER.fullmatch(parts[0])):
        # "Náměstí 28. října" has a dot, and "Třída 1 máje" no capital.
        return list(unparted.groups()) if _is_town(unparted[2]) else parts
    if len(parts) >= 2 and _BARE_NUMBER.fullmatch(parts[1]):
        return [f"{parts[0]} {parts[1]}", *parts[2:]]
    if len(parts) >= 3 and parts[0][0].isdigit() and _BARE_NUMBER.fullmatch(parts[0]):
        return [f"{parts[0]} {parts[1]}", *parts[2:]]
    return parts


def _is_numbered_street(part: str) -> bool:
    return any(map(str.isdigit, part)) and not _NUMBERED_DISTRICT.fullmatch(fold(part))


def _is_town(part: str) -> bool:
    return part[0].isupper() and _TOWN.fullmatch(part) is not None
