from datetime import date, time
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import Deactivatable, Entity, Named
from aso.records.accounts.models import User


class DepotKind(StrEnum):
    YARD = "yard"
    DISPOSAL = "disposal"


class Depot(Named, Deactivatable, Entity):
    __tablename__ = "depots"

    kind: Mapped[DepotKind] = mapped_column(OneOf(DepotKind))
    lat: Mapped[float]
    lon: Mapped[float]
    open_from: Mapped[time | None]
    open_to: Mapped[time | None]
    unload_minutes: Mapped[int | None]
    service_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    icz: Mapped[str | None]


class Vehicle(Named, Deactivatable, Entity):
    __tablename__ = "vehicles"

    service_ids: Mapped[list[int]] = mapped_column(JSON)
    yard_id: Mapped[int] = mapped_column(ForeignKey("depots.id"))
    capacity_kg: Mapped[Decimal | None]
    capacity_litres: Mapped[Decimal | None]
    compaction: Mapped[Decimal] = mapped_column(default=Decimal(1))
    shift_from: Mapped[time | None]
    shift_to: Mapped[time | None]
    break_minutes: Mapped[int | None]
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    yard: Mapped[Depot] = relationship()
    driver: Mapped[User | None] = relationship(User)


class Absence(Entity):
    __tablename__ = "absences"

    driver_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    from_date: Mapped[date]
    to_date: Mapped[date] = mapped_column(index=True)
    note: Mapped[str | None]
    driver: Mapped[User] = relationship(User)
