"""Which invoices and credit notes a customer's unbilled charges make."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from aso.foundation.company.models import Company
from aso.foundation.core.database import db
from aso.money.invoices.contents import ZERO, Contents, Item, net_of
from aso.money.invoices.items import Refund, standing_items
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.invoices.parties import buyer_of, seller_of
from aso.money.invoices.periods import period_around
from aso.money.invoices.summing import contents_of_credit, contents_of_invoice
from aso.records.customers.models import Customer


@dataclass
class Document:
    period_from: date
    # Of a credit note.
    corrected: Invoice | None = None
    items: list[Item] = field(default_factory=list)

    @property
    def corrected_id(self) -> int | None:
        return self.corrected.id if self.corrected else None


def documents_due(
    customer_id: int,
    *,
    items: Sequence[Item],
    refunds: Sequence[Refund],
    bounds: Mapping[date, date],
    company: Company,
) -> list[Document]:
    """`bounds` has the periods to bill: by the first day of each, the last day to bill of it."""
    notes = _credit_notes_for(refunds)
    invoices = []
    for period_from, billed in sorted(_by_period(items, bounds, company).items()):
        if net_of(billed) < 0:
            billed = _credit_discounts(customer_id, period_from, billed, notes)
        if net_of(billed) > 0:
            invoices.append(Document(period_from, items=billed))
    return [*notes.values(), *invoices]


def contents_of(document: Document, customer: Customer, company: Company) -> Contents:
    """A credit note has the parties of its invoice."""
    corrected = document.corrected
    if corrected:
        return contents_of_credit(
            corrected.seller, corrected.buyer, document.items, standing_items(corrected)
        )
    seller = seller_of(company, document.period_from)
    return contents_of_invoice(seller, buyer_of(customer), document.items)


def invoice_to_discount(
    customer_id: int, period_from: date, discount: Decimal, pending: Mapping[int, Decimal]
) -> Invoice | None:
    """The period's latest invoice that has so much left after its credit notes.

    `pending` has, by invoice, the net sums of credit notes that are still being drafted.
    """
    note = aliased(Invoice)
    credited = select(func.sum(note.net)).where(
        note.corrected_id == Invoice.id, note.number.is_not(None)
    )
    invoices = select(Invoice, credited.scalar_subquery()).where(
        Invoice.customer_id == customer_id,
        Invoice.period_from == period_from,
        Invoice.kind == InvoiceKind.INVOICE,
        Invoice.number.is_not(None),
    )
    for invoice, net_of_notes in db.session.execute(invoices.order_by(Invoice.id.desc())):
        if invoice.net + (net_of_notes or ZERO) + pending.get(invoice.id, ZERO) >= discount:
            return invoice
    return None


def _credit_discounts(
    customer_id: int, period_from: date, items: Sequence[Item], notes: dict[int, Document]
) -> list[Item]:
    """Discounts that outweigh what is left to bill of their period come off its issued invoice.

    It adds them to `notes`, and gives the items left to bill. Without such an invoice all wait.
    """
    discounts = [item for item in items if item.amount < 0]
    pending = {invoice_id: net_of(note.items) for invoice_id, note in notes.items()}
    corrected = invoice_to_discount(customer_id, period_from, -net_of(discounts), pending)
    if corrected is None:
        return []
    if not corrected.has_vat:
        discounts = [item.without_vat() for item in discounts]
    note = notes.setdefault(corrected.id, Document(corrected.period_from, corrected))
    note.items += [item.as_credit() for item in discounts]
    return [item for item in items if item.amount >= 0]


def _by_period(
    items: Sequence[Item], bounds: Mapping[date, date], company: Company
) -> dict[date, list[Item]]:
    """Those within the bounds, by the first day of their period."""
    period_of_day = {}
    for day in {item.date for item in items}:
        first = period_around(day, company).first
        if first in bounds and day <= bounds[first]:
            period_of_day[day] = first
    found: dict[date, list[Item]] = defaultdict(list)
    for item in items:
        if item.date in period_of_day:
            found[period_of_day[item.date]].append(item)
    return found


def _credit_notes_for(refunds: Sequence[Refund]) -> dict[int, Document]:
    """By the invoice that each corrects. A refund has the rate at which its charge was billed."""
    notes: dict[int, Document] = {}
    billed: dict[int, dict[int, Item]] = {}
    for refund in refunds:
        if refund.invoice_id not in notes:
            invoice = db.session.get_one(Invoice, refund.invoice_id)
            notes[invoice.id] = Document(invoice.period_from, invoice)
            billed[invoice.id] = {item.charge_id: item for item in invoice.items}
        original = billed[refund.invoice_id][refund.corrected_charge_id]
        item = replace(
            refund.item, vat_rate=original.vat_rate, vat_exemption=original.vat_exemption
        )
        notes[refund.invoice_id].items.append(item.as_credit())
    return notes
