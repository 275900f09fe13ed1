"""Undoing an import: what it made is deleted, and what it changed is put back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select, tuple_
from sqlalchemy.orm import aliased

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Profile
from aso.foundation.core.database import batches, db, start_writing
from aso.foundation.core.events import gathering, publish
from aso.foundation.core.models import model_of, set_fields, table
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.problems import conflict, not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.steps.waiting import finish_all_changes
from aso.records.customers.events import PlaceLinkChanged
from aso.records.customers.models import CustomerPlace
from aso.records.places.events import PlacesMoved
from aso.records.services.actions import ServiceFields, change_service
from aso.records.villages.events import PopulationChanged
from aso.records.villages.models import Population
from aso.work.imports.drafts import remember
from aso.work.imports.later_work import DERIVED_TABLES, Work, references_to, work_on
from aso.work.imports.models import ImportRun, Trace
from aso.work.imports.plan_writing import hand_over_pickups, plan_fields_from_json
from aso.work.imports.round_writing import restore_rounds
from aso.work.imports.traces import Reference, forget
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import FormerDriver, Pickup
from aso.work.plans.changes import PlanEdit, store_edits
from aso.work.plans.events import PlansReconciled
from aso.work.plans.snapshots import plain_terms, plan_snapshot, plan_snapshots
from aso.work.rounds.actions import substitute_plans

UNDONE_WITHIN = timedelta(days=30)
# Each table with the records that it takes in a step. What points at a record goes before it.
_ORDER = {
    "rounds": 10_000,
    "plans": 100,
    "populations": 3,
    "customer_places": 500,
    "places": 200,
    "services": 50,
    "customers": 200,
}
_MESSAGES = {
    Work.EDITED: "One of its records has been edited since.",
    Work.USED: "An order, a plan, a login, a vehicle or the like now uses one of its records.",
    Work.DISPATCHED: "One of its pickups has been assigned, changed or put on a route.",
    Work.REPORTED: "One of its pickups has been reported on.",
    Work.BILLED: "One of its charges has been invoiced or waived.",
}


@dataclass(frozen=True)
class Undone:
    removed: int
    restored: int


def recent_runs(actor: Actor) -> Sequence[ImportRun]:
    """Newest first. Only a full admin sees other people's."""
    runs = select(ImportRun).where(ImportRun.at > clock.now() - UNDONE_WITHIN)
    if actor.profile != Profile.FULL:
        runs = runs.filter_by(author_id=actor.id)
    with unscoped():
        return db.session.scalars(runs.order_by(ImportRun.id.desc())).all()


@unscoped()
def undo_import(actor: Actor, run_id: int) -> Undone | InSteps:
    """Undoing it again does nothing."""
    finish_all_changes()
    run = next((run for run in recent_runs(actor) if run.id == run_id), None)
    if run is None:
        raise not_found()
    references = {table_name: _references_of(run, table_name) for table_name in _ORDER}
    if not run.is_undone:
        _require_no_later_import(run)
        for table_name, of_table in references.items():
            for batch in batches(of_table):
                _require_no_work(run, table_name, _traces(run, table_name, batch))

    start_writing(is_background=True)
    if run.is_undone:
        return Undone(removed=0, restored=0)
    run.is_undone = True
    for table_name, size in _ORDER.items():
        step = undo_records.tuned(size, queue=table_name)
        step.answer_later(actor, references[table_name], run_id, table_name)
    return InSteps()


