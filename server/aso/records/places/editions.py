"""Replacing stored addresses in short transactions, and yet all at once.

New ones are written as an edition that nobody sees. One small write then makes it the current one.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.process_locks import try_holding
from aso.foundation.core.text import fold
from aso.records.places.models import Address, AddressEdition, Street
from aso.records.places.names import name_of

ROWS_PER_TRANSACTION = 2500


class StreetName(NamedTuple):
    town_code: int
    town: str
    part: str
    # Where houses have no street, the part's.
    name: str
    is_town_guessed: bool = False

    def as_row(self, edition_id: int) -> dict[str, object]:
        return {
            **self._asdict(),
            "edition_id": edition_id,
            "search_town": fold(self.town),
            "search_part": fold(self.part),
            "search_name": fold(self.name),
            "town_key": name_of(self.town).key,
            "part_key": name_of(self.part).key,
            "name_key": name_of(self.name).key,
        }


class NewAddress(NamedTuple):
    street: StreetName
    house_number: str
    street_number: str | None
    postal_code: str
    lat: float | None
    lon: float | None


class Draft:
    """New editions of some towns, or of the map."""

    def __init__(self) -> None:
        # By the town's code.
        self.edition_ids: dict[int, int] = {}
        self._street_ids: dict[StreetName, int] = {}

    def add(self, addresses: Sequence[NewAddress]) -> None:
        for batch in batches(addresses, ROWS_PER_TRANSACTION):
            streets = dict.fromkeys(address.street for address in batch)
            self._add_streets([street for street in streets if street not in self._street_ids])
            rows = []
            for address in batch:
                row = address._asdict()
                row["street_id"] = self._street_ids[row.pop("street")]
                rows.append(row)
            with short_transaction():
                db.session.execute(insert(table("addresses")), rows)

    def _add_streets(self, streets: Sequence[StreetName]) -> None:
        stored = table("streets")
        names = [stored.c[name] for name in StreetName._fields]
        for batch in batches(streets, ROWS_PER_TRANSACTION // 2):
            self._add_editions({street.town_code for street in batch} - self.edition_ids.keys())
            rows = [street.as_row(self.edition_ids[street.town_code]) for street in batch]
            with short_transaction():
                added = db.session.execute(insert(stored).returning(stored.c.id, *names), rows)
                for id, *name in added:
                    self._street_ids[StreetName(*name)] = id

    def _add_editions(self, town_codes: set[int]) -> None:
        if not town_codes:
            return
        rows = [{"town_code": code, "is_current": False} for code in town_codes]
        adding = insert(AddressEdition).returning(AddressEdition.town_code, AddressEdition.id)
        with short_transaction():
            for town_code, id in db.session.execute(adding, rows):
                self.edition_ids[town_code] = id


@contextmanager
def replacing_addresses(town_codes: Sequence[int] = ()) -> Iterator[Draft]:
    """The draft replaces its own towns and those given. After an error it replaces nothing."""
    db.session.rollback()
    # With one load at a time, any edition but a current one is left over, even from a crash.
    with _turn_to_load():
        draft = Draft()
        try:
            yield draft
            _make_current(draft, [*town_codes, *draft.edition_ids])
        finally:
            _delete_unused()


@contextmanager
def _turn_to_load() -> Iterator[None]:
    while True:
        with try_holding("addresses") as is_mine:
            if is_mine:
                yield
                return
        time.sleep(0.5)


def _make_current(draft: Draft, town_codes: Sequence[int]) -> None:
    with short_transaction():
        for codes in batches(town_codes):
            earlier = update(AddressEdition).where(AddressEdition.town_code.in_(codes))
            db.session.execute(earlier.values(is_current=False))
        for ids in batches(list(draft.edition_ids.values())):
            new = update(AddressEdition).where(AddressEdition.id.in_(ids))
            db.session.execute(new.values(is_current=True))


def _delete_unused() -> None:
    db.session.rollback()
    unused = select(AddressEdition.id).where(~AddressEdition.is_current)
    street_ids = db.session.scalars(select(Street.id).where(Street.edition_id.in_(unused))).all()
    for streets in batches(street_ids):
        theirs = select(Address.id).where(Address.street_id.in_(streets))
        for ids in batches(db.session.scalars(theirs).all(), ROWS_PER_TRANSACTION):
            _delete("addresses", ids)
        _delete("streets", streets)
    for ids in batches(db.session.scalars(unused).all()):
        _delete("address_editions", ids)


def _delete(name: str, ids: Sequence[int]) -> None:
    with short_transaction():
        db.session.execute(delete(table(name)).where(table(name).c.id.in_(ids)))
