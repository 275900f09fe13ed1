"""Which invoices and credit notes a customer's unbilled charges make."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from aso.foundation.company.models import Company
from aso.foundation.core.database import db
from aso.foundation.core.money import format_money
from aso.foundation.web.schemas import Data
from aso.money.invoices.contents import ZERO, Item, contents_of, contents_of_credit, net_of, plain
from aso.money.invoices.items import Refund, items_of, standing_items
from aso.money.invoices.models import Invoice, InvoiceKind, charges_vat
from aso.money.invoices.parties import buyer_of, seller_of
from aso.money.invoices.periods import period_around
from aso.records.customers.models import Customer


@dataclass
class Document:
    period_from: date
    # Of a credit note.
    corrected: Invoice | None = None
    items: list[Item] = field(default_factory=list)

    @property
    def key(self) -> tuple[date, int | None]:
        return self.period_from, self.corrected.id if self.corrected else None


def documents_due(
    customer_id: int,
    items: Sequence[Item],
    refunds: Sequence[Refund],
    bounds: Mapping[date, date],
    company: Company,
) -> list[Document]:
    """`bounds` names the periods to bill, each by its first day, with the last day to bill of it."""
    notes = _credit_notes_for(refunds)
    invoices = []
    for first, billed in sorted(_by_period(items, bounds, company).items()):
        if net_of(billed) < 0:
            # Discounts that outweigh what is left to bill of their month come off its invoice.
            discounts = [item for item in billed if Decimal(item.amount) < 0]
            pending = {id: net_of(note.items) for id, note in notes.items()}
            corrected = invoice_to_discount(customer_id, first, -net_of(discounts), pending)
            if corrected is None:
                continue
            note = notes.setdefault(corrected.id, Document(corrected.period_from, corrected))
            note.items += [
                _as_credit(item if corrected.has_vat else item.without_vat()) for item in discounts
            ]
            billed = [item for item in billed if Decimal(item.amount) >= 0]
        if net_of(billed) > 0:
            invoices.append(Document(first, items=billed))
    return [*notes.values(), *invoices]


def fields_of(document: Document, customer: Customer, company: Company) -> Data:
    """Its parties, lines and sums. A credit note has the parties of its invoice."""
    if corrected := document.corrected:
        by_place = corrected.buyer["invoice_detail"] == "place"
        contents = contents_of_credit(document.items, standing_items(corrected), by_place)
        return contents | {"seller": corrected.seller, "buyer": corrected.buyer}
    seller, buyer = seller_of(company, document.period_from), buyer_of(customer)
    items = (
        document.items
        if charges_vat(seller, buyer)
        else [item.without_vat() for item in document.items]
    )
    return contents_of(items, customer.invoice_detail == "place") | {
        "seller": seller,
        "buyer": buyer,
    }


def invoice_to_discount(
    customer_id: int, period_from: date, discount: Decimal, pending: Mapping[int, Decimal]
) -> Invoice | None:
    """The period's latest invoice that has so much left, after its credit notes and the `pending`
    ones.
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


def _by_period(
    items: Sequence[Item], bounds: Mapping[date, date], company: Company
) -> dict[date, list[Item]]:
    billed_in: dict[str, date] = {}
    for text in {item.date for item in items}:
        day = date.fromisoformat(text)
        first = period_around(day, company).first
        if first in bounds and day <= bounds[first]:
            billed_in[text] = first
    found: dict[date, list[Item]] = defaultdict(list)
    for item in items:
        if item.date in billed_in:
            found[billed_in[item.date]].append(item)
    return found


def _credit_notes_for(refunds: Sequence[Refund]) -> dict[int, Document]:
    """By the invoice that each corrects. A refund has the rate at which its charge was billed."""
    notes: dict[int, Document] = {}
    billed: dict[tuple[int, int], Item] = {}
    for refund in refunds:
        if refund.invoice_id not in notes:
            invoice = db.session.get_one(Invoice, refund.invoice_id)
            notes[invoice.id] = Document(invoice.period_from, invoice)
            billed |= {(invoice.id, item.charge_id): item for item in items_of(invoice)}
        original = billed[refund.invoice_id, refund.corrected_charge_id]
        item = refund.item._replace(
            vat_rate=original.vat_rate, vat_exemption=original.vat_exemption
        )
        notes[refund.invoice_id].items.append(_as_credit(item))
    return notes


def _as_credit(item: Item) -> Item:
    """On a credit note the quantity carries the sign, and not the price."""
    return item._replace(
        quantity=plain(-Decimal(item.quantity)), unit_price=format_money(-Decimal(item.unit_price))
    )
