from marshmallow import fields

from aso.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.core.problems import invalid
from aso.customers.schemas import CustomerNameSchema
from aso.statistics.queries import GROUPS, aggregated, totals
from aso.web import listing
from aso.web.api import Api, Page, endpoint
from aso.web.fields import Amount, Money, Verbatim, Whole
from aso.web.schemas import Data, NameSchema, PeriodSchema, Schema, shown


class StatisticsRequestSchema(PeriodSchema):
    customer_id = Whole()


class AggregationRequestSchema(StatisticsRequestSchema):
    group_by = Verbatim(load_default="service", metadata={"description": f"Any of {','.join(GROUPS)}."})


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


class StatisticsApi(Api):
    resource_name = "statistics"
    route_base = "/api"

    @endpoint("GET", "/statistics", takes=StatisticsRequestSchema, gives=StatisticsSchema)
    def read(self, data: Data) -> Data:
        """Charges without VAT, done pickups, and ad-hoc usings that were not cancelled."""
        return totals(data)

    @endpoint(
        "GET", "/serviceUsings/aggregated", takes=AggregationRequestSchema, gives=AggregatedUsingSchema, many=True
    )
    def aggregate(self, data: Data) -> Page:
        """The same charges in groups, which add up to the statistics."""
        group_by = list(dict.fromkeys(name.strip() for name in data["group_by"].split(",")))
        if not GROUPS.keys() >= set(group_by):
            raise invalid("groupBy", "choice")
        rows, (first, last) = aggregated(data, group_by), listing.requested_range()
        if len(page := rows[first : last + 1]) > listing.MAX_ROWS:
            raise listing.too_many_rows(len(rows))
        return Page(page, listing.content_range("serviceUsings", first, len(page), len(rows)))
