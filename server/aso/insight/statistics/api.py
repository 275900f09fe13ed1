from flask import Response

from aso.foundation.core.problems import invalid
from aso.foundation.web import listing
from aso.foundation.web.api import Api, Page, endpoint
from aso.foundation.web.exporting import export_rows
from aso.insight.statistics import schemas, trends
from aso.insight.statistics.aggregation import GROUPINGS, GroupBy, aggregated
from aso.insight.statistics.filters import WorkFilter
from aso.insight.statistics.queries import Totals, totals

_EXPORTED_FIGURES = ("pickup_count", "quantity", "weight_kg", "cost", "unpriced_count")


class StatisticsApi(Api):
    resource_name = "statistics"
    route_base = "/api"

    @endpoint(
        "GET", "/statistics", takes=schemas.StatisticsRequestSchema, gives=schemas.StatisticsSchema
    )
    def read(self, data: WorkFilter) -> Totals:
        """Charges without VAT, done pickups, and ad-hoc usings that were not cancelled."""
        return totals(data)

    @endpoint(
        "GET",
        "/serviceUsings/aggregated",
        takes=schemas.AggregationRequestSchema,
        gives=schemas.AggregatedUsingSchema,
        many=True,
    )
    def aggregate(self, data: schemas.AggregationRequest) -> Page:
        """The same charges in groups, which add up to the statistics."""
        rows = aggregated(self.actor, data, _parse_group_by(data.group_by))
        first, last = listing.requested_range()
        page = rows[first : last + 1]
        if len(page) > listing.MAX_ROWS:
            raise listing.too_many_rows(len(rows))
        return Page(page, listing.content_range("serviceUsings", first, len(page), len(rows)))

    @endpoint(
        "GET", "/serviceUsings/aggregated/export", takes=schemas.AggregationExportRequestSchema
    )
    def export(self, data: schemas.AggregationExportRequest) -> Response:
        group_by = _parse_group_by(data.group_by)
        names = [GROUPINGS[each].field for each in group_by]
        schema = schemas.AggregatedUsingSchema(only=[*names, *_EXPORTED_FIGURES])
        return export_rows(
            "statistics", data.format, schema, aggregated(self.actor, data, group_by)
        )

    @endpoint(
        "GET",
        "/statistics/days",
        takes=schemas.StatisticsRequestSchema,
        gives=schemas.DayTotalSchema,
        many=True,
    )
    def days(self, data: WorkFilter) -> list[trends.DayTotal]:
        return trends.by_day(data)

    @endpoint(
        "GET",
        "/statistics/failures",
        takes=schemas.StatisticsRequestSchema,
        gives=schemas.FailureCountSchema,
        many=True,
    )
    def failures(self, data: WorkFilter) -> list[trends.FailureCount]:
        return trends.failures(data)

    @endpoint(
        "GET",
        "/statistics/drivers",
        takes=schemas.StatisticsRequestSchema,
        gives=schemas.DriverTotalSchema,
        many=True,
    )
    def drivers(self, data: WorkFilter) -> list[trends.DriverTotal]:
        """Charges without a driver, such as monthly fees, make a row of their own."""
        return trends.by_driver(data)


def _parse_group_by(text: str) -> list[GroupBy]:
    names = dict.fromkeys(name.strip() for name in text.split(","))
    try:
        return [GroupBy(name) for name in names]
    except ValueError as error:
        raise invalid("groupBy", "choice") from error
