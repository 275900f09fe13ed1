"""Giving unlocated places their coordinates from the register or the map.

Doubtful matches wait for a person.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from sqlalchemy import delete, select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.events import publish
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.text import fold
from aso.foundation.steps.kinds import stepped
from aso.records.places.addresses import shown_address
from aso.records.places.directory import loaded_sources
from aso.records.places.events import PlacesMoved
from aso.records.places.matching import Locator, Match
from aso.records.places.models import AddressMatch, Place, ShownAddress

_PLACES_AT_ONCE = 250


class LocatingResult(TypedDict):
    located: int
    doubtful: int
    notFound: int


@dataclass(frozen=True)
class _Found:
    # The place's, when it was looked up.
    version: int
    candidates: list[ShownAddress]
    is_sure: bool


def locate_places(
    actor: Actor, progress: Callable[[float], None] = lambda _: None
) -> LocatingResult:
    result = LocatingResult(located=0, doubtful=0, notFound=0)
    ids = _unlocated_ids()
    for number, batch in enumerate(batches(ids, _PLACES_AT_ONCE), 1):
        found = _look_up(batch)
        with short_transaction():
            _store(actor, found, result)
        progress(min(1, number * _PLACES_AT_ONCE / len(ids)))
    return result


@stepped(size=1)
def locate_the_unlocated(actor: Actor, _: Sequence[None]) -> None:
    """The last step of a change that makes places, which have no ids before it."""
    locate_some.later(actor, _unlocated_ids())


@stepped(size=60)
def locate_some(actor: Actor, ids: Sequence[int]) -> None:
    _store(actor, _look_up(ids), LocatingResult(located=0, doubtful=0, notFound=0))


def _unlocated_ids() -> Sequence[int]:
    """Neighbours come together, so the locator reads each street once."""
    if not loaded_sources():
        return []
    unlocated = select(Place.id).where(Place.is_active, Place.lat.is_(None))
    return db.session.scalars(unlocated.order_by(Place.city_key, Place.street_key)).all()


def _look_up(ids: Sequence[int]) -> dict[int, _Found]:
    places = select(
        Place.id, Place.version, Place.name, Place.street, Place.city, Place.postal_code
    ).where(Place.id.in_(ids), Place.lat.is_(None))
    locator = Locator()
    found = {}
    for place in db.session.execute(places).all():
        match = _match_of(locator, place.name, place.street, place.city, place.postal_code)
        candidates = [shown_address(address) for address in match.addresses]
        found[place.id] = _Found(place.version, candidates, is_sure=match.is_sure)
    return found


def _match_of(
    locator: Locator, name: str, street: str | None, city: str | None, postal_code: str | None
) -> Match:
    """A place's name may be its address, or have the number that its street lacks."""
    match = locator.find(street, city, postal_code) if street else Match()
    # A number alone is more likely the place's own than a house's.
    may_be_address = not name.strip(" .").isdigit() and fold(street or "") in fold(name)
    if match.has_number or not may_be_address or name == street:
        return match
    by_name = locator.find(name, city, postal_code)
    return by_name if by_name.has_number or not street else match


def _store(actor: Actor, found_by_place: dict[int, _Found], result: LocatingResult) -> None:
    db.session.execute(delete(AddressMatch).where(AddressMatch.place_id.in_(found_by_place)))
    moved = []
    for place in db.session.scalars(select(Place).where(Place.id.in_(found_by_place))):
        found = found_by_place[place.id]
        # A place that someone has edited meanwhile is left for the next run.
        if place.version != found.version or not found.candidates:
            result["notFound"] += 1
        elif found.is_sure:
            place.lat = found.candidates[0].lat
            place.lon = found.candidates[0].lon
            moved.append(place.id)
            result["located"] += 1
        else:
            db.session.add(AddressMatch(place_id=place.id, candidates=found.candidates))
            result["doubtful"] += 1
    publish(PlacesMoved(actor, moved))
