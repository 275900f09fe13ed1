import datetime as dt
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import Base, Entity, Named
from aso.records.accounts.models import User
from aso.records.fleet.models import Vehicle


class Weeks(StrEnum):
    """By the ISO week's number, as in the rules of plans."""

    ALL = "all"
    EVEN = "even"
    ODD = "odd"

    @classmethod
    def of(cls, day: dt.date) -> "Weeks":
        return cls.ODD if day.isocalendar().week % 2 else cls.EVEN

    def overlaps(self, other: "Weeks") -> bool:
        return self == other or Weeks.ALL in (self, other)


class LineupColumns:
    # 1 is Monday.
    weekday: Mapped[int]
    weeks: Mapped[Weeks] = mapped_column(OneOf(Weeks))
    vehicle_id: Mapped[int | None] = mapped_column(ForeignKey("vehicles.id"))
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    # In the order of driving.
    service_plan_ids: Mapped[list[int]] = mapped_column(JSON)


class Round(LineupColumns, Named, Entity):
    """Written only through `storing.py`.

    Its columns repeat its latest lineup, for lists. What holds on a given day is in `RoundPeriod`.
    """

    __tablename__ = "rounds"

    valid_from: Mapped[dt.date]
    valid_to: Mapped[dt.date | None]
    # The first day of the latest lineup, which may be a scheduled one.
    latest_from: Mapped[dt.date]

    vehicle: Mapped[Vehicle | None] = relationship()
    driver: Mapped[User | None] = relationship(User)

    @property
    def is_ended(self) -> bool:
        return self.valid_to is not None and self.valid_to < clock.today()


class RoundPeriod(LineupColumns, Base):
    """The days on which a round has one lineup, both ends included."""

    __tablename__ = "round_periods"

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id"), index=True)
    first_day: Mapped[dt.date]
    # The last date that there is, if it has no end.
    last_day: Mapped[dt.date] = mapped_column(index=True)
