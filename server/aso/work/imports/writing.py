"""Storing what an import has resolved. The caller commits it all together."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import delete, insert, select, update

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.core.events import gathering, publish
from aso.foundation.core.models import set_fields, table
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Data
from aso.records.audit.trail import note_created
from aso.records.customers.events import PlaceLinkChanged
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.places.events import PlacesMoved
from aso.records.places.models import Place
from aso.records.services.actions import change_service
from aso.records.services.models import Service
from aso.work.imports.drafts import Draft
from aso.work.imports.matching import Index, place_name, service_name
from aso.work.imports.models import Imported
from aso.work.imports.resolution import PlanDraft, Resolution
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans.actions import PlanChange, change_plan, end_plan
from aso.work.plans.models import TERM_FIELDS, Plan
from aso.work.plans.terms import starting_on

_KEPT_BY_A_SUCCESSOR = (
    "external_id",
    "driver_id",
    "weekday_drivers",
    "pauses",
    "note",
    "valid_to",
    "bill_from",
)


def changes_of(index: Index, draft: Draft) -> Data:
    changes = draft.changes()
    if index.table_name == "services":
        # Its name is how it was found, and may be spelt otherwise in the file.
        changes.pop("name", None)
    elif changes.keys() & {"lat", "lon"}:
        changes |= {"lat": draft.said["lat"], "lon": draft.said["lon"]}
    elif (
        draft.stored.get("lat") is not None
        and "lat" not in draft.said
        and _is_elsewhere(draft.stored["street"], changes.get("street"))
    ):
        changes |= {"lat": None, "lon": None}
    return changes


def _is_elsewhere(old: str | None, new: str | None) -> bool:
    """Another number or another street, and not just another spelling."""
    if not old or not new:
        return False
    old_numbers, new_numbers = (set(re.findall(r"\d+", each)) for each in (old, new))
    old_words, new_words = (set(re.findall(r"[a-z]{4,}", fold(each))) for each in (old, new))
    return bool(
        (old_numbers and new_numbers and not old_numbers & new_numbers) or not old_words & new_words
    )


def plan_changes(entries: Sequence[PlanDraft]) -> dict[int, Data]:
    """For each stored plan that would really change: the fields that differ."""
    differing = {}
    for batch in batches(
        [entry for entry in entries if entry.plan.id and (entry.fields or entry.is_replaced)]
    ):
        plans = {
            plan.id: plan
            for plan in db.session.scalars(
                select(Plan).where(Plan.id.in_([e.plan.id for e in batch]))
            )
        }
        for entry in batch:
            plan = plans[entry.plan.id or 0]
            fields = {
                name: value
                for name, value in entry.fields.items()
                if not _already_says(plan, name, value)
            }
            if "valid_from" in fields and fields["valid_from"] > (plan.valid_to or date.max):
                del fields["valid_from"]
            if fields.get("valid_to", date.max) < fields.get("valid_from", plan.valid_from):
                fields["valid_from"] = fields["valid_to"]
            if fields or (entry.is_replaced and not plan.is_ended):
                differing[plan.id] = fields
    return differing


def _already_says(plan: Plan, name: str, value: object) -> bool:
    """A file that names the price of a scheduled rise agrees with the plan, and must not start the
    rise today.
    """
    if name not in TERM_FIELDS:
        return bool(getattr(plan, name) == value)
    from_now_on = plan.terms[plan.terms.index(plan.current_terms) :]
    return any(getattr(terms, name) == value for terms in from_now_on)


def write(actor: Actor, found: Resolution, changed_plans: dict[int, Data]) -> None:
    moved = [
        draft.id
        for draft in found.places.drafts
        if draft.id and "lat" in changes_of(found.places, draft)
    ]
    relinked = [link for link in found.new_links if all(draft.id for draft in link)]
    _write_records(actor, found.customers, Customer, {})
    _write_records(actor, found.places, Place, {"name": place_name})
    _write_records(actor, found.services, Service, {"name": service_name})
    links = {
        link: {"customer_id": link[0].id, "pickup_place_id": link[1].id} for link in found.new_links
    }
    if links:
        db.session.execute(insert(CustomerPlace), list(links.values()))
    with_plans = {
        (customer, place)
        for customer, place in db.session.execute(select(Plan.customer_id, Plan.pickup_place_id))
    }
    for link in (link for link in relinked if (link[0].id, link[1].id) in with_plans):
        publish(PlaceLinkChanged(actor, CustomerPlace(**links[link])))
    publish(PlacesMoved(actor, moved))

    for batch in batches([entry for entry in found.plans if entry.plan.id in changed_plans]):
        stored = db.session.scalars(
            select(Plan).where(Plan.id.in_([entry.plan.id for entry in batch]))
        )
        plans: dict[int | None, Plan] = {plan.id: plan for plan in stored}
        with gathering():
            for entry in batch:
                plan = plans[entry.plan.id]
                _change_plan(actor, entry, plan, changed_plans[plan.id])
    for batch in batches([entry for entry in found.plans if entry.plan.id is None], 5000):
        _insert_plans(batch)
    _remember("plans", [entry.plan for entry in found.plans])


def _write_records(
    actor: Actor, index: Index, model: type[Customer | Place | Service], derived: dict[str, Any]
) -> None:
    for batch in batches([draft for draft in index.drafts if draft.said], 2000):
        new = {}
        for draft in batch:
            if draft.id is None:
                new[draft] = model(
                    **draft.said | {name: derive(draft.said) for name, derive in derived.items()}
                )
            elif changes := changes_of(index, draft):
                record = db.session.get_one(model, draft.id)
                if isinstance(record, Service):
                    change_service(actor, record, changes)
                else:
                    set_fields(record, changes)
        db.session.add_all(new.values())
        db.session.flush()
        for draft, record in new.items():
            draft.id = record.id
    _remember(index.table_name, index.drafts)


def _change_plan(actor: Actor, entry: PlanDraft, plan: Plan, fields: Data) -> None:
    today = clock.today()
    if not entry.is_replaced or plan.is_ended:
        if (
            fields.get("valid_from", date.max) < min(plan.valid_from, today)
            and plan.bill_from is None
        ):
            fields = fields | {"bill_from": min(plan.valid_from, today)}
        change_plan(actor, plan, PlanChange(**fields))
        return
    kept = {name: getattr(plan, name) for name in _KEPT_BY_A_SUCCESSOR}
    by_hand = Pickup.is_moved | (Pickup.state == PickupState.CANCELLED)
    ahead = (
        Pickup.service_plan_id == plan.id,
        Pickup.date >= today,
        is_among(PickupState.PLANNED, PickupState.CANCELLED),
    )
    entry.inherited = list(
        db.session.scalars(select(Pickup.id).where(*ahead, by_hand, Pickup.rule_date.is_not(None)))
    )
    starts = plan.valid_from
    plan.external_id = None
    end_plan(actor, plan)
    db.session.execute(delete(Imported).filter_by(table_name="plans", record_id=plan.id))
    starts = max(starts, (plan.valid_to or starts) + DAY)
    entry.fields = kept | fields | {"valid_from": starts}
    changed_terms = {name: fields[name] for name in TERM_FIELDS if name in fields}
    entry.inherited_terms = dated.change_from(plan.timeline, starts, changed_terms, today)
    said = entry.plan.said_before | entry.plan.said
    entry.plan = Draft(said={name: value for name, value in said.items() if name != "occurrence"})


def _insert_plans(entries: Sequence[PlanDraft]) -> None:
    """Past the ORM, for speed. `top_up` makes their pickups afterwards."""
    today = clock.today()
    blank: Data = {
        "external_id": None,
        "driver_id": None,
        "note": None,
        "valid_from": today,
        "valid_to": None,
    }
    blank |= {"weekday_drivers": {}, "pauses": [], "bill_from": None}
    blank_terms: Data = {"rules": [], "quantity": Decimal(1), "price": None, "monthly_fee": None}
    rows = []
    for entry in entries:
        row: Data = {name: entry.fields.get(name, value) for name, value in blank.items()}
        # What came before the import was billed elsewhere.
        row |= {
            "bill_from": row["bill_from"] or (today if row["valid_from"] < today else None),
            "generated_through": today - DAY,
        }
        rows.append(
            row
            | {
                "customer_id": entry.customer.id,
                "pickup_place_id": entry.place.id,
                "service_id": entry.service.id,
            }
        )
    plans = table("plans")
    ids = db.session.scalars(
        insert(plans).returning(plans.c.id, sort_by_parameter_order=True), rows
    ).all()
    terms = []
    for entry, row, id in zip(entries, rows, ids, strict=True):
        entry.plan.id = id
        if entry.inherited:
            work = {
                "service_plan_id": id,
                "pickup_place_id": row["pickup_place_id"],
                "service_id": row["service_id"],
            }
            db.session.execute(
                update(Pickup)
                .where(Pickup.id.in_(entry.inherited))
                .values(**work, version=Pickup.version + 1)
            )
        values = {name: entry.fields.get(name, value) for name, value in blank_terms.items()}
        timeline = starting_on(row["valid_from"], entry.inherited_terms or {date.min: values})
        terms += [each | {"plan_id": id, "effective_from": day} for day, each in timeline.items()]
    db.session.execute(insert(table("plan_terms")), terms)
    note_created("plans", ids)


def _remember(table_name: str, drafts: Sequence[Draft]) -> None:
    for batch in batches([draft for draft in drafts if draft.news()], 5000):
        known = (
            Imported.table_name == table_name,
            Imported.record_id.in_([draft.id for draft in batch]),
        )
        db.session.execute(delete(Imported).where(*known))
        rows = [
            {"table_name": table_name, "record_id": d.id, "said": d.said_before | d.said}
            for d in batch
        ]
        db.session.execute(insert(table("imported")), rows)
