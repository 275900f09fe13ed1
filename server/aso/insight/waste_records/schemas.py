from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from aso.foundation.web.exporting import ExportRequestSchema
from aso.foundation.web.fields import Amount, Choice, Day, Text, Whole
from aso.foundation.web.schemas import Data, PeriodSchema, RecordSchema, Schema
from aso.insight.waste_records.records import WasteRequest
from aso.insight.waste_records.weights import Detail
from aso.records.services.queries import bare
from aso.records.services.schemas import WasteCodeText


class BareWasteCode(WasteCodeText):
    def clean(self, text: str) -> str:
        return bare(super().clean(text))


class WasteCodeSchema(RecordSchema):
    code = BareWasteCode(required=True)
    name = Text(500, required=True)
    is_hazardous = fields.Boolean()


class LoadedCodesSchema(Schema):
    created = fields.Integer()
    updated = fields.Integer()
    skipped_rows = fields.List(fields.Integer())


class WasteRequestSchema(PeriodSchema):
    customer_id = Whole()
    waste_code = BareWasteCode()
    pickup_place_id = Whole()
    group_by = Choice(
        Detail,
        load_default=Detail.RECORD.value,
        metadata={"description": "By pickup needs a pickupPlaceId."},
    )

    @validates_schema
    def lists_the_pickups_of_one_place(self, data: Data, **_: Any) -> None:
        if data["group_by"] == Detail.PICKUP and "pickup_place_id" not in data:
            raise ValidationError("required", "pickup_place_id")


class WasteExportRequestSchema(WasteRequestSchema, ExportRequestSchema):
    pass


@dataclass(frozen=True, kw_only=True)
class WasteExportRequest(WasteRequest):
    format: str
    labels: str | None = None


class WasteRecordSchema(Schema):
    customer_name = fields.String(allow_none=True)
    ico = fields.String(allow_none=True)
    place = fields.String(allow_none=True)
    icp = fields.String(allow_none=True)
    waste_code = fields.String()
    waste_name = fields.String(allow_none=True)
    is_hazardous = fields.Boolean(allow_none=True)
    site = fields.String(allow_none=True)
    icz = fields.String(allow_none=True)
    tonnes = Amount(0)
    estimated_tonnes = Amount(
        0, metadata={"description": "The part that was shared by volume, or is typical."}
    )
    is_estimated = fields.Boolean()
    pickup_count = fields.Integer()
    customer_id = fields.Integer(allow_none=True)
    pickup_place_id = fields.Integer(allow_none=True)
    depot_id = fields.Integer(allow_none=True)
    unweighed_count = fields.Integer(
        metadata={"description": "Pickups with no weight of any kind."}
    )
    # Only in rows by pickup.
    pickup_id = fields.Integer(allow_none=True)
    date = Day(allow_none=True)
    ticket_number = fields.String(allow_none=True)
