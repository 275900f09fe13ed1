from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any
from uuid import uuid4

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.foundation.core import clock
from aso.foundation.core.columns import OneOf
from aso.foundation.core.days import month_end
from aso.foundation.core.models import FRESH_IDS, Entity
from aso.records.customers.models import OfCustomer, VatTreatment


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


# A name, IČO, DIČ, address and country; for the seller also the IBAN and whether they pay VAT.
Party = dict[str, Any]


def charges_vat(seller: Party, buyer: Party) -> bool:
    return seller["is_vat_payer"] and buyer.get("vat_treatment") != VatTreatment.REVERSE_CHARGE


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
    variable_symbol: Mapped[str | None]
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
    due_date: Mapped[date | None]
    note: Mapped[str | None]
    net: Mapped[Decimal]
    vat: Mapped[Decimal]
    total: Mapped[Decimal]
    corrected_id: Mapped[int | None] = mapped_column(ForeignKey("invoices.id"), index=True)
    credited_total: Mapped[Decimal] = mapped_column(default=Decimal(0))
    sent_at: Mapped[datetime | None]
    send_error: Mapped[str | None]
    paid_on: Mapped[date | None]
    seller: Mapped[Party] = mapped_column(JSON)
    buyer: Mapped[Party] = mapped_column(JSON)
    rates: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    lines: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # Its charges as they were billed, each a `contents.Item`.
    items: Mapped[list[list[Any]]] = mapped_column(JSON, deferred=True)

    corrected: Mapped["Invoice | None"] = relationship(remote_side="Invoice.id")

    @property
    def period_to(self) -> date:
        return max(self.period_from, min(self.closed_through, month_end(self.period_from)))

    @property
    def has_vat(self) -> bool:
        return charges_vat(self.seller, self.buyer)

    @property
    def is_reverse_charge(self) -> bool:
        return self.seller["is_vat_payer"] and not self.has_vat

    @property
    def status(self) -> str:
        """`queries.has_status` says the same in SQL."""
        if self.number is None:
            return InvoiceStatus.DRAFT
        if self.credited_total == self.total:
            return InvoiceStatus.CREDITED
        if self.paid_on:
            return InvoiceStatus.PAID
        if self.kind == InvoiceKind.INVOICE and self.due_date and self.due_date < clock.today():
            return InvoiceStatus.PAST_DUE
        return InvoiceStatus.SENT if self.sent_at else InvoiceStatus.ISSUED
