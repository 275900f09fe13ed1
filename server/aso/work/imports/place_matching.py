"""Finding the place that a row speaks of: by its id, its spot, its address, or its customer."""

import re
from collections import defaultdict
from collections.abc import Hashable

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.geography import Point, metres_between
from aso.foundation.core.text import fold
from aso.records.customers.models import CustomerPlace
from aso.records.fleet.models import Depot
from aso.work.imports.coordinates import HomeArea
from aso.work.imports.drafts import Draft, Said
from aso.work.imports.matching import Customers, Index, agrees, has_other_street_in_file, name_key
from aso.work.imports.problems import Held
from aso.work.imports.whole_addresses import split_address

_SAME_SPOT_M = 3
_SAME_SITE_M = 100
_LONGEST_NOTE = 2000

# A square of a grid, a thousandth of a degree across.
Area = tuple[int, int]


class Places(Index):
    def __init__(self, customers: Customers) -> None:
        super().__init__(
            "places",
            "name",
            "external_id",
            "street",
            "city",
            "postal_code",
            "access_note",
            "lat",
            "lon",
        )
        depots = [(lat, lon) for lat, lon in db.session.execute(select(Depot.lat, Depot.lon))]
        located = filter(None, (_position(place.stored) for place in self.drafts))
        self._home = HomeArea([*depots, *located])
        # The stored ones, each a customer and a place.
        self.links: set[tuple[Draft, Draft]] = set()
        self._of_customer: dict[tuple[Draft, str], dict[Draft, None]] = defaultdict(dict)
        links = select(CustomerPlace.customer_id, CustomerPlace.pickup_place_id)
        for customer_id, place_id in db.session.execute(links):
            customer = customers.stored_by_id[customer_id]
            place = self.stored_by_id[place_id]
            self.links.add((customer, place))
            self.note_customer(customer, place)

    def keys(self, said: Said) -> list[Hashable]:
        said = _with_address_split(said)
        name = name_key(place_name(said))
        position = _position(said)
        return [
            ("id", said.get("external_id")),
            ("name", name),
            ("street", name, name_key(said.get("street") or "")),
            ("area", name, position and _area(position)),
        ]

    def new_values(self, draft: Draft) -> Said:
        return draft.said | {"name": place_name(draft.said)}

    def changes_of(self, draft: Draft) -> Said:
        changes = draft.changes()
        if changes.keys() & {"lat", "lon"}:
            return changes | {"lat": draft.said["lat"], "lon": draft.said["lon"]}
        keeps_stored_position = draft.stored.get("lat") is not None and "lat" not in draft.said
        if keeps_stored_position and _is_elsewhere(draft.stored["street"], changes.get("street")):
            # The old position would send the truck to the old address.
            return changes | {"lat": None, "lon": None}
        return changes

    def take(self, found: Draft | None, said: Said) -> Draft:
        # Each bin's row may have its own note, and the driver needs them all.
        if found and "access_note" in said and "access_note" in found.said:
            notes = found.said["access_note"]
            if said["access_note"] not in notes:
                found.said["access_note"] = f"{notes}\n{said['access_note']}"[:_LONGEST_NOTE]
        return super().take(found, said)

    def note_customer(self, customer: Draft, place: Draft) -> None:
        for version in place.versions:
            self._of_customer[customer, _folded_name(version)][place] = None

    def find(self, said: Said, customer: Draft | None) -> Draft | None:
        """`customer` is None only for a row that names none."""
        if position := _position(said):
            self._home.require_unswapped(position)
        has_id = "external_id" in said
        identified = self.under(("id", said["external_id"])) if has_id else []
        if identified:
            _require_same_place(identified[0], said)
            return identified[0]
        name = _folded_name(said)
        if not name:
            raise Held("place", "required")
        if ("name", name) not in self._by_key:
            return None
        for candidates in self._candidates(name, said, customer):
            if has_id:
                # A place with an id of its own is not the one that a new id means.
                candidates = [place for place in candidates if not place.known("external_id")]
            if candidates:
                return _choose(candidates, said)
        return None

    def _candidates(self, name: str, said: Said, customer: Draft | None) -> list[list[Draft]]:
        """From the surest evidence to the weakest: the same spot, street, or customer."""
        same_spot = self._at_same_spot(name, _position(said))
        if same_spot:
            return [same_spot]
        same_street = []
        if "street" in said:
            street = _with_address_split(said)["street"]
            same_street = self.under(("street", name, name_key(street)))
        return [
            [place for place in same_street if not _differs(place, said)],
            [place for place in self._namesakes(name, customer) if not _differs(place, said)],
        ]

    def _namesakes(self, name: str, customer: Draft | None) -> list[Draft]:
        if customer is None:
            return self.under(("name", name))
        return list(self._of_customer.get((customer, name), ()))

    def _at_same_spot(self, name: str, position: Point | None) -> list[Draft]:
        if position is None:
            return []
        found = []
        for area in _areas_around(position):
            for place in self.under(("area", name, area)):
                if _is_near(place, position, _SAME_SPOT_M):
                    found.append(place)
        return found


