"""Giving unlocated places their coordinates from the register.

Doubtful matches wait for a person.
"""

from collections.abc import Callable

from sqlalchemy import delete, select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db, transaction
from aso.foundation.core.events import publish
from aso.foundation.web.schemas import Data
from aso.records.places.addresses import Locator, shown_address
from aso.records.places.events import PlacesMoved
from aso.records.places.models import AddressMatch, Place, Street


def locate_places(actor: Actor, progress: Callable[[float], None] = lambda _: None) -> Data:
    counts = {"located": 0, "doubtful": 0, "notFound": 0}
    if db.session.scalar(select(Street.id).limit(1)) is None:
        return counts
    unlocated = select(
        Place.id, Place.version, Place.name, Place.street, Place.city, Place.postal_code
    )
    unlocated = unlocated.where(Place.is_active, Place.lat.is_(None)).order_by(
        Place.city_key, Place.street_key
    )
    places = db.session.execute(unlocated).all()
    for number, batch in enumerate(batches(places, 1000)):
        locator, found = Locator(), {}
        for place in batch:
            is_sure, addresses = locator.find(
                place.street or place.name, place.city, place.postal_code
            )
            found[place.id, place.version] = (
                is_sure,
                [shown_address(address) for address in addresses],
            )
        with transaction():
            _store(actor, found, counts)
        progress(min(1, 1000 * (number + 1) / len(places)))
    return counts


def _store(
    actor: Actor, found: dict[tuple[int, int], tuple[bool, list[Data]]], counts: dict[str, int]
) -> None:
    ids, moved = [id for id, _ in found], []
    db.session.execute(delete(AddressMatch).where(AddressMatch.place_id.in_(ids)))
    for place in db.session.scalars(select(Place).where(Place.id.in_(ids))):
        # A place that someone has edited meanwhile is left for the next run.
        is_sure, candidates = found.get((place.id, place.version), (False, []))
        counts["located" if is_sure else "doubtful" if candidates else "notFound"] += 1
        if is_sure:
            place.lat, place.lon = candidates[0]["lat"], candidates[0]["lon"]
            moved.append(place.id)
        elif candidates:
            db.session.add(AddressMatch(place_id=place.id, candidates=candidates))
    publish(PlacesMoved(actor, moved))
