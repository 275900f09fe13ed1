"""Suggesting addresses of the register as someone types."""

import re
from collections.abc import Sequence

from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.records.places.models import Address, Place, ShownAddress, Street


def shown_address(address: Address) -> ShownAddress:
    number = address.house_number.replace("ev", "č. ev. ")
    if address.street_number:
        number = "/".join(filter(None, [number, address.street_number]))
    return ShownAddress(
        street=f"{address.street.name} {number}",
        city=address.street.town,
        part=address.street.part,
        postal_code=f"{address.postal_code[:3]} {address.postal_code[3:]}",
        lat=address.lat,
        lon=address.lon,
    )


def suggestions(text: str, most: int = 8) -> list[Address]:
    """Addresses that have all the words, those in the hauler's own towns first."""
    # The "28." of "28. října" is a part of the street's name.
    words = re.findall(r"\d+\.|\w+", fold(text))[:8]
    numbers = [word for word in words if re.fullmatch(r"\d+[a-z]?", word)]
    names = [word for word in words if word not in numbers]
    if len("".join(names)) < 3:
        return []
    street_ids = _likeliest_streets(names)
    addresses = select(Address).where(Address.street_id.in_(street_ids))
    for number in numbers:
        addresses = addresses.where(
            Address.house_number.startswith(number)
            | Address.street_number.startswith(number)
            | (Address.postal_code == number)
        )

    def best_first(address: Address) -> tuple[bool, int, int, str]:
        number = address.street_number or address.house_number
        is_exact = {address.house_number, address.street_number} >= set(numbers)
        return not is_exact, street_ids.index(address.street_id), len(number), number

    return sorted(db.session.scalars(addresses.limit(2000)), key=best_first)[:most]


def _likeliest_streets(names: Sequence[str]) -> Sequence[int]:
    cities = db.session.scalars(select(Place.city).distinct().limit(2000))
    is_in_own_town = Street.search_town.in_([fold(city or "") for city in cities])
    starts_as_typed = Street.search_name.startswith(names[0], autoescape=True)
    whole_name = Street.search_name + " " + Street.search_part + " " + Street.search_town
    streets = (
        select(Street.id)
        .where(*(whole_name.contains(word, autoescape=True) for word in names))
        .order_by(
            is_in_own_town.desc(), starts_as_typed.desc(), func.length(Street.name), Street.id
        )
        .limit(30)
    )
    return db.session.scalars(streets).all()
