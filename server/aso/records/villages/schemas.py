from decimal import Decimal
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from aso.foundation.web.fields import Amount, Day, Many, Money, Reference, Text, Whole, references
from aso.foundation.web.schemas import Data, NameSchema, RecordSchema, Schema, shown
from aso.records.customers.schemas import OfCustomerSchema

MAX_INHABITANTS = 2_000_000
MAX_TONNES = 1_000_000


class PopulationSchema(OfCustomerSchema):
    valid_from = Day(required=True)
    inhabitants = Whole(1, MAX_INHABITANTS, required=True)


class FeeRateSchema(Schema):
    valid_from = Day(required=True)
    price = Money(required=True, metadata={"description": "For a tonne."})
    lower_price = Money(
        load_default=None, metadata={"description": "For a tonne within the year's quota."}
    )
    quota_kg_per_inhabitant = Amount(10_000, allow_none=True, load_default=None)
    vat_rate = Amount(100, load_default=Decimal(21))

    @validates_schema
    def is_whole(self, data: Data, **_: Any) -> None:
        # An edit is loaded in part, but its rates replace the stored ones.
        for name, key in (("valid_from", "validFrom"), ("price", "price")):
            if name not in data:
                raise ValidationError("required", key)
        lower_price = data.get("lower_price")
        if lower_price is None and data.get("quota_kg_per_inhabitant") is not None:
            raise ValidationError("required", "lowerPrice")
        if lower_price is not None and lower_price > data["price"]:
            raise ValidationError("tooLarge", "lowerPrice")


class TonneFeeSchema(RecordSchema):
    name = Text(required=True, metadata={"description": "The invoice's line has it."})
    service_ids = references("services", required=True, least=1)
    rates = Many(fields.Nested(FeeRateSchema), most=100, least=1, required=True)
    current_rate = shown(FeeRateSchema, allow_none=True)


class CustomerFeeSchema(OfCustomerSchema):
    fee_id = Reference("tonne_fees", required=True)
    fee = shown(NameSchema)
    valid_from = Day(required=True)
    valid_to = Day(allow_none=True)
    quota_tonnes = Amount(
        MAX_TONNES,
        allow_none=True,
        metadata={"description": "A year's quota, in place of the one by inhabitants."},
    )
    used_tonnes = Amount(
        MAX_TONNES,
        allow_none=True,
        metadata={"description": "Of the first year's quota, before `validFrom`."},
    )
