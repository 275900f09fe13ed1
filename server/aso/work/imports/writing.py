"""Storing what an import has resolved. The caller commits it all together."""

from collections.abc import Collection

from sqlalchemy import insert, select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.events import publish
from aso.foundation.core.models import model_of, set_fields
from aso.records.customers.events import PlaceLinkChanged
from aso.records.customers.models import CustomerPlace
from aso.records.places.events import PlacesMoved
from aso.records.services.actions import ServiceFields, change_service
from aso.records.services.models import Service
from aso.work.imports.drafts import Draft, remember
from aso.work.imports.matching import Index
from aso.work.imports.plan_writing import PlanChanges, write_plans
from aso.work.imports.resolution import Resolution
from aso.work.plans.models import Plan


def write(actor: Actor, found: Resolution, plan_changes: PlanChanges) -> None:
    # Noted first, since new places have ids too once they are written.
    moved_ids = [
        place.id
        for place in found.places.drafts
        if place.id and "lat" in found.places.changes_of(place)
    ]
    _write_records(actor, found.customers)
    _write_records(actor, found.places)
    _write_records(actor, found.services)
    _write_links(actor, found.new_links)
    publish(PlacesMoved(actor, moved_ids))
    write_plans(actor, found.plans, plan_changes)


def _write_records(actor: Actor, index: Index) -> None:
    mentioned = [draft for draft in index.drafts if draft.said]
    for batch in batches(mentioned, 2000):
        new = {}
        for draft in batch:
            if draft.id is None:
                new[draft] = index.new_record(draft)
            else:
                _change_record(actor, index, draft)
        db.session.add_all(new.values())
        db.session.flush()
        for draft, record in new.items():
            draft.id = record.id
    remember(index.table_name, index.drafts)


def _change_record(actor: Actor, index: Index, draft: Draft) -> None:
    changes = index.changes_of(draft)
    if not changes:
        return
    record = db.session.get_one(model_of(index.table_name), draft.id)
    if isinstance(record, Service):
        change_service(actor, record, ServiceFields(**changes))
    else:
        set_fields(record, changes)


def _write_links(actor: Actor, links: Collection[tuple[Draft, Draft]]) -> None:
    if not links:
        return
    rows = [{"customer_id": customer.id, "pickup_place_id": place.id} for customer, place in links]
    db.session.execute(insert(CustomerPlace), rows)
    # A link that comes back revives the plans that it had.
    with_plans = {
        tuple(row) for row in db.session.execute(select(Plan.customer_id, Plan.pickup_place_id))
    }
    for customer, place in links:
        if (customer.id, place.id) in with_plans:
            link = CustomerPlace(customer_id=customer.id, pickup_place_id=place.id)
            publish(PlaceLinkChanged(actor, link))
