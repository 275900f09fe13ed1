"""Writing each address of a register as people do, and judging what the locator makes of it.

Which houses a wording may truly mean is worked out here from the rows, with no code of the locator.
"""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from pyproj import Transformer

from aso.records.places.matching import Locator

OUTCOMES = ("found", "ambiguous", "missed", "wrong")
_TO_WGS84 = Transformer.from_crs("EPSG:5514", "EPSG:4326", always_xy=True)


@dataclass(frozen=True)
class Row:
    town: str
    part: str
    street: str
    is_cabin: bool
    house: str
    in_street: str
    post: str
    position: tuple[float, float] | None

    @property
    def name(self) -> str:
        return self.street or self.part

    @property
    def spaced_post(self) -> str:
        return f"{self.post[:3]} {self.post[3:]}"

    def number(self, house: str = "", cabin: str = "č. ev. ") -> str:
        return (cabin if self.is_cabin else house) + self.house

    def both(self, cabin: str = "č. ev. ") -> str:
        return "/".join(filter(None, [self.number(cabin=cabin), self.in_street]))

    @property
    def short(self) -> str:
        return self.in_street or self.number()


def rows_of(text: str) -> Iterator[Row]:
    for cells in list(csv.reader(io.StringIO(text), delimiter=";"))[1:]:
        position = None
        if cells[16]:
            lon, lat = _TO_WGS84.transform(-float(cells[16]), -float(cells[17]))
            position = (round(lat, 6), round(lon, 6))
        yield Row(
            town=cells[2],
            part=cells[8],
            street=cells[10],
            is_cabin="ev" in cells[11],
            house=cells[12],
            in_street=cells[13] + cells[14],
            post=cells[15],
            position=position,
        )


@dataclass(frozen=True)
class Said:
    line: str
    city: str | None = None
    post: str | None = None
    # What the words tell: the name, or else the "part" or only the "town".
    within: str = "name"
    # "both" that the house has, the "short" one, or the "house" number with its label.
    number: str = "both"
    says_town: bool = True
    says_post: bool = False


def plain(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()


def abbreviated(name: str) -> str:
    """So "Josefa Jana Fučíka" is "J. J. Fučíka", and "Husovo náměstí" is "Husovo nám."."""
    name = re.sub(
        r"\b(Ant|Jos|Jan|Karl|Ludv|Edv|Bož|Fran|Tom|Garr)\w*[ae]y? (?=[A-ZČŠŽ])", _initial, name
    )
    for short in ("nám", "tř", "nábř", "sídl"):
        name = re.sub(rf"\b({short})(ěstí|ída|eží|iště)\b", r"\1.", name, flags=re.IGNORECASE)
    return re.sub(r" (n|p)[ao]d (\w)\w+$", r" \1. \2.", name)


def _initial(found: re.Match[str]) -> str:
    return f"{found[1][0]}. "


def _with_part(row: Row) -> str:
    return row.town if row.part == row.town else f"{row.town} - {row.part}"


def _in_street(row: Row) -> str:
    return f"ul. {row.street}" if row.street else row.part


WORDINGS: dict[str, Callable[[Row], Said]] = {
    "as ASO shows it": lambda r: Said(
        f"{r.name} {r.both()}", r.town, r.spaced_post, says_post=True
    ),
    "without the postal code": lambda r: Said(f"{r.name} {r.both()}", r.town),
    "no accents, small letters": lambda r: Said(plain(f"{r.name} {r.both()}"), plain(r.town)),
    "capitals, one cell": lambda r: Said(f"{r.name} {r.both('E')}, {r.town}".upper()),
    "one cell with the postal code": lambda r: Said(
        f"{r.name} {r.both('ev. č. ')}, {r.spaced_post} {r.town}", says_post=True
    ),
    "no commas": lambda r: Said(f"{r.name} {r.both('ev.')} {r.post} {r.town}", says_post=True),
    "the town first": lambda r: Said(f"{r.town}, {r.name} {r.short}", number="short"),
    "the short number": lambda r: Said(f"{_in_street(r)} {r.short}", r.town, number="short"),
    "the number first": lambda r: Said(f"{r.short} {r.name}", r.town, number="short"),
    "č.p. 30": lambda r: Said(f"{r.name} {r.number('č.p. ', 'č.ev. ')}", r.town, number="house"),
    "čp.30": lambda r: Said(f"{r.name}, {r.number('čp.', 'ev.č.')}", r.town, number="house"),
    "abbreviations": lambda r: Said(f"{abbreviated(r.name)} {r.both('E')}", abbreviated(r.town)),
    "the town with its part": lambda r: Said(f"{r.name} {r.both()}", _with_part(r)),
    "the post office's number": lambda r: Said(f"{r.name} {r.both()}, {r.town} 1"),
    "the postal code for the town": lambda r: Said(
        f"{r.name} {r.both()}", post=r.post, says_town=False, says_post=True
    ),
    "the village for the town": lambda r: Said(f"{r.name} {r.both()}", r.part, says_town=False),
    "the village for the street": lambda r: Said(
        f"{r.part} {r.number()}", r.town, within="part", number="house"
    ),
    "the village alone": lambda r: Said(
        f"{r.part} {r.number('č. p. ')}", within="part", number="house", says_town=False
    ),
    "the number and the town": lambda r: Said(
        r.number("č. p. "), r.town, within="town", number="house"
    ),
}


class Judge:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._by_number: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            for number in {row.number(), row.in_street} - {""}:
                self._by_number[number].append(row)

    def outcome(self, locator: Locator, row: Row, said: Said) -> str:
        match = locator.find(said.line, said.city, said.post)
        offered = [(house.lat, house.lon) for house in match.addresses]
        if match.is_sure:
            return "found" if offered[0] == row.position else "wrong"
        meant = self._meant(row, said)
        is_offered = row.position in offered or len(meant) > len(offered) > 1
        return "ambiguous" if len(meant) > 1 and is_offered else "missed"

    def _meant(self, row: Row, said: Said) -> list[Row]:
        number = row.short if said.number == "short" else row.number()
        meant = []
        for other in self._by_number[number]:
            if said.number == "house" and other.number() != number:
                continue
            if said.number == "both" and row.in_street and other.both() != row.both():
                continue
            if (said.says_town and other.town != row.town) or (
                said.says_post and other.post != row.post
            ):
                continue
            names = {"name": (row.name, other.name), "part": (row.part, other.part)}
            one, another = names.get(said.within, ("", ""))
            # A village's name alone may be a street's elsewhere.
            is_street = not said.says_town and plain(one) == plain(other.street)
            if plain(one) == plain(another) or is_street:
                meant.append(other)
        return meant
