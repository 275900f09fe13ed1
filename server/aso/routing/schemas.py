from datetime import datetime
from typing import Any

from marshmallow import fields

from aso.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.customers.schemas import CustomerNameSchema
from aso.pickups.models import REASONS, STATES
from aso.places.schemas import PlaceSummarySchema
from aso.routing.directions import STOPS_PER_LEG
from aso.services.schemas import ServiceSummarySchema
from aso.web.fields import Amount, Choice, Day, Moment, Whole
from aso.web.schemas import Schema, shown


class RouteRequestSchema(Schema):
    date = Day()
    driver_id = Whole(allow_none=True)


class DirectionsRequestSchema(RouteRequestSchema):
    provider = Choice(STOPS_PER_LEG, load_default="google")


class StoredMoment(Moment):
    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> str | None:
        return super()._serialize(value and datetime.fromisoformat(value), attr, obj, **kwargs)


class StopPlaceSchema(PlaceSummarySchema):
    access_note = fields.String(allow_none=True)


class StopPickupSchema(Schema):
    id = fields.Integer()
    state = Choice(STATES)
    reason = Choice(REASONS, allow_none=True)
    quantity = Amount(MAX_QUANTITY)
    reported_quantity = Amount(MAX_QUANTITY, allow_none=True)
    weight_kg = Amount(MAX_WEIGHT_KG, allow_none=True)
    is_express = fields.Boolean()
    note = fields.String(allow_none=True)
    customer = shown(CustomerNameSchema)
    service = shown(ServiceSummarySchema)


class StopSchema(Schema):
    kind = Choice(["yard", "pickup", "disposal"])
    name = fields.String()
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    eta = StoredMoment(allow_none=True)
    pickup_place_id = fields.Integer(allow_none=True)
    depot_id = fields.Integer(allow_none=True)
    pickup_ids = fields.List(fields.Integer())
    pickup_place = shown(StopPlaceSchema, allow_none=True)
    pickups = shown(StopPickupSchema, many=True)


class RouteSchema(Schema):
    date = Day()
    driver_id = fields.Integer()
    vehicle_id = fields.Integer(allow_none=True)
    distance_m = fields.Integer()
    duration_s = fields.Integer()
    travel = Choice(["straight"])
    is_stale = fields.Boolean()
    stops = shown(StopSchema, many=True)


class LegSchema(Schema):
    url = fields.String()
    pickup_ids = fields.List(fields.Integer())


class DirectionsSchema(Schema):
    url = fields.String(allow_none=True)
    is_stale = fields.Boolean()
    legs = shown(LegSchema, many=True)
