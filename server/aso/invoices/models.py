from datetime import date, datetime
from decimal import Decimal
from typing import Any
from uuid import uuid4

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aso.core import clock
from aso.core.models import FRESH_IDS, Entity
from aso.customers.models import OfCustomer

INVOICE, CREDIT_NOTE = KINDS = ("invoice", "creditNote")
DRAFT, ISSUED, SENT, PAID, PAST_DUE, CREDITED = STATUSES = ("draft", "issued", "sent", "paid", "pastDue", "credited")

# A name, IČO, DIČ, address and country; for the seller also the IBAN and whether they pay VAT.
Party = dict[str, Any]


class Invoice(OfCustomer, Entity):
    """Once it has a number, only what became of it changes: sent, paid, credited. A credit note's sums are negative."""

    __tablename__ = "invoices"
    __table_args__ = (UniqueConstraint("year", "sequence"), FRESH_IDS)

    kind: Mapped[str] = mapped_column(default=INVOICE)
    year: Mapped[int | None]
    sequence: Mapped[int | None]
    number: Mapped[str | None] = mapped_column(index=True)
    variable_symbol: Mapped[str | None]
    uuid: Mapped[str] = mapped_column(default=lambda: str(uuid4()))
    issue_date: Mapped[date | None] = mapped_column(index=True)
    supply_date: Mapped[date]
    due_date: Mapped[date | None]
    note: Mapped[str | None]
    net: Mapped[Decimal]
    vat: Mapped[Decimal]
    total: Mapped[Decimal]
    corrected_id: Mapped[int | None] = mapped_column(ForeignKey("invoices.id"))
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
    def status(self) -> str:
        """`queries.has_status` says the same in SQL."""
        if self.number is None:
            return DRAFT
        if self.credited_total == self.total:
            return CREDITED
        if self.paid_on:
            return PAID
        if self.kind == INVOICE and self.due_date and self.due_date < clock.today():
            return PAST_DUE
        return SENT if self.sent_at else ISSUED
