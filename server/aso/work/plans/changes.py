"""The way to change stored plans, quick enough for a city's ten thousand."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import delete

from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_rows, loaded, update_records
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering, publish
from aso.foundation.core.models import table
from aso.records.audit.trail import note_changed, part_as_json
from aso.records.services.events import PriceChanged
from aso.work.plans.events import PlansChanged
from aso.work.plans.models import MONEY_FIELDS, Plan
from aso.work.plans.snapshots import PlainTerms, PlanSnapshot

# The fields of a plan that are the same on every date, unlike its terms.
UNDATED_FIELDS = (
    "valid_from",
    "valid_to",
    "bill_from",
    "pauses",
    "driver_id",
    "weekday_drivers",
    "is_day_fixed",
    "note",
    "external_id",
)
_OF_SCHEDULE = {
    "valid_from",
    "valid_to",
    "pauses",
    "driver_id",
    "weekday_drivers",
    "generated_through",
}
_OF_PRICING = {"bill_from", "valid_from", "valid_to", "pauses"}


class PlanEdit(NamedTuple):
    before: PlanSnapshot
    after: PlanSnapshot

    def changed_columns(self) -> dict[str, Any]:
        before, after = vars(self.before), vars(self.after)
        return {
            name: after[name]
            for name in (*UNDATED_FIELDS, "generated_through")
            if after[name] != before[name]
        }

    def changes_terms(self, *names: str) -> bool:
        return _course_of(self.before.terms, names) != _course_of(self.after.terms, names)


def store_edits(actor: Actor, edits: Sequence[PlanEdit]) -> None:
    """Writes what differs, with its history, and lets pickups and charges follow."""
    rows = {}
    history = {}
    rescheduled = []
    with gathering():
        for edit in edits:
            plan = edit.after
            columns = edit.changed_columns()
            if columns or plan.terms != edit.before.terms:
                rows[plan.id] = columns
                history[plan.id] = _history_of(edit, columns)
            if columns.keys() & _OF_SCHEDULE or edit.changes_terms("rules"):
                rescheduled.append(plan.id)
            if columns.keys() & _OF_PRICING or edit.changes_terms(*MONEY_FIELDS):
                publish(PriceChanged(plan.service_id, plan_id=plan.id))
        update_records(table("plans"), rows)
        _replace_terms([edit.after for edit in edits if edit.after.terms != edit.before.terms])
        note_changed("plans", history)
        expire_plans(rows.keys())
        publish(PlansChanged(actor, [edit.after.id for edit in edits], frozenset(rescheduled)))


def expire_plans(ids: Collection[int]) -> None:
    for plan in loaded(Plan, ids):
        # SQLite gives new terms the ids of those that they replace.
        old_terms = list(vars(plan).get("terms", ()))
        db.session.expire(plan)
        for terms in old_terms:
            db.session.expunge(terms)


def insert_terms(by_plan: Mapping[int, Sequence[PlainTerms]]) -> None:
    rows = [
        {"plan_id": plan_id, **_columns_of(terms)}
        for plan_id, all_terms in by_plan.items()
        for terms in all_terms
    ]
    insert_rows(table("plan_terms"), rows)


def _replace_terms(plans: Sequence[PlanSnapshot]) -> None:
    if plans:
        terms = table("plan_terms")
        db.session.execute(delete(terms).where(terms.c.plan_id.in_([plan.id for plan in plans])))
        insert_terms({plan.id: plan.terms for plan in plans})


def _history_of(edit: PlanEdit, columns: dict[str, Any]) -> dict[str, tuple[Any, Any]]:
    changes = {
        name: (getattr(edit.before, name), value)
        for name, value in columns.items()
        if name in UNDATED_FIELDS
    }
    if edit.after.terms != edit.before.terms:
        changes["terms"] = _in_history(edit.before.terms), _in_history(edit.after.terms)
    return changes


@lru_cache(maxsize=1024)
def _in_history(all_terms: tuple[PlainTerms, ...]) -> object:
    return tuple(part_as_json(_columns_of(terms)) for terms in all_terms)


def _columns_of(terms: PlainTerms) -> dict[str, Any]:
    return {"effective_from": terms.effective_from, **terms.values()}


@lru_cache(maxsize=4096)
def _course_of(all_terms: tuple[PlainTerms, ...], names: tuple[str, ...]) -> object:
    """The values that these fields take, each with the day from which it does."""
    course: list[tuple[date, list[Any]]] = []
    for terms in all_terms:
        values = [getattr(terms, name) for name in names]
        if not course or values != course[-1][1]:
            course.append((terms.effective_from if course else date.min, values))
    return course
