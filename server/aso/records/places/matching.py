"""Finding the house that a typed address means.

The words are read against each street and village that has one of them in its name. A house is
sure only if one of the best readings accounts for every word, and they lead to no other house.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from aso.records.places import directory
from aso.records.places.directory import Area, House
from aso.records.places.house_numbers import PROVISIONAL, Numbers
from aso.records.places.models import Source
from aso.records.places.names import Fit, name_of, spans_of_locality
from aso.records.places.readings import Reading, read_as
from aso.records.places.typed import Typed

_MOST_CANDIDATES = 12
_MOST_NEIGHBOURS = 3
_LEAST_LIKENESS = 0.8
# In degrees of latitude. A map repeats an address on a building and its shops, within 200 m.
_SAME_HOUSE = 0.0018
# A street is in a town if it is within 1 km of its houses, and a village within 7 km.
_STREET_IN_TOWN = 0.009
_VILLAGE_OF_TOWN = 0.063


@dataclass(frozen=True)
class Match:
    # The best first. Each has coordinates.
    addresses: Sequence[House] = ()
    is_sure: bool = False
    # They have the typed number, and are not just its neighbours.
    has_number: bool = False


class _Hit(NamedTuple):
    reading: Reading
    house: House


class Locator:
    """It remembers what it has read, so make one for each transaction."""

    def __init__(self) -> None:
        self._sources = directory.loaded_sources()
        self._streets_in = lru_cache(maxsize=500)(directory.streets_in)
        self._parts_called = lru_cache(maxsize=500)(directory.parts_called)
        self._parts_of_town = lru_cache(maxsize=500)(lambda key: directory.parts_of_towns([key]))
        self._street_keys_in = lru_cache(maxsize=500)(_street_keys_by_initial)

    def find(self, line: str, city: str | None, postal_code: str | None) -> Match:
        """The line may hold the town and the postal code too."""
        typed = Typed.read(line, city, postal_code)
        if not typed.street_keys or not self._sources:
            return Match()
        match = self._find(typed)
        if match.addresses:
            return match
        for respelt in self._respellings(typed):
            if addresses := self._find(respelt).addresses:
                return Match(addresses)
        return match

    def _find(self, typed: Typed) -> Match:
        readings = self._readings(typed)
        registered = self._find_in(Source.REGISTER, typed, readings)
        if registered.is_sure:
            return registered
        mapped = self._find_in(Source.MAP, typed, readings)
        if not mapped.addresses:
            return registered
        # The register has every house of its towns. What only the map has there is just offered.
        if self._localities_named(typed, Source.REGISTER):
            if registered.has_number or not mapped.has_number:
                return registered
            return Match(mapped.addresses, has_number=True)
        is_maps_town = mapped.is_sure and self._localities_named(typed, Source.MAP)
        return registered if registered.has_number and not is_maps_town else mapped

    def _readings(self, typed: Typed) -> list[Reading]:
        """In the towns and villages that the words name."""
        areas = self._streets_in(typed.street_keys, typed.keys) + self._parts_called(typed.keys)
        readings = _read_all(typed, areas)
        if not any(each.is_whole and each.is_named and not each.remarks for each in readings):
            readings += self._readings_in_other_parts(typed, besides=set(areas))
        return readings

    def _readings_in_other_parts(self, typed: Typed, besides: set[Area]) -> list[Reading]:
        """A bare "č. p. 30" may be in any part of its town. Those not named all read alike."""
        parts_by_town = defaultdict(list)
        for key in typed.keys:
            for area in self._parts_of_town(key):
                if area.part and area not in besides:
                    parts_by_town[area.town].append(area)
        readings = []
        for parts in parts_by_town.values():
            for reading in _read_all(typed, parts[:1]):
                readings += [replace(reading, area=part) for part in parts]
        return readings

    def _find_in(self, source: Source, typed: Typed, readings: Sequence[Reading]) -> Match:
        if source not in self._sources:
            return Match()
        placed = [each for each in readings if each.area.source == source]
        hits = _hits(placed)
        is_cut_off = False
        # One street of a map may have its town on only some houses.
        telling = [hit.reading for hit in hits] if source == Source.MAP else placed
        if typed.possible_numbers and not any(each.is_whole and each.has_town for each in telling):
            areas = _streets_elsewhere(source, typed)
            is_cut_off = len(areas) == directory.MOST_NAMESAKES
            elsewhere = _read_all(typed, set(areas) - {each.area for each in placed})
            hits += _hits(elsewhere)
        hits = _likeliest(typed, [hit for hit in hits if _is_worth_offering(typed, hit)])

        located = [hit.house for hit in hits if hit.house.lat is not None]
        if not located:
            return Match(_neighbours(placed))
        is_sure = len(hits) == 1 and not is_cut_off and self._is_sure(typed, hits[0], placed)
        return Match(located[:_MOST_CANDIDATES], is_sure=is_sure, has_number=True)

    def _is_sure(self, typed: Typed, hit: _Hit, placed: Sequence[Reading]) -> bool:
        reading, house = hit
        if reading.strays or _is_other_post(typed, hit):
            return False
        if reading.other_town:
            return self._is_in_other_town(typed, hit, placed)
        # The house is missing from the street that fits better. Both its numbers are no chance.
        is_second_best = any(other.rank < reading.rank for other in placed)
        if is_second_best and reading.is_placed and not (reading.numbers or Numbers()).is_pair:
            return False
        if _is_same_post(typed, house):
            return True
        if reading.area.source == Source.MAP:
            return True
        # A register may lack the town that was meant, while a map covers the hauler's whole area.
        return reading.is_placed and not self._has_namesake(typed, reading)

    def _has_namesake(self, typed: Typed, reading: Reading) -> bool:
        """Where there is a plain Lomnice, that is not short for "Lomnice nad Popelkou"."""
        if not reading.is_town_shortened:
            return False
        stems = {name_of(name).stem for name in (reading.area.town, reading.area.part)}
        return any(name_of(area.part).words in stems for area in self._parts_called(typed.keys))

    def _is_in_other_town(self, typed: Typed, hit: _Hit, placed: Sequence[Reading]) -> bool:
        """Whether the house may lie in the typed town, though it is not stored under it."""
        reading, house = hit
        area = reading.area
        is_village = area.street is None
        if is_village and reading.is_named and _is_same_post(typed, house):
            # People write the town of their post office.
            return True
        if not area.is_town_guessed or not reading.is_named:
            return False
        towns = self._localities_named(typed, Source.MAP, besides=area.village)
        if not towns:
            knows_no_better = not area.town and (is_village or not area.part)
            return knows_no_better or _is_same_post(typed, house)
        # If that town has such a street, the house must be at it.
        streets = [each.area for each in placed if each.is_whole and each.area.street]
        # A city's outskirts are nearer to the villages around it. A Czech map, whose houses name
        # their part, has every street of the city, so there is no other that could be meant.
        is_outskirt = bool(area.part) and not streets
        reach = _VILLAGE_OF_TOWN if is_village or is_outskirt else _STREET_IN_TOWN
        return directory.has_house_near(streets or towns, *house.position, reach)

    def _localities_named(
        self, typed: Typed, source: Source, besides: Area | None = None
    ) -> list[Area]:
        """In the town's cell, if there is one."""
        if source not in self._sources:
            return []
        words = typed.words[typed.city_start :] or typed.words
        areas = list(self._parts_called(typed.keys))
        for key in typed.keys:
            areas += self._parts_of_town(key)
        # A map calls one town both "Krems" and "Krems an der Donau".
        worst = Fit.SHORTENED if source == Source.MAP else Fit.EXACT
        named = set()
        for name in {name for area in areas for name in (area.town, area.part)}:
            if any(span.fit <= worst for span in spans_of_locality(name_of(name), words)):
                named.add(name)
        return [
            area
            for area in areas
            if area.source == source and area != besides and named & {area.town, area.part}
        ]

    def _respellings(self, typed: Typed) -> Iterable[Typed]:
        """With one word changed to a like name of the same town."""
        towns = [self._street_keys_in(key) for key in typed.keys if self._parts_of_town(key)]
        for position, word in enumerate(typed.words[: typed.city_start]):
            if len(word.text) > 3 and word.text.isalpha():
                alike = {key for keys in towns for key in keys[word.text[0]]} - {word.text}
                for key in get_close_matches(word.text, alike, n=2, cutoff=_LEAST_LIKENESS):
                    yield typed.respelt(position, key)


