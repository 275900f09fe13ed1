from typing import Any

from flask import current_app
from marshmallow import fields
from sqlalchemy import inspect, select

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.problems import forbidden, invalid
from aso.foundation.web import listing
from aso.foundation.web.access import all_rows, grant_on, may
from aso.foundation.web.api import Api, Page, endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.fields import Choice, Moment, Verbatim, Whole
from aso.foundation.web.references import ids_in, reference_in
from aso.foundation.web.schemas import Data, Schema, shown
from aso.records.accounts.models import User
from aso.records.accounts.schemas import UserNameSchema
from aso.records.audit.models import AuditAction, AuditEntry
from aso.records.audit.trail import is_noted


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


class AuditApi(Api):
    resource_name = "audit"

    @endpoint("GET", takes=AuditRequestSchema, gives=AuditEntrySchema, many=True)
    def read(self, data: Data) -> Page:
        """Who changed what in one record, newest first."""
        apis = current_app.extensions["appbuilder"].baseviews
        api = next(
            (
                api
                for api in apis
                if isinstance(api, Collection) and api.resource_name == data["resource"]
            ),
            None,
        )
        if api is None:
            raise invalid("resource", "choice")
        _require_readable(api, data["record_id"])
        record = {"table_name": inspect(api.model).local_table.name, "record_id": data["record_id"]}
        known = shown_fields(api)
        stored = select(AuditEntry.id, AuditEntry.action, AuditEntry.changes).filter_by(**record)
        ids = [
            id
            for id, action, changes in db.session.execute(stored.order_by(AuditEntry.id.desc()))
            if action != AuditAction.CHANGED or known.keys() & changes.keys()
        ]
        first, last = listing.requested_range()
        if len(page := ids[first : last + 1]) > listing.MAX_ROWS:
            raise listing.too_many_rows(len(ids))
        entries = db.session.scalars(
            select(AuditEntry).where(AuditEntry.id.in_(page)).order_by(AuditEntry.id.desc())
        )
        rows = [
            vars(entry)
            | {
                "changes": [
                    _change(known[n], n, each) for n, each in entry.changes.items() if n in known
                ]
            }
            for entry in entries
        ]
        return Page(rows, listing.content_range(self.resource_name, first, len(rows), len(ids)))


def _require_readable(api: Collection[Any], record_id: int) -> None:
    """A deleted record keeps its history, for those who see every row of its kind."""
    if not may("read", api.resource_name):
        raise forbidden()
    if grant_on(api.resource_name).rows is not all_rows:
        api.find(record_id)


def shown_fields(api: Collection[Any]) -> dict[str, fields.Field[Any]]:
    """The API's field for each attribute that a history names.

    What the API keeps to itself, a history does too.
    """
    known = dict(api.schema_for(None).fields)
    if api.model is User:
        known |= {"active": known["is_active"], "totp_secret": fields.String(data_key="totpSecret")}
    mapper = inspect(api.model)
    stored = {
        *mapper.column_attrs.keys(),
        *(each.key for each in mapper.relationships if each.uselist),
    }
    return {name: field for name, field in known.items() if name in stored and is_noted(name)}


def _change(field: fields.Field[Any], attribute: str, values: list[Any]) -> Data:
    reference = reference_in(field)
    if named_in := "places" if attribute == "pickup_places" else reference and reference.table:
        values = [_names(named_in, value) for value in values]
    is_names = bool(named_in) and not isinstance(field, fields.Dict)
    return {"field": field.data_key, "before": values[0], "after": values[1], "is_names": is_names}


def _names(table_name: str, ids: Any) -> Any:
    if isinstance(ids, dict):
        return {key: _names(table_name, id) for key, id in ids.items()}
    named = table(table_name).c
    return (
        ", ".join(db.session.scalars(select(named.name).where(named.id.in_(list(ids_in(ids))))))
        or None
    )
