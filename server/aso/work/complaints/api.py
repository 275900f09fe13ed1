import datetime as dt
from dataclasses import dataclass

from marshmallow import fields

from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.fields import Choice, Day, Moment, Reference, Text
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, RecordSchema, Schema, shown
from aso.records.customers.schemas import CustomerNameSchema
from aso.records.places.schemas import PlaceSummarySchema
from aso.records.services.schemas import ServiceSummarySchema
from aso.work.complaints.actions import (
    ComplaintChange,
    NewComplaint,
    change_complaint,
    complain,
    send_free_repeat,
)
from aso.work.complaints.models import Complaint, ComplaintKind


class ComplaintSchema(RecordSchema):
    pickup_id = Reference("pickups", required=True)
    kind = Choice(ComplaintKind, required=True)
    description = Text(2000)
    created_at = Moment(dump_only=True)
    answer = Text(2000)
    is_resolved = fields.Boolean()
    service_using_id = fields.Integer(dump_only=True, allow_none=True)
    customer_id = fields.Integer(dump_only=True)
    customer = shown(CustomerNameSchema)
    pickup_place_id = fields.Integer(dump_only=True)
    pickup_place = shown(PlaceSummarySchema)
    service_id = fields.Integer(dump_only=True)
    service = shown(ServiceSummarySchema)


class RepeatVisitSchema(Schema):
    date = Day(required=True)


@dataclass(frozen=True)
class RepeatVisit:
    date: dt.date


class ComplaintApi(Resource[Complaint]):
    resource_name = "complaints"
    model = Complaint
    schema = ComplaintSchema
    default_sort = ("id", "DESC")
    fixed_fields = ("pickup_id",)
    searched_relations = ("customer", "pickup_place")

    def add(self, values: Data) -> Complaint:
        return complain(NewComplaint(**values))

    def change(self, record: Complaint, values: Data) -> None:
        change_complaint(record, ComplaintChange(**values))

    @endpoint("POST", "/<int:id>/repeat", takes=RepeatVisitSchema, gives=Own)
    def repeat(self, id: int, data: RepeatVisit) -> Complaint:
        """Orders the same pickup again at no charge, and resolves the complaint."""
        complaint = self.find(id)
        send_free_repeat(self.actor, complaint, data.date)
        return complaint
