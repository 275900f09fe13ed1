"""Storing what an import has resolved, as the steps of one large change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_giving_ids
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering, publish
from aso.foundation.core.models import model_of, set_fields, table
from aso.foundation.steps.kinds import stepped
from aso.records.customers.events import PlaceLinkChanged
from aso.records.customers.models import CustomerPlace
from aso.records.places.events import PlacesMoved
from aso.records.places.locating import locate_the_unlocated
from aso.records.places.models import Place
from aso.records.services.actions import ServiceFields, change_service
from aso.records.services.models import Service
from aso.work.imports.drafts import Draft, Said, remember
from aso.work.imports.matching import Index
from aso.work.imports.plan_differences import PlanChanges
from aso.work.imports.plan_writing import plan_rows, write_plans
from aso.work.imports.population_writing import PopulationRow, new_populations, write_populations
from aso.work.imports.resolution import Resolution
from aso.work.imports.round_rows import RoundRows
from aso.work.imports.round_writing import write_rounds
from aso.work.imports.traces import Reference, Touched, ids_of, leave_traces, references_of
from aso.work.plans.models import Plan


@dataclass(frozen=True)
class _RecordRow:
    reference: Reference
    # All columns of a new record, or those to change.
    values: Said
    said: Said


@dataclass(frozen=True)
class _Link:
    customer: Reference
    place: Reference


def prepare_steps(
    actor: Actor, found: Resolution, plan_changes: PlanChanges, rounds: Sequence[RoundRows]
) -> None:
    """Nothing comes of them until they are accepted."""
    indexes = (found.customers, found.places, found.services)
    references: dict[Draft, Reference] = {}
    for index in indexes:
        references |= references_of(index.drafts)
    records = {index.table_name: _record_rows(index, references) for index in indexes}
    plans = plan_rows(found.plans, plan_changes, references)
    links = [_Link(references[customer], references[place]) for customer, place in found.new_links]

    # Of records, only a service can refuse a change.
    write_records.rehearse(actor, records["services"], "services")
    for table_name, rows in records.items():
        write_records.tuned(write_records.size, queue=table_name).prepare(actor, rows, table_name)
    write_links.prepare(actor, links)
    populations = [
        PopulationRow(references[customer], count)
        for customer, count in new_populations(found.plans).items()
    ]
    write_populations.prepare(actor, populations, clock.today())
    write_plans.prepare(actor, plans, clock.today())
    write_rounds.prepare(actor, rounds)
    locate_the_unlocated.prepare(actor, [None])


def _record_rows(index: Index, references: dict[Draft, Reference]) -> list[_RecordRow]:
    return [
        _RecordRow(
            reference=references[draft],
            values=index.changes_of(draft) if draft.id else index.new_values(draft),
            said=draft.all_said(),
        )
        for draft in index.drafts
        if draft.newly_said()
    ]


@stepped(size=250)
def write_records(actor: Actor, rows: Sequence[_RecordRow], table_name: str) -> None:
    model: Any = model_of(table_name)
    changed = {row.reference: row.values for row in rows if row.reference > 0 and row.values}
    before = {}
    with gathering():
        for record in db.session.scalars(select(model).where(model.id.in_(changed))):
            # A place is located again after its address has changed.
            names = {*changed[record.id], *(("lat", "lon") if model is Place else ())}
            before[record.id] = {name: getattr(record, name) for name in names}
            _change_record(actor, record, changed[record.id])
    ids = _add_records(model, [row for row in rows if row.reference < 0])
    ids |= {row.reference: row.reference for row in rows if row.reference > 0}
    leave_traces(table_name, [Touched(key, id, before.get(key, {})) for key, id in ids.items()])
    remember(table_name, {ids[row.reference]: row.said for row in rows})
    if model is Place:
        publish(PlacesMoved(actor, [id for id, values in changed.items() if "lat" in values]))


def _change_record(actor: Actor, record: object, changes: Said) -> None:
    if isinstance(record, Service):
        change_service(actor, record, ServiceFields(**changes))
    else:
        set_fields(record, changes)


def _add_records(model: Any, rows: Sequence[_RecordRow]) -> dict[Reference, int]:
    # A colleague may have entered a place under its id since the file was checked.
    external_ids = {row.values.get("external_id") for row in rows} - {None}
    entered = {}
    if external_ids:
        holders = db.session.scalars(select(model).where(model.external_id.in_(external_ids)))
        entered = {record.external_id: record for record in holders}
    records = {
        row.reference: entered.get(row.values.get("external_id")) or model(**row.values)
        for row in rows
    }
    db.session.add_all(records.values())
    db.session.flush()
    return {reference: record.id for reference, record in records.items()}


@stepped(size=1000)
def write_links(actor: Actor, links: Sequence[_Link]) -> None:
    customer_ids = ids_of("customers", [link.customer for link in links])
    place_ids = ids_of("places", [link.place for link in links])

    def stored_pairs(model: type[CustomerPlace | Plan]) -> set[tuple[int, int]]:
        pairs = select(model.customer_id, model.pickup_place_id)
        at_these = pairs.where(model.pickup_place_id.in_(place_ids.values()))
        return {(customer_id, place_id) for customer_id, place_id in db.session.execute(at_these)}

    linked = stored_pairs(CustomerPlace)
    with_plans = stored_pairs(Plan)
    rows = []
    with gathering():
        for link in links:
            pair = customer_ids[link.customer], place_ids[link.place]
            if pair in linked:
                continue
            rows.append({"customer_id": pair[0], "pickup_place_id": pair[1]})
            # A link that comes back revives the plans that it had.
            if pair in with_plans:
                publish(PlaceLinkChanged(actor, CustomerPlace(**rows[-1])))
        ids = insert_giving_ids(table("customer_places"), rows)
    traces = [
        Touched(-id, id, {"had_plans": True} if tuple(row.values()) in with_plans else {})
        for id, row in zip(ids, rows, strict=True)
    ]
    leave_traces("customer_places", traces)
