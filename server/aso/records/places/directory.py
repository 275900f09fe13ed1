"""Reading the stored addresses: streets and villages by the keys of their names, and houses."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, func, select

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.records.places.models import MAP, Source
from aso.records.places.names import name_of

# With more streets of one name and number, only a town can tell them apart.
MOST_NAMESAKES = 40
_MOST_HOUSES = 2000


class Area(NamedTuple):
    """Where a house's number counts: in a street, or else in the whole part of a town."""

    town_code: int
    town: str
    is_town_guessed: bool
    part: str
    street: str | None = None
    street_id: int | None = None

    @property
    def source(self) -> Source:
        return Source.MAP if self.town_code == MAP else Source.REGISTER

    @property
    def village(self) -> "Area":
        return Area(self.town_code, self.town, self.is_town_guessed, self.part)

    @property
    def names_of_part(self) -> list[str]:
        """People call "Děčín IV-Podmokly" Podmokly."""
        numbered = re.fullmatch(r".+ [IVX]+-(.+)", self.part)
        return [self.part, numbered[1]] if numbered else [self.part]


class House(NamedTuple):
    area: Area
    house_number: str
    street_number: str | None
    postal_code: str
    lat: float | None
    lon: float | None

    @property
    def position(self) -> tuple[float, float]:
        """Of one that has it, as all of a map's do."""
        assert self.lat is not None
        assert self.lon is not None
        return self.lat, self.lon


# The statements are built once, since a step runs hundreds of them.
_streets = table("streets").c
_editions = table("address_editions").c
_addresses = table("addresses").c
_VILLAGE = (_streets.town_code, _streets.town, _streets.is_town_guessed, _streets.part)
_AREA = (*_VILLAGE, _streets.name, _streets.id)
_HOUSE = (
    _addresses.house_number,
    _addresses.street_number,
    _addresses.postal_code,
    _addresses.lat,
    _addresses.lon,
)
IS_CURRENT = (
    select(_editions.is_current).where(_editions.id == _streets.edition_id).scalar_subquery()
)


def _list(name: str) -> Any:
    return bindparam(name, expanding=True)


_IN_TOWN = _streets.town_key.in_(_list("towns"))
_IN_PART = _streets.part_key.in_(_list("parts"))
_HAS_NUMBER = _addresses.house_number.in_(_list("numbers"))
_HAS_EITHER_NUMBER = _HAS_NUMBER | _addresses.street_number.in_(_list("numbers"))
_OF_STREET = _addresses.street_id == _streets.id

_NAMED = select(*_AREA).where(
    _streets.name_key.in_(_list("names")), _streets.name != _streets.part, IS_CURRENT
)
# Adding to a key keeps SQLite from its index, by which it would read all of Prague.
_STREETS_IN = _NAMED.where(
    (_streets.town_key + "").in_(_list("towns")) | (_streets.part_key + "").in_(_list("parts"))
)
_A_HOUSE = select(_addresses.id).where(_OF_STREET, _HAS_EITHER_NUMBER)
_AT_POST = _A_HOUSE.where(_addresses.postal_code == bindparam("postal_code"))
# One house tells a street's postal region, which spares reading the rest of most streets.
_REGION = select(func.substr(_addresses.postal_code, 1, 1)).where(_OF_STREET).limit(1)
_STREETS_AT_POST = _NAMED.where(
    _REGION.scalar_subquery() == bindparam("region"), _AT_POST.exists()
).limit(MOST_NAMESAKES)
_STREETS_ANYWHERE = {
    source: _NAMED.where(is_of_source, _A_HOUSE.exists()).limit(MOST_NAMESAKES)
    for source, is_of_source in (
        (Source.REGISTER, _streets.town_code != MAP),
        (Source.MAP, _streets.town_code + 0 == MAP),
    )
}
_PARTS = select(*_VILLAGE).where(_IN_PART, IS_CURRENT).distinct()
_PARTS_OF_TOWNS = select(*_VILLAGE).where(_IN_TOWN, IS_CURRENT).distinct()
_KEYS_IN_TOWNS = select(_streets.name_key).where(_IN_TOWN).distinct()

