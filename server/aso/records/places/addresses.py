"""Finding addresses in the register: as someone types, and for a place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from sqlalchemy import case, func, select

from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Data
from aso.records.places.models import Address, Place, Street

_NUMBERS = re.compile(
    r"[ ,]*(?:(?P<kind>c\.? ?p|c\.? ?ev?|ev\.? ?c?|c)\.? ?)?(?<!\w)(?P<first>\d+[a-z]?)(?: ?/ ?(?P<second>\d+[a-z]?))?$"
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


@dataclass(frozen=True)
class Typed:
    """The street line of an address, such as "Kovářská 12/5a" or "č. p. 7"."""

    street: str
    numbers: tuple[str, ...] = ()
    is_house_number: bool = False

    @classmethod
    def read(cls, line: str) -> "Typed":
        text = re.sub(r"\b(c\.? ?(?:p|ev?)\.?)(?=\d)", r"\1 ", fold(line))
        if not (found := _NUMBERS.search(text)):
            return cls(text)
        first = f"ev{found['first']}" if "e" in (found["kind"] or "") else found["first"]
        numbers = tuple(filter(None, [first, found["second"]]))
        return cls(text[: found.start()], numbers, bool(re.search("[pe]", found["kind"] or "")))

    def fits(self, address: Address) -> bool:
        own = (
            {address.house_number}
            if self.is_house_number and len(self.numbers) == 1
            else {address.house_number, address.street_number}
        )
        return bool(self.numbers) and own >= set(self.numbers)


def shown_address(address: Address) -> Data:
    number = "/".join(
        filter(None, [address.house_number.replace("ev", "č. ev. "), address.street_number])
    )
    return {
        "street": f"{address.street.name} {number}",
        "city": address.street.town,
        "part": address.street.part,
        "postal_code": f"{address.postal_code[:3]} {address.postal_code[3:]}",
        "lat": address.lat,
        "lon": address.lon,
    }


def suggestions(text: str, most: int = 8) -> list[Address]:
    """Addresses that have all the words, those in the hauler's own towns first."""
    words = re.findall(r"\d+\.|\w+", fold(text))[:8]
    numbers = [word for word in words if re.fullmatch(r"\d+[a-z]?", word)]
    names = [word for word in words if word not in numbers]
    if sum(map(len, names)) < 3:
        return []
    whole = Street.search_name + " " + Street.search_part + " " + Street.search_town
    own_towns = [
        fold(city or "") for city in db.session.scalars(select(Place.city).distinct().limit(2000))
    ]
    rank = case((Street.search_town.in_(own_towns), 0), else_=2) + case(
        (Street.search_name.startswith(names[0], autoescape=True), 0), else_=1
    )
    streets = select(Street.id).where(*(whole.contains(word, autoescape=True) for word in names))
    street_ids = db.session.scalars(
        streets.order_by(rank, func.length(Street.name), Street.id).limit(30)
    ).all()
    has_numbers = [
        Address.house_number.startswith(n)
        | Address.street_number.startswith(n)
        | (Address.postal_code == n)
        for n in numbers
    ]
    found = db.session.scalars(
        select(Address).where(Address.street_id.in_(street_ids), *has_numbers).limit(2000)
    )

    def best_first(address: Address) -> tuple[bool, int, int, str]:
        number = address.street_number or address.house_number
        is_exact = {address.house_number, address.street_number} >= set(numbers)
        return not is_exact, street_ids.index(address.street_id), len(number), number

    return sorted(found, key=best_first)[:most]


class Locator:
    """Finds places' addresses. It is sure only of one whose street, number and town all agree."""

    def __init__(self) -> None:
        self._streets_of_town = lru_cache(maxsize=500)(self._read_town)
        self._addresses = lru_cache(maxsize=500)(self._read_street)

    def find(
        self, line: str, city: str | None, postal_code: str | None
    ) -> tuple[bool, list[Address]]:
        """Whether the first candidate is sure, and the candidates."""
        line, *rest = [part.strip() for part in line.split(",")]
        after = " ".join(rest)
        postal = re.sub(r"\D", "", postal_code or next(iter(re.findall(r"\d{3} ?\d\d", after)), ""))
        town = fold(city or re.sub(r"\d{3} ?\d\d", "", after))
        typed = Typed.read(line)
        wanted = _spelt_out(typed.street or town)
        streets = self._streets_of_town(town) if town else _named(typed.street)
        named = [street for street in streets if _spelt_out(street.search_name) == wanted]
        is_exact = bool(named)
        if not is_exact:
            # In a village with streets, people still write the village and the house's number.
            named = [street for street in streets if street.search_part == wanted] or _alike(
                wanted, streets
            )
        addresses = [address for street in named for address in self._addresses(street.id)]
        fitting = [address for address in addresses if typed.fits(address)]
        if postal and (
            same_post := [address for address in fitting if address.postal_code == postal]
        ):
            return is_exact and len(same_post) == 1, same_post[:_MOST_CANDIDATES]
        if fitting:
            # A town's name may be one of several, and the others may not be loaded.
            is_known = bool(town) and (not postal or postal[:2] == fitting[0].postal_code[:2])
            return is_exact and is_known and len(fitting) == 1, fitting[:_MOST_CANDIDATES]
        return False, sorted(addresses, key=lambda address: _gap(typed, address))[:3]

    def _read_town(self, town: str) -> Sequence[Street]:
        # "Praha 5" and "Brno-Líšeň" are in Praha and Brno.
        for name in dict.fromkeys([town, re.split(r" ?[-–,] ?| \d", town)[0]]):
            if found := db.session.scalars(
                select(Street).where((Street.search_town == name) | (Street.search_part == name))
            ).all():
                return found
        return []

    def _read_street(self, street_id: int) -> Sequence[Address]:
        return db.session.scalars(
            select(Address).where(Address.street_id == street_id).order_by(Address.id)
        ).all()


def _named(name: str) -> Sequence[Street]:
    return db.session.scalars(select(Street).where(Street.search_name == name).limit(50)).all()


def _alike(wanted: str, streets: Sequence[Street]) -> list[Street]:
    close = get_close_matches(
        wanted, {_spelt_out(street.search_name) for street in streets}, n=2, cutoff=0.8
    )
    return [street for street in streets if _spelt_out(street.search_name) in close]


@lru_cache(maxsize=50_000)
def _spelt_out(name: str) -> str:
    return " ".join(
        filter(None, (_ABBREVIATIONS.get(word, word) for word in re.findall(r"\w+", name)))
    )


def _gap(typed: Typed, address: Address) -> int:
    def value(number: str) -> int:
        return int(re.sub(r"\D", "", number)[:9] or 0)

    wanted = value(typed.numbers[-1]) if typed.numbers else 1
    return abs(value(address.street_number or address.house_number) - wanted)