def _street_keys_by_initial(town_key: str) -> defaultdict[str, list[str]]:
    """Comparing a word with all of a city's streets would take too long."""
    keys = defaultdict(list)
    for key in directory.street_keys_in(town_key):
        keys[key[:1]].append(key)
    return keys


def _read_all(typed: Typed, areas: Iterable[Area]) -> list[Reading]:
    readings = []
    for area in areas:
        reading = read_as(typed, area)
        # An unknown street's number says nothing about the town's číslo popisné.
        if reading and (reading.is_named or not reading.strays):
            readings.append(reading)
    return readings


def _streets_elsewhere(source: Source, typed: Typed) -> list[Area]:
    """Those that have such a name and number, in whatever town."""
    if source == Source.REGISTER and typed.postal_code:
        areas = directory.streets_at_post(
            typed.street_keys, typed.possible_numbers, typed.postal_code
        )
        return [area for area in areas if area.source == source]
    return directory.streets_anywhere(typed.street_keys, typed.possible_numbers, source)


def _hits(readings: Sequence[Reading]) -> list[_Hit]:
    """The houses that have the numbers of their reading."""
    numbered = {each.area: (each, each.numbers) for each in readings if each.numbers}
    wanted = {number for _, numbers in numbered.values() for number in numbers.to_look_for}
    named = [each for each in readings if each.is_named and each.is_whole and each.numbers]
    villages = [each.area for each in named if not each.area.street]
    houses = directory.houses_in(numbered, wanted)
    houses += directory.houses_in_namesake_streets(villages, wanted)
    exact = []
    loose = []
    for house in houses:
        for area in (house.area, house.area.village):
            if area not in numbered:
                continue
            reading, numbers = numbered[area]
            # A číslo orientační alone means nothing without its street.
            is_namesake = reading.is_named and house.area.street == area.part
            has_street = area.street is not None or is_namesake or numbers.is_pair
            if numbers.are(house.house_number, house.street_number if has_street else None):
                exact.append(_Hit(reading, house))
            elif numbers.are_loosely(house.house_number, house.street_number):
                loose.append(_Hit(reading, house))
    return exact or loose


