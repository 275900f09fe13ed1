"""Storing the addresses of an OpenStreetMap extract, for towns that have no register."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import length_hint

from aso.records.places.editions import NewAddress, StreetName, replacing_addresses
from aso.records.places.house_numbers import PROVISIONAL, Numbers, read_numbers
from aso.records.places.models import MAP
from aso.records.places.names import GERMAN_KINDS, name_of
from aso.records.places.words import words_of

_AT_ONCE = 10_000
_LONGEST_TAG = 120
_LONGEST_RANGE = 10


@dataclass(frozen=True)
class MapAddress:
    """The `addr:*` tags of a node or a building."""

    street: str | None
    place: str | None
    city: str | None
    postal_code: str | None
    house_number: str | None
    conscription_number: str | None
    provisional_number: str | None
    street_number: str | None
    lat: float
    lon: float
    # For one without a city.
    nearest_town: str | None = None


def load_map_addresses(addresses: Iterable[MapAddress], progress: Callable[[float], None]) -> int:
    """Replaces those of the earlier map, and counts those that have a name and a number.

    Call it between transactions. If reading them fails, the earlier ones stay.
    """
    expected = length_hint(addresses)
    remaining = iter(addresses)
    read = usable = 0
    with replacing_addresses([MAP]) as draft:
        while batch := list(islice(remaining, _AT_ONCE)):
            houses = [list(_houses_of(address)) for address in batch]
            draft.add([house for of_address in houses for house in of_address])
            usable += sum(map(bool, houses))
            read += len(batch)
            # A stream does not say how long it is.
            progress(read / max(read, expected or read + 10 * _AT_ONCE))
    progress(1)
    return usable


def _houses_of(address: MapAddress) -> Iterator[NewAddress]:
    street = _street_of(address)
    if street is None:
        return
    postal_code = re.sub(r"\D", "", _text(address.postal_code).partition(";")[0])
    for house_number, street_number in _numbers_of(address, postal_code):
        yield NewAddress(
            street=street,
            house_number=house_number,
            street_number=street_number,
            postal_code=postal_code,
            lat=round(address.lat, 6),
            lon=round(address.lon, 6),
        )


def _street_of(address: MapAddress) -> StreetName | None:
    city = _text(address.city)
    part = _text(address.place)
    # Only these are counted through a whole town. Any other number needs its street.
    if not part and (address.conscription_number or address.provisional_number):
        part = city
    name = _text(address.street) or part
    if not name:
        return None
    town = city or _text(address.nearest_town)
    return StreetName(town_code=MAP, town=town, part=part, name=name, is_town_guessed=not city)


def _numbers_of(address: MapAddress, postal_code: str) -> Iterator[tuple[str, str | None]]:
    """As `Address` stores them. One building may have several."""
    listed = [_read(text) for text in re.split(r"[;,]", _text(address.house_number))]
    house = _read(address.conscription_number).plain
    if not house and (provisional := _read(address.provisional_number).plain):
        house = PROVISIONAL + provisional
    if house:
        shown = listed[0].street or listed[0].plain
        in_street = shown if shown != house.removeprefix(PROVISIONAL) else None
        yield house, _read(address.street_number).plain or in_street
        return
    for numbers in listed if address.house_number else [_read(address.street_number)]:
        if numbers.plain:
            for number in _with_members(numbers.plain):
                yield number, None
        elif numbers.house:
            # In Austria, what follows a slash is a staircase or a door.
            yield numbers.house, None if _is_german(address, postal_code) else numbers.street


def _is_german(address: MapAddress, postal_code: str) -> bool:
    words = name_of(_text(address.street)).words
    return len(postal_code) == 4 or any(word.short in GERMAN_KINDS for word in words)


def _with_members(number: str) -> list[str]:
    """A range "5-9" is also 5, 7 and 9, and "32a-b" is also 32a and 32b."""
    if found := re.fullmatch(r"(\d+)-(\d+)", number):
        first, last = int(found[1]), int(found[2])
        members = range(first, last + 1, 1 if (last - first) % 2 else 2)
        return [number, *map(str, members[:_LONGEST_RANGE])]
    if found := re.fullmatch(r"(\d+)([a-z])-([a-z])", number):
        letters = range(ord(found[2]), ord(found[3]) + 1)
        return [number, *(found[1] + chr(letter) for letter in letters)]
    return [number]


def _read(tag: str | None) -> Numbers:
    return (tag and read_numbers(words_of(_text(tag)))) or Numbers()


def _text(tag: str | None) -> str:
    return (tag or "").replace("\x00", "").strip()[:_LONGEST_TAG]
