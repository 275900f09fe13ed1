"""Who changed what. Records that the ORM writes are noted by themselves, in the same transaction."""

from collections.abc import Iterable, Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection, event, insert, inspect
from sqlalchemy.orm import InstanceState, Session

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import Base, Record, table
from aso.foundation.web.access import current_actor
from aso.foundation.web.schemas import camel_case
from aso.records.audit.models import AuditAction

Changes = Mapping[str, tuple[Any, Any]]

_DERIVED_TABLES = {"charges", "routes", "jobs", "uploads", "mails", "address_matches"}
_BOOKKEEPING = (
    "version",
    "search_",
    "username",
    "totp_step",
    "recovery_digests",
    "invitation_",
    "mail_error",
    "generated_through",
    "suspensions",
    "changed_",
    "state",
    # Derived from other records.
    *("shares", "items", "lines", "rates", "seller", "buyer", "year", "sequence"),
)
_SECRETS = ("password", "totp_secret")


def is_noted(attribute: str) -> bool:
    return not attribute.startswith(_BOOKKEEPING) and not attribute.endswith("_key")


def note_created(table_name: str, ids: Iterable[int]) -> None:
    _store(db.session.connection(), [(table_name, id, AuditAction.CREATED, {}) for id in ids])


def note_changed(table_name: str, changes: Mapping[int, Changes]) -> None:
    _store(
        db.session.connection(),
        [(table_name, id, AuditAction.CHANGED, each) for id, each in changes.items()],
    )


@event.listens_for(Session, "after_flush")
def _note_flushed(session: Session, _context: Any) -> None:
    entries: list[tuple[str, int, str, Changes]] = []
    for action, rows in (
        (AuditAction.CREATED, session.new),
        (AuditAction.CHANGED, session.dirty),
        (AuditAction.DELETED, session.deleted),
    ):
        for row in (row for row in rows if isinstance(row, Record)):
            state: InstanceState[Any] = inspect(row, True)
            name = state.mapper.local_table.description
            if name == "customer_places" and action != AuditAction.CHANGED:
                # People look for a link on its customer.
                place_id = state.dict["pickup_place_id"]
                change = (None, place_id) if action == AuditAction.CREATED else (place_id, None)
                entries.append(
                    (
                        "customers",
                        state.dict["customer_id"],
                        AuditAction.CHANGED,
                        {"pickup_places": change},
                    )
                )
            if name == "customer_places" and action == AuditAction.DELETED:
                # So that anonymising can still find its history.
                entries.append(
                    (name, row.id, action, {"customer_id": (state.dict["customer_id"], None)})
                )
            elif name not in _DERIVED_TABLES:
                entries.append(
                    (
                        name,
                        row.id,
                        action,
                        _changes_of(state) if action == AuditAction.CHANGED else {},
                    )
                )
    _store(session.connection(), entries)


def _changes_of(state: InstanceState[Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for name in state.committed_state:
        history = state.attrs[name].history
        relation = state.mapper.relationships.get(name)
        if not history.has_changes() or not is_noted(name):
            continue
        if name in _SECRETS:
            changes[name] = None, "…"
        elif relation is None:
            changes[name] = next(iter(history.deleted), None), next(iter(history.added), None)
        elif relation.uselist:
            changes[name] = (
                [*history.unchanged, *history.deleted],
                [*history.unchanged, *history.added],
            )
    return changes


def _store(connection: Connection, entries: Iterable[tuple[str, int, str, Changes]]) -> None:
    rows = []
    for table_name, id, action, changes in entries:
        plain = {
            name: [_plain(before), _plain(after)]
            for name, (before, after) in changes.items()
            if before != after
        }
        if plain or action != AuditAction.CHANGED:
            rows.append(
                {"table_name": table_name, "record_id": id, "action": action, "changes": plain}
            )
    if rows:
        connection.execute(
            insert(table("audit_entries")).values(at=clock.now(), author_id=current_actor().id),
            rows,
        )


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Base):
        # A part of a record, such as a dated price.
        parts = {name: part for name, part in vars(value).items() if name in value.__table__.c}
        return {
            camel_case(name): _plain(part)
            for name, part in parts.items()
            if name.split("_")[-1] != "id"
        }
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return value.isoformat() if isinstance(value, date) else value
