import datetime as dt
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ColumnElement, ForeignKey, Index, UniqueConstraint, select, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core.columns import OneOf
from aso.foundation.core.database import db
from aso.foundation.core.models import FRESH_IDS, Base, Entity, table
from aso.records.accounts.models import User
from aso.records.customers.models import WORK_FIELDS, DatedWork, Work


class PickupState(StrEnum):
    PLANNED = "planned"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class PickupKind(StrEnum):
    PERIODIC = "periodic"
    ON_DEMAND = "onDemand"
    EXTRAORDINARY = "extraordinary"


class SkipAction(StrEnum):
    DELIVER = "deliver"
    # Bring an empty skip, and take the full one.
    EXCHANGE = "exchange"
    # Take the full skip to be tipped, and bring the same one back.
    EMPTY = "empty"
    REMOVE = "remove"


# The jobs that take a full skip away.
HAULS = (SkipAction.EXCHANGE, SkipAction.EMPTY, SkipAction.REMOVE)
# Those that need an empty one.
WITH_EMPTY_SKIP = (SkipAction.DELIVER, SkipAction.EXCHANGE)


class FailureReason(StrEnum):
    BLOCKED = "blocked"
    NOT_OUT = "notOut"
    LOCKED = "locked"
    CONTAMINATED = "contaminated"
    OVERWEIGHT = "overweight"
    DAMAGED = "damaged"
    TRUCK_FULL = "truckFull"
    OTHER = "other"


class Outcome(StrEnum):
    APPLIED = "applied"
    # In effect, and waiting for an admin.
    PROVISIONAL = "provisional"
    # Not in effect, and waiting for an admin.
    HELD = "held"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    # Taken back or overtaken by its own author.
    SUPERSEDED = "superseded"


class Pickup(DatedWork, Entity):
    """Written only through `changes.py`, which keeps the bookkeeping and tells the rest of ASO."""

    __tablename__ = "pickups"
    __table_args__ = (
        UniqueConstraint("service_plan_id", "rule_date"),
        *(Index(None, name, "date") for name in (*WORK_FIELDS, "driver_id", "needs_review")),
        # In the order of lists, and with all that counting them needs.
        Index(None, "date", "id", "is_withdrawn", "kind"),
        Index(None, "state", "date", "id", "is_withdrawn"),
        # Without the id PostgreSQL stores each key once, and counts a month of them in half the
        # time.
        Index(None, "date", "state", "is_withdrawn"),
        # The few that are not on a rule date of their own: moved ones, and orders.
        Index(
            None,
            "service_plan_id",
            "date",
            sqlite_where=text("rule_date IS NOT date"),
            postgresql_where=text("rule_date IS DISTINCT FROM date"),
        ),
        Index(
            None,
            "skip_hire_id",
            sqlite_where=text("skip_hire_id IS NOT NULL"),
            postgresql_where=text("skip_hire_id IS NOT NULL"),
        ),
        # Every open board and menu asks for the express ones that have no driver.
        Index(
            None,
            "driver_id",
            "state",
            sqlite_where=text("is_express = 1"),
            postgresql_where=text("is_express"),
        ),
        FRESH_IDS,
    )

    kind: Mapped[PickupKind] = mapped_column(OneOf(PickupKind))
    service_plan_id: Mapped[int | None] = mapped_column(ForeignKey("plans.id"))
    # The date that the plan's rules gave, before any closure or person moved it.
    rule_date: Mapped[dt.date | None]
    service_using_id: Mapped[int | None] = mapped_column(ForeignKey("usings.id"), unique=True)
    # A job on a hired skip has both of these.
    skip_hire_id: Mapped[int | None] = mapped_column(ForeignKey("skip_hires.id"))
    skip_action: Mapped[SkipAction | None] = mapped_column(OneOf(SkipAction))
    # Of the skip that a delivery or an exchange brings.
    skip_number: Mapped[str | None]
    date: Mapped[dt.date]
    # The earliest date that it had before a move. A driver may have worked from that one.
    former_date: Mapped[dt.date | None]
    quantity: Mapped[Decimal]
    is_express: Mapped[bool] = mapped_column(default=False)
    note: Mapped[str | None]
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))

    # What a person decided, which plans then leave alone.
    is_moved: Mapped[bool] = mapped_column(default=False)
    is_resized: Mapped[bool] = mapped_column(default=False)
    is_assigned: Mapped[bool] = mapped_column(default=False)
    # ASO gave it to the round to which it adds least, and may give it to another.
    is_fitted: Mapped[bool] = mapped_column(default=False)
    # The planner leaves it with its driver.
    is_pinned: Mapped[bool] = mapped_column(default=False)
    # Outlasts that driver's deactivation, so that restoring them brings the pickup back.
    chosen_driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))

    is_withdrawn: Mapped[bool] = mapped_column(default=False)
    # Withdrawn because another pickup of its plan has the same day.
    is_merged: Mapped[bool] = mapped_column(default=False)

    state: Mapped[PickupState] = mapped_column(OneOf(PickupState), default=PickupState.PLANNED)
    needs_review: Mapped[bool] = mapped_column(default=False)
    # Set by billing.
    is_invoiced: Mapped[bool] = mapped_column(default=False)
    # A failure that a dispatcher has decided to leave at that.
    is_closed: Mapped[bool] = mapped_column(default=False)
    reason: Mapped[FailureReason | None] = mapped_column(OneOf(FailureReason))
    reported_quantity: Mapped[Decimal | None]
    # The sum of its `BinException`s.
    missed_bins: Mapped[int] = mapped_column(default=0, server_default="0")
    weight_kg: Mapped[Decimal | None]
    reported_at: Mapped[dt.datetime | None]

    driver: Mapped[User | None] = relationship(User, foreign_keys=driver_id)

    # Read only where a driver needs it, which is for a few pickups at a time.
    @property
    def number_on_site(self) -> str | None:
        if self.skip_action not in HAULS:
            return None
        hires = table("skip_hires").c
        number: str | None = db.session.scalar(
            select(hires.skip_number).where(hires.id == self.skip_hire_id)
        )
        return number

    @property
    def collected_quantity(self) -> Decimal:
        return self.quantity if self.reported_quantity is None else self.reported_quantity


