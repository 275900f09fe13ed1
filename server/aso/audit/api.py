from typing import Any

from flask import current_app
from marshmallow import fields
from sqlalchemy import inspect, select

from aso.accounts.schemas import UserNameSchema
from aso.audit.models import ACTIONS, AuditEntry
from aso.core.database import db
from aso.core.models import table
from aso.core.problems import invalid
from aso.web import listing
from aso.web.api import Api, Page, endpoint
from aso.web.collection import Collection
from aso.web.fields import Choice, Moment, Verbatim, Whole
from aso.web.references import ids_in, reference_in
from aso.web.schemas import Data, Schema, camel_case, shown


class AuditRequestSchema(Schema):
    resource = Verbatim(required=True)
    record_id = Whole(required=True)


class FieldChangeSchema(Schema):
    field = fields.String()
    before = fields.Raw(allow_none=True)
    after = fields.Raw(allow_none=True)
    is_names = fields.Boolean(metadata={"description": "The field holds ids, which are given as names."})


class AuditEntrySchema(Schema):
    id = fields.Integer()
    action = Choice(ACTIONS)
    at = Moment()
    author = shown(UserNameSchema, allow_none=True)
    changes = shown(FieldChangeSchema, many=True)


class AuditApi(Api):
    resource_name = "audit"

    @endpoint("GET", takes=AuditRequestSchema, gives=AuditEntrySchema, many=True)
    def read(self, data: Data) -> Page:
        """Who changed what in one record, newest first."""
        apis = current_app.extensions["appbuilder"].baseviews
        api = next((api for api in apis if isinstance(api, Collection) and api.resource_name == data["resource"]), None)
        if api is None:
            raise invalid("resource", "choice")
        record = {"table_name": inspect(api.model).local_table.name, "record_id": data["record_id"]}
        ids = db.session.scalars(select(AuditEntry.id).filter_by(**record).order_by(AuditEntry.id.desc())).all()
        first, last = listing.requested_range()
        if len(page := ids[first : last + 1]) > listing.MAX_ROWS:
            raise listing.too_many_rows(len(ids))
        entries = db.session.scalars(select(AuditEntry).where(AuditEntry.id.in_(page)).order_by(AuditEntry.id.desc()))
        known = api.schema_for(None).fields
        rows = [
            vars(entry) | {"changes": [_change(known, *each) for each in entry.changes.items()]} for entry in entries
        ]
        return Page(rows, listing.content_range(self.resource_name, first, len(rows), len(ids)))


def _change(known: dict[str, fields.Field[Any]], attribute: str, values: list[Any]) -> Data:
    field = known.get("is_active" if attribute == "active" else attribute)
    reference = None if isinstance(field, fields.Dict) else reference_in(field)
    if named_in := "places" if attribute == "pickup_places" else reference and reference.table:
        named = table(named_in).c
        values = [
            ", ".join(db.session.scalars(select(named.name).where(named.id.in_(list(ids_in(v)))))) or None
            for v in values
        ]
    name = field.data_key if field else camel_case(attribute)
    return {"field": name, "before": values[0], "after": values[1], "is_names": bool(named_in)}
