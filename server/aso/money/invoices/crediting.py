"""A credit note that a person asks for. Those for refunds come from the closing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import partial

from sqlalchemy import select

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db, start_writing
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.foundation.core.problems import conflict, invalid, not_found
from aso.foundation.steps.kinds import InSteps, stepped
from aso.money.charges.adjustments import forgive_fees, waive_all
from aso.money.charges.locking import CHARGES_IN_A_STEP, held_by, refunds_of, release_charges
from aso.money.charges.models import Charge
from aso.money.invoices.contents import Contents, Item, net_of
from aso.money.invoices.events import InvoiceIssued
from aso.money.invoices.items import standing_items
from aso.money.invoices.models import Invoice, InvoiceBody, InvoiceKind
from aso.money.invoices.numbering import Numbering, give_number
from aso.money.invoices.outcomes import Outcome
from aso.money.invoices.summing import contents_of_credit
from aso.money.invoices.working_out import attempts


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


@dataclass(frozen=True)
class _Credit:
    contents: Contents
    # Without the refunds that go with one of them.
    charge_ids: Sequence[int]


def credit(actor: Actor, invoice: Invoice, request: CreditRequest) -> Invoice | InSteps:
    """Issues a credit note for these charges, which then go on the next invoice or are waived.

    A large one has its number at once. Its charges stay locked until their step, and no document is
    worked out before the last.
    """
    invoice_id = invoice.id
    for attempt in attempts([invoice.customer_id], partial(_credit_of, invoice_id, request)):
        start_writing()
        if attempt.still_holds():
            break
    note = _issue_note(db.session.get_one(Invoice, invoice_id), attempt.result.contents, request)
    charge_ids = attempt.result.charge_ids
    decision = replace(request, charge_ids=[])
    if not take_back.is_large(charge_ids):
        take_back.answer(actor, charge_ids, invoice_id, decision)
        return note
    take_back.later(actor, charge_ids, invoice_id, decision)
    name_credit_note.later(actor, [note.id])
    return InSteps()


# Pricing them again costs as much as releasing them.
@stepped(size=CHARGES_IN_A_STEP // 2)
def take_back(_: Actor, ids: Sequence[int], invoice_id: int, request: CreditRequest) -> None:
    notes = db.session.scalars(select(Invoice.id).filter_by(corrected_id=invoice_id)).all()
    # One that was free under a fee may have been released since.
    ids = held_by([invoice_id, *notes], ids)
    refunds = [refund for refund in refunds_of(ids) if refund.invoice_id]
    if request.charges == CreditedCharges.WAIVE:
        # A refund is derived, so only the charge that it corrects can be waived.
        are_no_refunds = select(Charge.id).where(Charge.id.in_(ids), Charge.corrects_id.is_(None))
        waived_ids = db.session.scalars(are_no_refunds).all()
        forgive_fees(waived_ids, refunds)
        waive_all(waived_ids, request.reason)
    release_charges([*ids, *(refund.id for refund in refunds)])


@stepped(size=1)
def name_credit_note(_: Actor, ids: Sequence[int]) -> Outcome:
    return Outcome(issued_ids=ids)


def require_reason_after_supply(invoice: Invoice, arose_on: date) -> None:
    if arose_on > clock.today():
        raise invalid("supplyDate", "inTheFuture")
    if arose_on < invoice.supply_date:
        raise invalid("supplyDate", "beforeSupply")


def _credit_of(invoice_id: int, request: CreditRequest) -> _Credit:
    invoice = db.session.get(Invoice, invoice_id)
    if invoice is None:
        raise not_found()
    standing = []
    if invoice.kind == InvoiceKind.INVOICE and invoice.number:
        standing = standing_items(invoice)
    if not standing:
        raise conflict(
            "NOTHING_TO_CREDIT", "Only what is left of an issued invoice can be credited."
        )
    chosen = _chosen(invoice, standing, request)
    # A refund goes when the charge that it corrects does.
    refund_ids = {id for id, corrects_id in _refunds_on_notes(invoice) if corrects_id in chosen}
    credited = [
        item for item in standing if item.charge_id in chosen or item.charge_id in refund_ids
    ]
    _require_creditable(credited, standing)
    taken_back = [item.taken_back() for item in credited]
    contents = contents_of_credit(invoice.seller, invoice.buyer, taken_back, standing)
    return _Credit(contents, _plan_by_plan(invoice, chosen - refund_ids))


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
    chosen = set(asked)
    for batch in batches(sorted(asked), 10_000):
        orders = select(Charge.service_using_id).where(Charge.id.in_(batch))
        siblings = select(Charge.id).where(
            Charge.invoice_id == invoice.id, Charge.service_using_id.in_(orders)
        )
        chosen.update(db.session.scalars(siblings))
    return chosen


def _require_creditable(credited: Sequence[Item], standing: Sequence[Item]) -> None:
    net = net_of(credited)
    if net <= 0:
        raise conflict("NOTHING_TO_CREDIT", "These charges cost nothing.")
    if net > net_of(standing):
        raise conflict(
            "CREDIT_TOO_LARGE",
            "This is more than is left of the invoice. Take back its discount too.",
        )


def _refunds_on_notes(invoice: Invoice) -> Sequence[tuple[int, int | None]]:
    """Each with the charge that it corrects."""
    notes = select(Invoice.id).filter_by(corrected_id=invoice.id)
    refunds = select(Charge.id, Charge.corrects_id).where(Charge.invoice_id.in_(notes))
    return db.session.execute(refunds).all()


def _plan_by_plan(invoice: Invoice, ids: set[int]) -> list[int]:
    """So that a plan's fees are charged again in one step, and not in each."""
    plans = select(Charge.id, Charge.service_plan_id).filter_by(invoice_id=invoice.id)
    plan_of = dict(db.session.execute(plans).all())
    return sorted(ids, key=lambda id: (plan_of.get(id) or 0, id))


def _issue_note(invoice: Invoice, contents: Contents, request: CreditRequest) -> Invoice:
    company = the_company()
    today = clock.today()
    arose_on = request.supply_date or today
    require_reason_after_supply(invoice, arose_on)
    number = Numbering(company).take(today)
    note = Invoice(
        kind=InvoiceKind.CREDIT_NOTE,
        customer_id=invoice.customer_id,
        corrected=invoice,
        note=request.reason,
        period_from=invoice.period_from,
        closed_through=invoice.closed_through,
        supply_date=arose_on,
        due_date=today + company.due_days * DAY,
        body=InvoiceBody(**vars(contents.body)),
        **vars(contents.head),
    )
    give_number(note, number)
    db.session.add(note)
    invoice.credited_total -= note.total
    db.session.flush()
    publish(InvoiceIssued(note.customer_id))
    return note
