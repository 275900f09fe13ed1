"""A credit note that a person asks for. Those for refunds come from the closing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import select

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.problems import conflict, invalid
from aso.money.charges.adjustments import forgive_fees, waive_all
from aso.money.charges.locking import release_charges
from aso.money.charges.models import Charge
from aso.money.invoices.contents import Item, net_of
from aso.money.invoices.items import standing_items
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.invoices.numbering import Numbering, give_number
from aso.money.invoices.summing import contents_of_credit


class CreditedCharges(StrEnum):
    """What becomes of the charges that a credit note takes back."""

    REBILL = "rebill"
    WAIVE = "waive"


@dataclass(frozen=True)
class CreditRequest:
    reason: str
    charges: CreditedCharges
    # If empty, all that are left.
    charge_ids: Sequence[int] = ()
    # The day on which the reason arose. Today by default.
    supply_date: date | None = None


def credit(invoice: Invoice, request: CreditRequest) -> Invoice:
    """Issues a credit note for these charges, which then go on the next invoice or are waived."""
    standing = []
    if invoice.kind == InvoiceKind.INVOICE and invoice.number:
        standing = standing_items(invoice)
    if not standing:
        raise conflict(
            "NOTHING_TO_CREDIT", "Only what is left of an issued invoice can be credited."
        )
    chosen = _chosen(invoice, standing, request)
    # A refund goes when the charge that it corrects does.
    refunds = _refunds_of(invoice)
    chosen |= {refund_id for refund_id, charge_id in refunds.items() if charge_id in chosen}
    credited = [item for item in standing if item.charge_id in chosen]
    _require_creditable(credited, standing)

    note = _issue_note(invoice, credited, standing, request)
    if request.charges == CreditedCharges.WAIVE:
        forgive_fees(_amounts_after_refunds(credited, refunds))
        waive_all(sorted(chosen - refunds.keys()), request.reason)
    release_charges(sorted(chosen))
    return note


def require_reason_after_supply(invoice: Invoice, arose_on: date) -> None:
    if arose_on > clock.today():
        raise invalid("supplyDate", "inTheFuture")
    if arose_on < invoice.supply_date:
        raise invalid("supplyDate", "beforeSupply")


def _chosen(invoice: Invoice, standing: Sequence[Item], request: CreditRequest) -> set[int]:
    asked = set(request.charge_ids)
    left = {item.charge_id for item in standing}
    if not asked:
        return left
    if not asked <= left:
        raise invalid("chargeIds", "notFound")
    if request.charges == CreditedCharges.WAIVE:
        return asked
    # An order can be corrected only once its surcharge is released too.
    orders = select(Charge.service_using_id).where(Charge.id.in_(asked))
    siblings = select(Charge.id).where(
        Charge.invoice_id == invoice.id, Charge.service_using_id.in_(orders)
    )
    return asked | set(db.session.scalars(siblings))


def _require_creditable(credited: Sequence[Item], standing: Sequence[Item]) -> None:
    net = net_of(credited)
    if net <= 0:
        raise conflict("NOTHING_TO_CREDIT", "These charges cost nothing.")
    if net > net_of(standing):
        raise conflict(
            "CREDIT_TOO_LARGE",
            "This is more than is left of the invoice. Take back its discount too.",
        )


def _refunds_of(invoice: Invoice) -> dict[int, int]:
    """Of the refunds on its credit notes, the charge that each corrects."""
    notes = select(Invoice.id).filter_by(corrected_id=invoice.id)
    refunds = select(Charge.id, Charge.corrects_id).where(Charge.invoice_id.in_(notes))
    return {id: corrects_id for id, corrects_id in db.session.execute(refunds) if corrects_id}


def _amounts_after_refunds(items: Sequence[Item], refunds: dict[int, int]) -> dict[int, Decimal]:
    amounts: dict[int, Decimal] = defaultdict(Decimal)
    for item in items:
        amounts[refunds.get(item.charge_id, item.charge_id)] += item.amount
    return amounts


def _issue_note(
    invoice: Invoice, credited: Sequence[Item], standing: Sequence[Item], request: CreditRequest
) -> Invoice:
    company = the_company()
    today = clock.today()
    arose_on = request.supply_date or today
    require_reason_after_supply(invoice, arose_on)
    number = Numbering(company).take(today)
    taken_back = [item.taken_back() for item in credited]
    contents = contents_of_credit(invoice.seller, invoice.buyer, taken_back, standing)
    note = Invoice(
        kind=InvoiceKind.CREDIT_NOTE,
        customer_id=invoice.customer_id,
        corrected=invoice,
        note=request.reason,
        period_from=invoice.period_from,
        closed_through=invoice.closed_through,
        supply_date=arose_on,
        due_date=today + company.due_days * DAY,
        **vars(contents),
    )
    give_number(note, number)
    db.session.add(note)
    invoice.credited_total -= note.total
    return note
