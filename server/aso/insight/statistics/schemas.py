from dataclasses import dataclass
from typing import Any

from marshmallow import fields, post_dump

from aso.foundation.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.foundation.web.exporting import ExportRequestSchema
from aso.foundation.web.fields import Amount, Choice, Day, Money, Verbatim, Whole
from aso.foundation.web.schemas import Data, NameSchema, PeriodSchema, Schema, shown
from aso.insight.statistics.aggregation import GroupBy
from aso.insight.statistics.filters import WorkFilter
from aso.records.customers.schemas import CustomerNameSchema
from aso.work.pickups.models import FailureReason


class StatisticsRequestSchema(PeriodSchema):
    customer_id = Whole()


class AggregationRequestSchema(StatisticsRequestSchema):
    group_by = Verbatim(
        load_default="service", metadata={"description": f"Any of {','.join(GroupBy)}."}
    )


@dataclass(frozen=True, kw_only=True)
class AggregationRequest(WorkFilter):
    group_by: str


class _TotalsSchema(Schema):
    cost = Money(allow_none=False)
    pickup_count = fields.Integer()
    unpriced_count = fields.Integer()


class StatisticsSchema(_TotalsSchema):
    service_using_count = fields.Integer()


class AggregatedUsingSchema(_TotalsSchema):
    id = fields.Integer()
    customer_id = fields.Integer()
    customer = shown(CustomerNameSchema)
    pickup_place_id = fields.Integer()
    pickup_place = shown(NameSchema)
    service_id = fields.Integer()
    service = shown(NameSchema)
    month = fields.String()
    quantity = Amount(MAX_QUANTITY)
    weight_kg = Amount(MAX_WEIGHT_KG, allow_none=True)

    @post_dump
    def drop_what_is_not_grouped_by(self, shown: Data, **_: Any) -> Data:
        return {
            key: value for key, value in shown.items() if value is not None or key == "weightKg"
        }


class AggregationExportRequestSchema(AggregationRequestSchema, ExportRequestSchema):
    pass


@dataclass(frozen=True, kw_only=True)
class AggregationExportRequest(AggregationRequest):
    format: str
    labels: str | None = None


class DayTotalSchema(Schema):
    date = Day()
    cost = Money(allow_none=False)
    pickup_count = fields.Integer()


class FailureCountSchema(Schema):
    reason = Choice(FailureReason)
    count = fields.Integer()


class DriverTotalSchema(Schema):
    driver_id = fields.Integer(allow_none=True)
    fullname = fields.String(allow_none=True)
    cost = Money(allow_none=False)
    pickup_count = fields.Integer()
    distance_m = fields.Integer()
    routed_count = fields.Integer(
        metadata={"description": "The done pickups of the days that have a distance."}
    )
