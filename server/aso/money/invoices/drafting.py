"""Drafts. A run makes one for each customer and month, which stays current until issued."""

import threading
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import partial
from typing import TypedDict

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.pacing import short_transaction
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.steps.waiting import changes_underway, finish_all_changes
from aso.foundation.web.admission import step_aside
from aso.money.charges.skips.chores import charge_rent
from aso.money.invoices.closing import last_day_to_bill, standing_of_customers
from aso.money.invoices.drafts import DueDrafts, drafts_due, store_drafts
from aso.money.invoices.fingerprints import outdated_customers
from aso.money.invoices.models import Invoice
from aso.money.invoices.working_out import (
    attempt_now,
    attempts,
    in_light_batches,
    start_reading_between_changes,
)

_CUSTOMERS_AT_ONCE = 40
_CHARGES_AT_ONCE = 20_000
# A screen sends several reads at once, and one refresh serves them all.
_refreshing = threading.Lock()


class DraftingResult(TypedDict):
    invoiceIds: list[int]
    skippedCustomerIds: list[int]


@job_kind
def draft_invoices(run: Run) -> DraftingResult:
    """Customers who are named get invoices of what can be billed, even if they are not ready.

    What is owed back does not wait for a customer to be ready. Drafts of later months stay.
    """
    to_date = last_day_to_bill(date.fromisoformat(run.arguments["to_date"]))
    charge_rent()
    chosen, waiting = _customers_to_draft(to_date, run.arguments["customer_ids"])
    result = DraftingResult(invoiceIds=[], skippedCustomerIds=sorted(waiting))
    done = 0
    for batch in _in_batches(chosen):
        run.report(done / len(chosen))
        for attempt in attempts(batch, partial(drafts_due, batch, to_date, waiting)):
            with short_transaction():
                if attempt.still_holds():
                    result["invoiceIds"] += _store_run(attempt.result, to_date)
                    run.record(result)
                    break
        done += len(batch)
    return result


def refresh_outdated_drafts(only_customer_id: int | None = None) -> None:
    """For a reader. It waits for large changes, and writes, only if a draft is out of date."""
    for batch in _in_batches(outdated_customers([only_customer_id] if only_customer_id else None)):
        while not _refresh(batch):
            finish_all_changes()
    db.session.rollback()


def refresh_drafts_unless_busy() -> None:
    """For a list. While a large change is half done, it shows the drafts as they last were."""
    if changes_underway():
        return
    for batch in _in_batches(outdated_customers()):
        while not _refresh(batch):
            if changes_underway():
                return
    db.session.rollback()


def _customers_to_draft(to_date: date, named: Collection[int]) -> tuple[list[int], set[int]]:
    """And those who must wait for their invoice."""
    start_reading_between_changes()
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
    return chosen, waiting


def _customers_with_drafts(only: Collection[int]) -> set[int]:
    drafted = set(db.session.scalars(select(Invoice.customer_id).where(Invoice.number.is_(None))))
    return drafted & set(only) if only else drafted


def _in_batches(customer_ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return in_light_batches(
        customer_ids, customer_ids, most=_CUSTOMERS_AT_ONCE, most_charges=_CHARGES_AT_ONCE
    )


def _store_run(due: DueDrafts, to_date: date) -> list[int]:
    """Gives the drafts that the run has reached."""
    stored = zip(store_drafts(due), due.drafts, strict=True)
    return [id for id, draft in stored if draft.closed_through == to_date]


def _refresh(customer_ids: Sequence[int]) -> bool:
    """False if a large change is half done, or a colleague came between.

    A charge that changes meanwhile does no harm: the fingerprint is as old as the draft.
    """
    step_aside()
    with _refreshing:
        attempt = attempt_now(customer_ids, partial(_outdated_drafts, customer_ids))
        if attempt is None:
            return False
        if attempt.result is None:
            return True
        with short_transaction():
            if not attempt.still_holds():
                return False
            store_drafts(attempt.result)
            return True


def _outdated_drafts(customer_ids: Sequence[int]) -> DueDrafts | None:
    outdated = outdated_customers(customer_ids)
    return drafts_due(outdated) if outdated else None
