from flask import Response
from marshmallow import fields

from aso.foundation.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.foundation.core.problems import invalid
from aso.foundation.web import listing
from aso.foundation.web.api import Api, Page, endpoint
from aso.foundation.web.exporting import ExportRequestSchema, export_rows
from aso.foundation.web.fields import Amount, Choice, Day, Money, Verbatim, Whole
from aso.foundation.web.schemas import Data, NameSchema, PeriodSchema, Schema, shown
from aso.insight.statistics import trends
from aso.insight.statistics.queries import GROUPS, aggregated, totals
from aso.records.customers.schemas import CustomerNameSchema
from aso.work.pickups.models import FailureReason

_EXPORTED_FIGURES = ("pickup_count", "quantity", "weight_kg", "cost", "unpriced_count")


class StatisticsRequestSchema(PeriodSchema):
    customer_id = Whole()


class AggregationRequestSchema(StatisticsRequestSchema):
    group_by = Verbatim(
        load_default="service", metadata={"description": f"Any of {','.join(GROUPS)}."}
    )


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


class AggregationExportRequestSchema(AggregationRequestSchema, ExportRequestSchema):
    pass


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


class StatisticsApi(Api):
    resource_name = "statistics"
    route_base = "/api"

    @endpoint("GET", "/statistics", takes=StatisticsRequestSchema, gives=StatisticsSchema)
    def read(self, data: Data) -> Data:
        """Charges without VAT, done pickups, and ad-hoc usings that were not cancelled."""
        return totals(data)

    @endpoint(
        "GET",
        "/serviceUsings/aggregated",
        takes=AggregationRequestSchema,
        gives=AggregatedUsingSchema,
        many=True,
    )
    def aggregate(self, data: Data) -> Page:
        """The same charges in groups, which add up to the statistics."""
        rows, (first, last) = aggregated(data, _groups(data)), listing.requested_range()
        if len(page := rows[first : last + 1]) > listing.MAX_ROWS:
            raise listing.too_many_rows(len(rows))
        return Page(page, listing.content_range("serviceUsings", first, len(page), len(rows)))

    @endpoint("GET", "/serviceUsings/aggregated/export", takes=AggregationExportRequestSchema)
    def export(self, data: Data) -> Response:
        groups = _groups(data)
        schema = AggregatedUsingSchema(
            only=[*(GROUPS[name][1] for name in groups), *_EXPORTED_FIGURES]
        )
        return export_rows("statistics", data["format"], schema, aggregated(data, groups))

    @endpoint(
        "GET", "/statistics/days", takes=StatisticsRequestSchema, gives=DayTotalSchema, many=True
    )
    def days(self, data: Data) -> list[Data]:
        return trends.by_day(data)

    @endpoint(
        "GET",
        "/statistics/failures",
        takes=StatisticsRequestSchema,
        gives=FailureCountSchema,
        many=True,
    )
    def failures(self, data: Data) -> list[Data]:
        return trends.failures(data)

    @endpoint(
        "GET",
        "/statistics/drivers",
        takes=StatisticsRequestSchema,
        gives=DriverTotalSchema,
        many=True,
    )
    def drivers(self, data: Data) -> list[Data]:
        """Charges without a driver, such as monthly fees, make a row of their own."""
        return trends.by_driver(data)


def _groups(asked: Data) -> list[str]:
    group_by = list(dict.fromkeys(name.strip() for name in asked["group_by"].split(",")))
    if not GROUPS.keys() >= set(group_by):
        raise invalid("groupBy", "choice")
    return group_by
