from flask import Response, request

from aso.foundation.core.database import start_writing
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.exporting import export_rows
from aso.foundation.web.plain_rows import dump_rows, large_response
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import instance_of
from aso.insight.waste_records import schemas
from aso.insight.waste_records.catalogue import LoadedCodes, load_catalogue
from aso.insight.waste_records.models import WasteCode
from aso.insight.waste_records.records import WasteRequest, waste_records
from aso.work.imports.files import read_file

_MAX_BYTES = 5_000_000


class WasteCodeApi(Resource[WasteCode]):
    resource_name = "wasteCodes"
    model = WasteCode
    schema = schemas.WasteCodeSchema
    default_sort = ("code", "ASC")

    @endpoint("POST", "/import", gives=schemas.LoadedCodesSchema, slow=True, upload=_MAX_BYTES)
    def load(self) -> LoadedCodes:
        """The body is a spreadsheet of code, name and category (O or N)."""
        rows = read_file(request.get_data()).rows
        start_writing()
        return load_catalogue(rows)


class WasteRecordApi(Api):
    resource_name = "wasteRecords"

    @endpoint("GET", takes=schemas.WasteRequestSchema, gives=schemas.WasteRecordSchema, many=True)
    def read(self, data: WasteRequest) -> Response:
        records = map(vars, waste_records(self.actor, data))
        return large_response(dump_rows(instance_of(schemas.WasteRecordSchema), records))

    @endpoint("GET", "/export", takes=schemas.WasteExportRequestSchema)
    def export(self, data: schemas.WasteExportRequest) -> Response:
        rows = waste_records(self.actor, data)
        return export_rows(self.resource_name, data.format, schemas.WasteRecordSchema(), rows)
