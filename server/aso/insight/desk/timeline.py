"""All that has passed between the hauler and a customer, the latest first."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.web.access import may
from aso.money.invoices.models import Invoice
from aso.money.payments.models import Payment
from aso.records.customers.models import Work
from aso.records.notes.models import CustomerNote
from aso.work.complaints.models import Complaint
from aso.work.skips.models import HireState, SkipHire
from aso.work.usings.models import Using


class EntryKind(StrEnum):
    NOTE = "note"
    FILE = "file"
    ORDER = "order"
    SKIP = "skip"
    COMPLAINT = "complaint"
    INVOICE = "invoice"
    PAYMENT = "payment"


@dataclass(frozen=True, kw_only=True)
class Entry:
    kind: EntryKind
    id: int
    date: dt.date
    # Where the time is known.
    at: dt.datetime | None = None
    # The record's own kind, such as a credit note or a refund.
    variant: str | None = None
    title: str | None = None
    text: str | None = None
    amount: Decimal | None = None
    # Cancelled or reversed.
    is_void: bool = False
    note: CustomerNote | None = None


@dataclass(frozen=True)
class Timeline:
    entries: list[Entry]
    has_more: bool


def timeline_of(customer_id: int, kind: EntryKind | None, first: int, count: int) -> Timeline:
    """Only with the kinds that the caller may list."""
    end = first + count
    entries: list[Entry] = []
    for each, (resource, entries_of) in _SOURCES.items():
        if kind in (None, each) and (resource is None or may("list", resource)):
            entries += entries_of(customer_id, end + 1)
    entries.sort(key=_place_in_time, reverse=True)
    return Timeline(entries[first:end], has_more=len(entries) > end)


def _place_in_time(entry: Entry) -> tuple[dt.date, float, dt.date, int]:
    """An order for a later day counts as today's, or it would bury a fresh note."""
    moment = entry.at.timestamp() if entry.at else 0
    return min(entry.date, clock.today()), moment, entry.date, entry.id


def _latest(
    model: Any, when: Any, customer_id: int, count: int, *where: ColumnElement[bool]
) -> Sequence[Any]:
    theirs = select(model).where(model.customer_id == customer_id, *where)
    return db.session.scalars(theirs.order_by(when.desc(), model.id.desc()).limit(count)).all()


def _title_of(work: Work) -> str:
    return f"{work.service.name} · {work.pickup_place.name}"


def _entry_of_note(kind: EntryKind, note: CustomerNote) -> Entry:
    at = note.created_at
    return Entry(kind=kind, id=note.id, date=clock.day_of(at), at=at, note=note)


def _notes(customer_id: int, count: int) -> Iterator[Entry]:
    without_file = CustomerNote.file_name.is_(None)
    for note in _latest(CustomerNote, CustomerNote.created_at, customer_id, count, without_file):
        yield _entry_of_note(EntryKind.NOTE, note)


def _files(customer_id: int, count: int) -> Iterator[Entry]:
    with_file = CustomerNote.file_name.is_not(None)
    for note in _latest(CustomerNote, CustomerNote.created_at, customer_id, count, with_file):
        yield _entry_of_note(EntryKind.FILE, note)


def _orders(customer_id: int, count: int) -> Iterator[Entry]:
    for order in _latest(Using, Using.date, customer_id, count):
        yield Entry(
            kind=EntryKind.ORDER,
            id=order.id,
            date=order.date,
            title=_title_of(order),
            text=order.note,
            is_void=order.is_cancelled,
        )


def _skips(customer_id: int, count: int) -> Iterator[Entry]:
    for hire in _latest(SkipHire, SkipHire.date, customer_id, count):
        yield Entry(
            kind=EntryKind.SKIP,
            id=hire.id,
            date=hire.date,
            title=_title_of(hire),
            text=hire.note,
            is_void=hire.state == HireState.CANCELLED,
        )


def _complaints(customer_id: int, count: int) -> Iterator[Entry]:
    for complaint in _latest(Complaint, Complaint.created_at, customer_id, count):
        yield Entry(
            kind=EntryKind.COMPLAINT,
            id=complaint.id,
            date=clock.day_of(complaint.created_at),
            at=complaint.created_at,
            title=_title_of(complaint),
            text=complaint.description,
        )


def _invoices(customer_id: int, count: int) -> Iterator[Entry]:
    is_issued = Invoice.number.is_not(None)
    for invoice in _latest(Invoice, Invoice.issue_date, customer_id, count, is_issued):
        yield Entry(
            kind=EntryKind.INVOICE,
            id=invoice.id,
            date=invoice.issue_date,
            variant=invoice.kind,
            title=invoice.number,
            amount=invoice.total,
        )


def _payments(customer_id: int, count: int) -> Iterator[Entry]:
    for payment in _latest(Payment, Payment.date, customer_id, count):
        yield Entry(
            kind=EntryKind.PAYMENT,
            id=payment.id,
            date=payment.date,
            variant=payment.kind,
            title=payment.receipt_number or payment.variable_symbol,
            text=payment.note,
            amount=payment.amount,
            is_void=payment.reversed_on is not None,
        )


# With the resource that the caller must be allowed to list.
_SOURCES: dict[EntryKind, tuple[str | None, Callable[[int, int], Iterator[Entry]]]] = {
    EntryKind.NOTE: (None, _notes),
    EntryKind.FILE: (None, _files),
    EntryKind.ORDER: ("serviceUsings", _orders),
    EntryKind.SKIP: ("skipHires", _skips),
    EntryKind.COMPLAINT: ("complaints", _complaints),
    EntryKind.INVOICE: ("invoices", _invoices),
    EntryKind.PAYMENT: ("payments", _payments),
}
