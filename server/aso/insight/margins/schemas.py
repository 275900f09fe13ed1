from dataclasses import dataclass

from marshmallow import fields

from aso.foundation.web.exporting import ExportRequestSchema
from aso.foundation.web.fields import Choice, Day, Money, Reference
from aso.foundation.web.schemas import NameSchema, RecordSchema, Schema, shown
from aso.insight.margins.groups import MarginBy
from aso.insight.statistics.filters import WorkFilter
from aso.insight.statistics.schemas import StatisticsRequestSchema
from aso.money.charges.schemas import SignedMoney
from aso.records.fleet.models import DepotKind
from aso.records.services.schemas import WasteCodeText


class DisposalPriceSchema(RecordSchema):
    depot_id = Reference("depots", {"kind": DepotKind.DISPOSAL}, required=True)
    depot = shown(NameSchema)
    waste_code = WasteCodeText(
        metadata={"description": "Null for any code that has no price of its own there."}
    )
    valid_from = Day(required=True)
    price_per_tonne = SignedMoney(
        required=True, metadata={"description": "Without VAT. Negative where the site pays."}
    )


class VehicleCostSchema(RecordSchema):
    vehicle_id = Reference("vehicles", required=True)
    vehicle = shown(NameSchema)
    valid_from = Day(required=True)
    cost_per_km = Money(required=True)
    cost_per_hour = Money(required=True)


class MarginRequestSchema(StatisticsRequestSchema):
    group_by = Choice(MarginBy, load_default=MarginBy.CUSTOMER)


@dataclass(frozen=True, kw_only=True)
class MarginRequest(WorkFilter):
    group_by: MarginBy


class MarginExportRequestSchema(MarginRequestSchema, ExportRequestSchema):
    pass


@dataclass(frozen=True, kw_only=True)
class MarginExportRequest(MarginRequest):
    format: str
    labels: str | None = None


class MarginSchema(Schema):
    id = fields.Integer(
        allow_none=True, metadata={"description": "Null for the work that is in no round."}
    )
    name = fields.String(allow_none=True)
    pickup_count = fields.Integer()
    revenue = Money(allow_none=False)
    truck_cost = Money(metadata={"description": "Of the pickups whose cost is known, if any is."})
    disposal_cost = Money(metadata={"description": "Likewise."})
    margin = Money(metadata={"description": "Null while any of the counts below is not zero."})
    known_margin = Money(
        allow_none=False, metadata={"description": "The revenue less the costs that are known."}
    )
    unpriced_count = fields.Integer(metadata={"description": "Charges without an amount."})
    unknown_truck_count = fields.Integer(
        metadata={"description": "Pickups without a route, or whose truck has no costs."}
    )
    unknown_disposal_count = fields.Integer(
        metadata={"description": "Pickups without a weight, or without a site's price."}
    )
