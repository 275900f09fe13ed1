import datetime as dt
from decimal import Decimal

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from aso.core.models import FRESH_IDS, Base, Entity
from aso.customers.models import WORK_FIELDS, DatedWork

SERVICE, EXPRESS, MONTHLY_FEE = DERIVED_KINDS = ("service", "express", "monthlyFee")
FAILED_TRIP, MANUAL = "failedTrip", "manual"
CHARGE_KINDS = (*DERIVED_KINDS, FAILED_TRIP, MANUAL)


_SUMMED = ("amount", "quantity", "weight_kg", "kind", "pickup_id")


class Charge(DatedWork, Entity):
    """One line of money owed. Unless added by hand, it is derived from the facts, and follows them until invoiced."""

    __tablename__ = "charges"
    __table_args__ = (
        Index(None, "invoice_id", "customer_id", "date", "amount"),
        # With all that the statistics add up, so that a year's groups are read in order and need no sorting.
        *(Index(f"ix_charges_by_{name}", name, "date", *_SUMMED) for name in (*WORK_FIELDS, "driver_id")),
        FRESH_IDS,
    )

    # What it is for, such as "pickup:12:service". Being unique, it rules out charging twice.
    key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    pickup_id: Mapped[int | None] = mapped_column(ForeignKey("pickups.id"), index=True)
    service_using_id: Mapped[int | None] = mapped_column(ForeignKey("usings.id"), index=True)
    service_plan_id: Mapped[int | None] = mapped_column(ForeignKey("plans.id"), index=True)
    date: Mapped[dt.date] = mapped_column(index=True)
    month: Mapped[str]
    quantity: Mapped[Decimal | None]
    weight_kg: Mapped[Decimal | None]
    unit_price: Mapped[Decimal | None]
    price_source: Mapped[str | None]
    # Null while the price or the weight is missing.
    amount: Mapped[Decimal | None]
    # The same, before any waiver.
    full_amount: Mapped[Decimal | None]
    is_waived: Mapped[bool] = mapped_column(default=False)
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    # An issued one. Drafts hold nothing.
    invoice_id: Mapped[int | None] = mapped_column(ForeignKey("invoices.id"))
    # Shown on the invoice in place of the service's name.
    description: Mapped[str | None]
    # For the last thing done to it by hand.
    reason: Mapped[str | None]


class Waiver(Base):
    """What is left of a waived charge whose pickup was undone, so that it is still waived if it is done again."""

    __tablename__ = "waivers"

    key: Mapped[str] = mapped_column(primary_key=True)
    reason: Mapped[str]
