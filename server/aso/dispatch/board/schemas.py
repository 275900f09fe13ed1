from typing import Any

from marshmallow import ValidationError, fields, post_dump, validates_schema

from aso.dispatch.board import stamps
from aso.dispatch.board.checks import Obstacle
from aso.dispatch.board.kept_drivers import ExceptionReason
from aso.dispatch.board.timeline_schemas import TimelineSchema
from aso.dispatch.roads.travel import TravelMode
from aso.foundation.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.foundation.web.fields import (
    Amount,
    Choice,
    Day,
    Many,
    Moment,
    Reference,
    Text,
    Verbatim,
    Whole,
)
from aso.foundation.web.plain_rows import ManyRows
from aso.foundation.web.resource import IdsSchema
from aso.foundation.web.schemas import Data, NameSchema, Schema, shown
from aso.records.accounts.schemas import driver_reference
from aso.work.pickups.models import PickupState, SkipAction
from aso.work.pickups.schemas import AssignmentSchema
from aso.work.plans.moves import Lapse


class UndoableSchema(Schema):
    undo_key = Verbatim(
        100,
        load_default=None,
        metadata={"description": "Any new name, by which board/undo undoes it."},
    )


class DayRequestSchema(Schema):
    date = Day(required=True)


class BoardRequestSchema(DayRequestSchema):
    since = Verbatim(
        stamps.MAX_LENGTH,
        load_default="",
        metadata={"description": "The stamp of an earlier answer."},
    )


class BoardPickupSchema(Schema):
    id = fields.Integer()
    driver_id = fields.Integer(allow_none=True)
    pickup_place_id = fields.Integer()
    name = fields.String()
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    customer = fields.String()
    service_id = fields.Integer()
    service = fields.String()
    skip_action = Choice(SkipAction, allow_none=True)
    quantity = Amount(MAX_QUANTITY)
    kg = fields.Integer()
    state = Choice(PickupState)
    is_express = fields.Boolean()
    is_pinned = fields.Boolean()


class LaneVehicleSchema(NameSchema):
    capacity_kg = Amount(MAX_WEIGHT_KG, allow_none=True)


class LaneStopSchema(Schema):
    id = fields.Integer()
    pickup_ids = fields.List(fields.Integer())
    part_units = fields.Integer(
        allow_none=True, metadata={"description": "Of a pickup that takes several loads."}
    )
    part_of = fields.Integer(allow_none=True)
    far_from_road_m = fields.Integer(allow_none=True)


class LaneSchema(Schema):
    driver_id = fields.Integer()
    fullname = fields.String()
    is_absent = fields.Boolean()
    vehicle = shown(LaneVehicleSchema, allow_none=True)
    service_ids = fields.List(
        fields.Integer(),
        allow_none=True,
        metadata={"description": "What the vehicle may carry. Null without one."},
    )
    stops = ManyRows(LaneStopSchema)
    place_ids = fields.List(fields.Integer())
    revision = fields.Integer()
    is_ordered_by_hand = fields.Boolean()
    is_stale = fields.Boolean()
    distance_m = fields.Integer()
    duration_s = fields.Integer()
    travel = Choice(TravelMode)
    timeline = shown(TimelineSchema)


class BoardSchema(Schema):
    date = Day()
    now = Moment(metadata={"description": "By the server's clock, to the minute."})
    stamp = fields.String()
    driver_ids = fields.List(
        fields.Integer(), metadata={"description": "Of all lanes, in their order."}
    )
    kept_driver_ids = fields.List(
        fields.Integer(allow_none=True),
        metadata={
            "description": (
                "Whose lane and pickups are left out, being as in `since`. Null is nobody."
            )
        },
    )
    pickups = ManyRows(BoardPickupSchema)
    lanes = shown(LaneSchema, many=True)


class PickupIdsSchema(Schema):
    pickup_ids = Many(Whole(), required=True)


