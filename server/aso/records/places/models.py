from collections.abc import Iterable
from dataclasses import dataclass
from datetime import time

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import Addressed, Base, Deactivatable, Entity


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


class Street(Base):
    """A street of the address register within one part of a town.

    Where houses have no street, it is that part itself.
    """

    __tablename__ = "streets"

    id: Mapped[int] = mapped_column(primary_key=True)
    town_code: Mapped[int] = mapped_column(index=True)
    town: Mapped[str]
    part: Mapped[str]
    name: Mapped[str]
    search_town: Mapped[str] = mapped_column(index=True)
    search_part: Mapped[str] = mapped_column(index=True)
    search_name: Mapped[str] = mapped_column(index=True)


class Address(Base):
    __tablename__ = "addresses"

    id: Mapped[int] = mapped_column(primary_key=True)
    street_id: Mapped[int] = mapped_column(ForeignKey("streets.id"), index=True)
    # Číslo popisné, or with "ev" before it číslo evidenční.
    house_number: Mapped[str]
    # Číslo orientační, with its letter.
    street_number: Mapped[str | None]
    postal_code: Mapped[str]
    lat: Mapped[float]
    lon: Mapped[float]
    street: Mapped[Street] = relationship(lazy="joined")


@dataclass(frozen=True, kw_only=True)
class ShownAddress:
    """An address of the register, written as a place has it."""

    street: str
    city: str
    part: str
    postal_code: str
    lat: float
    lon: float


class AddressMatch(Entity):
    """Addresses that an unlocated place may mean, waiting for a person to choose."""

    __tablename__ = "address_matches"

    place_id: Mapped[int] = mapped_column(ForeignKey("places.id"), unique=True)
    candidates: Mapped[list[ShownAddress]] = mapped_column(JsonOf(list[ShownAddress]))
    place: Mapped[Place] = relationship()
