"""Changing, replacing and creating an import's plans. `top_up` makes new ones' pickups later."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import insert, select, update

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.core.events import gathering
from aso.foundation.core.models import table
from aso.foundation.core.partial import UNSET, given
from aso.records.audit.trail import note_created
from aso.work.imports.drafts import Draft, forget, remember
from aso.work.imports.resolution import PlanDraft
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans.actions import UNDATED_FIELDS, NewPlan, PlanChange, change_plan, end_plan
from aso.work.plans.models import TERM_FIELDS, Plan
from aso.work.plans.terms import starting_on

_ALL_FIELDS = (*UNDATED_FIELDS, *TERM_FIELDS)
_NO_CHANGE = PlanChange()

# For each stored plan that would really change, the fields that differ.
PlanChanges = dict[PlanDraft, PlanChange]


@dataclass(slots=True)
class _Insertion:
    draft: Draft
    plan: NewPlan
    # From the plan that it replaces: the terms with their scheduled changes, and the pickups that a
    # person had moved or cancelled.
    inherited_terms: dated.Timeline | None = None
    inherited_pickup_ids: Sequence[int] = ()


def plan_changes(entries: Sequence[PlanDraft]) -> PlanChanges:
    candidates = [
        entry
        for entry in entries
        if entry.plan.id and (entry.fields != _NO_CHANGE or entry.is_replaced)
    ]
    changes = {}
    for batch in _with_stored_plans(candidates):
        for entry, plan in batch:
            change = _with_dates_in_order(plan, _differences(plan, entry.fields))
            if change != _NO_CHANGE or _needs_successor(entry, plan):
                changes[entry] = change
    return changes


def write_plans(actor: Actor, entries: Sequence[PlanDraft], changes: PlanChanges) -> None:
    successors = {}
    for batch in _with_stored_plans(list(changes)):
        with gathering():
            for entry, plan in batch:
                if _needs_successor(entry, plan):
                    successors[entry] = _end_for_successor(actor, entry, plan, changes[entry])
                else:
                    change_plan(actor, plan, _billing_no_earlier(plan, changes[entry]))

    insertions = []
    kept = []
    for entry in entries:
        if entry in successors:
            insertions.append(successors[entry])
        elif entry.plan.id is None:
            insertions.append(_Insertion(entry.plan, _new_plan(entry, entry.fields)))
        else:
            kept.append(entry.plan)
    for some in batches(insertions, 5000):
        _insert(some)
    remember("plans", kept + [insertion.draft for insertion in insertions])


def _with_stored_plans(entries: Sequence[PlanDraft]) -> Iterator[list[tuple[PlanDraft, Plan]]]:
    for batch in batches(entries):
        stored = select(Plan).where(Plan.id.in_([entry.plan.id for entry in batch]))
        plans: dict[int | None, Plan] = {plan.id: plan for plan in db.session.scalars(stored)}
        yield [(entry, plans[entry.plan.id]) for entry in batch]


def _needs_successor(entry: PlanDraft, plan: Plan) -> bool:
    return entry.is_replaced and not plan.is_ended


def _differences(plan: Plan, wanted: PlanChange) -> PlanChange:
    differing = {
        name: value
        for name, value in given(wanted, *_ALL_FIELDS).items()
        if not _already_says(plan, name, value)
    }
    return PlanChange(**differing)


def _already_says(plan: Plan, name: str, value: object) -> bool:
    """A file that names the price of a scheduled rise agrees, and must not start the rise today."""
    if name not in TERM_FIELDS:
        return bool(getattr(plan, name) == value)
    from_now_on = plan.terms[plan.terms.index(plan.current_terms) :]
    return any(getattr(terms, name) == value for terms in from_now_on)


def _with_dates_in_order(plan: Plan, change: PlanChange) -> PlanChange:
    """Where a start and an end cross, the end wins."""
    if change.valid_from is not UNSET and plan.ends_before(change.valid_from):
        change = replace(change, valid_from=UNSET)
    valid_from = plan.valid_from if change.valid_from is UNSET else change.valid_from
    if isinstance(change.valid_to, date) and change.valid_to < valid_from:
        change = replace(change, valid_from=change.valid_to)
    return change


def _billing_no_earlier(plan: Plan, change: PlanChange) -> PlanChange:
    """Days that a file adds to a plan's past were billed elsewhere."""
    billed_from = min(plan.valid_from, clock.today())
    starts_earlier = change.valid_from is not UNSET and change.valid_from < billed_from
    if starts_earlier and plan.bill_from is None:
        return replace(change, bill_from=billed_from)
    return change


