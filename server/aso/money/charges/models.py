import datetime as dt
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import FRESH_IDS, Base, Entity
from aso.records.customers.models import WORK_FIELDS, DatedWork


class ChargeKind(StrEnum):
    SERVICE = "service"
    EXPRESS = "express"
    MONTHLY_FEE = "monthlyFee"
    FAILED_TRIP = "failedTrip"
    MANUAL = "manual"


class PriceSource(StrEnum):
    """Where a charge's price came from."""

    USING = "using"
    PLAN = "plan"
    OFFER = "offer"
    LIST = "list"
    # Free, since the plan's fee covers it.
    MONTHLY_FEE = "monthlyFee"
    # Free, since it is before the plan's `bill_from`.
    BEFORE_BILLING = "beforeBilling"
    BY_HAND = "byHand"


# The others are added by hand.
DERIVED_KINDS = (ChargeKind.SERVICE, ChargeKind.EXPRESS, ChargeKind.MONTHLY_FEE)


_SUMMED = ("amount", "quantity", "weight_kg", "kind", "pickup_id")


class Charge(DatedWork, Entity):
    """One line of money owed.

    Unless added by hand, it is derived from the facts, and follows them until invoiced.
    """

    __tablename__ = "charges"
    __table_args__ = (
        Index(None, "invoice_id", "customer_id", "date", "amount"),
        Index(None, "service_plan_id", "kind", "date"),
        # With all that the statistics add up, so that a year's groups are read in order and need no
        # sorting.
        *(
            Index(f"ix_charges_by_{name}", name, "date", *_SUMMED)
            for name in (*WORK_FIELDS, "driver_id")
        ),
        FRESH_IDS,
    )

    # What it is for, such as "pickup:12:service". Being unique, it rules out charging twice.
    key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[ChargeKind] = mapped_column(OneOf(ChargeKind))
    pickup_id: Mapped[int | None] = mapped_column(ForeignKey("pickups.id"), index=True)
    service_using_id: Mapped[int | None] = mapped_column(ForeignKey("usings.id"), index=True)
    service_plan_id: Mapped[int | None] = mapped_column(ForeignKey("plans.id"))
    date: Mapped[dt.date] = mapped_column(index=True)
    month: Mapped[str]
    quantity: Mapped[Decimal | None]
    weight_kg: Mapped[Decimal | None]
    unit_price: Mapped[Decimal | None]
    price_source: Mapped[PriceSource | None] = mapped_column(OneOf(PriceSource))
    # Null while the price or the weight is missing.
    amount: Mapped[Decimal | None]
    # The same, before any waiver.
    full_amount: Mapped[Decimal | None]
    is_waived: Mapped[bool] = mapped_column(default=False)
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    # A waived part of a month's fee. It keeps its sum, which is then neither billed nor given back.
    is_forgiven: Mapped[bool] = mapped_column(default=False)
    # The days of its month that a fee covers.
    covered_from: Mapped[dt.date | None]
    covered_to: Mapped[dt.date | None]
    covered_days: Mapped[int | None]
    # Of a fee whose month is settled in part: what it has since grown or shrunk by.
    is_difference: Mapped[bool] = mapped_column(default=False)
    # Of a difference: the month's fee without it.
    former_fee: Mapped[Decimal | None]
    # Of a negative difference: the invoiced charge that it takes back from.
    corrects_id: Mapped[int | None]
    # The day on which it appeared, which a credit note must name.
    arose_on: Mapped[dt.date | None]
    # An issued invoice or credit note. Drafts hold nothing.
    invoice_id: Mapped[int | None] = mapped_column(ForeignKey("invoices.id"))
    # Shown on the invoice in place of the service's name.
    description: Mapped[str | None]
    # For the last thing done to it by hand.
    reason: Mapped[str | None]


class Waiver(Base):
    """What is left of a waived charge whose pickup was undone.

    If the pickup is done again, its charge is still waived.
    """

    __tablename__ = "waivers"

    key: Mapped[str] = mapped_column(primary_key=True)
    reason: Mapped[str]


class LapsedOrder(Base):
    """An order without a trip that is not charged.

    Its customer, its place or its service was deactivated before its day.
    """

    __tablename__ = "lapsed_orders"

    service_using_id: Mapped[int] = mapped_column(ForeignKey("usings.id"), primary_key=True)
    date: Mapped[dt.date]


class PriceRise(Base):
    """That a record has had a rise, and the prices that it came out with."""

    __tablename__ = "price_rises"

    kind: Mapped[str] = mapped_column(primary_key=True)
    from_date: Mapped[dt.date] = mapped_column(primary_key=True)
    percent: Mapped[Decimal] = mapped_column(primary_key=True)
    record_id: Mapped[int] = mapped_column(primary_key=True)
    prices: Mapped[str]