def collects_waste() -> ColumnElement[bool]:
    """Every pickup does, but for the delivery of an empty skip."""
    return Pickup.skip_action.is_distinct_from(SkipAction.DELIVER)


def is_among(*states: PickupState) -> ColumnElement[bool]:
    """For a query that has a narrower condition.

    SQLite takes the index of states for narrow, and would read it all.
    """
    return Pickup.state.not_in([state for state in PickupState if state not in states])


class BinException(Work, Entity):
    """Bins that were left at one house of a pickup that has many."""

    __tablename__ = "bin_exceptions"
    __table_args__ = (UniqueConstraint("pickup_id", "house", "reason"), FRESH_IDS)

    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"))
    date: Mapped[dt.date] = mapped_column(index=True)
    house: Mapped[str]
    reason: Mapped[FailureReason] = mapped_column(OneOf(FailureReason))
    bins: Mapped[int]


class FormerDriver(Base):
    """A driver may report on any pickup that was ever theirs."""

    __tablename__ = "former_drivers"

    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"), primary_key=True)
    driver_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"), primary_key=True)


class ReportValues:
    """One entry of a pickup's history, stored or about to be."""

    pickup_id: Mapped[int] = mapped_column(ForeignKey("pickups.id"), index=True)
    author_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    state: Mapped[PickupState] = mapped_column(OneOf(PickupState))
    outcome: Mapped[Outcome] = mapped_column(OneOf(Outcome))
    at: Mapped[dt.datetime]
    received_at: Mapped[dt.datetime]
    reason: Mapped[FailureReason | None] = mapped_column(OneOf(FailureReason))
    quantity: Mapped[Decimal | None]
    weight_kg: Mapped[Decimal | None]
    skip_number: Mapped[str | None]
    note: Mapped[str | None]
    lat: Mapped[float | None]
    lon: Mapped[float | None]


class Report(ReportValues, Base):
    __tablename__ = "reports"
    __table_args__ = (Index(None, "author_id", "at"),)

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    author: Mapped[User | None] = relationship(User)
    photos: Mapped[list["Photo"]] = relationship(order_by="Photo.id")

    @property
    def photo_ids(self) -> list[int]:
        return [photo.id for photo in self.photos]


class Photo(Base):
    __tablename__ = "photos"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    # It has one of these two.
    report_id: Mapped[int | None] = mapped_column(ForeignKey("reports.id"), index=True)
    weighing_id: Mapped[int | None] = mapped_column(
        ForeignKey("weighings.id", ondelete="CASCADE"), index=True
    )
    content: Mapped[bytes] = mapped_column(deferred=True)
