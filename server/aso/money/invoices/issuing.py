"""Issuing a draft.

It gets its number only once it holds all of its charges, each as it was when the draft was last
worked out. A large one takes them in steps, and lets go of them if one has changed before its turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from sqlalchemy import func, select, update

from aso.foundation.company.models import Company, the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.foundation.core.problems import Problem, conflict, invalid, not_found
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.web.resource import require_version
from aso.money.charges.locking import (
    CHARGES_IN_A_STEP,
    Seen,
    lock_charges,
    release_from_draft,
    unchanged_among,
)
from aso.money.charges.models import Charge
from aso.money.invoices.contents import Item
from aso.money.invoices.drafts import DueDrafts, drafts_due, store_drafts
from aso.money.invoices.events import InvoiceIssued
from aso.money.invoices.models import Invoice
from aso.money.invoices.numbering import Number, Numbering, give_number
from aso.money.invoices.outcomes import Outcome, Refused
from aso.money.invoices.parties import missing_of_company, missing_of_customer
from aso.money.invoices.working_out import attempts

CHARGES_CHANGED = "CHARGES_CHANGED"


@dataclass(frozen=True)
class ToIssue:
    # All drafts of the customers concerned.
    due: DueDrafts
    # By draft, of those to issue that are still due.
    charges: dict[int, Sequence[Seen]]


def issue(actor: Actor, draft: Invoice, seen_version: int | None) -> Invoice | InSteps:
    """An invoice that has its number already stays as it is.

    It is refused if a charge on it has changed since it was last read, and with `seen_version` if
    anything has.
    """
    require_version(draft, seen_version)
    if draft.number:
        return draft
    draft_id = draft.id
    customer_ids = [draft.customer_id]
    for attempt in attempts(customer_ids, partial(_as_seen, draft_id, seen_version)):
        if attempt.result is None:
            return db.session.get_one(Invoice, draft_id)
        current = attempt.result
        start_writing()
        if attempt.still_holds():
            break
    store_drafts(current.due)
    draft = db.session.get_one(Invoice, draft_id)
    charges = current.charges[draft_id]
    return issue_current(actor, draft, charges, None, Numbering(the_company()))


def to_issue(draft_ids: Sequence[int], customer_ids: Sequence[int]) -> ToIssue:
    due = drafts_due(customer_ids)
    unbilled = select(Charge.id, Charge.version).where(
        Charge.invoice_id.is_(None), Charge.customer_id.in_(customer_ids)
    )
    versions = dict(db.session.execute(unbilled).all())
    charges: dict[int, Sequence[Seen]] = {}
    for draft in due.drafts:
        if draft.id and draft.id in draft_ids:
            charges[draft.id] = [(id, versions[id]) for id in draft.charge_ids]
    return ToIssue(due, charges)


def issue_current(
    actor: Actor,
    draft: Invoice,
    charges: Sequence[Seen],
    issue_date: date | None,
    numbering: Numbering,
) -> Invoice | InSteps:
    """For a draft that has just been stored. If it refuses, it has locked nothing.

    A large one takes its number later, so `numbering` is of no further use after it.
    """
    if lock_for_draft.is_large(charges):
        # Only to refuse at once what the last step would.
        number_for(draft, issue_date, Numbering(the_company()))
        # Whoever has worked something out for this draft must do so again, and so waits for it.
        db.session.execute(
            update(Invoice).filter_by(id=draft.id).values(version=Invoice.version + 1)
        )
        lock_for_draft.later(actor, charges, draft.id)
        number_or_let_go.later(actor, [draft.id], draft.version, len(charges), issue_date)
        return InSteps()
    unchanged = unchanged_among(charges)
    if len(unchanged) < len(charges):
        raise _changed()
    number = number_for(draft, issue_date, numbering)
    lock_charges(unchanged, draft.id)
    _store_issued(draft, number)
    return draft


@stepped(size=CHARGES_IN_A_STEP)
def lock_for_draft(_: Actor, charges: Sequence[Seen], draft_id: int) -> None:
    if db.session.get(Invoice, draft_id):
        lock_charges(unchanged_among(charges), draft_id)


@stepped(size=1)
def number_or_let_go(
    actor: Actor, ids: Sequence[int], version: int, charge_count: int, issue_date: date | None
) -> Outcome:
    [draft_id] = ids
    draft = db.session.get(Invoice, draft_id)
    try:
        if draft is None or draft.version != version or count_held_by(draft_id) != charge_count:
            raise _changed()
        number = number_for(draft, issue_date, Numbering(the_company()))
    except Problem as problem:
        held = db.session.scalars(select(Charge.id).filter_by(invoice_id=draft_id)).all()
        release_from_draft.later(actor, sorted(held), draft_id)
        return Outcome(refusals=[Refused(**vars(problem))])
    _store_issued(draft, number)
    return Outcome(issued_ids=[draft_id])


def count_held_by(draft_id: int) -> int:
    """A draft holds charges only while it is being issued."""
    return db.session.scalar(select(func.count()).where(Charge.invoice_id == draft_id)) or 0


def day_of_issue(draft: Invoice, issue_date: date | None) -> date:
    return issue_date or draft.issue_date or clock.today()


def number_for(draft: Invoice, issue_date: date | None, numbering: Numbering) -> Number:
    """All that can refuse a draft, before anything is changed."""
    if draft.corrected_id is None:
        _require_complete_parties(draft, numbering.company)
    day = day_of_issue(draft, issue_date)
    if day < draft.supply_date:
        raise invalid("issueDate", "beforeSupply")
    if draft.corrected and day < (draft.corrected.issue_date or day):
        raise invalid("issueDate", "beforeCorrected")
    if draft.due_date and draft.due_date < day:
        raise invalid("dueDate", "dueBeforeIssue")
    return numbering.take(day)


def _as_seen(draft_id: int, seen_version: int | None) -> ToIssue | None:
    """None if a colleague has issued it meanwhile."""
    stored = db.session.get(Invoice, draft_id)
    if stored is None:
        raise not_found()
    require_version(stored, seen_version)
    if stored.number:
        return None
    found = to_issue([draft_id], [stored.customer_id])
    current = found.due.with_id(draft_id)
    if current is None:
        raise _changed()
    if current.is_changed:
        items = current.contents.body.items.unpack()
        if seen_version is not None or not _what_is_owed(stored.items) <= _what_is_owed(items):
            raise _changed()
    return found


def _changed() -> Problem:
    return conflict(CHARGES_CHANGED, "The draft has changed since it was last read. Read it again.")


def _require_complete_parties(draft: Invoice, company: Company) -> None:
    missing = ", ".join(missing_of_company(company, draft.seller.is_vat_payer))
    if missing:
        raise conflict("COMPANY_INCOMPLETE", f"The company's details lack: {missing}.")
    missing = ", ".join(missing_of_customer(draft.customer, draft.seller.is_vat_payer))
    if missing:
        raise conflict(
            "CUSTOMER_INCOMPLETE", f"The customer's details are missing or wrong: {missing}."
        )


def _store_issued(draft: Invoice, number: Number) -> None:
    due_days = draft.customer.due_days
    if due_days is None:
        due_days = the_company().due_days
    if draft.corrected:
        draft.corrected.credited_total -= draft.total
    give_number(draft, number)
    draft.due_date = draft.due_date or number.day + due_days * DAY
    publish(InvoiceIssued(draft.customer_id))


def _what_is_owed(items: Sequence[Item]) -> set[tuple[object, ...]]:
    return {
        (item.charge_id, item.date, item.quantity, item.unit_price, item.vat_rate, item.amount)
        for item in items
    }
