from collections.abc import Iterable
from dataclasses import dataclass
from datetime import time
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import FRESH_IDS, Addressed, Base, Deactivatable, Entity

# In place of a town's code, for all the addresses of the map.
MAP = 0


class Place(Addressed, Deactivatable, Entity):
    __tablename__ = "places"

    lat: Mapped[float | None]
    lon: Mapped[float | None]
    access_note: Mapped[str | None]
    window_from: Mapped[time | None]
    window_to: Mapped[time | None]
    external_id: Mapped[str | None] = mapped_column(unique=True)

    def other_search_terms(self) -> Iterable[str | None]:
        return self.street, self.city, self.postal_code, self.external_id


class Source(StrEnum):
    REGISTER = "register"
    MAP = "map"


class AddressEdition(Base):
    """One load of a town's addresses, or of the map's. Only the current one is read."""

    __tablename__ = "address_editions"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    town_code: Mapped[int] = mapped_column(index=True)
    is_current: Mapped[bool]


class Street(Base):
    """A street of the register or the map, within one part of a town.

    Where houses have no street, it is that part itself.
    """

    __tablename__ = "streets"
    __table_args__ = (
        Index(None, "name_key", "town_key", "part_key"),
        Index(None, "part_key", "town_key"),
        Index(None, "town_key", "name_key"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    edition_id: Mapped[int] = mapped_column(server_default="0")
    town_code: Mapped[int] = mapped_column(index=True)
    town: Mapped[str]
    # The map names none, so it is the nearest one, or empty.
    is_town_guessed: Mapped[bool] = mapped_column(server_default=false())
    part: Mapped[str]
    name: Mapped[str]
    search_town: Mapped[str]
    search_part: Mapped[str]
    search_name: Mapped[str]
    # One word of each name, as `names.py` picks it.
    town_key: Mapped[str] = mapped_column(server_default="")
    part_key: Mapped[str] = mapped_column(server_default="")
    name_key: Mapped[str] = mapped_column(server_default="")


class Address(Base):
    __tablename__ = "addresses"
    __table_args__ = (Index(None, "street_id", "house_number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    street_id: Mapped[int] = mapped_column(ForeignKey("streets.id"))
    # Číslo popisné, or with "ev" before it číslo evidenční.
    house_number: Mapped[str]
    # Číslo orientační, with its letter.
    street_number: Mapped[str | None]
    postal_code: Mapped[str]
    # A house without them is kept, so that it is not taken for another with its number.
    lat: Mapped[float | None]
    lon: Mapped[float | None]
    street: Mapped[Street] = relationship()


@dataclass(frozen=True, kw_only=True)
class ShownAddress:
    """A stored address, written as a place has it."""

    street: str
    city: str
    part: str
    postal_code: str
    lat: float
    lon: float
    source: Source


class AddressMatch(Entity):
    """Addresses that an unlocated place may mean, waiting for a person to choose."""

    __tablename__ = "address_matches"

    place_id: Mapped[int] = mapped_column(ForeignKey("places.id"), unique=True)
    candidates: Mapped[list[ShownAddress]] = mapped_column(JsonOf(list[ShownAddress]))
    place: Mapped[Place] = relationship()
