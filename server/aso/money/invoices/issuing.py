"""Issuing drafts, one or many."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import joinedload, undefer
from sqlalchemy.orm.interfaces import ORMOption

from aso.foundation.company.models import Company, the_company
from aso.foundation.core import clock
from aso.foundation.core.database import batches, db, let_others_write, transaction
from aso.foundation.core.days import DAY
from aso.foundation.core.problems import Problem, conflict, invalid
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.web.schemas import Data
from aso.money.charges.locking import lock_charges
from aso.money.invoices.drafting import refresh_drafts
from aso.money.invoices.items import items_of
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


def issue(draft: Invoice, seen_version: int | None = None) -> None:
    """An invoice that has its number already stays as it is.

    It is refused if a charge on it has changed since it was last read, and with `seen_version` if
    anything has.
    """
    if draft.number:
        return
    draft_id, seen = draft.id, _what_is_owed(draft)
    refresh_drafts([draft.customer_id])
    is_gone = db.session.scalar(select(Invoice.id).filter_by(id=draft_id)) is None
    if is_gone or not seen <= _what_is_owed(draft) or seen_version not in (None, draft.version):
        raise conflict(
            "CHARGES_CHANGED", "The draft has changed since it was last read. Read it again."
        )
    company = the_company()
    _store_issued(draft, _number_for(draft, None, Numbering(company), company), company)


def in_order_of_issue(ids: Sequence[int], issue_date: date | None) -> list[int]:
    """Earlier dates first, since no number may be dated before the previous one."""
    dated = []
    for batch in batches(ids, 10_000):
        for id, own_date in db.session.execute(
            select(Invoice.id, Invoice.issue_date).where(Invoice.id.in_(batch))
        ):
            dated.append((issue_date or own_date or clock.today(), id))
    return [id for _, id in sorted(dated)]


def prospects_of(ids: Sequence[int], issue_date: date | None) -> list[Prospect]:
    company = the_company()
    numbering = Numbering(company)
    prospects = []
    for batch in batches(in_order_of_issue(ids, issue_date)):
        for draft in _drafts(batch):
            known = draft.id, draft.customer.name, _day_of_issue(draft, issue_date)
            try:
                prospects.append(
                    Prospect(*known, number=_number_for(draft, issue_date, numbering, company).text)
                )
            except Problem as refusal:
                prospects.append(Prospect(*known, code=refusal.code, errors=refusal.errors))
    return prospects


@job_kind
def issue_invoices(run: Run) -> Data:
    """Its result is stored with each batch, so a job that is cancelled or fails still says what it
    has issued.
    """
    ids, given = run.arguments["ids"], run.arguments.get("issue_date")
    issue_date = date.fromisoformat(given) if given else None
    result: Data = {
        "ids": (run.earlier_result or {}).get("ids", []),
        "refused": [],
        "total": len(ids),
    }
    for number, batch in enumerate(batches(ids, _INVOICES_AT_ONCE)):
        run.report(number * _INVOICES_AT_ONCE / len(ids))
        with transaction():
            issued, refused = _issue_batch(batch, issue_date)
            result = result | {
                "ids": result["ids"] + issued,
                "refused": result["refused"] + refused,
            }
            run.record(result)
        let_others_write()
    return result


def _issue_batch(ids: Sequence[int], issue_date: date | None) -> tuple[list[int], list[Data]]:
    refresh_drafts(
        db.session.scalars(select(Invoice.customer_id).where(Invoice.id.in_(ids)).distinct()).all()
    )
    company = the_company()
    numbering = Numbering(company)
    issued, refused = [], []
    for draft in _drafts(ids, undefer(Invoice.items)):
        try:
            number = _number_for(draft, issue_date, numbering, company)
        except Problem as refusal:
            reason = {"code": refusal.code, "errors": refusal.errors}
            refused.append({"id": draft.id, "customerName": draft.customer.name} | reason)
        else:
            _store_issued(draft, number, company)
            issued.append(draft.id)
    return issued, refused


def _drafts(ids: Sequence[int], *options: ORMOption) -> list[Invoice]:
    """Those that are still drafts, in the order given."""
    drafts = select(Invoice).where(Invoice.id.in_(ids), Invoice.number.is_(None))
    found = {
        draft.id: draft
        for draft in db.session.scalars(drafts.options(joinedload(Invoice.customer), *options))
    }
    return [found[id] for id in ids if id in found]


def _day_of_issue(draft: Invoice, issue_date: date | None) -> date:
    return issue_date or draft.issue_date or clock.today()


def _number_for(
    draft: Invoice, issue_date: date | None, numbering: Numbering, company: Company
) -> Number:
    """All that can refuse a draft, before anything is changed."""
    if draft.corrected_id is None:
        is_vat_payer = draft.seller["is_vat_payer"]
        if missing := missing_of_company(company, is_vat_payer):
            raise conflict(
                "COMPANY_INCOMPLETE", f"The company's details lack: {', '.join(missing)}."
            )
        if missing := missing_of_customer(draft.customer, is_vat_payer):
            raise conflict(
                "CUSTOMER_INCOMPLETE",
                f"The customer's details are missing or wrong: {', '.join(missing)}.",
            )
    day = _day_of_issue(draft, issue_date)
    if day < draft.supply_date:
        raise invalid("issueDate", "beforeSupply")
    if draft.corrected and day < (draft.corrected.issue_date or day):
        raise invalid("issueDate", "beforeCorrected")
    if draft.due_date and draft.due_date < day:
        raise invalid("dueDate", "dueBeforeIssue")
    return numbering.take(day)


def _store_issued(draft: Invoice, number: Number, company: Company) -> None:
    give_number(draft, number)
    due_days = company.due_days if draft.customer.due_days is None else draft.customer.due_days
    draft.due_date = draft.due_date or number.day + due_days * DAY
    if draft.corrected:
        draft.corrected.credited_total -= draft.total
    lock_charges([item.charge_id for item in items_of(draft)], draft.id)


def _what_is_owed(draft: Invoice) -> set[tuple[object, ...]]:
    return {
        (i.charge_id, i.date, i.quantity, i.unit_price, i.vat_rate, i.amount)
        for i in items_of(draft)
    }