def _is_worth_offering(typed: Typed, hit: _Hit) -> bool:
    """Every town has a Nádražní 5, so that of another town is not."""
    reading, house = hit
    area = reading.area
    if not reading.other_town or _is_same_post(typed, house):
        return True
    if area.is_town_guessed or (reading.is_placed and reading.is_named):
        return True
    said = [word.text for word in reading.other_town]
    return bool(get_close_matches(name_of(area.town).key, said, cutoff=_LEAST_LIKENESS))


def _likeliest(typed: Typed, hits: list[_Hit]) -> list[_Hit]:
    """Those that nothing in the words tells apart, each house once."""
    if not hits:
        return []
    hits = [hit for hit in hits if hit.reading.is_whole and not _is_other_post(typed, hit)] or hits
    best = min(hit.reading.rank for hit in hits)
    hits = [hit for hit in hits if hit.reading.rank == best]
    hits = [hit for hit in hits if _is_same_post(typed, hit.house)] or hits
    hits = [hit for hit in hits if not hit.reading.is_town_shortened] or hits
    distinct: list[_Hit] = []
    for hit in sorted(hits, key=_order_of_offer):
        if not any(_is_same_house(hit.house, other.house) for other in distinct):
            distinct.append(hit)
    return distinct


def _order_of_offer(hit: _Hit) -> tuple[bool, str, str, int, str, str, float]:
    area = hit.house.area
    number = hit.house.house_number
    side = hit.house.street_number or ""
    return (
        area.part != area.town,
        area.town,
        area.part,
        len(number),
        number,
        side,
        hit.house.lat or 0,
    )


def _is_same_house(one: House, other: House) -> bool:
    if one.area.source == Source.REGISTER or one.house_number != other.house_number:
        return one == other
    (lat, lon), (other_lat, other_lon) = one.position, other.position
    apart = hypot(lat - other_lat, (lon - other_lon) / 1.5)
    return apart < _SAME_HOUSE


def _is_same_post(typed: Typed, house: House) -> bool:
    return bool(typed.postal_code) and typed.postal_code == house.postal_code


def _is_other_post(typed: Typed, hit: _Hit) -> bool:
    """People mix up the codes of one city. Without its name, the code must be the very one."""
    if not (typed.postal_code and hit.house.postal_code):
        return False
    if hit.reading.is_placed and not hit.reading.other_town:
        # Prague's run from 100 00 to 199 00.
        digits = 1 if name_of(hit.house.area.town).key == "praha" else 2
        return typed.postal_code[:digits] != hit.house.postal_code[:digits]
    return typed.postal_code != hit.house.postal_code


def _neighbours(readings: Sequence[Reading]) -> list[House]:
    """The nearest numbers in the street or village that fits best."""
    named = [each for each in readings if each.is_named and not each.other_town]
    # A village's name beside unknown words is just the town of an unknown street.
    named = [each for each in named if each.area.street or not each.strays]
    if not named:
        return []
    best = min(named, key=lambda each: each.rank)
    areas = [each.area for each in named if each.rank == best.rank][:_MOST_CANDIDATES]
    numbers = best.numbers or Numbers()
    houses = directory.houses_in(areas, None)
    if best.numbers:
        houses += directory.houses_in(areas, numbers.to_look_for)

    def nearest_first(house: House) -> tuple[int, bool, str]:
        is_other_kind = (PROVISIONAL in house.house_number) != (
            PROVISIONAL in (numbers.house or "")
        )
        distance = numbers.distance_to(house.house_number, house.street_number)
        return distance, is_other_kind, house.house_number

    located = {house for house in houses if house.lat is not None}
    there = [house for house in located if house.area in areas or house.area.village in areas]
    return sorted(there, key=nearest_first)[:_MOST_NEIGHBOURS]
