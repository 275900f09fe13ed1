import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from aso.foundation.core.columns import OneOf
from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import FRESH_IDS, Base, Entity
from aso.money.invoices.contents import Party
from aso.money.invoices.models import Invoice
from aso.records.customers.models import Customer

_INVOICES = Invoice.__table__.alias()


class PaymentKind(StrEnum):
    PAYMENT = "payment"
    # Money that went back to the customer.
    REFUND = "refund"
    # A debt that the hauler gives up.
    WRITE_OFF = "writeOff"


class Method(StrEnum):
    BANK = "bank"
    CASH = "cash"


class Origin(StrEnum):
    BY_HAND = "byHand"
    # An invoice was marked as paid.
    MARKED = "marked"
    STATEMENT = "statement"


@dataclass(frozen=True)
class Wish:
    """What a payment is meant for, at most. A refund's names a credit note."""

    invoice_id: int
    amount: Decimal


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """A receipt's own copy of what it says."""

    hauler: Party
    customer: Party
    invoice_numbers: list[str]


class Allocation(Base):
    """What a payment settles of an invoice. Only `settling.py` writes these."""

    __tablename__ = "allocations"

    payment_id: Mapped[int] = mapped_column(ForeignKey("payments.id"), primary_key=True)
    invoice_id: Mapped[int] = mapped_column(ForeignKey("invoices.id"), primary_key=True, index=True)
    amount: Mapped[Decimal]
    number: Mapped[str | None] = column_property(
        select(_INVOICES.c.number).where(_INVOICES.c.id == invoice_id).scalar_subquery()
    )


class Payment(Entity):
    """An entry of a customer's account beside their invoices. It is reversed, never deleted."""

    __tablename__ = "payments"
    __table_args__ = FRESH_IDS

    kind: Mapped[PaymentKind] = mapped_column(OneOf(PaymentKind), default=PaymentKind.PAYMENT)
    # None while nobody knows whose it is.
    customer_id: Mapped[int | None] = mapped_column(ForeignKey("customers.id"), index=True)
    date: Mapped[dt.date] = mapped_column(index=True)
    # Always positive.
    amount: Mapped[Decimal]
    # What the account counts beyond the amount, since cash comes in whole crowns.
    rounding: Mapped[Decimal] = mapped_column(default=Decimal(0))
    # A write-off has none.
    method: Mapped[Method | None] = mapped_column(OneOf(Method))
    origin: Mapped[Origin] = mapped_column(OneOf(Origin), default=Origin.BY_HAND)
    variable_symbol: Mapped[str | None]
    note: Mapped[str | None]
    wishes: Mapped[list[Wish]] = mapped_column(JsonOf(list[Wish]), default=list)
    reversed_on: Mapped[dt.date | None]
    receipt_number: Mapped[str | None] = mapped_column(unique=True)
    receipt: Mapped[Receipt | None] = mapped_column(JsonOf(Receipt))
    # What it adds to its customer's balance. `settling.py` keeps it.
    effect: Mapped[Decimal] = mapped_column(default=Decimal(0))

    customer: Mapped[Customer | None] = relationship()
    allocations: Mapped[list[Allocation]] = relationship(
        viewonly=True, order_by=Allocation.invoice_id
    )
