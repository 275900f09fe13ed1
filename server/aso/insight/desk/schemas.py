from decimal import Decimal
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from aso.foundation.core.money import MAX_QUANTITY
from aso.foundation.web.fields import (
    Amount,
    Choice,
    Coordinate,
    Day,
    Moment,
    Money,
    Reference,
    Text,
    Whole,
)
from aso.foundation.web.schemas import AddressSchema, Data, Schema, shown
from aso.insight.desk.duplicates import Likeness
from aso.insight.desk.timeline import EntryKind
from aso.money.charges.schemas import QuoteSchema
from aso.records.accounts.schemas import UserNameSchema, driver_reference
from aso.records.customers.schemas import CustomerNameSchema, Ico, NewCustomerSchema
from aso.records.notes.api import CustomerNoteSchema
from aso.records.places.schemas import NewPlaceSchema, PlaceSummarySchema
from aso.work.pickups.schemas import PickupSchema


class CustomerVisitSchema(Schema):
    pickup = shown(PickupSchema)
    photo_id = fields.Integer(allow_none=True)
    note = fields.String(allow_none=True, metadata={"description": "What its report says."})


class CustomerOverviewSchema(Schema):
    last_visits = shown(CustomerVisitSchema, many=True)
    next_visits = shown(CustomerVisitSchema, many=True)
    place_count = fields.Integer()
    places = shown(
        PlaceSummarySchema, many=True, metadata={"description": "Up to 300 that are located."}
    )


class TimelineRequestSchema(Schema):
    kind = Choice(EntryKind)
    first = Whole(0, 5000, load_default=0)
    count = Whole(1, 100, load_default=10)


class CustomerEventSchema(Schema):
    kind = Choice(EntryKind)
    id = fields.Integer()
    date = Day()
    at = Moment(allow_none=True)
    variant = fields.String(
        allow_none=True, metadata={"description": "The `kind` of an invoice or a payment."}
    )
    title = fields.String(allow_none=True)
    text = fields.String(allow_none=True)
    amount = Money()
    is_void = fields.Boolean()
    note = shown(CustomerNoteSchema, allow_none=True)


class CustomerTimelineSchema(Schema):
    entries = shown(CustomerEventSchema, many=True)
    has_more = fields.Boolean()


class UsualRequestSchema(Schema):
    pickup_place_id = Reference("places")


class UsualOrderSchema(Schema):
    pickup_place_id = fields.Integer(allow_none=True)
    service_id = fields.Integer(allow_none=True)
    quantity = Amount(MAX_QUANTITY, allow_none=True)


class _WantedSchema(Schema):
    customer_id = Reference("customers")
    pickup_place_id = Reference("places")
    service_id = Reference("services", required=True)
    quantity = Amount(MAX_QUANTITY, positive=True, load_default=Decimal(1))


class OrderWishSchema(_WantedSchema):
    lat = Coordinate(90)
    lon = Coordinate(180)


class OfferedDaySchema(Schema):
    date = Day()
    driver = shown(UserNameSchema)
    round_name = fields.String(allow_none=True)
    detour_metres = fields.Integer()
    cost = shown(QuoteSchema)
    is_due_anyway = fields.Boolean()


class CallerSchema(Schema):
    name = Text()
    ico = Ico(20)
    phone = Text(40)
    email = Text()
    street = Text()
    city = Text()


class NamesakeSchema(CustomerNameSchema, AddressSchema):
    phone = fields.String(allow_none=True)
    is_active = fields.Boolean()


class LikelyDuplicateSchema(Schema):
    customer = shown(NamesakeSchema)
    same = fields.List(Choice(Likeness))
    pickup_place_id = fields.Integer(
        allow_none=True, metadata={"description": "Their place at that address."}
    )


class TypedAddressSchema(AddressSchema):
    pass


class PositionSchema(Schema):
    lat = Coordinate(90)
    lon = Coordinate(180)


class PhoneOrderSchema(_WantedSchema):
    customer = fields.Nested(NewCustomerSchema, metadata={"description": "Or else `customerId`."})
    place = fields.Nested(NewPlaceSchema, metadata={"description": "Or else `pickupPlaceId`."})
    date = Day(required=True)
    is_express = fields.Boolean()
    driver_id = driver_reference()
    note = Text(2000)

    @validates_schema
    def names_each_once(self, data: Data, **_: Any) -> None:
        for stored, new in (("customer_id", "customer"), ("pickup_place_id", "place")):
            if not data.get(stored) and new not in data:
                raise ValidationError("required", stored)
            if data.get(stored) and new in data:
                raise ValidationError("invalid", new)


class TakenOrderSchema(Schema):
    customer_id = fields.Integer()
    pickup_place_id = fields.Integer()
    pickup_id = fields.Integer(allow_none=True)
    service_using_id = fields.Integer(allow_none=True)
    skip_hire_id = fields.Integer(allow_none=True)
