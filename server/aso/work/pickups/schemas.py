from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from aso.foundation.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.foundation.web.fields import Amount, Choice, Coordinate, Day, Many, Moment, Text, Whole
from aso.foundation.web.plain_rows import VaryingRecord
from aso.foundation.web.resource import IdsSchema, SelectionSchema
from aso.foundation.web.schemas import Data, RecordSchema, Schema, shown
from aso.records.accounts.schemas import UserNameSchema, driver_reference
from aso.records.customers.schemas import CustomerNameSchema
from aso.records.places.schemas import PlaceSummarySchema
from aso.records.services.models import term_on
from aso.records.services.schemas import ServiceSummarySchema
from aso.work.pickups.follow_up import FollowUpAction
from aso.work.pickups.models import (
    FailureReason,
    Outcome,
    Pickup,
    PickupKind,
    PickupState,
    SkipAction,
)

SKIP_NUMBER_LENGTH = 30


class ServiceOnItsDate(VaryingRecord):
    """A pickup's service, with the way of billing and the waste code of the pickup's date."""

    columns = {
        name: term_on(name, Pickup.service_id, Pickup.date)
        for name in ("bill_by", "weight_from", "waste_code")
    }

    def __init__(self) -> None:
        super().__init__(ServiceSummarySchema, dump_only=True)

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        terms = value.terms_on(obj.date)
        summary = {
            name: getattr(terms if name in self.columns else value, name)
            for name in self.schema.fields
        }
        return self.schema.dump(summary)


class PickupSchema(RecordSchema):
    date = Day()
    quantity = Amount(MAX_QUANTITY, positive=True)
    driver_id = driver_reference()
    note = Text(2000)
    is_pinned = fields.Boolean()
    is_invoiced = fields.Boolean(dump_only=True)
    is_closed = fields.Boolean(dump_only=True)
    kind = Choice(PickupKind, dump_only=True)
    state = Choice(PickupState, dump_only=True)
    is_express = fields.Boolean(dump_only=True)
    needs_review = fields.Boolean(dump_only=True)
    is_withdrawn = fields.Boolean(dump_only=True)
    reason = Choice(FailureReason, dump_only=True, allow_none=True)
    reported_quantity = Amount(MAX_QUANTITY, dump_only=True, allow_none=True)
    missed_bins = fields.Integer(dump_only=True)
    weight_kg = Amount(MAX_WEIGHT_KG, dump_only=True, allow_none=True)
    reported_at = Moment(dump_only=True, allow_none=True)
    pickup_place_id = fields.Integer(dump_only=True)
    pickup_place = shown(PlaceSummarySchema)
    customer_id = fields.Integer(dump_only=True)
    customer = shown(CustomerNameSchema)
    service_id = fields.Integer(dump_only=True)
    service = ServiceOnItsDate()
    driver = shown(UserNameSchema, allow_none=True)
    service_plan_id = fields.Integer(dump_only=True, allow_none=True)
    service_using_id = fields.Integer(dump_only=True, allow_none=True)
    skip_hire_id = fields.Integer(dump_only=True, allow_none=True)
    skip_action = Choice(SkipAction, dump_only=True, allow_none=True)
    skip_number = fields.String(
        dump_only=True,
        allow_none=True,
        metadata={"description": "Of the skip that this job brings."},
    )


class AssignmentSchema(Schema):
    driver_id = driver_reference(required=True, allow_none=True)
    pickup_ids = Many(Whole())
    filter = fields.Dict(
        keys=fields.String(), metadata={"description": "In place of pickupIds: all that match."}
    )

    @validates_schema
    def has_one_selection(self, data: Data, **_: Any) -> None:
        if ("pickup_ids" in data) == ("filter" in data):
            raise ValidationError("idsOrFilter" if "filter" in data else "required", "pickup_ids")


class AssignedSchema(Schema):
    assigned = fields.List(fields.Integer())
    skipped = fields.List(fields.Integer())


class ReportSchema(Schema):
    state = Choice(PickupState, required=True)
    at = Moment(allow_none=True)
    reason = Choice(FailureReason, allow_none=True)
    quantity = Amount(MAX_QUANTITY, allow_none=True)
    weight_kg = Amount(MAX_WEIGHT_KG, allow_none=True)
    skip_number = Text(SKIP_NUMBER_LENGTH)
    note = Text(2000)
    lat = Coordinate(90)
    lon = Coordinate(180)

    @validates_schema
    def explains_a_failure(self, data: Data, **_: Any) -> None:
        if data["state"] == PickupState.FAILED and not data.get("reason"):
            raise ValidationError("required", "reason")


class ManyReportsSchema(ReportSchema, SelectionSchema):
    pass


class ReportedSchema(IdsSchema):
    skipped = fields.List(fields.Integer())


class HistoryEntrySchema(ReportSchema):
    id = fields.Integer()
    outcome = Choice(Outcome)
    received_at = Moment()
    photo_ids = fields.List(fields.Integer())
    author = shown(UserNameSchema, allow_none=True)


class PickupStateSchema(Schema):
    id = fields.Integer()
    state = Choice(PickupState)
    needs_review = fields.Boolean()


class ReviewSchema(Schema):
    accept = fields.Boolean(required=True)
    report_id = Whole(
        metadata={"description": "Which of the waiting reports to accept. By default the last."}
    )
    last_seen_id = Whole(
        metadata={"description": "The review is refused if a later report has arrived."}
    )


class HeldReportSchema(Schema):
    pickup_id = fields.Integer()
    state = Choice(PickupState)


class FollowUpSchema(Schema):
    ids = Many(Whole(), least=1, required=True)
    action = Choice(FollowUpAction, required=True)
    date = Day(load_default=None)
