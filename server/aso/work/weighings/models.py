import datetime as dt
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    ForeignKey,
    FromClause,
    Index,
    SQLColumnExpression,
    and_,
    case,
    false,
    func,
    or_,
    select,
)
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from aso.foundation.core.models import FRESH_IDS, Base, Entity, table
from aso.records.accounts.models import User
from aso.records.fleet.models import Depot
from aso.records.services.queries import bare


class DriversDay(NamedTuple):
    """The tickets of one day and driver are settled together. So are a day's without a driver."""

    date: dt.date
    driver_id: int | None


class Share(Base):
    """A pickup's part of a weighing.

    It is nothing while the pickup is not done, or the ticket has no weight.
    """

    __tablename__ = "weighing_shares"

    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"), primary_key=True)
    weighing_id: Mapped[int] = mapped_column(
        ForeignKey("weighings.id"), primary_key=True, index=True
    )
    kg: Mapped[Decimal] = mapped_column(default=Decimal(0))
    is_estimated: Mapped[bool] = mapped_column(default=False)
    # What the office has set it to.
    fixed_kg: Mapped[Decimal | None]
    # Of a pickup that is on several tickets: how much of it is on this one.
    quantity: Mapped[Decimal | None]
    # The pickup counts on an earlier ticket.
    is_further: Mapped[bool] = mapped_column(default=False, server_default=false())


class PartLoad(Base):
    """A load that was taken of a pickup before its last."""

    __tablename__ = "part_loads"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"), index=True)
    driver_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"))
    at: Mapped[dt.datetime]
    units: Mapped[int]


class Weighing(Entity):
    """A disposal site's ticket for one waste code of one load."""

    __tablename__ = "weighings"
    __table_args__ = (
        Index(None, "driver_id", "date"),
        Index(None, "is_shared_out", "date"),
        FRESH_IDS,
    )

    date: Mapped[dt.date] = mapped_column(index=True)
    time: Mapped[dt.time | None]
    depot_id: Mapped[int] = mapped_column(ForeignKey("depots.id"))
    # None for a load of services that have no code.
    waste_code: Mapped[str | None]
    # None for an unloading whose weight the office has yet to enter.
    net_kg: Mapped[Decimal | None]
    number: Mapped[str | None]
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    created_at: Mapped[dt.datetime] = mapped_column(default=clock.now)
    # A person has named its pickups.
    is_chosen: Mapped[bool] = mapped_column(default=False)
    # Some of its weight is a pickup's. Kept by `shares.py`, so that the few others are soon found.
    is_shared_out: Mapped[bool] = mapped_column(default=False, server_default=false())

    depot: Mapped[Depot] = relationship()
    driver: Mapped[User | None] = relationship(User)
    shares: Mapped[list[Share]] = relationship(
        order_by=Share.pickup_id, cascade="all, delete-orphan", lazy="selectin"
    )

    @property
    def pickup_ids(self) -> list[int]:
        return [share.pickup_id for share in self.shares]

    @property
    def drivers_day(self) -> DriversDay:
        return DriversDay(self.date, self.driver_id)

    @property
    def weighed_at(self) -> dt.datetime:
        if self.time is None:
            return self.created_at
        # A ticket's time has no seconds.
        end_of_minute = clock.instant_of(self.date, self.time) + dt.timedelta(minutes=1)
        return min(self.created_at, end_of_minute)

    def is_for(self, waste_code: str | None) -> bool:
        return bare(waste_code) == bare(self.waste_code)


def is_same_code(
    one: SQLColumnExpression[Any], other: SQLColumnExpression[Any]
) -> ColumnElement[bool]:
    """`Weighing.is_for`, in SQL."""
    return func.rtrim(one, "*") == func.rtrim(other, "*")


def is_of_shift_on(day: dt.date) -> ColumnElement[bool]:
    """Whether a shift of that date could have got it. A ticket has the calendar's date."""
    return Weighing.date.in_([day, day + DAY])


def _has_pickups(tickets: FromClause) -> ColumnElement[bool]:
    shares = table("weighing_shares").alias()
    return (
        select(shares.c.pickup_id)
        .where(shares.c.weighing_id == tickets.c.id)
        .correlate_except(shares)
        .exists()
    )


def _repeats(copy: FromClause, original: FromClause) -> ColumnElement[bool]:
    """It found no load of its own, or lacks a driver and has the other's site and weight."""
    found_nothing = ~copy.c.is_chosen & ~_has_pickups(copy) & _has_pickups(original)
    reads_the_same = and_(
        copy.c.driver_id.is_(None),
        copy.c.depot_id == original.c.depot_id,
        copy.c.net_kg == original.c.net_kg,
        or_(copy.c.number.is_(None), original.c.number.is_(None)),
    )
    return found_nothing | reads_the_same


def _could_share_a_load(one: FromClause, other: FromClause) -> ColumnElement[bool]:
    return and_(
        other.c.id != one.c.id,
        other.c.date == one.c.date,
        or_(
            other.c.driver_id == one.c.driver_id,
            other.c.driver_id.is_(None),
            one.c.driver_id.is_(None),
        ),
        is_same_code(other.c.waste_code, one.c.waste_code),
    )


def _has_suspect_on_its_day(own: FromClause) -> ColumnElement[bool]:
    """Only a ticket without a driver or without shares can be a copy. An index finds either."""
    other = table("weighings").alias()
    of_the_day = select(other.c.id).where(other.c.date == own.c.date).correlate_except(other)
    return or_(
        of_the_day.where(other.c.driver_id.is_(None)).exists(),
        of_the_day.where(other.c.is_shared_out.is_(False)).exists(),
    )


def _other_ticket_of_its_load() -> ColumnElement[Any]:
    own = table("weighings")
    other = own.alias()
    found = select(func.min(other.c.id)).where(
        _could_share_a_load(own, other), _repeats(own, other) | _repeats(other, own)
    )
    return case((_has_suspect_on_its_day(own), found.correlate_except(other).scalar_subquery()))


def is_duplicate() -> ColumnElement[bool]:
    """Whether it has a `duplicate_id`.

    It starts from the few tickets that can be copies, so a year's are quick.
    """
    copy = table("weighings").alias()
    original = table("weighings").alias()
    is_suspect = copy.c.driver_id.is_(None) | copy.c.is_shared_out.is_(False)
    is_pair = is_suspect & _could_share_a_load(copy, original) & _repeats(copy, original)
    copies = select(copy.c.id).where(is_pair)
    originals = select(original.c.id).where(is_pair)
    return Weighing.id.in_(copies.union(originals))


# Another ticket that seems to be for the same load. Worked out on reading, so that it goes once
# either is put right.
Weighing.duplicate_id = column_property(_other_ticket_of_its_load())
