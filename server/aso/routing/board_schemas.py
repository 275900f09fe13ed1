from marshmallow import fields

from aso.accounts.schemas import driver_reference
from aso.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.pickups.models import STATES
from aso.routing import stamps
from aso.web.fields import Amount, Choice, Day, Many, Reference, Verbatim, Whole
from aso.web.plain_rows import ManyRows
from aso.web.schemas import NameSchema, Schema, shown


class DayRequestSchema(Schema):
    date = Day(required=True)


class BoardRequestSchema(DayRequestSchema):
    since = Verbatim(stamps.MAX_LENGTH, load_default="", metadata={"description": "The stamp of an earlier answer."})


class BoardPickupSchema(Schema):
    id = fields.Integer()
    driver_id = fields.Integer(allow_none=True)
    pickup_place_id = fields.Integer()
    name = fields.String()
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    customer = fields.String()
    service = fields.String()
    quantity = Amount(MAX_QUANTITY)
    kg = fields.Integer()
    state = Choice(STATES)
    is_express = fields.Boolean()
    is_pinned = fields.Boolean()


class LaneVehicleSchema(NameSchema):
    capacity_kg = Amount(MAX_WEIGHT_KG, allow_none=True)


class LaneSchema(Schema):
    driver_id = fields.Integer()
    fullname = fields.String()
    is_absent = fields.Boolean()
    vehicle = shown(LaneVehicleSchema, allow_none=True)
    place_ids = fields.List(fields.Integer())
    revision = fields.Integer()
    is_ordered_by_hand = fields.Boolean()
    is_stale = fields.Boolean()
    distance_m = fields.Integer()
    duration_s = fields.Integer()


class BoardSchema(Schema):
    date = Day()
    stamp = fields.String()
    driver_ids = fields.List(fields.Integer(), metadata={"description": "Of all lanes, in their order."})
    kept_driver_ids = fields.List(
        fields.Integer(allow_none=True),
        metadata={"description": "Whose lane and pickups are left out, being as in `since`. Null is nobody."},
    )
    pickups = ManyRows(BoardPickupSchema)
    lanes = shown(LaneSchema, many=True)


class PickupIdsSchema(Schema):
    pickup_ids = Many(Whole(), required=True)


class MoveSchema(PickupIdsSchema):
    from_driver_id = Whole(required=True, allow_none=True)
    driver_id = driver_reference(required=True, allow_none=True)


class MovesSchema(Schema):
    moves = Many(fields.Nested(MoveSchema), most=500, required=True)


class HandOverSchema(DayRequestSchema):
    driver_id = driver_reference(required=True)
    to_driver_ids = Many(driver_reference(allow_none=False), least=1, most=100, required=True)
    is_absent = fields.Boolean(load_default=False, metadata={"description": "Also records an absence for that day."})


class HandOrderSchema(DayRequestSchema):
    driver_id = driver_reference(required=True)
    place_ids = Many(Whole(), required=True)
    revision = Whole(metadata={"description": "The lane's. If someone has changed the order since, it is a 409."})


class SuggestionRequestSchema(Schema):
    pickup_id = Reference("pickups", required=True)


class SuggestionSchema(Schema):
    driver_id = fields.Integer()
    fullname = fields.String()
    minutes = fields.Integer(allow_none=True)
