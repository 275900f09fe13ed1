"""Drafts. A run makes one for each customer and month, which stays current until issued."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import TypedDict

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import undefer

from aso.foundation.company.models import Company, the_company
from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import month_end
from aso.foundation.core.pacing import short_transaction
from aso.foundation.jobs.running import Run, job_kind
from aso.money.charges.models import Charge
from aso.money.invoices import phrases
from aso.money.invoices.closing import last_day_to_bill, standing_of_customers
from aso.money.invoices.contents import Contents, Item
from aso.money.invoices.documents import Document, contents_of, documents_due
from aso.money.invoices.fingerprints import outdated_customers, store_fingerprints
from aso.money.invoices.items import billable_items, refunds_due
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.invoices.periods import period_around
from aso.records.customers.models import Customer

_CUSTOMERS_AT_ONCE = 40


class DraftingResult(TypedDict):
    invoiceIds: list[int]
    skippedCustomerIds: list[int]


@job_kind
def draft_invoices(run: Run) -> DraftingResult:
    """Customers who are named get invoices of what can be billed, even if they are not ready.

    What is owed back does not wait for a customer to be ready.
    """
    to_date = date.fromisoformat(run.arguments["to_date"])
    named = run.arguments["customer_ids"]
    chosen = []
    waiting = set()
    for standing in standing_of_customers(to_date, named):
        must_wait = not standing.is_ready and not named
        if must_wait:
            waiting.add(standing.customer.id)
        if not must_wait or standing.owed_back:
            chosen.append(standing.customer.id)
    # A draft whose charges have all been waived since must go.
    chosen += sorted(_customers_with_drafts(named) - waiting - set(chosen))

    result = DraftingResult(invoiceIds=[], skippedCustomerIds=sorted(waiting))
    for number, batch in enumerate(batches(chosen, _CUSTOMERS_AT_ONCE)):
        run.report(number * _CUSTOMERS_AT_ONCE / len(chosen))
        with short_transaction():
            result["invoiceIds"] += draft_for(batch, to_date, credits_only=waiting)
            run.record(result)
    return result


def draft_for(
    customer_ids: Sequence[int], to_date: date, credits_only: Collection[int] = ()
) -> list[int]:
    """Gives the drafts up to that date. Those of later months stay."""
    return _Drafting(customer_ids, last_day_to_bill(to_date), credits_only).run()


def refresh_drafts(customer_ids: Sequence[int]) -> None:
    """Bring these customers' drafts up to date, and remove those that have become empty.

    It makes no new one.
    """
    _Drafting(customer_ids, to_date=None).run()


def refresh_outdated_drafts(only_customer_id: int | None = None) -> None:
    """For a reader. It writes, in transactions of its own, only if a draft is out of date."""
    customer_ids = outdated_customers(only_customer_id)
    for batch in batches(customer_ids, _CUSTOMERS_AT_ONCE):
        with short_transaction():
            refresh_drafts(batch)


def _customers_with_drafts(only: Collection[int]) -> set[int]:
    drafted = set(db.session.scalars(select(Invoice.customer_id).where(Invoice.number.is_(None))))
    return drafted & set(only) if only else drafted


class _Drafting:
    """Without `to_date` it only refreshes. Customers in `credits_only` get no new invoice."""

    def __init__(
        self, customer_ids: Sequence[int], to_date: date | None, credits_only: Collection[int] = ()
    ) -> None:
        self.customer_ids = customer_ids
        self.to_date = to_date
        self.credits_only = credits_only
        self.company = the_company()
        self.drafts: dict[int, list[Invoice]] = defaultdict(list)
        stored = select(Invoice).where(
            Invoice.customer_id.in_(customer_ids), Invoice.number.is_(None)
        )
        for draft in db.session.scalars(stored.options(undefer(Invoice.items))):
            self.drafts[draft.customer_id].append(draft)

    def run(self) -> list[int]:
        items = billable_items(self.customer_ids, self._last_day())
        refunds = refunds_due(self.customer_ids)
        customers = select(Customer).where(Customer.id.in_(self.customer_ids))
        drafts = []
        for customer in db.session.scalars(customers.order_by(Customer.name_key)).all():
            due = documents_due(
                customer.id,
                items=items[customer.id],
                refunds=refunds[customer.id],
                bounds=self._bounds(customer.id, items[customer.id]),
                company=self.company,
            )
            drafts += self._store(customer, due)
        db.session.flush()
        store_fingerprints(self.customer_ids)
        return [draft.id for draft in drafts if draft.closed_through == self.to_date]

    def _last_day(self) -> date:
        days = [draft.closed_through for drafts in self.drafts.values() for draft in drafts]
        return max([self.to_date or date.min, *days])

    def _bounds(self, customer_id: int, items: Sequence[Item]) -> dict[date, date]:
        """The last day to bill of each period.

        A draft goes as far as the run that made it, and this run takes over the periods it reaches.
        """
        bounds = {}
        for draft in self.drafts[customer_id]:
            # Where a period has a credit note too, its invoice has the last word.
            if draft.kind == InvoiceKind.INVOICE or draft.period_from not in bounds:
                bounds[draft.period_from] = draft.closed_through
        if self.to_date is None:
            return bounds
        days = {item.date for item in items}
        periods = {period_around(day, self.company).first for day in days}
        for first in periods | bounds.keys():
            stays_as_drafted = customer_id in self.credits_only and first in bounds
            if first <= self.to_date and not stays_as_drafted:
                bounds[first] = self.to_date
        return bounds

    def _store(self, customer: Customer, due: Sequence[Document]) -> list[Invoice]:
        """It updates the drafts that are still due, adds the new ones and deletes the rest."""
        earlier = {
            (draft.period_from, draft.corrected_id): draft for draft in self.drafts[customer.id]
        }
        drafts = []
        for document in due:
            draft = earlier.pop((document.period_from, document.corrected_id), None)
            to_date = self._run_date_for(customer, document)
            if draft:
                contents = contents_of(document, customer, self.company)
                _update(draft, contents, to_date or draft.closed_through, self.company)
                drafts.append(draft)
            elif to_date:
                draft = _new_draft(document, customer, to_date, self.company)
                db.session.add(draft)
                drafts.append(draft)
        if earlier:
            no_longer_due = [draft.id for draft in earlier.values()]
            db.session.execute(delete(Invoice).where(Invoice.id.in_(no_longer_due)))
        return drafts

    def _run_date_for(self, customer: Customer, document: Document) -> date | None:
        """None if this run does not cover it."""
        if self.to_date is None or document.corrected:
            return self.to_date
        if document.period_from > self.to_date or customer.id in self.credits_only:
            return None
        return self.to_date


def _new_draft(document: Document, customer: Customer, to_date: date, company: Company) -> Invoice:
    draft = Invoice(
        kind=InvoiceKind.CREDIT_NOTE if document.corrected else InvoiceKind.INVOICE,
        customer_id=customer.id,
        corrected_id=document.corrected_id,
        period_from=document.period_from,
        closed_through=to_date,
        **vars(contents_of(document, customer, company)),
    )
    if document.corrected:
        draft.supply_date = max(_day_reason_arose(document.items), document.corrected.supply_date)
        draft.note = phrases.reason_for_credit(document.corrected)
    else:
        draft.supply_date = _usual_supply_date(document.period_from, to_date, company)
    return draft


def _update(draft: Invoice, contents: Contents, closed_through: date, company: Company) -> None:
    """It bypasses the history, which would name whoever looked at the draft as the author."""
    columns = vars(contents) | {"closed_through": closed_through}
    is_invoice = draft.kind == InvoiceKind.INVOICE
    if is_invoice and _has_outgrown_supply_date(draft, contents.items, closed_through):
        columns["supply_date"] = _usual_supply_date(draft.period_from, closed_through, company)
    changed = {name: value for name, value in columns.items() if getattr(draft, name) != value}
    if changed:
        this_draft = update(Invoice).where(Invoice.id == draft.id)
        db.session.execute(this_draft.values(**changed, version=draft.version + 1))


def _has_outgrown_supply_date(draft: Invoice, items: list[Item], closed_through: date) -> bool:
    """Otherwise it stays, since a person may have chosen it."""
    last = month_end(draft.period_from)
    if not draft.period_from <= draft.supply_date <= last:
        return True
    if min(closed_through, last) != min(draft.closed_through, last):
        return True
    latest_work = items[-1].date
    return latest_work > draft.supply_date and items != draft.items


def _usual_supply_date(period_from: date, to_date: date, company: Company) -> date:
    return max(period_from, min(period_around(period_from, company).last, to_date, clock.today()))


def _day_reason_arose(items: Sequence[Item]) -> date:
    first = select(func.min(Charge.arose_on)).where(
        Charge.id.in_([item.charge_id for item in items])
    )
    return db.session.scalar(first) or clock.today()
