from dataclasses import dataclass
from types import SimpleNamespace

from flask import Response
from marshmallow import fields
from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.problems import not_found
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.exporting import ExportRequestSchema, export_rows
from aso.foundation.web.fields import EARLIEST_YEAR, LATEST_YEAR, Amount, Day, Money, Whole
from aso.foundation.web.listing import bad_parameter
from aso.foundation.web.schemas import Schema, shown
from aso.insight.waste_records.yearly import YearlyTonnes, yearly_tonnes
from aso.records.customers.models import Customer


class YearRequestSchema(Schema):
    customer_id = Whole(metadata={"description": "A customer's login need not name it."})
    year = Whole(EARLIEST_YEAR, LATEST_YEAR, metadata={"description": "This one by default."})


@dataclass(frozen=True, kw_only=True)
class YearRequest:
    customer_id: int | None = None
    year: int | None = None


class YearExportRequestSchema(YearRequestSchema, ExportRequestSchema):
    pass


@dataclass(frozen=True, kw_only=True)
class YearExportRequest(YearRequest):
    format: str
    labels: str | None = None


class WasteByQuarterSchema(Schema):
    waste_code = fields.String(allow_none=True)
    waste_name = fields.String(allow_none=True)
    q1 = Amount(0)
    q2 = Amount(0)
    q3 = Amount(0)
    q4 = Amount(0)
    tonnes = Amount(0)
    estimated_tonnes = Amount(0)
    kg_per_inhabitant = Amount(0, allow_none=True)
    unweighed_count = fields.Integer()


class QuotaUseSchema(Schema):
    fee_id = fields.Integer()
    name = fields.String()
    price = Money()
    lower_price = Money()
    quota_tonnes = Amount(0, allow_none=True)
    used_tonnes = Amount(0)
    used_before_tonnes = Amount(0, metadata={"description": "The part that is not in ASO."})
    crossed_on = Day(allow_none=True)
    waiting_count = fields.Integer(metadata={"description": "Pickups that lack a ticket."})


class YearlyTonnesSchema(Schema):
    inhabitants = fields.Integer(allow_none=True, metadata={"description": "On 1 January."})
    wastes = shown(WasteByQuarterSchema, many=True)
    total = shown(WasteByQuarterSchema)
    quotas = shown(QuotaUseSchema, many=True)


class _SheetSchema(WasteByQuarterSchema):
    quota_tonnes = Amount(0, allow_none=True)
    used_tonnes = Amount(0, allow_none=True)


class YearlyTonnesApi(Api):
    resource_name = "yearlyTonnes"

    @endpoint("GET", takes=YearRequestSchema, gives=YearlyTonnesSchema)
    def read(self, data: YearRequest) -> YearlyTonnes:
        """One customer's tonnes by quarter and waste code, and the quotas of their fees."""
        return self._year(data)

    @endpoint("GET", "/export", takes=YearExportRequestSchema)
    def export(self, data: YearExportRequest) -> Response:
        """A row for each waste code, and then one for each fee."""
        year = self._year(data)
        schema = _SheetSchema()
        rows = [vars(waste) for waste in year.wastes]
        for quota in year.quotas:
            rows.append(vars(quota) | {"waste_name": quota.name})
        blank = dict.fromkeys(schema.fields)
        records = [SimpleNamespace(**blank | row) for row in rows]
        return export_rows(self.resource_name, data.format, schema, records)

    def _year(self, asked: YearRequest) -> YearlyTonnes:
        customer_id = asked.customer_id or self.actor.customer_id
        if customer_id is None:
            raise bad_parameter("customerId", "customerId is required.", "required")
        # The query is narrowed to the customers that the caller may see.
        if db.session.scalar(select(Customer.id).where(Customer.id == customer_id)) is None:
            raise not_found()
        return yearly_tonnes(self.actor, customer_id, asked.year or clock.today().year)
