"""Whether anyone has worked on what an import made or changed. Then it cannot be undone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, select, true

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.work.imports.models import ImportRun, Trace
from aso.work.imports.round_writing import are_edited
from aso.work.pickups.models import Pickup, PickupState, Report
from aso.work.plans.models import Plan

# ASO keeps these rows by itself, so they go with the record that they point at.
DERIVED_TABLES = {
    "plans": ("charges", "pickups", "plan_terms"),
    "places": ("address_matches", "place_feeds", "told_sites"),
    "customers": ("told_sites", "told_customers"),
    "services": ("list_prices", "service_terms"),
    "customer_places": (),
    "populations": (),
}
# Where records are named in a list, with no foreign key.
_LISTS = {
    "services": (
        ("vehicles", "service_ids"),
        ("depots", "service_ids"),
        ("tonne_fees", "service_ids"),
        ("closures", "service_ids"),
    ),
    "places": (("closures", "pickup_place_ids"),),
}


class Work(StrEnum):
    EDITED = "UNDO_EDITED"
    USED = "UNDO_USED"
    DISPATCHED = "UNDO_DISPATCHED"
    REPORTED = "UNDO_REPORTED"
    BILLED = "UNDO_BILLED"


def work_on(run: ImportRun, table_name: str, traces: Sequence[Trace]) -> Work | None:
    if table_name == "rounds":
        return Work.EDITED if are_edited(traces) else None
    made = {trace.record_id: trace for trace in traces if trace.is_made}
    touched = [trace for trace in traces if trace.is_made or trace.before]
    changed = [trace for trace in touched if not trace.is_made]
    checks: list[tuple[Work, Callable[[], bool]]] = []
    if table_name == "plans":
        checks += [
            (Work.BILLED, lambda: _is_billed(made) or _has_new(run, changed, "charges")),
            (Work.REPORTED, lambda: _is_reported(run, [trace.record_id for trace in touched])),
            (Work.DISPATCHED, lambda: _is_dispatched(made.values())),
            (Work.DISPATCHED, lambda: _has_new(run, changed, "pickups")),
        ]
    checks.append((Work.EDITED, lambda: _is_edited(table_name, touched)))
    checks.append((Work.USED, lambda: _is_used(run, table_name, made)))
    return next((work for work, is_there in checks if is_there()), None)


def worked_on(kind: str, plan_ids: Collection[int], first_day: date) -> dict[int, list[int]]:
    """By the plan, its "pickups" that a person has decided, or its "charges" that are settled."""
    rows = table(kind).c
    is_worked_on = _is_decided() if kind == "pickups" else _is_settled()
    found = select(rows.service_plan_id, rows.id).where(
        rows.service_plan_id.in_(plan_ids), rows.date >= first_day, is_worked_on
    )
    by_plan = defaultdict(list)
    for plan_id, id in db.session.execute(found):
        by_plan[plan_id].append(id)
    return by_plan


def references_to(table_name: str, source: Table) -> Iterator[ColumnElement[Any]]:
    for key in source.foreign_keys:
        if key.column.table.name == table_name:
            yield key.parent


def _is_edited(table_name: str, traces: Sequence[Trace]) -> bool:
    """An edit that was taken back, as by undoing a later import, does not count."""
    since = {trace.record_id: trace.last_entry_id for trace in traces}
    history = table("audit_entries").c
    entries = select(history.id, history.record_id, history.changes).where(
        history.table_name == table_name, history.record_id.in_(since), history.action == "changed"
    )
    values: dict[tuple[int, str], list[Any]] = defaultdict(list)
    for id, record_id, changes in db.session.execute(entries.order_by(history.id)):
        if id > since[record_id] and not _only_locates(changes):
            for name, before_and_after in changes.items():
                values[record_id, name] += before_and_after
    return any(course[0] != course[-1] for course in values.values())


def _only_locates(changes: dict[str, list[Any]]) -> bool:
    return changes.keys() == {"lat", "lon"} and changes["lat"][0] is None


def _has_new(run: ImportRun, changed_plans: Sequence[Trace], kind: str) -> bool:
    """A plan that was there before may have had work, so only what came since counts."""
    earlier = {trace.record_id: set(trace.before.get(kind, ())) for trace in changed_plans}
    now = worked_on(kind, earlier, clock.day_of(run.at))
    return any(not earlier[plan_id].issuperset(ids) for plan_id, ids in now.items())


def _is_settled() -> ColumnElement[bool]:
    charges = table("charges").c
    return charges.invoice_id.is_not(None) | charges.reason.is_not(None)


def _is_decided() -> ColumnElement[bool]:
    return (
        Pickup.is_moved
        | Pickup.is_resized
        | Pickup.is_assigned
        | Pickup.is_pinned
        | Pickup.note.is_not(None)
        | Pickup.service_using_id.is_not(None)
        | (Pickup.state != PickupState.PLANNED)
    )


def _is_billed(plan_ids: Collection[int]) -> bool:
    charges = table("charges").c
    return _exists(select(charges.id).where(charges.service_plan_id.in_(plan_ids), _is_settled()))


def _is_reported(run: ImportRun, plan_ids: Sequence[int]) -> bool:
    since_import = select(Report.id).join(Pickup, Pickup.id == Report.pickup_id)
    return _exists(
        since_import.where(
            Pickup.service_plan_id.in_(plan_ids),
            Pickup.date >= clock.day_of(run.at),
            Report.received_at >= run.at,
        )
    )


def _is_dispatched(plans: Collection[Trace]) -> bool:
    """Whether a person has decided anything about one of their pickups, or it is on a route."""
    inherited = [id for trace in plans for id in trace.before.get("pickup_ids", ())]
    plan_ids = [trace.record_id for trace in plans]
    own = select(Pickup.id).where(Pickup.service_plan_id.in_(plan_ids), Pickup.id.not_in(inherited))
    if _exists(own.where(_is_decided())):
        return True
    for name in ("reports", "complaints", "weighing_shares", "part_loads", "bin_exceptions"):
        if _exists(own.join(table(name), table(name).c.pickup_id == Pickup.id)):
            return True
    stops = table("route_stops").c
    their_places = select(Plan.pickup_place_id).where(Plan.id.in_(plan_ids))
    at_their_places = select(stops.pickup_ids).where(
        stops.pickup_place_id.in_(their_places), _is_on_own_route()
    )
    routed = {id for ids in db.session.scalars(at_their_places) for id in ids}
    return bool(routed) and not routed.isdisjoint(db.session.scalars(own))


def _is_on_own_route() -> ColumnElement[bool]:
    """Of a stop. A route that came from rounds by itself is nobody's work until it is printed."""
    routes = table("routes").c
    by_people = select(routes.id).where(
        routes.rounds_key.is_(None) | routes.printed_at.is_not(None)
    )
    return table("route_stops").c.route_id.in_(by_people)


