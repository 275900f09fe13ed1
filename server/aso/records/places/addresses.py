"""Suggesting stored addresses as someone types."""

import re
from collections.abc import Sequence

from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.records.places.directory import IS_CURRENT, House, houses_starting
from aso.records.places.house_numbers import LABEL_WORDS, PROVISIONAL, value_of
from aso.records.places.matching import Locator
from aso.records.places.models import MAP, Place, ShownAddress, Source, Street
from aso.records.places.names import TITLES
from aso.records.places.typed import Typed
from aso.records.places.words import Word

_MOST_WORDS = 8


def shown_address(house: House) -> ShownAddress:
    lat, lon = house.position
    area = house.area
    number = house.house_number.replace(PROVISIONAL, "č. ev. ")
    if house.street_number:
        number = "/".join(filter(None, [number, house.street_number]))
    return ShownAddress(
        street=f"{area.street} {number}",
        city=(area.part or area.town) if area.is_town_guessed else area.town,
        part=area.part,
        postal_code=_shown_postal_code(house),
        lat=lat,
        lon=lon,
        source=area.source,
    )


def _shown_postal_code(house: House) -> str:
    code = house.postal_code
    # Germany's have five digits too, but no space. A Czech house is always in a part of its town.
    is_czech = len(code) == 5 and bool(house.area.part)
    return f"{code[:3]} {code[3:]}" if is_czech else code


def suggestions(text: str, most: int = 8) -> list[ShownAddress]:
    """What the text means as it stands, and then what it may be the beginning of."""
    if len(re.sub(r"[\W\d]", "", text)) < 3:
        return []
    match = Locator().find(text, None, None)
    begun = _houses_begun(Typed.read(text, None, None))
    if match.is_sure:
        houses = [*match.addresses, *begun]
    elif match.has_number:
        houses = [*begun, *match.addresses]
    else:
        houses = begun or list(match.addresses)

    registered = {
        name
        for house in houses
        if house.area.source == Source.REGISTER
        for name in (house.area.town, house.area.part)
    }
    shown: dict[tuple[str, str, str], ShownAddress] = {}
    for house in houses:
        if house.area.source == Source.REGISTER or house.area.town not in registered:
            address = shown_address(house)
            shown.setdefault((address.street, address.city, address.part), address)
        if len(shown) == most:
            break
    return list(shown.values())


def _houses_begun(typed: Typed) -> list[House]:
    """Those that have all the words, in the hauler's own towns first."""
    names, numbers = _names_and_numbers(typed.words[:_MOST_WORDS])
    if not names:
        return []
    street_ids = _likeliest_streets(names)

    def best_first(house: House) -> tuple[bool, bool, int, int, str]:
        number = house.street_number or house.house_number
        is_exact = {house.house_number, house.street_number} >= set(numbers)
        is_other_post = not house.postal_code.startswith(typed.postal_code)
        street = street_ids.index(house.area.street_id)
        return not is_exact, is_other_post, street, value_of(number), number

    return sorted(houses_starting(street_ids, numbers), key=best_first)


def _names_and_numbers(words: Sequence[Word]) -> tuple[list[str], list[str]]:
    names = []
    numbers = []
    prefix = ""
    for word in words:
        if word.is_number and word.has_dot:
            # The "28." of "28. října".
            names.append(f"{word.text}.")
        elif word.is_number:
            numbers.append(prefix + word.text)
            prefix = ""
        elif word.text in LABEL_WORDS:
            prefix = PROVISIONAL if "e" in word.text else prefix
        elif word.short not in TITLES and word.short not in ("ul", "/"):
            # "nam" is in both "náměstí" and "nám."
            names.append(word.short if word.text.startswith(word.short) else word.spelt)
            prefix = ""
    return names, numbers


def _likeliest_streets(names: Sequence[str]) -> Sequence[int]:
    cities = db.session.scalars(select(Place.city).distinct().limit(2000))
    is_in_own_town = Street.search_town.in_([fold(city or "") for city in cities])
    starts_as_typed = Street.search_name.startswith(names[0], autoescape=True)
    whole_name = Street.search_name + " " + Street.search_part + " " + Street.search_town
    streets = (
        select(Street.id)
        .where(*(whole_name.contains(name, autoescape=True) for name in names), IS_CURRENT)
        .order_by(
            is_in_own_town.desc(),
            starts_as_typed.desc(),
            Street.town_code == MAP,
            func.length(Street.name),
            Street.id,
        )
        .limit(30)
    )
    return db.session.scalars(streets).all()