def _end_for_successor(
    actor: Actor, entry: PlanDraft, plan: Plan, change: PlanChange
) -> _Insertion:
    """The successor keeps all that the file does not change, and starts when the plan has ended."""
    kept = {name: getattr(plan, name) for name in UNDATED_FIELDS}
    pickup_ids = _pickups_decided_by_hand(plan)
    plan.external_id = None
    end_plan(actor, plan)
    forget("plans", plan.id)

    assert plan.valid_to is not None
    start = max(plan.valid_from, plan.valid_to + DAY)
    fields = PlanChange(**kept | given(change, *UNDATED_FIELDS))
    terms = dated.change_from(plan.timeline, start, given(change, *TERM_FIELDS), clock.today())
    # Its number was among the bins of the old place and service.
    said = entry.plan.said_before | entry.plan.said
    said.pop("occurrence", None)
    return _Insertion(
        draft=Draft(said=said),
        plan=_new_plan(entry, replace(fields, valid_from=start)),
        inherited_terms=terms,
        inherited_pickup_ids=pickup_ids,
    )


def _pickups_decided_by_hand(plan: Plan) -> Sequence[int]:
    ahead = select(Pickup.id).where(
        Pickup.service_plan_id == plan.id,
        Pickup.rule_date.is_not(None),
        Pickup.date >= clock.today(),
        is_among(PickupState.PLANNED, PickupState.CANCELLED),
        Pickup.is_moved | (Pickup.state == PickupState.CANCELLED),
    )
    return db.session.scalars(ahead).all()


def _new_plan(entry: PlanDraft, fields: PlanChange) -> NewPlan:
    assert entry.customer.id is not None
    assert entry.place.id is not None
    assert entry.service.id is not None
    return NewPlan(
        customer_id=entry.customer.id,
        pickup_place_id=entry.place.id,
        service_id=entry.service.id,
        **given(fields, *_ALL_FIELDS),
    )


def _insert(insertions: Sequence[_Insertion]) -> None:
    """Past the ORM, for speed."""
    today = clock.today()
    plans = table("plans")
    statement = insert(plans).returning(plans.c.id, sort_by_parameter_order=True)
    ids = db.session.scalars(statement, [_row_of(each.plan, today) for each in insertions]).all()
    terms_rows = []
    for insertion, id in zip(insertions, ids, strict=True):
        insertion.draft.id = id
        if insertion.inherited_pickup_ids:
            _take_over_pickups(insertion, id)
        timeline = insertion.inherited_terms or {date.min: given(insertion.plan, *TERM_FIELDS)}
        for day, terms in starting_on(insertion.plan.valid_from or today, timeline).items():
            terms_rows.append(terms | {"plan_id": id, "effective_from": day})
    db.session.execute(insert(table("plan_terms")), terms_rows)
    note_created("plans", ids)


def _row_of(plan: NewPlan, today: date) -> dict[str, object]:
    row = given(plan, "customer_id", "pickup_place_id", "service_id", *UNDATED_FIELDS)
    row["valid_from"] = plan.valid_from or today
    row["generated_through"] = today - DAY
    if plan.bill_from is None and row["valid_from"] < today:
        # What came before the import was billed elsewhere.
        row["bill_from"] = today
    return row


def _take_over_pickups(insertion: _Insertion, plan_id: int) -> None:
    inherited = update(Pickup).where(Pickup.id.in_(insertion.inherited_pickup_ids))
    db.session.execute(
        inherited.values(
            service_plan_id=plan_id,
            pickup_place_id=insertion.plan.pickup_place_id,
            service_id=insertion.plan.service_id,
            version=Pickup.version + 1,
        )
    )