def _is_used(run: ImportRun, table_name: str, made: dict[int, Trace]) -> bool:
    """Whether anything points at these records that the import has not made itself."""
    if table_name == "customer_places":
        return _is_link_used(run, [id for id, trace in made.items() if not trace.before])
    for source in db.metadata.sorted_tables:
        if source.name not in DERIVED_TABLES[table_name]:
            for column in references_to(table_name, source):
                if _exists(select(column).where(column.in_(made), _is_not_of(run, source))):
                    return True
    for name, column_name in _LISTS.get(table_name, ()):
        lists = db.session.scalars(select(table(name).c[column_name]))
        if any(not made.keys().isdisjoint(ids) for ids in lists):
            return True
    return False


def _is_link_used(run: ImportRun, link_ids: Sequence[int]) -> bool:
    links = table("customer_places")
    for work in (table("plans"), table("usings")):
        is_on_link = (work.c.customer_id == links.c.customer_id) & (
            work.c.pickup_place_id == links.c.pickup_place_id
        )
        of_others = select(work.c.id).join(links, is_on_link).where(_is_not_of(run, work))
        if _exists(of_others.where(links.c.id.in_(link_ids))):
            return True
    return False


def _is_not_of(run: ImportRun, source: Table) -> ColumnElement[bool]:
    """Whether the row is neither one that the import made, nor derived from a plan that it made."""
    if source.name == "route_stops":
        return _is_on_own_route()
    is_derived = source.name in DERIVED_TABLES["plans"]
    if not is_derived and source.name not in DERIVED_TABLES:
        return true()
    # Plans and links are traced under their negated ids.
    own = select(Trace.record_id).where(
        Trace.change_key == run.change_key,
        Trace.table_name == ("plans" if is_derived else source.name),
        Trace.reference == -(source.c.service_plan_id if is_derived else source.c.id),
    )
    return ~own.exists()


def _exists(rows: Select[Any]) -> bool:
    return db.session.execute(rows.limit(1)).first() is not None
