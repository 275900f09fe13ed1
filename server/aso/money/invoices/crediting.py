"""A credit note that a person asks for. Those for what is no longer owed come from the closing."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.problems import conflict, invalid
from aso.money.charges.adjustments import forgive_fees, waive_all
from aso.money.charges.locking import release_charges
from aso.money.charges.models import Charge
from aso.money.invoices.contents import Item, contents_of_credit, net_of
from aso.money.invoices.items import standing_items
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.invoices.numbering import Numbering, give_number


def credit(
    invoice: Invoice,
    *,
    reason: str,
    rebill: bool,
    charge_ids: Sequence[int] = (),
    arose_on: date | None = None,
) -> Invoice:
    """Takes back these charges, or all that are left.

    They then go on the next invoice, or are waived.
    """
    standing = (
        standing_items(invoice) if invoice.kind == InvoiceKind.INVOICE and invoice.number else []
    )
    if not standing:
        raise conflict(
            "NOTHING_TO_CREDIT", "Only what is left of an issued invoice can be credited."
        )
    corrected_by = _refunds_of(invoice)
    chosen = _chosen(invoice, standing, set(charge_ids), rebill)
    chosen |= {refund_id for refund_id, charge_id in corrected_by.items() if charge_id in chosen}
    credited = [item for item in standing if item.charge_id in chosen]
    if net_of(credited) <= 0:
        raise conflict("NOTHING_TO_CREDIT", "These charges cost nothing.")
    if net_of(credited) > net_of(standing):
        raise conflict(
            "CREDIT_TOO_LARGE",
            "This is more than is left of the invoice. Take back its discount too.",
        )

    note = _issue_note(invoice, credited, standing, reason, arose_on or clock.today())
    if not rebill:
        forgive_fees(_amounts_after_refunds(credited, corrected_by))
        waive_all(sorted(chosen - corrected_by.keys()), reason)
    release_charges(sorted(chosen))
    return note


def require_reason_after_supply(invoice: Invoice, arose_on: date) -> None:
    if arose_on > clock.today():
        raise invalid("supplyDate", "inTheFuture")
    if arose_on < invoice.supply_date:
        raise invalid("supplyDate", "beforeSupply")


def _chosen(invoice: Invoice, standing: Sequence[Item], asked: set[int], rebill: bool) -> set[int]:
    left = {item.charge_id for item in standing}
    if not asked:
        return left
    if not asked <= left:
        raise invalid("chargeIds", "notFound")
    if not rebill:
        return asked
    # An order can be corrected only once its surcharge is released too.
    orders = select(Charge.service_using_id).where(Charge.id.in_(asked))
    siblings = select(Charge.id).where(
        Charge.invoice_id == invoice.id, Charge.service_using_id.in_(orders)
    )
    return asked | set(db.session.scalars(siblings))


def _refunds_of(invoice: Invoice) -> dict[int, int]:
    """Of the refunds on its credit notes, the charge that each corrects.

    They go when that charge does.
    """
    notes = select(Invoice.id).filter_by(corrected_id=invoice.id)
    refunds = select(Charge.id, Charge.corrects_id).where(Charge.invoice_id.in_(notes))
    return {id: corrects_id for id, corrects_id in db.session.execute(refunds) if corrects_id}


def _amounts_after_refunds(
    items: Sequence[Item], corrected_by: dict[int, int]
) -> dict[int, Decimal]:
    amounts: dict[int, Decimal] = defaultdict(Decimal)
    for item in items:
        amounts[corrected_by.get(item.charge_id, item.charge_id)] += Decimal(item.amount)
    return amounts


def _issue_note(
    invoice: Invoice,
    credited: Sequence[Item],
    standing: Sequence[Item],
    reason: str,
    arose_on: date,
) -> Invoice:
    require_reason_after_supply(invoice, arose_on)
    company, today = the_company(), clock.today()
    number = Numbering(company).take(today)
    taken_back = [item.taken_back() for item in credited]
    note = Invoice(
        kind=InvoiceKind.CREDIT_NOTE,
        customer_id=invoice.customer_id,
        corrected=invoice,
        note=reason,
        seller=invoice.seller,
        buyer=invoice.buyer,
        period_from=invoice.period_from,
        closed_through=invoice.closed_through,
        supply_date=arose_on,
        due_date=today + company.due_days * DAY,
        **contents_of_credit(taken_back, standing, invoice.buyer["invoice_detail"] == "place"),
    )
    give_number(note, number)
    db.session.add(note)
    invoice.credited_total -= note.total
    return note
