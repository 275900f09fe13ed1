from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from flask import current_app
from marshmallow import fields
from sqlalchemy import inspect, select

from aso.foundation.core.database import db
from aso.foundation.core.models import Record, table
from aso.foundation.core.problems import forbidden, invalid
from aso.foundation.web import listing
from aso.foundation.web.access import all_rows, grant_on, may
from aso.foundation.web.api import Api, Page, endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.fields import Choice, Moment, Verbatim, Whole
from aso.foundation.web.references import ids_in, reference_in
from aso.foundation.web.schemas import Schema, instance_of, shown
from aso.records.accounts.models import User
from aso.records.accounts.schemas import UserNameSchema
from aso.records.audit.fields import HISTORIES
from aso.records.audit.models import AuditAction, AuditEntry

# By the attribute of the model.
_Fields = dict[str, fields.Field[Any]]


class AuditRequestSchema(Schema):
    resource = Verbatim(required=True)
    record_id = Whole(required=True)


class FieldChangeSchema(Schema):
    field = fields.String()
    before = fields.Raw(allow_none=True)
    after = fields.Raw(allow_none=True)
    is_names = fields.Boolean(
        metadata={"description": "The field holds ids, which are given as names."}
    )


class AuditEntrySchema(Schema):
    id = fields.Integer()
    action = Choice(AuditAction)
    at = Moment()
    author = shown(UserNameSchema, allow_none=True)
    changes = shown(FieldChangeSchema, many=True)


@dataclass(frozen=True)
class AuditRequest:
    resource: str
    record_id: int


@dataclass(frozen=True)
class FieldChange:
    field: str | None
    before: Any
    after: Any
    is_names: bool


@dataclass(frozen=True)
class ShownEntry:
    id: int
    action: AuditAction
    at: datetime
    author: User | None
    changes: list[FieldChange]


class SingleWithHistory(Api):
    """The API of the only record of its kind."""

    model: ClassVar[type[Record]]
    schema: ClassVar[type[Schema]]


_Audited = Collection[Any] | SingleWithHistory


class AuditApi(Api):
    resource_name = "audit"

    @endpoint("GET", takes=AuditRequestSchema, gives=AuditEntrySchema, many=True)
    def read(self, data: AuditRequest) -> Page:
        """Who changed what in one record, newest first."""
        api = _api_named(data.resource)
        _require_readable(api, data.record_id)
        known = shown_fields(api)
        ids = _ids_worth_showing(_table_of(api), data.record_id, known)

        first, last = listing.requested_range()
        page = ids[first : last + 1]
        if len(page) > listing.MAX_ROWS:
            raise listing.too_many_rows(len(ids))
        entries = select(AuditEntry).where(AuditEntry.id.in_(page)).order_by(AuditEntry.id.desc())
        rows = [_shown(entry, known) for entry in db.session.scalars(entries)]
        return Page(rows, listing.content_range(self.resource_name, first, len(rows), len(ids)))


def shown_fields(api: _Audited) -> _Fields:
    """The API's field for each attribute that a history names.

    What the API keeps to itself, a history does too.
    """
    known = dict(instance_of(api.schema).fields)
    if api.model is User:
        known |= {"active": known["is_active"], "totp_secret": fields.String(data_key="totpSecret")}
    if _table_of(api) in ("pickups", "weighings"):
        known["photos"] = fields.Integer(data_key="photos")
    if _table_of(api) == "pickups":
        known["fixed_kg"] = fields.Decimal(data_key="fixedKg")
    if _table_of(api) == "customers":
        known["attachment"] = fields.String(data_key="attachment")
        known["merged_from"] = fields.String(data_key="mergedFrom")
    history = HISTORIES.get(_table_of(api))
    return {name: field for name, field in known.items() if history and history.keeps(name)}


def _api_named(resource: str) -> _Audited:
    for api in current_app.extensions["appbuilder"].baseviews:
        if isinstance(api, Collection | SingleWithHistory) and api.resource_name == resource:
            return api
    raise invalid("resource", "choice")


def _table_of(api: _Audited) -> str:
    return str(inspect(api.model).local_table.name)


def _require_readable(api: _Audited, record_id: int) -> None:
    """A deleted record keeps its history, for those who see every row of its kind."""
    if not may("read", api.resource_name):
        raise forbidden()
    if isinstance(api, Collection) and grant_on(api.resource_name).rows is not all_rows:
        api.find(record_id)


def _ids_worth_showing(table_name: str, record_id: int, known: _Fields) -> list[int]:
    """Newest first, without the changes that name no field of the API."""
    stored = (
        select(AuditEntry.id, AuditEntry.action, AuditEntry.changes)
        .filter_by(table_name=table_name, record_id=record_id)
        .order_by(AuditEntry.id.desc())
    )
    ids = []
    for id, action, changes in db.session.execute(stored):
        if action != AuditAction.CHANGED or known.keys() & changes.keys():
            ids.append(id)
    return ids


def _shown(entry: AuditEntry, known: _Fields) -> ShownEntry:
    changes = []
    for attribute, (before, after) in entry.changes.items():
        if attribute in known:
            changes.append(_change(attribute, known[attribute], before, after))
    return ShownEntry(
        id=entry.id,
        action=entry.action,
        at=entry.at,
        author=entry.author,
        changes=changes,
    )


def _change(attribute: str, field: fields.Field[Any], before: Any, after: Any) -> FieldChange:
    """People see names, never ids."""
    named_in = _table_named_by(attribute, field)
    if named_in is None:
        return FieldChange(field.data_key, before, after, is_names=False)
    return FieldChange(
        field=field.data_key,
        before=_names(named_in, before),
        after=_names(named_in, after),
        is_names=not isinstance(field, fields.Dict),
    )


def _table_named_by(attribute: str, field: fields.Field[Any]) -> str | None:
    if attribute == "pickup_places":
        return "places"
    if attribute == "customer_id":
        return "customers"
    reference = reference_in(field)
    # A plan has no name.
    return reference.table if reference and "name" in table(reference.table).c else None


def _names(table_name: str, ids: Any) -> Any:
    if isinstance(ids, dict):
        return {key: _names(table_name, id) for key, id in ids.items()}
    named = table(table_name).c
    names = db.session.scalars(select(named.name).where(named.id.in_(list(ids_in(ids)))))
    return ", ".join(names) or None
