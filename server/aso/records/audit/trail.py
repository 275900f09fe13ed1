"""Who changed what. What the ORM writes is noted by itself, in the same transaction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, is_dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any

from sqlalchemy import event, inspect
from sqlalchemy.orm import InstanceState, Session

from aso.foundation.core import clock
from aso.foundation.core.bulk_rows import insert_rows
from aso.foundation.core.models import Base, Record, table
from aso.foundation.web.access import current_actor
from aso.foundation.web.schemas import camel_case
from aso.records.audit.fields import HISTORIES, History
from aso.records.audit.models import AuditAction

# By attribute, its value before and after.
Changes = Mapping[str, tuple[Any, Any]]


@dataclass(frozen=True)
class _Entry:
    table_name: str
    record_id: int
    action: AuditAction
    changes: Changes = field(default_factory=dict)


def note_created(table_name: str, ids: Iterable[int]) -> None:
    entries = [_Entry(table_name, id, AuditAction.CREATED) for id in ids]
    _store(entries)


def note_changed(table_name: str, changes: Mapping[int, Changes]) -> None:
    entries = [_Entry(table_name, id, AuditAction.CHANGED, each) for id, each in changes.items()]
    _store(entries)


@event.listens_for(Session, "after_flush")
def _note_flushed(session: Session, _context: Any) -> None:
    flushed = {
        AuditAction.CREATED: session.new,
        AuditAction.CHANGED: session.dirty,
        AuditAction.DELETED: session.deleted,
    }
    entries = []
    for action, rows in flushed.items():
        for row in rows:
            if isinstance(row, Record):
                entries += _entries_of(row, action)
    _store(entries)


def _entries_of(row: Record, action: AuditAction) -> list[_Entry]:
    state: InstanceState[Any] = inspect(row, True)
    table_name = state.mapper.local_table.description
    history = HISTORIES.get(table_name)
    if history is None or not history.is_automatic:
        return []
    if action == AuditAction.CHANGED:
        return [_Entry(table_name, row.id, action, _changes_of(state, history))]
    if table_name == "customer_places":
        return _entries_of_link(row.id, state, action)
    return [_Entry(table_name, row.id, action)]


def _entries_of_link(link_id: int, state: InstanceState[Any], action: AuditAction) -> list[_Entry]:
    """People look for a link that was made or removed on its customer."""
    customer_id, place_id = state.dict["customer_id"], state.dict["pickup_place_id"]
    own_changes: Changes = {}
    if action == AuditAction.CREATED:
        places = (None, place_id)
    else:
        places = (place_id, None)
        # So that anonymising can still find the link's history.
        own_changes = {"customer_id": (customer_id, None)}
    return [
        _Entry("customers", customer_id, AuditAction.CHANGED, {"pickup_places": places}),
        _Entry("customer_places", link_id, action, own_changes),
    ]


def _changes_of(state: InstanceState[Any], kept: History) -> Changes:
    changes: dict[str, tuple[Any, Any]] = {}
    for name in state.committed_state:
        values = state.attrs[name].history
        if not kept.keeps(name) or not values.has_changes():
            continue
        if name in kept.secrets:
            changes[name] = None, "…"
        elif name in state.mapper.relationships:
            before = [*values.unchanged, *values.deleted]
            changes[name] = before, [*values.unchanged, *values.added]
        else:
            changes[name] = next(iter(values.deleted), None), next(iter(values.added), None)
    return changes


def _store(entries: Iterable[_Entry]) -> None:
    signature = {"at": clock.now(), "author_id": current_actor().id}
    rows = []
    for entry in entries:
        changes = {}
        for name, (before, after) in entry.changes.items():
            if before != after:
                changes[name] = [_as_json(before), _as_json(after)]
        if changes or entry.action != AuditAction.CHANGED:
            rows.append(vars(entry) | signature | {"changes": changes})
    insert_rows(table("audit_entries"), rows)


def _as_json(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if isinstance(value, Base):
        return part_as_json(_own_values(value))
    if is_dataclass(value):
        return part_as_json(vars(value))
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return value.isoformat() if isinstance(value, date) else value


def part_as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    """A part of a record, such as a dated price, as its history shows it."""
    return {camel_case(name): _as_json(value) for name, value in values.items()}


def _own_values(part: Base) -> dict[str, Any]:
    """Without the keys that tie it to its record."""
    columns = part.__table__.c
    return {
        name: value
        for name, value in vars(part).items()
        if name in columns and not columns[name].primary_key and not columns[name].foreign_keys
    }
