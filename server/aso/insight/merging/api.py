from dataclasses import dataclass

from marshmallow import fields

from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid, not_found
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Money, Whole
from aso.foundation.web.schemas import Schema, shown
from aso.insight.merging.actions import merge_customers
from aso.insight.merging.preview import Preview, preview_merge
from aso.insight.merging.tables import Merge
from aso.records.customers.models import Customer


class MergeTargetSchema(Schema):
    into_id = Whole(required=True, metadata={"description": "The customer who stays."})


@dataclass(frozen=True)
class MergeTarget:
    into_id: int


class MergeCountsSchema(Schema):
    places = fields.Integer()
    plans = fields.Integer()
    orders = fields.Integer()
    skips = fields.Integer()
    offers = fields.Integer()
    logins = fields.Integer()
    invoices = fields.Integer()
    payments = fields.Integer()
    notes = fields.Integer()


class MergePreviewSchema(Schema):
    moved = shown(MergeCountsSchema)
    balance = Money(allow_none=False, metadata={"description": "Of both together."})
    shared_places = fields.Integer()
    doubled_plans = fields.Integer(
        metadata={"description": "Places and services for which both have a running plan."}
    )
    overlapping_offers = fields.List(fields.String(), metadata={"description": "Their services."})
    has_other_ico = fields.Boolean()
    has_village_terms = fields.Boolean()


class MergeApi(Api):
    resource_name = "merging"
    route_base = "/api/customers"

    @endpoint("GET", "/<int:id>/merge", takes=MergeTargetSchema, gives=MergePreviewSchema)
    def preview(self, id: int, data: MergeTarget) -> Preview:
        return preview_merge(*_both(id, data))

    @endpoint(
        "POST", "/<int:id>/merge", takes=MergeTargetSchema, gives=MergeTargetSchema, slow=True
    )
    def merge(self, id: int, data: MergeTarget) -> MergeTarget:
        """Gives all that this customer has to another, and deactivates it. It cannot be undone."""
        emptied, kept = _both(id, data)
        merge_customers(self.actor, Merge(emptied.id, kept.id))
        return data


def _both(id: int, target: MergeTarget) -> tuple[Customer, Customer]:
    emptied, kept = db.session.get(Customer, id), db.session.get(Customer, target.into_id)
    if emptied is None:
        raise not_found()
    if kept is None:
        raise invalid("intoId", "notFound")
    return emptied, kept
