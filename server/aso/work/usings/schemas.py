from marshmallow import fields

from aso.foundation.core.money import MAX_QUANTITY
from aso.foundation.web.fields import Amount, Choice, Day, Price, Text
from aso.foundation.web.schemas import NameSchema, Schema, shown
from aso.records.customers.schemas import WorkSchema
from aso.work.pickups.models import PickupState


class ServiceUsingSchema(WorkSchema):
    date = Day(required=True)
    quantity = Amount(MAX_QUANTITY, positive=True)
    price = Price()
    is_express = fields.Boolean()
    note = Text(2000)
    pickup_id = fields.Integer(dump_only=True, allow_none=True)
    state = Choice(PickupState, dump_only=True, allow_none=True)
    is_cancelled = fields.Boolean(dump_only=True)


class OrderablePeriodSchema(Schema):
    valid_from = Day(allow_none=True)
    valid_to = Day(allow_none=True)


class OrderableServiceSchema(NameSchema):
    is_skip = fields.Boolean(metadata={"description": "It is ordered through skipHires."})
    periods = shown(
        OrderablePeriodSchema,
        many=True,
        metadata={"description": "The days that an order may be for."},
    )
