"""The tables. A change here needs a migration, which `scripts/migration` writes.

`Entity` gives a record its id and version. `Named` adds a name that lists search and sort by, and
`Deactivatable` makes deleting set `is_active` to false.
"""

from datetime import date, time
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import Deactivatable, Entity, Named
from aso.records.accounts.models import User


class DepotKind(StrEnum):
    # Where trucks start.
    YARD = "yard"
    # Where they unload.
    DISPOSAL = "disposal"


class Depot(Named, Deactivatable, Entity):
    __tablename__ = "depots"

    kind: Mapped[DepotKind] = mapped_column(OneOf(DepotKind))
    lat: Mapped[float]
    lon: Mapped[float]
    open_from: Mapped[time | None]
    open_to: Mapped[time | None]
    unload_minutes: Mapped[int | None]
    # What a disposal site takes. If empty, everything.
    service_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    # IČZ, the site's number in the waste records.
    icz: Mapped[str | None]


class Vehicle(Named, Deactivatable, Entity):
    __tablename__ = "vehicles"

    # What it may carry in one load.
    service_ids: Mapped[list[int]] = mapped_column(JSON)
    yard_id: Mapped[int] = mapped_column(ForeignKey("depots.id"))
    capacity_kg: Mapped[Decimal | None]
    capacity_litres: Mapped[Decimal | None]
    # How many litres of loose waste it presses into one.
    compaction: Mapped[Decimal] = mapped_column(default=Decimal(1))
    # How many full skips it carries, and how many empty ones in their place, by default as many.
    skip_slots: Mapped[int | None]
    empty_skip_slots: Mapped[int | None]
    shift_from: Mapped[time | None]
    shift_to: Mapped[time | None]
    break_minutes: Mapped[int | None]
    # Its usual driver.
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))

    yard: Mapped[Depot] = relationship()
    driver: Mapped[User | None] = relationship(User)


class Absence(Entity):
    """Days on which a driver does not work, both ends included."""

    __tablename__ = "absences"

    driver_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    from_date: Mapped[date]
    to_date: Mapped[date] = mapped_column(index=True)
    # Who drives for them.
    stand_in_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    note: Mapped[str | None]

    driver: Mapped[User] = relationship(User, foreign_keys=driver_id)
    stand_in: Mapped[User | None] = relationship(User, foreign_keys=stand_in_id)
