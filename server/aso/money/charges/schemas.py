from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from marshmallow import ValidationError, fields

from aso.foundation.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.foundation.web.fields import (
    Amount,
    Choice,
    Coordinate,
    Day,
    Many,
    Money,
    Reference,
    Text,
    Whole,
)
from aso.foundation.web.resource import Selection, SelectionSchema
from aso.foundation.web.schemas import Data, PeriodSchema, Schema
from aso.money.charges.models import ChargeKind, PriceSource
from aso.money.charges.raising import PricedResource
from aso.money.charges.reach import Change, ChangeOf
from aso.records.customers.schemas import WorkSchema
from aso.records.services.schemas import SkipRatesSchema
from aso.work.plans.billing import Billing


class SignedMoney(Money):
    """Negative for a discount."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Decimal:
        number = fields.Decimal().deserialize(value)
        amount = super()._deserialize(abs(number), attr, data, **kwargs)
        return -amount if number < 0 else amount


class ChargeLineSchema(Schema):
    kind = Choice(ChargeKind)
    quantity = Amount(MAX_QUANTITY, allow_none=True)
    weight_kg = Amount(MAX_WEIGHT_KG, allow_none=True)
    unit_price = Money()
    price_source = Choice(PriceSource, allow_none=True)
    amount = Money()


class ChargeSchema(WorkSchema, ChargeLineSchema):
    date = Day()
    month = fields.String()
    billing = Choice(Billing, allow_none=True)
    bill_on = Day(
        allow_none=True,
        metadata={"description": "The day of supply of its period, if it is not billed by `date`."},
    )
    pickup_id = fields.Integer(allow_none=True)
    service_using_id = fields.Integer(allow_none=True)
    service_plan_id = fields.Integer(allow_none=True)
    skip_hire_id = fields.Integer(allow_none=True)
    skip_units = Amount(
        MAX_WEIGHT_KG,
        allow_none=True,
        metadata={
            "description": "The jobs, kilometres, days or kilograms that a skip's charge bills."
        },
    )
    classed_as = fields.String(
        allow_none=True, metadata={"description": "The ticket's waste code, if not the hire's."}
    )
    invoice_id = fields.Integer(allow_none=True)
    driver_id = fields.Integer(allow_none=True)
    description = fields.String(allow_none=True)
    is_waived = fields.Boolean()
    is_by_ticket = fields.Boolean(
        metadata={"description": "It bills `billedKg` from tickets, at `unitPrice` a kilogram."}
    )
    billed_kg = Amount(MAX_WEIGHT_KG, allow_none=True)
    inhabitants = Amount(0, allow_none=True)
    tickets = fields.List(fields.String(), allow_none=True)
    is_difference = fields.Boolean(
        metadata={
            "description": "What a fee or a weight has grown or shrunk by since it was invoiced."
        }
    )
    reason = fields.String(allow_none=True)


class ChargeTotalSchema(Schema):
    count = fields.Integer()
    amount = Money(allow_none=False)
    unpriced_count = fields.Integer()


@dataclass(frozen=True)
class ChargeTotal:
    count: int
    amount: Decimal
    unpriced_count: int


class _ReasonSchema(Schema):
    reason = Text(1000, required=True)


class ManualChargeSchema(_ReasonSchema):
    customer_id = Reference("customers", required=True)
    pickup_place_id = Reference("places", required=True)
    service_id = Reference(
        "services", required=True, metadata={"description": "It gives the rate of VAT."}
    )
    date = Day(required=True)
    quantity = Amount(MAX_QUANTITY, positive=True, load_default=Decimal(1))
    unit_price = SignedMoney(required=True, metadata={"description": "Negative for a discount."})
    description = Text()


class TripRequestSchema(Schema):
    pickup_id = Reference("pickups", required=True)


@dataclass(frozen=True)
class TripRequest:
    pickup_id: int


class TripSchema(Schema):
    date = Day()
    is_charged = fields.Boolean()


class FailedTripSchema(_ReasonSchema):
    pickup_id = Reference("pickups", required=True)
    unit_price = Money(required=True)


@dataclass(frozen=True)
class FailedTripRequest:
    pickup_id: int
    unit_price: Decimal
    reason: str


class WaiverSchema(_ReasonSchema):
    is_waived = fields.Boolean(load_default=True)


@dataclass(frozen=True)
class WaiverRequest:
    is_waived: bool
    reason: str


class CorrectionSchema(_ReasonSchema):
    quantity = Amount(MAX_QUANTITY)
    weight_kg = Amount(MAX_WEIGHT_KG)
    unit_price = SignedMoney(
        allow_none=False, metadata={"description": "Of a charge that was added by hand."}
    )
    date = Day()
    description = Text()


class QuoteRequestSchema(Schema):
    customer_id = Reference("customers")
    pickup_place_id = Reference("places")
    service_id = Reference("services", required=True)
    date = Day()
    quantity = Amount(MAX_QUANTITY, positive=True, load_default=Decimal(1))
    is_express = fields.Boolean(load_default=False)
    lat = Coordinate(90)
    lon = Coordinate(180)


class QuotedRatesSchema(SkipRatesSchema):
    distance_km = Amount(
        MAX_QUANTITY,
        allow_none=True,
        metadata={"description": "For each job: from the yard and back. Null if it is not known."},
    )


class _CostSchema(Schema):
    unit_price = Money()
    price_source = Choice(PriceSource, allow_none=True)
    express_surcharge = Money()
    total = Money(
        metadata={"description": "Without VAT. Null without a price, or when billed by weight."}
    )
    is_plus_tonnes = fields.Boolean(
        metadata={"description": "A contract's tonnes or a fee per tonne will come on top."}
    )


class QuoteSchema(_CostSchema):
    skip = fields.Nested(QuotedRatesSchema, metadata={"description": "Only for a skip."})


class OrderCostRequestSchema(Schema):
    id = Many(Whole(), required=True)


@dataclass(frozen=True)
class OrderCostRequest:
    id: list[int]


class OrderCostSchema(_CostSchema):
    id = fields.Integer()
    is_charged = fields.Boolean()


class ReachRequestSchema(PeriodSchema):
    of = Choice(ChangeOf, required=True)
    service_id = Whole()
    customer_id = Whole()
    service_plan_id = Whole()
    selection = fields.Nested(
        SelectionSchema, metadata={"description": "Of a change in bulk. Send it in `filter`."}
    )


@dataclass(frozen=True)
class ReachRequest(Change):
    # The fields of a `Selection`.
    selection: Data | None = None


class ReachSchema(Schema):
    count = fields.Integer(
        metadata={"description": "Charges that are not invoiced, and would follow the change."}
    )
    amount = Money(allow_none=False, metadata={"description": "What they cost now."})
    first_date = Day(allow_none=True)
    last_date = Day(allow_none=True)
    invoiced_count = fields.Integer(
        metadata={"description": "Invoiced charges, which keep their price."}
    )
    invoiced_fee_count = fields.Integer(
        metadata={
            "description": "Invoiced monthly fees, whose difference the next closing bills or "
            "credits."
        }
    )


def _check_percent(percent: Decimal) -> None:
    if not -90 <= percent <= 500:
        raise ValidationError("percent")


class RaisedPricesSchema(SelectionSchema):
    resource = Choice(PricedResource, required=True)
    from_date = Day(required=True)
    with_agreed = fields.Boolean(
        load_default=False, metadata={"description": "Also the offers and plans of these services."}
    )


@dataclass(frozen=True)
class RaisedPrices(Selection):
    resource: PricedResource
    from_date: date
    with_agreed: bool


class RaiseSchema(RaisedPricesSchema):
    percent = fields.Decimal(required=True, validate=_check_percent)
    round_to = Choice(["0.01", "0.1", "1"], load_default="0.01")


@dataclass(frozen=True)
class RiseRequest(RaisedPrices):
    percent: Decimal
    round_to: str


class RaisedSchema(Schema):
    services = fields.Integer()
    offers = fields.Integer()
    service_plans = fields.Integer()
    repeated = fields.Integer(
        metadata={"description": "Records that were left alone, having had this rise already."}
    )


@dataclass(frozen=True)
class RaisedCounts:
    services: int
    offers: int
    service_plans: int
    repeated: int