@stepped(size=100)
def undo_records(
    actor: Actor, references: Sequence[Reference], run_id: int, table_name: str
) -> Undone:
    run = db.session.get_one(ImportRun, run_id)
    traces = _traces(run, table_name, references)
    # Someone may have come between the check and this step. That record then stays.
    _require_no_work(run, table_name, traces)
    made = [trace for trace in traces if trace.is_made]
    changed = [trace for trace in traces if not trace.is_made and trace.before]
    if table_name == "rounds":
        restore_rounds(actor, traces)
    elif table_name == "plans":
        _remove_plans(actor, made)
        _restore_plans(actor, changed)
    elif table_name == "populations":
        _undo_populations(actor, run, made, changed)
    elif table_name == "customer_places":
        _remove_links(actor, made)
    else:
        if table_name == "places":
            made = _unknown_to_customers(made)
            _drop_stops_at([trace.record_id for trace in made])
        _delete(table_name, [trace.record_id for trace in made])
        _restore_records(actor, run, table_name, changed)

    forget(table_name, [trace.record_id for trace in traces])
    remember(table_name, {each.record_id: each.said_before for each in traces if each.said_before})
    for trace in traces:
        db.session.expunge(trace)
    db.session.execute(delete(Trace).where(*_of(run, table_name), Trace.reference.in_(references)))
    return Undone(removed=len(made), restored=len(changed))


def forget_old_imports() -> None:
    """Traces hold what records said before, which is kept no longer than undo needs it."""
    kept = select(ImportRun.change_key).where(ImportRun.at > clock.now() - UNDONE_WITHIN)
    still_open = select(table("step_series").c.change_key).filter_by(state="open")
    old = select(Trace.change_key, Trace.table_name, Trace.reference).where(
        Trace.change_key.not_in(kept), Trace.change_key.not_in(still_open)
    )
    key = tuple_(Trace.change_key, Trace.table_name, Trace.reference)
    for batch in batches(db.session.execute(old).all()):
        with short_transaction():
            db.session.execute(delete(Trace).where(key.in_([tuple(row) for row in batch])))
    expired = select(ImportRun.id).where(ImportRun.change_key.not_in(kept))
    for batch_of_ids in batches(db.session.scalars(expired).all()):
        with short_transaction():
            db.session.execute(delete(ImportRun).where(ImportRun.id.in_(batch_of_ids)))


def _of(run: ImportRun, table_name: str) -> list[Any]:
    return [Trace.change_key == run.change_key, Trace.table_name == table_name]


def _references_of(run: ImportRun, table_name: str) -> Sequence[Reference]:
    """New records first: a plan gets its id back only once its successor has gone."""
    references = select(Trace.reference).where(*_of(run, table_name))
    return db.session.scalars(references.order_by(Trace.reference)).all()


def _traces(run: ImportRun, table_name: str, references: Sequence[Reference]) -> Sequence[Trace]:
    chosen = select(Trace).where(*_of(run, table_name), Trace.reference.in_(references))
    return db.session.scalars(chosen).all()


def _require_no_later_import(run: ImportRun) -> None:
    """A later file has relied on these records, even where it changed none of them."""
    later = select(ImportRun.id).where(ImportRun.id > run.id, ~ImportRun.is_undone)
    own, other = aliased(Trace), aliased(Trace)
    is_same_record = (own.table_name == other.table_name) & (own.record_id == other.record_id)
    overlapping = later.join(other, other.change_key == ImportRun.change_key).join(
        own, is_same_record & (own.change_key == run.change_key)
    )
    if db.session.scalar(overlapping.limit(1)):
        raise conflict(
            "UNDO_LATER_IMPORT", "A later import has changed its records. Undo that first."
        )


def _require_no_work(run: ImportRun, table_name: str, traces: Sequence[Trace]) -> None:
    work = work_on(run, table_name, traces)
    if work:
        raise conflict(work.value, f"The import can no longer be undone. {_MESSAGES[work]}")


