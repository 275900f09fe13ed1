"""Numbering invoices and credit notes. Writers take turns and a number commits with its invoice, so none is lost."""

import re
from collections.abc import Sequence
from datetime import date

from sqlalchemy import func, select

from aso.billing.adjustments import waive_all
from aso.billing.locking import lock_charges, release_charges
from aso.billing.models import Charge
from aso.company.models import the_company
from aso.company.numbers import invoice_number
from aso.core import clock
from aso.core.database import batches, db, let_others_write, transaction
from aso.core.days import DAY
from aso.core.models import set_fields
from aso.core.problems import Problem, conflict, invalid
from aso.invoices.contents import Item, contents_of, contents_of_credit
from aso.invoices.models import CREDIT_NOTE, INVOICE, Invoice
from aso.invoices.queries import billable_items, buyer_of, missing_of_company, missing_of_customer, seller_of
from aso.jobs.running import Run, job_kind
from aso.web.schemas import Data

_INVOICES_AT_ONCE = 25


def issue(draft: Invoice) -> None:
    """It changes nothing unless it succeeds. An invoice that has its number already stays as it is."""
    if draft.number:
        return
    if missing := missing_of_company():
        raise conflict("COMPANY_INCOMPLETE", f"The company's details lack: {', '.join(missing)}.")
    if missing := missing_of_customer(draft.customer):
        raise conflict("CUSTOMER_INCOMPLETE", f"The customer's details are missing or wrong: {', '.join(missing)}.")
    drafted = [Item(*item) for item in draft.items]
    ids = [item.charge_id for item in drafted]
    owed = billable_items(Charge.customer_id == draft.customer_id, Charge.date <= date.fromisoformat(drafted[-1].date))
    on_draft = set(ids)
    current = [item for item in owed[draft.customer_id] if item.charge_id in on_draft]
    if set(map(_what_is_owed, current)) != set(map(_what_is_owed, drafted)):
        raise conflict("CHARGES_CHANGED", "Its charges have changed since it was drafted. Draft it again.")
    company, day = the_company(), draft.issue_date or clock.today()
    due_days = company.due_days if draft.customer.due_days is None else draft.customer.due_days
    if draft.due_date and draft.due_date < day:
        raise invalid("dueDate", "beforeStart")
    _number(draft, day)
    draft.due_date = draft.due_date or day + due_days * DAY
    draft.seller, draft.buyer = seller_of(company), buyer_of(draft.customer)
    set_fields(draft, contents_of(current, draft.customer.invoice_detail == "place"))
    lock_charges(ids, draft.id)


@job_kind
def issue_invoices(run: Run) -> Data:
    issued, refused = [], []
    ids = run.arguments["ids"]
    for number, batch in enumerate(batches(ids, _INVOICES_AT_ONCE)):
        run.report(number * _INVOICES_AT_ONCE / len(ids))
        with transaction():
            for draft in db.session.scalars(select(Invoice).where(Invoice.id.in_(batch)).order_by(Invoice.id)).all():
                try:
                    issue(draft)
                    issued.append(draft.id)
                except Problem as refusal:
                    refused.append({"id": draft.id, "customerName": draft.customer.name, "code": refusal.code})
        let_others_write()
    return {"ids": issued, "refused": refused}


def credit(invoice: Invoice, reason: str, rebill: bool, charge_ids: Sequence[int] = ()) -> Invoice:
    """Takes back these charges, or all that are left. They then go on the next invoice, or are waived."""
    held = set(db.session.scalars(select(Charge.id).filter_by(invoice_id=invoice.id)))
    if invoice.kind != INVOICE or not held:
        raise conflict("NOTHING_TO_CREDIT", "Only what is left of an issued invoice can be credited.")
    if not (chosen := set(charge_ids) or held) <= held:
        raise invalid("chargeIds", "notFound")
    if rebill and charge_ids:
        chosen |= _with_their_siblings(invoice, chosen)
    items = [item for item in (Item(*item) for item in invoice.items) if item.charge_id in held]
    contents = contents_of_credit(
        [item for item in items if item.charge_id in chosen],
        [item for item in items if item.charge_id not in chosen],
        invoice.buyer["invoice_detail"] == "place",
    )
    if not contents["net"]:
        raise conflict("NOTHING_TO_CREDIT", "These charges cost nothing.")
    today = clock.today()
    note = Invoice(kind=CREDIT_NOTE, customer_id=invoice.customer_id, corrected=invoice, note=reason, **contents)
    note.seller, note.buyer = invoice.seller, invoice.buyer
    note.supply_date, note.due_date = today, today + the_company().due_days * DAY
    _number(note, today)
    db.session.add(note)
    invoice.credited_total -= note.total
    release_charges(sorted(chosen))
    if not rebill:
        waive_all(sorted(chosen), reason)
    return note


def _with_their_siblings(invoice: Invoice, ids: set[int]) -> set[int]:
    """An order can be corrected only once its surcharge is released too."""
    orders = select(Charge.service_using_id).where(Charge.id.in_(ids))
    return set(
        db.session.scalars(
            select(Charge.id).where(Charge.invoice_id == invoice.id, Charge.service_using_id.in_(orders))
        )
    )


def _what_is_owed(item: Item) -> Item:
    return item._replace(place="", description="", unit=None)


def _number(invoice: Invoice, day: date) -> None:
    company, this_year = the_company(), clock.today().year
    last = db.session.scalar(select(func.max(Invoice.sequence)).filter_by(year=day.year))
    if last is None and day.year not in (this_year, company.numbering_year):
        # Nothing says where the accountant's series of that year ended.
        raise invalid("issueDate", "otherYear")
    sequence = last + 1 if last else company.first_free_number(day.year)
    if day.year >= (company.numbering_year or 0):
        company.numbering_year, company.next_sequence = day.year, sequence + 1
    invoice.year, invoice.sequence, invoice.issue_date = day.year, sequence, day
    invoice.number = invoice_number(company.invoice_prefix, day.year, sequence)
    invoice.variable_symbol = re.sub("[^0-9]", "", invoice.number)[-10:]
