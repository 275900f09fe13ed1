"""Finding the address of a place in the register."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.records.places.models import Address, Street

_POSTAL_CODE = re.compile(r"\d{3} ?\d\d")
_NUMBERS = re.compile(
    r"[ ,]*"
    # "č. p.", "č. ev.", "ev. č." or "č.", once folded.
    r"(?:(?P<kind>c\.? ?p|c\.? ?ev?|ev\.? ?c?|c)\.? ?)?"
    r"(?<!\w)(?P<first>\d+[a-z]?)(?: ?/ ?(?P<second>\d+[a-z]?))?$"
)
_ABBREVIATIONS = {
    "nam": "namesti",
    "tr": "trida",
    "nabr": "nabrezi",
    "sidl": "sidliste",
    "gen": "generala",
    "ul": "",
}
_MOST_CANDIDATES = 5
_MOST_NEIGHBOURS = 3


@dataclass(frozen=True)
class Typed:
    """The street line of an address, such as "Kovářská 12/5a" or "č. p. 7"."""

    street: str
    numbers: tuple[str, ...] = ()
    # It says that its number is the house's, and not that within the street.
    is_house_number: bool = False

    @classmethod
    def read(cls, line: str) -> "Typed":
        text = re.sub(r"\b(c\.? ?(?:p|ev?)\.?)(?=\d)", r"\1 ", fold(line))
        found = _NUMBERS.search(text)
        if not found:
            return cls(street=text)
        kind = found["kind"] or ""
        first = f"ev{found['first']}" if "e" in kind else found["first"]
        return cls(
            street=text[: found.start()],
            numbers=tuple(filter(None, [first, found["second"]])),
            is_house_number="p" in kind or "e" in kind,
        )

    def fits(self, address: Address) -> bool:
        if not self.numbers:
            return False
        if self.is_house_number and len(self.numbers) == 1:
            return address.house_number == self.numbers[0]
        return set(self.numbers) <= {address.house_number, address.street_number}


@dataclass(frozen=True)
class Match:
    # The best first.
    addresses: Sequence[Address]
    is_sure: bool = False


class Locator:
    """Finds places' addresses. It is sure only of one whose street, number and town all agree."""

    def __init__(self) -> None:
        self._streets_of_town = lru_cache(maxsize=500)(_read_town)
        self._addresses_of_street = lru_cache(maxsize=500)(_read_street)

    def find(self, line: str, city: str | None, postal_code: str | None) -> Match:
        """Without a city or a postal code, it looks for them after the line's first comma."""
        street_line, *rest = [part.strip() for part in line.split(",")]
        after_street = " ".join(rest)
        postal = re.sub(r"\D", "", postal_code or _postal_code_in(after_street))
        town = fold(city or _POSTAL_CODE.sub("", after_street))
        typed = Typed.read(street_line)

        streets, is_exact = self._streets_meant(typed, town)
        addresses = [each for street in streets for each in self._addresses_of_street(street.id)]
        fitting = [address for address in addresses if typed.fits(address)]
        if not fitting:
            nearest = sorted(addresses, key=lambda address: _gap(typed, address))
            return Match(nearest[:_MOST_NEIGHBOURS])
        same_post = [address for address in fitting if address.postal_code == postal]
        if postal and same_post:
            return Match(same_post[:_MOST_CANDIDATES], is_sure=is_exact and len(same_post) == 1)
        # A town's name may be one of several, and the others may not be loaded.
        is_known_town = bool(town) and (not postal or postal[:2] == fitting[0].postal_code[:2])
        is_sure = is_exact and is_known_town and len(fitting) == 1
        return Match(fitting[:_MOST_CANDIDATES], is_sure=is_sure)

    def _streets_meant(self, typed: Typed, town: str) -> tuple[list[Street], bool]:
        """The streets, and whether they have the very name that was typed."""
        wanted = _spelt_out(typed.street or town)
        streets = self._streets_of_town(town) if town else _named(typed.street)
        named = [street for street in streets if _spelt_out(street.search_name) == wanted]
        if named:
            return named, True
        # In a village with streets, people still write the village and the house's number.
        of_village = [street for street in streets if street.search_part == wanted]
        return of_village or _alike(wanted, streets), False


def _postal_code_in(text: str) -> str:
    found = _POSTAL_CODE.search(text)
    return found[0] if found else ""


def _read_town(town: str) -> Sequence[Street]:
    # "Praha 5" and "Brno-Líšeň" are in Praha and Brno.
    without_district = re.split(r" ?[-–,] ?| \d", town)[0]
    for name in dict.fromkeys([town, without_district]):
        is_there = (Street.search_town == name) | (Street.search_part == name)
        streets = db.session.scalars(select(Street).where(is_there)).all()
        if streets:
            return streets
    return []


def _read_street(street_id: int) -> Sequence[Address]:
    addresses = select(Address).where(Address.street_id == street_id).order_by(Address.id)
    return db.session.scalars(addresses).all()


def _named(name: str) -> Sequence[Street]:
    return db.session.scalars(select(Street).where(Street.search_name == name).limit(50)).all()


def _alike(wanted: str, streets: Sequence[Street]) -> list[Street]:
    close = get_close_matches(
        wanted, {_spelt_out(street.search_name) for street in streets}, n=2, cutoff=0.8
    )
    return [street for street in streets if _spelt_out(street.search_name) in close]


@lru_cache(maxsize=50_000)
def _spelt_out(name: str) -> str:
    words = [_ABBREVIATIONS.get(word, word) for word in re.findall(r"\w+", name)]
    return " ".join(filter(None, words))


def _gap(typed: Typed, address: Address) -> int:
    """How far its number is from the one that was typed."""

    def value(number: str) -> int:
        return int(re.sub(r"\D", "", number)[:9] or 0)

    wanted = value(typed.numbers[-1]) if typed.numbers else 1
    return abs(value(address.street_number or address.house_number) - wanted)
