from marshmallow import fields

from aso.foundation.web.fields import Coordinate, Reference, Text, TimeOfDay
from aso.foundation.web.schemas import AddressSchema, RecordSchema


class NewPlaceSchema(AddressSchema):
    name = Text(required=True)
    lat = Coordinate(90)
    lon = Coordinate(180)
    window_from = TimeOfDay()
    window_to = TimeOfDay()


class PlaceSummarySchema(NewPlaceSchema):
    id = fields.Integer()


class PickupPlaceSchema(RecordSchema, NewPlaceSchema):
    access_note = Text(2000)
    external_id = Text()
    is_active = fields.Boolean()
    customer_id = Reference(
        "customers", load_only=True, metadata={"description": "Links a new place to a customer."}
    )
