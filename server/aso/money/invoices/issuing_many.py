"""Issuing many drafts in a job, and the numbers that they would get."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import TypedDict

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.problems import Problem
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.steps.kinds import InSteps, own_change_key
from aso.foundation.steps.waiting import answer_of, finish_all_changes, finish_own_change
from aso.money.charges.locking import CHARGES_IN_A_STEP
from aso.money.invoices import issuing
from aso.money.invoices.drafts import store_drafts
from aso.money.invoices.models import Invoice
from aso.money.invoices.numbering import Numbering
from aso.money.invoices.outcomes import issued_by
from aso.money.invoices.working_out import attempts, in_light_batches
from aso.records.customers.models import Customer

_INVOICES_AT_ONCE = 25
# For a draft whose charges change while it is being issued.
_TRIES = 3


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


def in_order_of_issue(ids: Sequence[int], issue_date: date | None) -> list[int]:
    """Earlier dates first, since no number may be dated before the previous one."""
    dated = []
    for batch in batches(ids, 10_000):
        own_dates = select(Invoice.id, Invoice.issue_date).where(Invoice.id.in_(batch))
        for id, own_date in db.session.execute(own_dates):
            dated.append((issue_date or own_date or clock.today(), id))
    return [id for _, id in sorted(dated)]


def prospects_of(ids: Sequence[int], issue_date: date | None) -> list[Prospect]:
    numbering = Numbering(the_company())
    prospects = []
    for batch in batches(in_order_of_issue(ids, issue_date)):
        drafts = _drafts_by_id(batch)
        for draft in (drafts[id] for id in batch if id in drafts):
            prospect = Prospect(
                id=draft.id,
                customer_name=draft.customer.name,
                issue_date=issuing.day_of_issue(draft, issue_date),
            )
            try:
                number = issuing.number_for(draft, issue_date, numbering)
            except Problem as refusal:
                prospects.append(replace(prospect, code=refusal.code, errors=refusal.errors))
            else:
                prospects.append(replace(prospect, number=number.text))
    return prospects


@job_kind
def issue_invoices(run: Run) -> IssuingResult:
    """It brings the drafts up to date, and issues those that can be, in the order given.

    Its result is stored with each batch, so a job that ends early says what it has issued.
    """
    # An earlier attempt may have left a large draft half issued.
    finish_all_changes()
    job = _IssuingJob(run)
    ids = [id for id in run.arguments["ids"] if id in job.customer_of]
    customer_ids = [job.customer_of[id] for id in ids]
    done = 0
    for batch in in_light_batches(
        ids, customer_ids, most=_INVOICES_AT_ONCE, most_charges=CHARGES_IN_A_STEP
    ):
        job.issue(batch, progress_from=done / len(ids), share=len(batch) / len(ids))
        done += len(batch)
    return job.result


class _IssuingJob:
    def __init__(self, run: Run) -> None:
        self.run = run
        given_date = run.arguments.get("issue_date")
        self.issue_date = date.fromisoformat(given_date) if given_date else None
        self.customer_of = _customers_of_drafts(run.arguments["ids"])
        earlier_ids = run.earlier_result["ids"] if run.earlier_result else []
        self.result = IssuingResult(
            ids=[id for id in earlier_ids if id not in self.customer_of],
            refused=[],
            total=len(run.arguments["ids"]),
        )
        self.waiting: deque[int] = deque()
        self.setbacks: Counter[int] = Counter()

    def issue(self, ids: Sequence[int], progress_from: float, share: float) -> None:
        self.waiting.extend(ids)
        while self.waiting:
            self.run.report(progress_from)
            customer_ids = sorted({self.customer_of[id] for id in self.waiting})
            compute = partial(issuing.to_issue, list(self.waiting), customer_ids)
            attempt = next(attempts(customer_ids, compute))
            with short_transaction():
                if not attempt.still_holds():
                    continue
                large_id = self._issue_in_turn(attempt.result)
                self.run.record(self.result)
            if large_id:
                self._see_through(large_id, progress_from, share)

    def _issue_in_turn(self, current: issuing.ToIssue) -> int | None:
        """It stops at a draft that has changed, or after a large one, whose id it then gives."""
        store_drafts(current.due)
        drafts = _drafts_by_id(list(current.charges))
        numbering = Numbering(the_company())
        while self.waiting:
            id = self.waiting.popleft()
            if id not in drafts:
                continue
            try:
                issued = issuing.issue_current(
                    self.run.actor, drafts[id], current.charges[id], self.issue_date, numbering
                )
            except Problem as problem:
                if self._is_put_back(id, problem):
                    break
                continue
            # A large one counts from now, since its steps go on if the job is cancelled.
            self.result["ids"].append(id)
            if isinstance(issued, InSteps):
                return id
        return None

    def _see_through(self, id: int, progress_from: float, share: float) -> None:
        key = own_change_key()
        finish_own_change(lambda progress: self.run.report(progress_from + progress * share))
        try:
            issued_by(answer_of(key))
        except Problem as problem:
            self.result["ids"].remove(id)
            self._is_put_back(id, problem)
            with short_transaction():
                self.run.record(self.result)

    def _is_put_back(self, id: int, problem: Problem) -> bool:
        """Or else the result names it as refused."""
        self.setbacks[id] += 1
        if problem.code == issuing.CHARGES_CHANGED and self.setbacks[id] < _TRIES:
            self.waiting.appendleft(id)
            return True
        name = db.session.get_one(Customer, self.customer_of[id]).name
        refusal = Refusal(id=id, customerName=name, code=problem.code, errors=problem.errors)
        self.result["refused"].append(refusal)
        return False


def _customers_of_drafts(ids: Sequence[int]) -> dict[int, int]:
    drafts = select(Invoice.id, Invoice.customer_id).where(Invoice.number.is_(None))
    found: dict[int, int] = {}
    for batch in batches(ids, 10_000):
        found.update(db.session.execute(drafts.where(Invoice.id.in_(batch))).all())
    return found


def _drafts_by_id(ids: Sequence[int]) -> dict[int, Invoice]:
    drafts = select(Invoice).where(Invoice.id.in_(ids), Invoice.number.is_(None))
    found = db.session.scalars(drafts.options(joinedload(Invoice.customer)))
    return {draft.id: draft for draft in found}
