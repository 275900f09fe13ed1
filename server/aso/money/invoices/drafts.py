"""What customers' drafts should say. Working that out only reads, and storing it is brief."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import delete, func, select, update

from aso.foundation.company.models import Company, the_company
from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import month_end
from aso.money.charges.models import Charge
from aso.money.invoices import phrases
from aso.money.invoices.contents import Contents, Item
from aso.money.invoices.documents import Document, contents_of, documents_due
from aso.money.invoices.fingerprints import fingerprints_of
from aso.money.invoices.items import billable_items, refunds_due
from aso.money.invoices.models import Invoice, InvoiceBody, InvoiceKind
from aso.money.invoices.periods import period_around
from aso.records.customers.models import Customer


@dataclass(frozen=True, kw_only=True)
class DueDraft:
    # None if it is new.
    id: int | None
    customer_id: int
    corrected_id: int | None
    period_from: date
    closed_through: date
    supply_date: date
    note: str | None
    contents: Contents
    charge_ids: Sequence[int]
    # Whether it differs from what is stored.
    is_changed: bool


@dataclass(frozen=True)
class DueDrafts:
    drafts: Sequence[DueDraft]
    # Of stored drafts that are no longer due.
    gone_ids: Sequence[int]
    # By customer.
    fingerprints: dict[int, str]

    def with_id(self, id: int) -> DueDraft | None:
        return next((draft for draft in self.drafts if draft.id == id), None)


def drafts_due(
    customer_ids: Sequence[int], to_date: date | None = None, credits_only: Collection[int] = ()
) -> DueDrafts:
    """Without `to_date` it makes no new draft. Customers in `credits_only` get no new invoice."""
    return _Drafting(customer_ids, to_date, credits_only).run()


def store_drafts(due: DueDrafts) -> list[int]:
    """Gives their ids, in order."""
    if due.gone_ids:
        db.session.execute(delete(Invoice).where(Invoice.id.in_(due.gone_ids)))
    new = [_new(draft) for draft in due.drafts if draft.id is None]
    db.session.add_all(new)
    db.session.flush()
    for draft in due.drafts:
        if draft.id and draft.is_changed:
            _update(draft)

    new_ids = (invoice.id for invoice in new)
    ids = [draft.id or next(new_ids) for draft in due.drafts]
    marks = [
        {"id": id, "fingerprint": due.fingerprints[draft.customer_id]}
        for id, draft in zip(ids, due.drafts, strict=True)
    ]
    if marks:
        db.session.execute(update(Invoice), marks)
    return ids


def _new(draft: DueDraft) -> Invoice:
    return Invoice(
        kind=InvoiceKind.CREDIT_NOTE if draft.corrected_id else InvoiceKind.INVOICE,
        customer_id=draft.customer_id,
        corrected_id=draft.corrected_id,
        period_from=draft.period_from,
        closed_through=draft.closed_through,
        supply_date=draft.supply_date,
        note=draft.note,
        body=InvoiceBody(**vars(draft.contents.body)),
        **vars(draft.contents.head),
    )


def _update(draft: DueDraft) -> None:
    """It bypasses the history, which would name whoever looked at the draft as the author."""
    db.session.execute(
        update(Invoice)
        .filter_by(id=draft.id)
        .values(
            closed_through=draft.closed_through,
            supply_date=draft.supply_date,
            version=Invoice.version + 1,
            **vars(draft.contents.head),
        )
    )
    body = update(InvoiceBody).filter_by(invoice_id=draft.id)
    db.session.execute(body.values(vars(draft.contents.body)))


class _Drafting:
    def __init__(
        self, customer_ids: Sequence[int], to_date: date | None, credits_only: Collection[int]
    ) -> None:
        self.customer_ids = customer_ids
        self.to_date = to_date
        self.credits_only = credits_only
        self.company = the_company()
        self.stored: dict[int, list[Invoice]] = defaultdict(list)
        stored = select(Invoice).where(
            Invoice.customer_id.in_(customer_ids), Invoice.number.is_(None)
        )
        for draft in db.session.scalars(stored.options(Invoice.with_items())):
            self.stored[draft.customer_id].append(draft)

    def run(self) -> DueDrafts:
        items = billable_items(self.customer_ids, self._last_day())
        refunds = refunds_due(self.customer_ids)
        customers = select(Customer).where(Customer.id.in_(self.customer_ids))
        drafts = []
        for customer in db.session.scalars(customers.order_by(Customer.name_key)).all():
            documents = documents_due(
                customer.id,
                items=items[customer.id],
                refunds=refunds[customer.id],
                bounds=self._bounds(customer.id, items[customer.id]),
                company=self.company,
            )
            drafts += self._drafts_of(customer, documents)
        stored_ids = {draft.id for stored in self.stored.values() for draft in stored}
        gone_ids = stored_ids - {draft.id for draft in drafts}
        return DueDrafts(drafts, sorted(gone_ids), fingerprints_of(drafts))

    def _last_day(self) -> date:
        days = [draft.closed_through for drafts in self.stored.values() for draft in drafts]
        return max([self.to_date or date.min, *days])

    def _bounds(self, customer_id: int, items: Sequence[Item]) -> dict[date, date]:
        """The last day to bill of each period.

        A draft goes as far as the run that made it, and this run takes over the periods it reaches.
        """
        bounds = {}
        for draft in self.stored[customer_id]:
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

    def _drafts_of(self, customer: Customer, documents: Sequence[Document]) -> list[DueDraft]:
        earlier = {
            (draft.period_from, draft.corrected_id): draft for draft in self.stored[customer.id]
        }
        drafts = []
        for document in documents:
            stored = earlier.get((document.period_from, document.corrected_id))
            closed_through = self._run_date_for(customer, document)
            if stored and not closed_through:
                closed_through = stored.closed_through
            if closed_through:
                drafts.append(self._draft_of(customer, document, stored, closed_through))
        return drafts

    def _run_date_for(self, customer: Customer, document: Document) -> date | None:
        """None if this run does not cover it."""
        if self.to_date is None or document.corrected:
            return self.to_date
        if document.period_from > self.to_date or customer.id in self.credits_only:
            return None
        return self.to_date

    def _draft_of(
        self, customer: Customer, document: Document, stored: Invoice | None, closed_through: date
    ) -> DueDraft:
        contents = contents_of(document, customer, self.company)
        corrected = document.corrected
        if stored and (corrected or _keeps_supply_date(stored, document, contents, closed_through)):
            supply_date = stored.supply_date
        elif corrected:
            supply_date = max(_day_reason_arose(document.items), corrected.supply_date)
        else:
            supply_date = _usual_supply_date(document.period_from, closed_through, self.company)
        dates = closed_through, supply_date
        is_same = stored and dates == (stored.closed_through, stored.supply_date)
        return DueDraft(
            id=stored.id if stored else None,
            customer_id=customer.id,
            corrected_id=document.corrected_id,
            period_from=document.period_from,
            closed_through=closed_through,
            supply_date=supply_date,
            note=phrases.reason_for_credit(corrected, document.items) if corrected else None,
            contents=contents,
            charge_ids=[item.charge_id for item in document.items],
            is_changed=not (stored and is_same and _says(stored, contents)),
        )


def _says(stored: Invoice, contents: Contents) -> bool:
    return (
        all(getattr(stored, name) == value for name, value in vars(contents.head).items())
        and stored.body.lines.equals(contents.body.lines)
        and stored.body.items.equals(contents.body.items)
    )


def _keeps_supply_date(
    stored: Invoice, document: Document, contents: Contents, closed_through: date
) -> bool:
    """It stays until the draft has outgrown it, since a person may have chosen it."""
    last = month_end(stored.period_from)
    if not stored.period_from <= stored.supply_date <= last:
        return False
    if min(closed_through, last) != min(stored.closed_through, last):
        return False
    latest_work = document.items[-1].date
    return latest_work <= stored.supply_date or stored.body.items.equals(contents.body.items)


def _usual_supply_date(period_from: date, to_date: date, company: Company) -> date:
    return max(period_from, min(period_around(period_from, company).last, to_date, clock.today()))


def _day_reason_arose(items: Sequence[Item]) -> date:
    days = []
    for batch in batches([item.charge_id for item in items], 10_000):
        first = select(func.min(Charge.arose_on)).where(Charge.id.in_(batch))
        days.append(db.session.scalar(first) or clock.today())
    return min(days)
