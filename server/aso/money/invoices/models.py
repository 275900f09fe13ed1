from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from uuid import uuid4

from sqlalchemy import ForeignKey, UniqueConstraint, case, type_coerce
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship, selectinload
from sqlalchemy.orm.interfaces import ORMOption

from aso.foundation.core.columns import OneOf
from aso.foundation.core.days import month_end
from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import FRESH_IDS, Base, Entity
from aso.foundation.core.packing import Packed, PackedList
from aso.money.invoices.contents import Buyer, Item, Line, Seller, VatRate, charges_vat
from aso.records.customers.models import OfCustomer
from aso.records.services.models import TODAY_IN_SQL


class InvoiceKind(StrEnum):
    INVOICE = "invoice"
    CREDIT_NOTE = "creditNote"


class InvoiceStatus(StrEnum):
    DRAFT = "draft"
    ISSUED = "issued"
    SENT = "sent"
    PAID = "paid"
    PAST_DUE = "pastDue"
    CREDITED = "credited"
    WRITTEN_OFF = "writtenOff"


class InvoiceBody(Base):
    """Apart from its invoice's row, since a city's has tens of thousands of items."""

    __tablename__ = "invoice_bodies"

    invoice_id: Mapped[int] = mapped_column(
        ForeignKey("invoices.id", ondelete="CASCADE"), primary_key=True
    )
    line_count: Mapped[int]
    lines: Mapped[Packed[Line]] = mapped_column(PackedList(Line))
    items: Mapped[Packed[Item]] = mapped_column(PackedList(Item), deferred=True)


class Invoice(OfCustomer, Entity):
    """Once it has a number, only what became of it changes: sent, paid, credited.

    A credit note's sums are negative.
    """

    __tablename__ = "invoices"
    __table_args__ = (UniqueConstraint("year", "sequence"), FRESH_IDS)

    kind: Mapped[InvoiceKind] = mapped_column(OneOf(InvoiceKind), default=InvoiceKind.INVOICE)
    year: Mapped[int | None]
    sequence: Mapped[int | None]
    number: Mapped[str | None] = mapped_column(index=True)
    variable_symbol: Mapped[str | None] = mapped_column(index=True)
    uuid: Mapped[str] = mapped_column(default=lambda: str(uuid4()))
    issue_date: Mapped[date | None] = mapped_column(index=True)
    # On a credit note, the day on which its reason arose.
    supply_date: Mapped[date]
    # The first day of the period that it bills or corrects.
    period_from: Mapped[date]
    # The date of the closing that drafted it, and on a draft the last day that it takes charges
    # from.
    closed_through: Mapped[date]
    # Of what a draft was last made from.
    fingerprint: Mapped[str | None]
    due_date: Mapped[date | None] = mapped_column()
    note: Mapped[str | None]
    # The buyer's. A draft without one gets its customer's as it is issued.
    order_number: Mapped[str | None]
    net: Mapped[Decimal]
    vat: Mapped[Decimal]
    total: Mapped[Decimal] = mapped_column()
    corrected_id: Mapped[int | None] = mapped_column(ForeignKey("invoices.id"), index=True)
    credited_total: Mapped[Decimal] = mapped_column(default=Decimal(0))
    sent_at: Mapped[datetime | None] = mapped_column()
    send_error: Mapped[str | None]
    # `money/payments/settling.py` keeps these two on an invoice. A draft has no balance, and that
    # of a credit note is zero, since it comes off its invoice's.
    balance: Mapped[Decimal | None] = mapped_column(index=True)
    paid_on: Mapped[date | None] = mapped_column()
    seller: Mapped[Seller] = mapped_column(JsonOf(Seller))
    buyer: Mapped[Buyer] = mapped_column(JsonOf(Buyer))
    rates: Mapped[list[VatRate]] = mapped_column(JsonOf(list[VatRate]))

    # SQL works it out, so a list filters by the very status that it shows.
    status: Mapped[InvoiceStatus] = column_property(
        type_coerce(
            case(
                (number.is_(None), InvoiceStatus.DRAFT),
                (credited_total == total, InvoiceStatus.CREDITED),
                (paid_on.is_not(None), InvoiceStatus.PAID),
                ((kind == InvoiceKind.INVOICE) & (balance <= 0), InvoiceStatus.WRITTEN_OFF),
                ((kind == InvoiceKind.INVOICE) & (due_date < TODAY_IN_SQL), InvoiceStatus.PAST_DUE),
                (sent_at.is_not(None), InvoiceStatus.SENT),
                else_=InvoiceStatus.ISSUED,
            ),
            OneOf(InvoiceStatus),
        )
    )

    corrected: Mapped["Invoice | None"] = relationship(remote_side="Invoice.id")
    body: Mapped[InvoiceBody] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    @classmethod
    def with_items(cls) -> ORMOption:
        return selectinload(cls.body).undefer(InvoiceBody.items)

    @property
    def lines(self) -> list[Line]:
        """Unpacked anew each time, as the items are."""
        return self.body.lines.unpack()

    @property
    def items(self) -> list[Item]:
        return self.body.items.unpack()

    @property
    def order_number_to_print(self) -> str | None:
        if self.number or self.order_number:
            return self.order_number
        return self.corrected.order_number if self.corrected else self.customer.order_number

    @property
    def left_to_pay(self) -> Decimal:
        return self.total if self.balance is None else max(self.balance, Decimal(0))

    @property
    def period_to(self) -> date:
        return max(self.period_from, min(self.closed_through, month_end(self.period_from)))

    @property
    def has_vat(self) -> bool:
        return charges_vat(self.seller, self.buyer)

    @property
    def is_reverse_charge(self) -> bool:
        return self.seller.is_vat_payer and not self.has_vat