_HOUSES = select(*_AREA, *_HOUSE).where(_OF_STREET)
_OF_STREETS = _HOUSES.where(_addresses.street_id.in_(_list("ids")))
_OF_VILLAGES = _HOUSES.where(_IN_PART, _IN_TOWN, IS_CURRENT)
_NUMBERED_OF_STREETS = _OF_STREETS.where(_HAS_EITHER_NUMBER)
_NUMBERED_OF_VILLAGES = _OF_VILLAGES.where(_HAS_NUMBER)
_ALL_OF_STREETS = _OF_STREETS.limit(_MOST_HOUSES)
_UNDER_VILLAGES_NAME = _OF_VILLAGES.where(_streets.name == _streets.part)
_ALL_OF_VILLAGES = _UNDER_VILLAGES_NAME.limit(_MOST_HOUSES)
_OF_NAMESAKE_STREETS = _UNDER_VILLAGES_NAME.where(_addresses.street_number.in_(_list("numbers")))


def _rows(statement: Executable, **values: object) -> Sequence[Any]:
    return db.session.connection().execute(statement, values).all()


def _areas(statement: Executable, **values: object) -> list[Area]:
    return [Area(*row) for row in _rows(statement, **values)]


def _houses(rows: Iterable[Any]) -> list[House]:
    return [House(Area(*row[: len(_AREA)]), *row[len(_AREA) :]) for row in rows]


def _keys_of(areas: Collection[Area]) -> dict[str, list[str]]:
    return {
        "towns": list({name_of(area.town).key for area in areas}),
        "parts": list({name_of(area.part).key for area in areas}),
    }


def loaded_sources() -> set[Source]:
    is_map = select(_editions.town_code == MAP).where(_editions.is_current).distinct()
    return {Source.MAP if row[0] else Source.REGISTER for row in _rows(is_map)}


def streets_in(names: Sequence[str], localities: Sequence[str]) -> list[Area]:
    return _areas(_STREETS_IN, names=names, towns=localities, parts=localities)


def streets_at_post(names: Sequence[str], numbers: Sequence[str], postal_code: str) -> list[Area]:
    return _areas(
        _STREETS_AT_POST,
        names=names,
        numbers=numbers,
        postal_code=postal_code,
        region=postal_code[0],
    )


def streets_anywhere(names: Sequence[str], numbers: Sequence[str], source: Source) -> list[Area]:
    return _areas(_STREETS_ANYWHERE[source], names=names, numbers=numbers)


def parts_called(keys: Sequence[str]) -> list[Area]:
    return _areas(_PARTS, parts=keys)


def parts_of_towns(keys: Sequence[str]) -> list[Area]:
    return _areas(_PARTS_OF_TOWNS, towns=keys)


def street_keys_in(town_key: str) -> list[str]:
    return [row[0] for row in _rows(_KEYS_IN_TOWNS, towns=[town_key])]


def houses_in(areas: Collection[Area], numbers: Collection[str] | None) -> list[House]:
    """Those with any of the numbers, or else all. There may be others of like-named villages."""
    rows: list[Any] = []
    wanted = {} if numbers is None else {"numbers": list(numbers)}
    if ids := [area.street_id for area in areas if area.street_id]:
        rows += _rows(_NUMBERED_OF_STREETS if wanted else _ALL_OF_STREETS, ids=ids, **wanted)
    if villages := [area for area in areas if not area.street_id]:
        statement = _NUMBERED_OF_VILLAGES if wanted else _ALL_OF_VILLAGES
        rows += _rows(statement, **_keys_of(villages), **wanted)
    return _houses(dict.fromkeys(rows))


def houses_in_namesake_streets(villages: Collection[Area], numbers: Collection[str]) -> list[House]:
    """By their číslo orientační, in a street that has the name of its own village."""
    if not villages:
        return []
    return _houses(_rows(_OF_NAMESAKE_STREETS, **_keys_of(villages), numbers=list(numbers)))


def houses_starting(street_ids: Sequence[int], numbers: Sequence[str]) -> list[House]:
    """Those that have each of the numbers, or one that begins with it."""
    houses = _ALL_OF_STREETS.where(_addresses.lat.is_not(None))
    for number in numbers:
        houses = houses.where(
            _addresses.house_number.startswith(number) | _addresses.street_number.startswith(number)
        )
    return _houses(_rows(houses, ids=street_ids))


def has_house_near(areas: Collection[Area], lat: float, lon: float, degrees: float) -> bool:
    """In any of these streets or villages."""
    # Around 50° north, a degree of longitude is two thirds as long.
    near = _HOUSES.where(
        _addresses.lat.between(lat - degrees, lat + degrees),
        _addresses.lon.between(lon - 1.5 * degrees, lon + 1.5 * degrees),
        IS_CURRENT,
    ).limit(1)
    if ids := [area.street_id for area in areas if area.street_id]:
        return bool(_rows(near.where(_streets.id.in_(ids))))
    return bool(_rows(near.where(_IN_TOWN, _IN_PART), **_keys_of(areas)))