class MoveSchema(PickupIdsSchema):
    from_driver_id = Whole(required=True, allow_none=True)
    driver_id = driver_reference(required=True, allow_none=True)


class PinSchema(PickupIdsSchema):
    driver_id = Whole(
        required=True, metadata={"description": "Whose the dispatcher saw the pickups to be."}
    )


class MovesSchema(UndoableSchema):
    moves = Many(fields.Nested(MoveSchema), most=500, required=True)


class HandOverSchema(DayRequestSchema, UndoableSchema):
    driver_id = driver_reference(required=True)
    to_driver_ids = Many(driver_reference(allow_none=False), least=1, most=100, required=True)
    is_absent = fields.Boolean(
        load_default=False, metadata={"description": "Also records an absence for that day."}
    )


class HandOrderSchema(DayRequestSchema, UndoableSchema):
    driver_id = driver_reference(required=True)
    pickup_ids = Many(
        Whole(), metadata={"description": "Each stop comes where the first of its pickups does."}
    )
    place_ids = Many(
        Whole(),
        metadata={"description": "In place of pickupIds. Name a place once for each visit."},
    )
    revision = Whole(
        metadata={"description": "The lane's. If someone has changed the order since, it is a 409."}
    )

    @validates_schema
    def has_one_order(self, data: Data, **_: Any) -> None:
        if ("pickup_ids" in data) == ("place_ids" in data):
            raise ValidationError("invalid" if "place_ids" in data else "required", "pickup_ids")


class PinsSchema(UndoableSchema):
    pins = Many(fields.Nested(PinSchema), most=500, required=True)
    is_pinned = fields.Boolean(required=True)


class KeepDriversSchema(PickupIdsSchema, UndoableSchema):
    pass


class KeepRoundSchema(DayRequestSchema, UndoableSchema):
    driver_id = driver_reference(required=True)
    name = Text(metadata={"description": "For a new round. By default, after its main streets."})
    revision = Whole(
        metadata={"description": "The lane's. If someone has changed the order since, it is a 409."}
    )


class KeptRoundSchema(NameSchema):
    from_date = Day()


class DriverExceptionSchema(Schema):
    pickup_id = fields.Integer()
    date = Day()
    name = fields.String()
    reason = Choice(ExceptionReason)


class KeptDriversSchema(IdsSchema):
    exceptions = shown(
        DriverExceptionSchema, many=True, metadata={"description": "Absent if there are none."}
    )

    @post_dump
    def drop_empty_exceptions(self, data: Data, **_: Any) -> Data:
        if not data["exceptions"]:
            del data["exceptions"]
        return data


class UndoSchema(Schema):
    undo_key = Verbatim(100, required=True)


class PrintedSchema(DayRequestSchema, PickupIdsSchema):
    driver_id = Whole(required=True)


class PaperLineSchema(Schema):
    pickup_id = Whole(required=True)
    quantity = Amount(MAX_QUANTITY, allow_none=True)
    weight_kg = Amount(MAX_WEIGHT_KG, allow_none=True)


class PaperSchema(DayRequestSchema):
    driver_id = Whole(required=True)
    done = Many(fields.Nested(PaperLineSchema), least=1, most=5000, required=True)


class RetryCheckSchema(Schema):
    obstacle = Choice([*Obstacle, *Lapse], allow_none=True)


class LoadCheckRequestSchema(AssignmentSchema):
    driver_id = driver_reference(required=True)
    date = Day(
        load_default=None, metadata={"description": "The day that they are moving to, if they are."}
    )


class LoadCheckSchema(Schema):
    services = fields.List(
        fields.String(), metadata={"description": "The names of those that it may not carry."}
    )


class SuggestionRequestSchema(Schema):
    pickup_id = Reference("pickups", required=True)


class SuggestionSchema(Schema):
    driver_id = fields.Integer()
    fullname = fields.String()
    minutes = fields.Integer(allow_none=True)
