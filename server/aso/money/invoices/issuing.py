"""Issuing drafts, one or many."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TypedDict

from sqlalchemy import select
from sqlalchemy.orm import joinedload, undefer
from sqlalchemy.orm.interfaces import ORMOption

from aso.foundation.company.models import Company, the_company
from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.problems import Problem, conflict, invalid
from aso.foundation.jobs.running import Run, job_kind
from aso.money.charges.locking import lock_charges
from aso.money.invoices.drafting import refresh_drafts
from aso.money.invoices.models import Invoice
from aso.money.invoices.numbering import Number, Numbering, give_number
from aso.money.invoices.parties import missing_of_company, missing_of_customer

_INVOICES_AT_ONCE = 25


@dataclass(frozen=True)
class Prospect:
    """The number that a draft would get, or why it would get none."""

    id: int
    customer_name: str
    issue_date: date
    number: str | None = None
    code: str | None = None
    errors: dict[str, str] | None = None


class Refusal(TypedDict):
    id: int
    customerName: str
    code: str
    errors: dict[str, str] | None


class IssuingResult(TypedDict):
    ids: list[int]
    refused: list[Refusal]
    total: int


def issue(draft: Invoice, seen_version: int | None = None) -> None:
    """An invoice that has its number already stays as it is.

    It is refused if a charge on it has changed since it was last read, and with `seen_version` if
    anything has.
    """
    if draft.number:
        return
    draft_id = draft.id
    seen = _what_is_owed(draft)
    refresh_drafts([draft.customer_id])
    is_gone = db.session.scalar(select(Invoice.id).filter_by(id=draft_id)) is None
    if is_gone or not seen <= _what_is_owed(draft) or seen_version not in (None, draft.version):
        raise conflict(
            "CHARGES_CHANGED", "The draft has changed since it was last read. Read it again."
        )
    company = the_company()
    number = _number_for(draft, issue_date=None, numbering=Numbering(company), company=company)
    _store_issued(draft, number, company)


def in_order_of_issue(ids: Sequence[int], issue_date: date | None) -> list[int]:
    """Earlier dates first, since no number may be dated before the previous one."""
    dated = []
    for batch in batches(ids, 10_000):
        own_dates = select(Invoice.id, Invoice.issue_date).where(Invoice.id.in_(batch))
        for id, own_date in db.session.execute(own_dates):
            dated.append((issue_date or own_date or clock.today(), id))
    return [id for _, id in sorted(dated)]


def prospects_of(ids: Sequence[int], issue_date: date | None) -> list[Prospect]:
    company = the_company()
    numbering = Numbering(company)
    prospects = []
    for batch in batches(in_order_of_issue(ids, issue_date)):
        for draft in _drafts(batch):
            prospect = Prospect(
                id=draft.id,
                customer_name=draft.customer.name,
                issue_date=_day_of_issue(draft, issue_date),
            )
            try:
                number = _number_for(draft, issue_date, numbering, company)
            except Problem as refusal:
                prospects.append(replace(prospect, code=refusal.code, errors=refusal.errors))
            else:
                prospects.append(replace(prospect, number=number.text))
    return prospects


@job_kind
def issue_invoices(run: Run) -> IssuingResult:
    """Its result is stored with each batch, so a job that ends early says what it has issued."""
    ids = run.arguments["ids"]
    given_date = run.arguments.get("issue_date")
    issue_date = date.fromisoformat(given_date) if given_date else None
    result = IssuingResult(ids=[], refused=[], total=len(ids))
    if run.earlier_result:
        result["ids"] = list(run.earlier_result["ids"])
    for number, batch in enumerate(batches(ids, _INVOICES_AT_ONCE)):
        run.report(number * _INVOICES_AT_ONCE / len(ids))
        with short_transaction():
            of_batch = issue_batch(batch, issue_date)
            result["ids"] += of_batch["ids"]
            result["refused"] += of_batch["refused"]
            run.record(result)
    return result


def issue_batch(ids: Sequence[int], issue_date: date | None) -> IssuingResult:
    """It brings the drafts up to date, and issues those that can be, in the order given."""
    customer_ids = select(Invoice.customer_id).where(Invoice.id.in_(ids)).distinct()
    refresh_drafts(db.session.scalars(customer_ids).all())
    company = the_company()
    numbering = Numbering(company)
    result = IssuingResult(ids=[], refused=[], total=len(ids))
    for draft in _drafts(ids, undefer(Invoice.items)):
        try:
            number = _number_for(draft, issue_date, numbering, company)
        except Problem as problem:
            refusal = Refusal(
                id=draft.id,
                customerName=draft.customer.name,
                code=problem.code,
                errors=problem.errors,
            )
            result["refused"].append(refusal)
        else:
            _store_issued(draft, number, company)
            result["ids"].append(draft.id)
    return result


def _drafts(ids: Sequence[int], *options: ORMOption) -> list[Invoice]:
    """Those that are still drafts, in the order given."""
    drafts = select(Invoice).where(Invoice.id.in_(ids), Invoice.number.is_(None))
    drafts = drafts.options(joinedload(Invoice.customer), *options)
    found = {draft.id: draft for draft in db.session.scalars(drafts)}
    return [found[id] for id in ids if id in found]


def _day_of_issue(draft: Invoice, issue_date: date | None) -> date:
    return issue_date or draft.issue_date or clock.today()


def _number_for(
    draft: Invoice, issue_date: date | None, numbering: Numbering, company: Company
) -> Number:
    """All that can refuse a draft, before anything is changed."""
    if draft.corrected_id is None:
        _require_complete_parties(draft, company)
    day = _day_of_issue(draft, issue_date)
    if day < draft.supply_date:
        raise invalid("issueDate", "beforeSupply")
    if draft.corrected and day < (draft.corrected.issue_date or day):
        raise invalid("issueDate", "beforeCorrected")
    if draft.due_date and draft.due_date < day:
        raise invalid("dueDate", "dueBeforeIssue")
    return numbering.take(day)


def _require_complete_parties(draft: Invoice, company: Company) -> None:
    missing = ", ".join(missing_of_company(company, draft.seller.is_vat_payer))
    if missing:
        raise conflict("COMPANY_INCOMPLETE", f"The company's details lack: {missing}.")
    missing = ", ".join(missing_of_customer(draft.customer, draft.seller.is_vat_payer))
    if missing:
        raise conflict(
            "CUSTOMER_INCOMPLETE", f"The customer's details are missing or wrong: {missing}."
        )


def _store_issued(draft: Invoice, number: Number, company: Company) -> None:
    give_number(draft, number)
    due_days = company.due_days if draft.customer.due_days is None else draft.customer.due_days
    draft.due_date = draft.due_date or number.day + due_days * DAY
    if draft.corrected:
        draft.corrected.credited_total -= draft.total
    lock_charges([item.charge_id for item in draft.items], draft.id)


def _what_is_owed(draft: Invoice) -> set[tuple[object, ...]]:
    return {
        (item.charge_id, item.date, item.quantity, item.unit_price, item.vat_rate, item.amount)
        for item in draft.items
    }
