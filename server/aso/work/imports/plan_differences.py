"""What a file would change in the plans that are stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches
from aso.foundation.core.partial import UNSET, given
from aso.work.imports.resolution import PlanDraft
from aso.work.plans.actions import PlanChange, edits_of
from aso.work.plans.changes import UNDATED_FIELDS
from aso.work.plans.models import TERM_FIELDS
from aso.work.plans.snapshots import PlanSnapshot, plan_snapshots

ALL_FIELDS = (*UNDATED_FIELDS, *TERM_FIELDS)
_NO_CHANGE = PlanChange()


@dataclass(frozen=True)
class Difference:
    # The fields that differ.
    change: PlanChange
    # The bin has another place or service, so its plan ends and a new one takes over.
    needs_successor: bool


# Of each stored plan that would really change.
PlanChanges = dict[PlanDraft, Difference]


def plan_changes(entries: Sequence[PlanDraft]) -> PlanChanges:
    candidates = {
        entry.plan.id: entry
        for entry in entries
        if entry.plan.id and (entry.fields != _NO_CHANGE or entry.is_replaced)
    }
    changes = {}
    for batch in batches(list(candidates)):
        for id, plan in plan_snapshots(batch).items():
            entry = candidates[id]
            change = _with_dates_in_order(plan, _differences(plan, entry.fields))
            if entry.is_replaced and not plan.is_ended:
                changes[entry] = Difference(change, needs_successor=True)
            elif change != _NO_CHANGE:
                changes[entry] = Difference(
                    _billing_no_earlier(plan, change), needs_successor=False
                )
    return changes


def check_plan_changes(actor: Actor, changes: PlanChanges) -> None:
    """It raises whatever storing them would."""
    edited = {
        entry.plan.id: difference.change
        for entry, difference in changes.items()
        if entry.plan.id and not difference.needs_successor
    }
    for batch in batches(list(edited)):
        for id, plan in plan_snapshots(batch).items():
            edits_of(actor, [plan], edited[id])


def _differences(plan: PlanSnapshot, wanted: PlanChange) -> PlanChange:
    differing = {
        name: value
        for name, value in given(wanted, *ALL_FIELDS).items()
        if not _already_says(plan, name, value)
    }
    return PlanChange(**differing)


def _already_says(plan: PlanSnapshot, name: str, value: object) -> bool:
    """A file that names the price of a scheduled rise agrees, and must not start the rise today."""
    if name not in TERM_FIELDS:
        return bool(getattr(plan, name) == value)
    from_now_on = plan.terms[plan.terms.index(plan.current_terms) :]
    return any(getattr(terms, name) == value for terms in from_now_on)


def _with_dates_in_order(plan: PlanSnapshot, change: PlanChange) -> PlanChange:
    """Where a start and an end cross, the end wins."""
    if change.valid_from is not UNSET and plan.ends_before(change.valid_from):
        change = replace(change, valid_from=UNSET)
    valid_from = plan.valid_from if change.valid_from is UNSET else change.valid_from
    if isinstance(change.valid_to, date) and change.valid_to < valid_from:
        change = replace(change, valid_from=change.valid_to)
    return change


def _billing_no_earlier(plan: PlanSnapshot, change: PlanChange) -> PlanChange:
    """Days that a file adds to a plan's past were billed elsewhere."""
    billed_from = min(plan.valid_from, clock.today())
    starts_earlier = change.valid_from is not UNSET and change.valid_from < billed_from
    if starts_earlier and plan.bill_from is None:
        return replace(change, bill_from=billed_from)
    return change
