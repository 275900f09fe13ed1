from typing import Any

from marshmallow import ValidationError, fields

from aso.foundation.core.problems import Problem
from aso.foundation.web.fields import Choice, Reference, Text, Verbatim
from aso.foundation.web.schemas import RecordSchema, Schema
from aso.work.imports.files import ENCODINGS
from aso.work.imports.mapping import Mapping


class MappingField(fields.Dict):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        try:
            return vars(Mapping.from_json(value))
        except Problem as problem:
            raise ValidationError("invalid") from problem


class SourceSchema(Schema):
    upload_id = Reference("uploads", required=True)
    sheet = Verbatim(allow_none=True)
    encoding = Choice(ENCODINGS, allow_none=True)
    mapping = MappingField(allow_none=True)


class ImportRequestSchema(SourceSchema):
    dry_run = fields.Boolean(load_default=False)


class SheetPreviewSchema(Schema):
    sheets = fields.List(fields.String())
    sheet = fields.String(allow_none=True)
    encoding = fields.String(allow_none=True)
    header = fields.List(fields.String())
    sample = fields.List(fields.List(fields.String()))
    rows = fields.Integer()
    mapping = fields.Dict(metadata={"description": "The one given, or else the one suggested."})


class HeldRowsRequestSchema(Schema):
    job_id = Reference("jobs", {"kind": "import_file", "status": "done"}, required=True)
    labels = fields.Dict(
        keys=fields.String(),
        values=Verbatim(500),
        load_default=dict,
        metadata={
            "description": "The header `reason`, and a message for each code, with {value} in it."
        },
    )


class ImportMappingSchema(RecordSchema):
    name = Text(required=True)
    mapping = MappingField(required=True)
