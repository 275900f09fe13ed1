from typing import Any

from flask import Response, request
from marshmallow import ValidationError, fields, validates_schema

from aso.foundation.core.database import start_writing
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.exporting import ExportRequestSchema, export_rows
from aso.foundation.web.fields import Amount, Choice, Day, Text, Whole
from aso.foundation.web.references import require_unique
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, PeriodSchema, RecordSchema, Schema
from aso.insight.waste_records.catalogue import load_catalogue
from aso.insight.waste_records.models import WasteCode
from aso.insight.waste_records.records import GROUPINGS, waste_records
from aso.records.services.queries import bare
from aso.records.services.schemas import WasteCodeText
from aso.work.imports.files import read_file

_MAX_BYTES = 5_000_000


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


class WasteCodeApi(Resource[WasteCode]):
    resource_name = "wasteCodes"
    model = WasteCode
    schema = WasteCodeSchema
    default_sort = ("code", "ASC")

    @endpoint("POST", "/import", gives=LoadedCodesSchema, slow=True, upload=_MAX_BYTES)
    def load(self) -> Data:
        """The body is a spreadsheet of code, name and category (O or N)."""
        rows = read_file(request.get_data()).rows
        start_writing()
        return load_catalogue(rows)

    def check(self, record: WasteCode) -> None:
        require_unique(record, "code")


class WasteRequestSchema(PeriodSchema):
    customer_id = Whole()
    waste_code = BareWasteCode()
    pickup_place_id = Whole()
    group_by = Choice(
        GROUPINGS,
        load_default="record",
        metadata={"description": "By pickup needs a pickupPlaceId."},
    )

    @validates_schema
    def lists_the_pickups_of_one_place(self, data: Data, **_: Any) -> None:
        if data["group_by"] == "pickup" and "pickup_place_id" not in data:
            raise ValidationError("required", "pickup_place_id")


class WasteExportRequestSchema(WasteRequestSchema, ExportRequestSchema):
    pass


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
    customer_id = fields.Integer(allow_none=True, dump_default=None)
    pickup_place_id = fields.Integer(allow_none=True, dump_default=None)
    depot_id = fields.Integer(allow_none=True, dump_default=None)
    unweighed_count = fields.Integer(
        metadata={"description": "Pickups with no weight of any kind."}
    )
    # Only in rows by pickup.
    pickup_id = fields.Integer(allow_none=True, dump_default=None)
    date = Day(allow_none=True, dump_default=None)
    ticket_number = fields.String(allow_none=True, dump_default=None)


class WasteRecordApi(Api):
    resource_name = "wasteRecords"

    @endpoint("GET", takes=WasteRequestSchema, gives=WasteRecordSchema, many=True)
    def read(self, data: Data) -> list[Data]:
        return waste_records(self.actor, data)

    @endpoint("GET", "/export", takes=WasteExportRequestSchema)
    def export(self, data: Data) -> Response:
        rows = waste_records(self.actor, data)
        return export_rows(self.resource_name, data["format"], WasteRecordSchema(), rows)
