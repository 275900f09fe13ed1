"""The steps that change, replace and create an import's plans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, get_type_hints

from sqlalchemy import select, update

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_giving_ids
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.documents import from_json
from aso.foundation.core.events import gathering
from aso.foundation.core.models import table
from aso.foundation.core.partial import given
from aso.foundation.core.problems import invalid
from aso.foundation.steps.kinds import stepped
from aso.records.audit.trail import note_created
from aso.work.imports.drafts import Draft, Said, remember
from aso.work.imports.later_work import worked_on
from aso.work.imports.plan_differences import ALL_FIELDS, PlanChanges
from aso.work.imports.resolution import PlanDraft
from aso.work.imports.round_writing import note_plans_of_rows
from aso.work.imports.traces import Reference, Touched, forget, ids_of, leave_traces
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans.actions import NewPlan, PlanChange, edits_of, endings_of
from aso.work.plans.changes import UNDATED_FIELDS, PlanEdit, insert_terms, store_edits
from aso.work.plans.models import TERM_FIELDS, Plan
from aso.work.plans.reconcile import reconcile
from aso.work.plans.snapshots import PlanSnapshot, plan_snapshots
from aso.work.plans.terms import terms_from, timeline_changed
from aso.work.rounds.actions import substitute_plans

_KINDS_OF_FIELDS = get_type_hints(NewPlan) | {"effective_from": date}


@dataclass(frozen=True, kw_only=True)
class PlanRow:
    # As a spreadsheet numbers it.
    row: int
    # Of the stored plan that it changes or replaces.
    id: int | None
    needs_successor: bool
    customer: Reference
    place: Reference
    service: Reference
    # The fields that it sets.
    fields: dict[str, Any]
    said: Said

    def change(self) -> PlanChange:
        return PlanChange(**plan_fields_from_json(self.fields))


def plan_fields_from_json(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: from_json(_KINDS_OF_FIELDS[name], value) for name, value in fields.items()}


@dataclass(slots=True)
class _Insertion:
    row: PlanRow
    change: PlanChange
    said: Said
    # From the plan that it replaces: the terms with their scheduled changes, and the pickups that a
    # person had moved or cancelled.
    inherited_terms: dated.Timeline | None = None
    inherited_pickup_ids: Sequence[int] = ()


def plan_rows(
    entries: Sequence[PlanDraft], changes: PlanChanges, references: Mapping[Draft, Reference]
) -> list[PlanRow]:
    """Of those that say anything new."""
    rows = []
    for entry in entries:
        difference = changes.get(entry)
        if entry.plan.id and not difference and not entry.plan.newly_said():
            continue
        if entry.plan.id is None:
            fields = given(entry.fields, *ALL_FIELDS)
        else:
            fields = given(difference.change, *ALL_FIELDS) if difference else {}
        row = PlanRow(
            row=entry.row,
            id=entry.plan.id,
            needs_successor=bool(difference and difference.needs_successor),
            customer=references[entry.customer],
            place=references[entry.place],
            service=references[entry.service],
            fields=fields,
            said=entry.plan.all_said(),
        )
        rows.append(row)
    return rows


@stepped(size=reconcile.size, queue="plans")
def write_plans(actor: Actor, rows: Sequence[PlanRow], today: date) -> None:
    stored = plan_snapshots([row.id for row in rows if row.id])
    edits = []
    insertions = []
    kept = {}
    # What follows from the changes belongs to the real day, so it is gathered outside.
    with gathering(), clock.as_on(today):
        for row in rows:
            if row.id is None:
                insertions.append(_Insertion(row, row.change(), row.said))
            elif row.needs_successor:
                [(plan, ended)] = endings_of([stored[row.id]])
                edits.append(PlanEdit(plan, ended.replacing(external_id=None)))
                insertions.append(_successor_of(plan, ended, row))
            else:
                kept[row.id] = row.said
                if row.fields:
                    edits += edits_of(actor, [stored[row.id]], row.change())
        store_edits(actor, edits)
    with clock.as_on(today):
        made = _insert(insertions)
    before = {edit.before.id: _as_it_was(edit) for edit in edits}
    # So that undoing can tell later work from earlier.
    for kind in ("pickups", "charges"):
        for id, earlier_work in worked_on(kind, before, today).items():
            before[id][kind] = earlier_work
    traces = [Touched(id, id, before.get(id, {})) for id in stored]
    traces += [Touched(-id, id, _taken_over_by(each)) for id, each in made.items()]
    leave_traces("plans", traces)
    forget("plans", [row.id for row in rows if row.id and row.needs_successor])
    remember("plans", kept | {id: each.said for id, each in made.items()})
    note_plans_of_rows({each.row.row: id for id, each in made.items() if "round" in each.said})
    # A successor takes its predecessor's place in the rounds.
    successors = {each.row.id: [each.row.id, id] for id, each in made.items() if each.row.id}
    substitute_plans(actor, successors, clock.today())
    reconcile(actor, list(made))


def _as_it_was(edit: PlanEdit) -> Said:
    plan = edit.before
    terms = [{"effective_from": each.effective_from, **each.values()} for each in plan.terms]
    return {
        "fields": {name: getattr(plan, name) for name in edit.changed_columns()},
        "terms": terms,
    }


def _taken_over_by(insertion: _Insertion) -> Said:
    if not insertion.inherited_pickup_ids:
        return {}
    return {"plan_id": insertion.row.id, "pickup_ids": list(insertion.inherited_pickup_ids)}


def _successor_of(plan: PlanSnapshot, ended: PlanSnapshot, row: PlanRow) -> _Insertion:
    """It keeps all that the file does not change, and starts when the plan has ended."""
    change = row.change()
    kept = {name: getattr(plan, name) for name in UNDATED_FIELDS}
    assert ended.valid_to is not None
    start = max(ended.valid_from, ended.valid_to + DAY)
    fields = PlanChange(**kept | given(change, *UNDATED_FIELDS))
    terms = timeline_changed(plan, start, given(change, *TERM_FIELDS))
    return _Insertion(
        row=row,
        change=replace(fields, valid_from=start),
        # Its number was among the bins of the old place and service.
        said={name: value for name, value in row.said.items() if name != "occurrence"},
        inherited_terms=terms,
        inherited_pickup_ids=_pickups_decided_by_hand(plan),
    )


def _pickups_decided_by_hand(plan: PlanSnapshot) -> Sequence[int]:
    ahead = select(Pickup.id).where(
        Pickup.service_plan_id == plan.id,
        Pickup.rule_date.is_not(None),
        Pickup.date >= clock.today(),
        is_among(PickupState.PLANNED, PickupState.CANCELLED),
        Pickup.is_moved | (Pickup.state == PickupState.CANCELLED),
    )
    return db.session.scalars(ahead).all()


def _insert(insertions: Sequence[_Insertion]) -> dict[int, _Insertion]:
    """Past the ORM, for speed. Gives them by their ids."""
    if not insertions:
        return {}
    today = clock.today()
    plans = _new_plans(insertions)
    _require_free_external_ids(plans)
    ids = insert_giving_ids(table("plans"), [_row_of(plan, today) for plan in plans])
    terms = {}
    for insertion, plan, id in zip(insertions, plans, ids, strict=True):
        if insertion.inherited_pickup_ids:
            hand_over_pickups(insertion.inherited_pickup_ids, plan, id)
        timeline = insertion.inherited_terms or {date.min: given(plan, *TERM_FIELDS)}
        terms[id] = terms_from(plan.valid_from or today, timeline)
    insert_terms(terms)
    note_created("plans", ids)
    return dict(zip(ids, insertions, strict=True))


def _new_plans(insertions: Sequence[_Insertion]) -> list[NewPlan]:
    customer_ids = ids_of("customers", [each.row.customer for each in insertions])
    place_ids = ids_of("places", [each.row.place for each in insertions])
    service_ids = ids_of("services", [each.row.service for each in insertions])
    return [
        NewPlan(
            customer_id=customer_ids[each.row.customer],
            pickup_place_id=place_ids[each.row.place],
            service_id=service_ids[each.row.service],
            **given(each.change, *ALL_FIELDS),
        )
        for each in insertions
    ]


def _require_free_external_ids(plans: Sequence[NewPlan]) -> None:
    """A colleague may have entered one of them since the file was checked."""
    external_ids = [plan.external_id for plan in plans if plan.external_id]
    if db.session.scalar(select(Plan.id).where(Plan.external_id.in_(external_ids)).limit(1)):
        raise invalid("externalId", "taken")


def _row_of(plan: NewPlan, today: date) -> dict[str, object]:
    row = given(plan, "customer_id", "pickup_place_id", "service_id", *UNDATED_FIELDS)
    row["valid_from"] = plan.valid_from or today
    row["suspensions"] = []
    row["generated_through"] = today - DAY
    if plan.bill_from is None and row["valid_from"] < today:
        # What came before the import was billed elsewhere.
        row["bill_from"] = today
    return row


def hand_over_pickups(
    pickup_ids: Sequence[int], plan: NewPlan | PlanSnapshot, plan_id: int
) -> None:
    inherited = update(Pickup).where(Pickup.id.in_(pickup_ids))
    db.session.execute(
        inherited.values(
            service_plan_id=plan_id,
            pickup_place_id=plan.pickup_place_id,
            service_id=plan.service_id,
            version=Pickup.version + 1,
        )
    )