def _remove_plans(actor: Actor, traces: Sequence[Trace]) -> None:
    for trace in traces:
        if trace.before:
            predecessor = plan_snapshot(trace.before["plan_id"])
            hand_over_pickups(trace.before["pickup_ids"], predecessor, predecessor.id)
    plans = plan_snapshots([trace.record_id for trace in traces])
    are_theirs = Pickup.service_plan_id.in_(plans)
    with_drivers = select(Pickup.driver_id, Pickup.date).where(are_theirs, ~Pickup.is_withdrawn)
    lost = {(id, day) for id, day in db.session.execute(with_drivers.distinct()) if id}
    their_pickups = select(Pickup.id).where(are_theirs)
    db.session.execute(delete(FormerDriver).where(FormerDriver.pickup_id.in_(their_pickups)))
    _delete("plans", list(plans))
    substitute_plans(actor, dict.fromkeys(plans, ()), clock.today())
    # Drivers and customers hear of it as of any pickups that are no longer due.
    publish(PickupsChanged(actor, new_work=frozenset(lost)))
    publish(PlansReconciled(actor, list(plans.values())))


def _restore_plans(actor: Actor, traces: Sequence[Trace]) -> None:
    plans = plan_snapshots([trace.record_id for trace in traces])
    edits = []
    for trace in traces:
        plan = plans[trace.record_id]
        all_terms = map(plan_fields_from_json, trace.before["terms"])
        restored = plan.replacing(
            **plan_fields_from_json(trace.before["fields"]),
            terms=tuple(plain_terms(terms["effective_from"], terms) for terms in all_terms),
        )
        edits.append(PlanEdit(plan, restored))
    store_edits(actor, edits)


def _undo_populations(
    actor: Actor, run: ImportRun, made: Sequence[Trace], changed: Sequence[Trace]
) -> None:
    ids = [trace.record_id for trace in (*made, *changed)]
    villages = select(Population.customer_id).where(Population.id.in_(ids))
    with gathering():
        for customer_id in db.session.scalars(villages).all():
            publish(PopulationChanged(customer_id))
        _delete("populations", [trace.record_id for trace in made])
        _restore_records(actor, run, "populations", changed)


def _remove_links(actor: Actor, traces: Sequence[Trace]) -> None:
    had_plans = select(CustomerPlace.customer_id, CustomerPlace.pickup_place_id).where(
        CustomerPlace.id.in_([trace.record_id for trace in traces if trace.before])
    )
    revived = db.session.execute(had_plans).mappings().all()
    _delete("customer_places", [trace.record_id for trace in traces])
    with gathering():
        for link in revived:
            publish(PlaceLinkChanged(actor, CustomerPlace(**link)))


def _drop_stops_at(place_ids: Sequence[int]) -> None:
    """Only routes that came from rounds have any, and those are made again."""
    stops = table("route_stops")
    db.session.execute(delete(stops).where(stops.c.pickup_place_id.in_(place_ids)))


def _unknown_to_customers(places: Sequence[Trace]) -> list[Trace]:
    """A place stays if a customer has been told of pickups there, so that they can be untold."""
    sites = table("told_sites").c
    told = select(sites.pickup_place_id).where(
        sites.pickup_place_id.in_([trace.record_id for trace in places]), sites.visits.is_not(None)
    )
    known = set(db.session.scalars(told))
    return [trace for trace in places if trace.record_id not in known]


def _restore_records(
    actor: Actor, run: ImportRun, table_name: str, traces: Sequence[Trace]
) -> None:
    model: Any = model_of(table_name)
    before = {trace.record_id: trace.before for trace in traces}
    with gathering():
        for record in db.session.scalars(select(model).where(model.id.in_(before))):
            if table_name == "services":
                fields = ServiceFields(**before[record.id], effective_from=clock.day_of(run.at))
                change_service(actor, record, fields)
            else:
                set_fields(record, before[record.id])
    if table_name == "places":
        publish(PlacesMoved(actor, list(before)))


def _delete(table_name: str, ids: Sequence[int]) -> None:
    """With their history, and the rows that ASO derives from them."""
    for source in map(table, DERIVED_TABLES[table_name]):
        for column in references_to(table_name, source):
            db.session.execute(delete(source).where(column.in_(ids)))
    history = table("audit_entries")
    of_these = (history.c.table_name == table_name) & history.c.record_id.in_(ids)
    db.session.execute(delete(history).where(of_these))
    records = table(table_name)
    db.session.execute(delete(records).where(records.c.id.in_(ids)))
