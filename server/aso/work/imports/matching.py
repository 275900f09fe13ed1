"""Finding the customer, place and service that a row speaks of.

Finding changes nothing; `take` does.
"""

import re
from collections import defaultdict
from typing import Any

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.geography import Point, metres_between
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Data
from aso.records.customers.models import CustomerPlace
from aso.work.imports.drafts import Draft, load_drafts
from aso.work.imports.problems import Held

_SAME_SPOT_M = 3
_SAME_SITE_M = 100


class Index:
    """The drafts of one table, found by any value that they have or once had in a file."""

    def __init__(self, table_name: str, *columns: str) -> None:
        self.table_name = table_name
        self.drafts = load_drafts(table_name, "is_active", *columns)
        self._by_key: dict[Any, dict[Draft, None]] = defaultdict(dict)
        for draft in self.drafts:
            self._file(draft, draft.stored)
            self._file(draft, draft.said_before)

    def keys(self, values: Data) -> list[Any]:
        raise NotImplementedError

    def under(self, key: Any) -> list[Draft]:
        """Deactivated records count only where no active one matches."""
        found = list(self._by_key.get(key, ()))
        return [draft for draft in found if draft.is_active] or found

    def take(self, found: Draft | None, values: Data) -> Draft:
        draft = found or Draft()
        if found is None:
            self.drafts.append(draft)
        note, noted = values.get("access_note", ""), draft.said.get("access_note", "")
        if noted and note not in noted:
            draft.said["access_note"] = f"{noted}\n{note}"[:2000]
        if values.keys() - draft.said.keys():
            draft.hear(values)
            self._file(draft, draft.said)
        return draft

    def _file(self, draft: Draft, values: Data) -> None:
        for key in self.keys(values) if values else ():
            self._by_key[key][draft] = None


class Customers(Index):
    def __init__(self) -> None:
        super().__init__(
            "customers", "name", "ico", "dic", "email", "phone", "street", "city", "postal_code"
        )

    def keys(self, values: Data) -> list[Any]:
        return [("ico", values.get("ico")), ("name", _bare(values.get("name", "")))]

    def find(self, values: Data) -> Draft | None:
        ico, name = values.get("ico"), values.get("name", "")
        named = self.under(("name", _bare(name))) if name else []
        if ico and (registered := self.under(("ico", ico))):
            found = next((draft for draft in registered if draft in named), registered[0])
            if name and not _is_variant(name, found.said.get("name") or name):
                raise Held("ico", "sharedIco", found.said["name"])
            return found
        if not name:
            raise Held("customer", "required")
        named = [draft for draft in named if not (ico and draft.known("ico"))]
        if len(named) > 1:
            named = [draft for draft in named if _agrees(draft, values, "street")]
            if len(named) != 1:
                raise Held("customer", "ambiguousCustomer", name)
        street = fold(values.get("street", ""))
        if named and street and fold(named[0].said.get("street", street)) != street:
            raise Held("customer", "namesake", name)
        return named[0] if named else None