def place_name(said: Said) -> str:
    return str(said.get("name") or said.get("street") or said.get("city") or "")


def _require_same_place(place: Draft, said: Said) -> None:
    """A place keeps its id through a new name or a new location, but not through both."""
    if _is_renamed(place, said) and not _is_at_same_site(place, said):
        raise Held("placeId", "otherPlace", (place.said | place.stored).get("name", ""))


def _is_renamed(place: Draft, said: Said) -> bool:
    if "name" in said:
        return not agrees(place, said, "name")
    # Two rows without a name are told apart by their streets.
    return has_other_street_in_file(place, said)


def _is_at_same_site(place: Draft, said: Said) -> bool:
    position = _position(said)
    if position and _positions(place):
        return _is_near(place, position, _SAME_SITE_M)
    return agrees(place, said, "street")


def _choose(candidates: list[Draft], said: Said) -> Draft:
    if len(candidates) > 1:
        # ASO may have both "Penzion" and "Penzion.", each with its plans.
        spelling = fold(place_name(said))
        spelt_so = [place for place in candidates if fold(place_name(place.stored)) == spelling]
        candidates = spelt_so or candidates
    if len(candidates) == 1 or _position(said):
        return candidates[0]
    # A row without coordinates means the one that no file has given any.
    unplaced = [place for place in candidates if not _is_placed_by_file(place)]
    if len(unplaced) != 1:
        raise Held("place", "ambiguousPlace", said.get("name") or said.get("street"))
    return unplaced[0]


def _differs(place: Draft, said: Said) -> bool:
    """For a place of the row's name that is not on the row's spot."""
    position = _position(said)
    if position and _is_placed_by_file(place):
        return True
    # A position that a person or the register of addresses gave it is less exact.
    if position and _positions(place) and not _is_near(place, position, _SAME_SITE_M):
        return True
    return _contradicts(place, said, "street") or _contradicts(place, said, "city")


def _contradicts(place: Draft, said: Said, name: str) -> bool:
    if name not in said or not place.known(name) or agrees(place, said, name):
        return False
    return name_key(_with_address_split(place.stored).get(name) or "") != name_key(said[name])


def _with_address_split(said: Said) -> Said:
    """A place that is stored with its whole address as its street is the same place."""
    address = None if said.get("city") else split_address(said.get("street") or "")
    if address is None:
        return said
    own_name = None if said.get("name") == said["street"] else said.get("name")
    return said | {"name": own_name, "street": address.street, "city": address.city}


def _is_elsewhere(old_street: str | None, new_street: str | None) -> bool:
    """Another number or another street, and not just another spelling."""
    if not old_street or not new_street:
        return False
    old_numbers = set(re.findall(r"\d+", old_street))
    new_numbers = set(re.findall(r"\d+", new_street))
    if old_numbers and new_numbers and old_numbers.isdisjoint(new_numbers):
        return True
    old_words = set(re.findall(r"[a-z]{4,}", fold(old_street)))
    new_words = set(re.findall(r"[a-z]{4,}", fold(new_street)))
    return old_words.isdisjoint(new_words)


def _folded_name(said: Said) -> str:
    return name_key(place_name(_with_address_split(said)))


def _position(said: Said) -> Point | None:
    if said.get("lat") is None:
        return None
    return said["lat"], said["lon"]


def _positions(place: Draft) -> list[Point]:
    return [position for position in map(_position, place.versions) if position]


def _is_placed_by_file(place: Draft) -> bool:
    return bool(_position(place.said) or _position(place.said_before))


def _is_near(place: Draft, position: Point, metres: int) -> bool:
    return any(metres_between(position, known) <= metres for known in _positions(place))


def _area(point: Point) -> Area:
    lat, lon = point
    return round(lat * 1000), round(lon * 1000)


def _areas_around(point: Point) -> set[Area]:
    """Its own, and those whose edge is within about ten metres."""
    lat, lon = point
    steps = (-1e-4, 1e-4)
    return {_area((lat + north, lon + east)) for north in steps for east in steps}
