"""Invoices are worked out on a snapshot, and the turn to write is taken only to store them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from sqlalchemy import func, select

from aso.foundation.company.models import the_company
from aso.foundation.core.database import batches, db
from aso.foundation.jobs.computing import computed_apart
from aso.foundation.steps.waiting import changes_underway, finish_all_changes
from aso.money.charges.models import Charge
from aso.money.invoices.models import Invoice
from aso.records.customers.models import Customer

T = TypeVar("T")


@dataclass(frozen=True)
class WorkedOut(Generic[T]):
    result: T
    customer_ids: Sequence[int]
    state_of_books: Sequence[object]

    def still_holds(self) -> bool:
        """Ask it with the turn to write. It does not vouch for the charges."""
        return _state_of_books(self.customer_ids) == self.state_of_books


def attempts(customer_ids: Sequence[int], compute: Callable[[], T]) -> Iterator[WorkedOut[T]]:
    """Works it out anew for as long as the caller asks, each time between two large changes."""
    while True:
        finish_all_changes()
        attempt = attempt_now(customer_ids, compute)
        if attempt:
            yield attempt


def attempt_now(customer_ids: Sequence[int], compute: Callable[[], T]) -> WorkedOut[T] | None:
    """None if a large change is half done."""
    db.session.rollback()
    return computed_apart(partial(_on_one_snapshot, customer_ids, compute))


def start_reading_between_changes() -> None:
    """What is read from here on is a snapshot in which no large change is half done."""
    db.session.rollback()
    while changes_underway():
        finish_all_changes()


def in_light_batches(
    ids: Sequence[int], customer_ids: Sequence[int], *, most: int, most_charges: int
) -> Iterator[Sequence[int]]:
    """In their order. Each id weighs what its customer has unbilled, and a heavy one goes alone."""
    weights = _unbilled_counts(sorted(set(customer_ids)))
    batch: list[int] = []
    weight = 0
    for id, customer_id in zip(ids, customer_ids, strict=True):
        own_weight = weights.get(customer_id, 0)
        if batch and (len(batch) == most or weight + own_weight > most_charges):
            yield batch
            batch = []
            weight = 0
        batch.append(id)
        weight += own_weight
    if batch:
        yield batch


def _on_one_snapshot(customer_ids: Sequence[int], compute: Callable[[], T]) -> WorkedOut[T] | None:
    if changes_underway():
        return None
    return WorkedOut(compute(), customer_ids, _state_of_books(customer_ids))


def _state_of_books(customer_ids: Sequence[int]) -> Sequence[object]:
    """It differs once a party or a draft has changed, or a document has been issued."""
    theirs = Invoice.customer_id.in_(customer_ids)
    drafts = select(Invoice.id, Invoice.version).where(theirs, Invoice.number.is_(None))
    return [
        the_company().version,
        db.session.scalar(select(func.sum(Customer.version)).where(Customer.id.in_(customer_ids))),
        db.session.scalar(select(func.count(Invoice.number)).where(theirs)),
        dict(db.session.execute(drafts).all()),
    ]


def _unbilled_counts(customer_ids: Sequence[int]) -> dict[int, int]:
    counts = select(Charge.customer_id, func.count()).group_by(Charge.customer_id)
    found: dict[int, int] = {}
    for batch in batches(customer_ids):
        unbilled = counts.where(Charge.invoice_id.is_(None), Charge.customer_id.in_(batch))
        found.update(db.session.execute(unbilled).all())
    return found