class Places(Index):
    def __init__(self, customers: Customers) -> None:
        columns = (
            "name",
            "external_id",
            "street",
            "city",
            "postal_code",
            "access_note",
            "lat",
            "lon",
        )
        super().__init__("places", *columns)
        by_id = [{draft.id: draft for draft in index.drafts} for index in (customers, self)]
        stored = db.session.execute(
            select(CustomerPlace.customer_id, CustomerPlace.pickup_place_id)
        )
        self.links = {
            (by_id[0][customer_id], by_id[1][place_id]) for customer_id, place_id in stored
        }
        self._of_customer: dict[tuple[Draft | None, str], dict[Draft, None]] = defaultdict(dict)
        for customer, place in self.links:
            self.note_customer(customer, place)

    def keys(self, values: Data) -> list[Any]:
        name, position = _place_name(values), _position(values)
        return [
            ("id", values.get("external_id")),
            ("name", name),
            ("street", name, fold(values.get("street") or "")),
            ("area", name, position and _area(position)),
        ]

    def note_customer(self, customer: Draft | None, place: Draft) -> None:
        for values in (place.stored, place.said_before, place.said):
            self._of_customer[customer, _place_name(values)][place] = None

    def find(self, values: Data, customer: Draft | None) -> Draft | None:
        """`customer` is None only for a row that names none."""
        name, position = _place_name(values), _position(values)
        if "external_id" in values and (identified := self.under(("id", values["external_id"]))):
            place = identified[0]
            is_renamed = "name" in values and fold(values["name"]) not in _folded(place, "name")
            stays = (
                _is_near(place, position, _SAME_SITE_M) if position and _positions(place) else None
            )
            # Two rows without a name are told apart by their streets.
            street = fold(values.get("street", ""))
            is_renamed |= (
                "name" not in values
                and bool(street)
                and fold(place.said.get("street", street)) != street
            )
            if is_renamed and not (_agrees(place, values, "street") if stays is None else stays):
                raise Held("placeId", "otherPlace", (place.said | place.stored).get("name", ""))
            return place
        if not name:
            raise Held("place", "required")
        for candidates in self._candidates(values, customer):
            # A place with an id of its own is not the one that a new id means.
            found = [
                place
                for place in candidates
                if not ("external_id" in values and place.known("external_id"))
            ]
            if len(found) > 1 and not position:
                found = [
                    place
                    for place in found
                    if not any(map(_position, (place.said_before, place.said)))
                ]
                if len(found) != 1:
                    raise Held(
                        "place", "ambiguousPlace", values.get("name") or values.get("street")
                    )
            if found:
                return found[0]
        return None

    def _candidates(self, values: Data, customer: Draft | None) -> list[list[Draft]]:
        """From the surest evidence to the weakest: the same spot, the same address, the same
        customer.
        """
        name, position = _place_name(values), _position(values)
        around = (
            [self.under(("area", name, area)) for area in _areas_around(position)]
            if position
            else []
        )
        same_spot = [
            place
            for places in around
            for place in places
            if _is_near(place, position, _SAME_SPOT_M)
        ]
        if same_spot:
            return [same_spot]
        same_street = (
            self.under(("street", name, fold(values["street"]))) if "street" in values else []
        )
        theirs = (
            list(self._of_customer.get((customer, name), ()))
            if customer
            else self.under(("name", name))
        )
        return [
            [place for place in places if not _differs(place, values)]
            for places in (same_street, theirs)
        ]


class Services(Index):
    def __init__(self) -> None:
        super().__init__("services", "name", "container_litres", "waste_code")

    def keys(self, values: Data) -> list[Any]:
        return [fold(service_name(values))]

    def find(self, values: Data) -> Draft | None:
        return next(iter(self.under(self.keys(values)[0])), None)


def service_name(values: Data) -> str:
    """A service is a name with its container size."""
    name, litres = str(values["name"]), values.get("container_litres")
    return (
        name if not litres or f"{litres}l" in fold(name).replace(" ", "") else f"{name} {litres} l"
    )


def place_name(values: Data) -> str:
    return str(values.get("name") or values.get("street") or values.get("city") or "")


def _bare(name: str) -> str:
    return re.sub(r"\W", "", fold(name)) or name


def _is_variant(name: str, other: str) -> bool:
    """As "Žitný s.r.o." is of "Pekárna Žitný"."""
    shorter, longer = sorted(
        (set(re.findall(r"\w{3,}", fold(each))) - {"spol", "sro"} for each in (name, other)),
        key=len,
    )
    return _bare(name) == _bare(other) or (bool(shorter) and shorter <= longer)


def _place_name(values: Data) -> str:
    return fold(place_name(values))


def _position(values: Data) -> Point | None:
    return None if values.get("lat") is None else (values["lat"], values["lon"])


def _positions(place: Draft) -> list[Point]:
    return [
        point for point in map(_position, (place.stored, place.said_before, place.said)) if point
    ]


def _area(point: Point) -> tuple[int, int]:
    return round(point[0] * 1000), round(point[1] * 1000)


def _areas_around(point: Point) -> set[tuple[int, int]]:
    return {
        _area((point[0] + north, point[1] + east))
        for north in (-1e-4, 1e-4)
        for east in (-1e-4, 1e-4)
    }


def _is_near(place: Draft, position: Point | None, metres: int) -> bool:
    return position is not None and any(
        metres_between(position, point) <= metres for point in _positions(place)
    )


def _folded(draft: Draft, name: str) -> set[str]:
    return {fold(str(value)) for value in draft.known(name)}


def _agrees(draft: Draft, values: Data, name: str) -> bool:
    return name in values and fold(values[name]) in _folded(draft, name)


def _differs(place: Draft, values: Data) -> bool:
    if "lat" in values and (_position(place.said) or _position(place.said_before)):
        return True
    if (
        "lat" in values
        and _positions(place)
        and not _is_near(place, _position(values), _SAME_SITE_M)
    ):
        return True
    return any(
        name in values and place.known(name) and not _agrees(place, values, name)
        for name in ("street", "city")
    )
