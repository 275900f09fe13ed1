import datetime as dt
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, Index, false, text
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.columns import OneOf, UnitPrice
from aso.foundation.core.models import FRESH_IDS, Base, Entity
from aso.records.customers.models import WORK_FIELDS, DatedWork
from aso.work.plans.billing import Billing


class ChargeKind(StrEnum):
    SERVICE = "service"
    EXPRESS = "express"
    MONTHLY_FEE = "monthlyFee"
    FAILED_TRIP = "failedTrip"
    MANUAL = "manual"
    SKIP_DELIVERY = "skipDelivery"
    SKIP_HAUL = "skipHaul"
    SKIP_DISTANCE = "skipDistance"
    SKIP_WASTE = "skipWaste"
    # Waste that the weighbridge classed as another than the hire's.
    SKIP_RECLASSED = "skipReclassed"
    SKIP_RENT = "skipRent"
    PER_INHABITANT = "perInhabitant"
    # A plan's price per tonne.
    TONNAGE = "tonnage"
    TONNE_FEE = "tonneFee"
    TONNE_FEE_IN_QUOTA = "tonneFeeInQuota"


class PriceSource(StrEnum):
    """Where a charge's price came from."""

    USING = "using"
    HIRE = "hire"
    PLAN = "plan"
    OFFER = "offer"
    LIST = "list"
    # Free, since the plan's fee covers it.
    MONTHLY_FEE = "monthlyFee"
    # Free, since it is before the plan's `bill_from`.
    BEFORE_BILLING = "beforeBilling"
    BY_HAND = "byHand"


PLAN_MONTH_KINDS = (ChargeKind.MONTHLY_FEE, ChargeKind.PER_INHABITANT)
TONNE_FEE_KINDS = (ChargeKind.TONNE_FEE, ChargeKind.TONNE_FEE_IN_QUOTA)
VILLAGE_KINDS = (ChargeKind.PER_INHABITANT, ChargeKind.TONNAGE, *TONNE_FEE_KINDS)
# The others are added by hand.
DERIVED_KINDS = (ChargeKind.SERVICE, ChargeKind.EXPRESS, ChargeKind.MONTHLY_FEE, *VILLAGE_KINDS)
# Once invoiced, these follow their facts by a difference. So does any charge by a ticket.
FOLLOWING_KINDS = (ChargeKind.MONTHLY_FEE, ChargeKind.PER_INHABITANT)

SKIP_JOB_KINDS = (ChargeKind.SKIP_DELIVERY, ChargeKind.SKIP_HAUL)
SKIP_WASTE_KINDS = (ChargeKind.SKIP_WASTE, ChargeKind.SKIP_RECLASSED)
# These are derived from a hire as a whole. An invoice that holds them locks no pickup.
SKIP_KINDS = (*SKIP_JOB_KINDS, *SKIP_WASTE_KINDS, ChargeKind.SKIP_DISTANCE, ChargeKind.SKIP_RENT)

_SUMMED = ("amount", "quantity", "weight_kg", "kind", "pickup_id")


class Charge(DatedWork, Entity):
    """One line of money owed.

    Unless added by hand, it is derived from the facts, and follows them until invoiced.
    """

    __tablename__ = "charges"
    __table_args__ = (
        Index(None, "invoice_id", "customer_id", "date", "amount"),
        Index(None, "service_plan_id", "kind", "date"),
        Index(
            None,
            "corrects_id",
            sqlite_where=text("corrects_id IS NOT NULL"),
            postgresql_where=text("corrects_id IS NOT NULL"),
        ),
        Index(None, "skip_hire_id", "amount"),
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
    skip_hire_id: Mapped[int | None] = mapped_column(ForeignKey("skip_hires.id"))
    date: Mapped[dt.date] = mapped_column(index=True)
    month: Mapped[str]
    quantity: Mapped[Decimal | None]
    # What was collected, for the statistics. Only one of a pickup's charges has it.
    weight_kg: Mapped[Decimal | None]
    # It is for a weight from tickets. Its price is for a kilogram, and is shown by the tonne.
    is_by_ticket: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Of a charge by ticket: the weight that it bills, and its tickets' numbers.
    billed_kg: Mapped[Decimal | None]
    tickets: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    # Of a skip's charge: the jobs, kilometres, days or kilograms that it bills or takes back.
    skip_units: Mapped[Decimal | None]
    # The waste code on the ticket, if it is not the hire's.
    classed_as: Mapped[str | None]
    unit_price: Mapped[Decimal | None] = mapped_column(UnitPrice)
    price_source: Mapped[PriceSource | None] = mapped_column(OneOf(PriceSource))
    # Null while the price or the weight is missing.
    amount: Mapped[Decimal | None]
    # The same, before any waiver.
    full_amount: Mapped[Decimal | None]
    is_waived: Mapped[bool] = mapped_column(default=False)
    # Of a month by inhabitants. They are no `quantity`, which the statistics add up as bins.
    inhabitants: Mapped[Decimal | None]
    # Of a fee by the tonne. Any other charge has its service's.
    vat_rate: Mapped[Decimal | None]
    driver_id: Mapped[int | None] = mapped_column(ForeignKey("ab_user.id"))
    # A waived part of a fee or a weight. It keeps its sum, which is neither billed nor given back.
    is_forgiven: Mapped[bool] = mapped_column(default=False)
    # The days of its month that a fee covers.
    covered_from: Mapped[dt.date | None]
    covered_to: Mapped[dt.date | None]
    covered_days: Mapped[int | None]
    # Of a fee that is not billed monthly in arrears: how it is, and its period's day of supply.
    # Any other charge is billed by its own date.
    billing: Mapped[Billing | None] = mapped_column(OneOf(Billing))
    bill_on: Mapped[dt.date | None]
    # What a fee or a weight has grown or shrunk by since it was invoiced.
    is_difference: Mapped[bool] = mapped_column(default=False)
    # Of a difference: the key of the whole. A monthly fee has its plan and month instead.
    whole_key: Mapped[str | None]
    # Of a difference: what the whole came to without it.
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


class RunningRent(Base):
    """A skip that stands, and the day up to which its rent has been charged."""

    __tablename__ = "running_rents"

    skip_hire_id: Mapped[int] = mapped_column(
        ForeignKey("skip_hires.id", ondelete="CASCADE"), primary_key=True
    )
    charged_through: Mapped[dt.date]


class PriceRise(Base):
    """That a record has had a rise, and the prices that it came out with."""

    __tablename__ = "price_rises"

    kind: Mapped[str] = mapped_column(primary_key=True)
    from_date: Mapped[dt.date] = mapped_column(primary_key=True)
    percent: Mapped[Decimal] = mapped_column(primary_key=True)
    record_id: Mapped[int] = mapped_column(primary_key=True)
    prices: Mapped[str]
