"""Drafts. A run makes one for each customer and month, and each stays current until it is issued."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import undefer

from aso.foundation.company.models import Company, the_company
from aso.foundation.core import clock
from aso.foundation.core.database import batches, db, let_others_write, transaction
from aso.foundation.core.days import month_end
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.web.schemas import Data
from aso.money.charges.models import Charge
from aso.money.invoices import phrases
from aso.money.invoices.closing import last_day_to_bill, standing_of_customers
from aso.money.invoices.contents import Item
from aso.money.invoices.documents import Document, documents_due, fields_of
from aso.money.invoices.fingerprints import fingerprints_of, outdated_customers
from aso.money.invoices.items import billable_items, refunds_due
from aso.money.invoices.models import Invoice, InvoiceKind
from aso.money.invoices.periods import period_around
from aso.records.customers.models import Customer

_CUSTOMERS_AT_ONCE = 40


@job_kind
def draft_invoices(run: Run) -> Data:
    """Customers who are named get their invoices even if they are not ready, of what can be billed.

    What is owed back does not wait for a customer to be ready.
    """
    to_date, named = date.fromisoformat(run.arguments["to_date"]), run.arguments["customer_ids"]
    standings = standing_of_customers(to_date, named)
    waiting = {each.customer.id for each in standings if not (each.is_ready or named)}
    chosen = [
        each.customer.id for each in standings if each.customer.id not in waiting or each.owed_back
    ]
    # Their charges may all have been waived since.
    drafted = set(db.session.scalars(select(Invoice.customer_id).where(Invoice.number.is_(None))))
    chosen += sorted((drafted & set(named) if named else drafted) - waiting - set(chosen))
    result: Data = {"invoiceIds": [], "skippedCustomerIds": sorted(waiting)}
    for number, batch in enumerate(batches(chosen, _CUSTOMERS_AT_ONCE)):
        run.report(number * _CUSTOMERS_AT_ONCE / len(chosen))
        with transaction():
            result = result | {
                "invoiceIds": result["invoiceIds"] + draft_for(batch, to_date, credits_only=waiting)
            }
            run.record(result)
        let_others_write()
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
    """For a reader. It writes, in transactions of its own, only if the charges behind a draft have
    changed.
    """
    for number, batch in enumerate(
        batches(outdated_customers(only_customer_id), _CUSTOMERS_AT_ONCE)
    ):
        if number:
            let_others_write()
        with transaction():
            refresh_drafts(batch)


class _Drafting:
    def __init__(
        self, customer_ids: Sequence[int], to_date: date | None, credits_only: Collection[int] = ()
    ) -> None:
        self.customer_ids, self.to_date, self.credits_only = customer_ids, to_date, credits_only
        self.company = the_company()
        self.drafts: dict[int, list[Invoice]] = defaultdict(list)
        stored = select(Invoice).where(
            Invoice.customer_id.in_(customer_ids), Invoice.number.is_(None)
        )
        for draft in db.session.scalars(stored.options(undefer(Invoice.items))):
            self.drafts[draft.customer_id].append(draft)

    def run(self) -> list[int]:
        days = [draft.closed_through for drafts in self.drafts.values() for draft in drafts]
        items = billable_items(self.customer_ids, max([*days, self.to_date or date.min]))
        refunds = refunds_due(self.customer_ids)
        customers = (
            select(Customer).where(Customer.id.in_(self.customer_ids)).order_by(Customer.name_key)
        )
        drafts = []
        for customer in db.session.scalars(customers).all():
            bounds = self._bounds(customer.id, items[customer.id])
            due = documents_due(
                customer.id, items[customer.id], refunds[customer.id], bounds, self.company
            )
            drafts += self._store(customer, due)
        db.session.flush()
        _note_fingerprints(self.customer_ids)
        return [draft.id for draft in drafts if draft.closed_through == self.to_date]

    def _bounds(self, customer_id: int, items: Sequence[Item]) -> dict[date, date]:
        """A draft goes as far as the run that made it, and this run takes over the periods that it
        reaches.
        """
        # Where a period has both, its invoice has the last word.
        drafts = sorted(
            self.drafts[customer_id], key=lambda draft: draft.kind == InvoiceKind.INVOICE
        )
        bounds = {draft.period_from: draft.closed_through for draft in drafts}
        if self.to_date:
            firsts = {
                period_around(date.fromisoformat(day), self.company).first
                for day in {i.date for i in items}
            }
            for first in firsts | bounds.keys():
                if first <= self.to_date and not (
                    customer_id in self.credits_only and first in bounds
                ):
                    bounds[first] = self.to_date
        return bounds

    def _store(self, customer: Customer, due: Sequence[Document]) -> list[Invoice]:
        earlier = {
            (draft.period_from, draft.corrected_id): draft for draft in self.drafts[customer.id]
        }
        drafts = []
        for document in due:
            draft = earlier.pop(document.key, None)
            to_date = self._run_date_for(customer, document)
            if draft:
                _update(draft, fields_of(document, customer, self.company), to_date, self.company)
            elif to_date:
                draft = _new_draft(document, customer, to_date, self.company)
                db.session.add(draft)
            if draft:
                drafts.append(draft)
        if earlier:
            db.session.execute(
                delete(Invoice).where(Invoice.id.in_([draft.id for draft in earlier.values()]))
            )
        return drafts

    def _run_date_for(self, customer: Customer, document: Document) -> date | None:
        """None if this run does not cover it."""
        if self.to_date is None or document.corrected:
            return self.to_date
        return (
            self.to_date
            if document.period_from <= self.to_date and customer.id not in self.credits_only
            else None
        )


def _new_draft(document: Document, customer: Customer, to_date: date, company: Company) -> Invoice:
    draft = Invoice(
        kind=InvoiceKind.CREDIT_NOTE if document.corrected else InvoiceKind.INVOICE,
        customer_id=customer.id,
        corrected_id=document.key[1],
        period_from=document.period_from,
        closed_through=to_date,
        **fields_of(document, customer, company),
    )
    if document.corrected:
        draft.supply_date = max(_day_reason_arose(document.items), document.corrected.supply_date)
        draft.note = phrases.reason_for_credit(document.corrected)
    else:
        draft.supply_date = _usual_supply_date(document.period_from, to_date, company)
    return draft


def _update(draft: Invoice, fields: Data, to_date: date | None, company: Company) -> None:
    """Past the ORM's history, which would name whoever looked at the draft as the author of its new
    sums.
    """
    values = fields | {"closed_through": to_date or draft.closed_through}
    if draft.kind == InvoiceKind.INVOICE and _has_outgrown_supply_date(draft, values):
        values["supply_date"] = _usual_supply_date(
            draft.period_from, values["closed_through"], company
        )
    if changed := {name: value for name, value in values.items() if getattr(draft, name) != value}:
        db.session.execute(
            update(Invoice)
            .where(Invoice.id == draft.id)
            .values(**changed, version=draft.version + 1)
        )


def _has_outgrown_supply_date(draft: Invoice, values: Data) -> bool:
    """Otherwise it stays, since a person may have chosen it."""
    last = month_end(draft.period_from)
    if not draft.period_from <= draft.supply_date <= last:
        return True
    if min(values["closed_through"], last) != min(draft.closed_through, last):
        return True
    latest_work = Item(*values["items"][-1]).date
    return values["items"] != draft.items and latest_work > draft.supply_date.isoformat()


def _usual_supply_date(period_from: date, to_date: date, company: Company) -> date:
    return max(period_from, min(period_around(period_from, company).last, to_date, clock.today()))


def _day_reason_arose(items: Sequence[Item]) -> date:
    first = select(func.min(Charge.arose_on)).where(
        Charge.id.in_([item.charge_id for item in items])
    )
    return db.session.scalar(first) or clock.today()


def _note_fingerprints(customer_ids: Sequence[int]) -> None:
    rows = [
        {"id": draft.id, "fingerprint": draft.present} for draft in fingerprints_of(customer_ids)
    ]
    if rows:
        db.session.execute(update(Invoice), rows)
