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
            return Mapping.from_json(value).as_json()
        except Problem as problem:
            raise ValidationError("invalid") from problem


class SourceSchema(Schema):
    upload_id = Reference("uploads", required=True)
    sheet = Verbatim(allow_none=True)
    encoding = Choice(ENCODINGS, allow_none=True)
    mapping = MappingField(allow_none=True)


class ImportRequestSchema(SourceSchema):
    dry_run = fields.Boolean(load_default=False)


class AssumptionSchema(Schema):
    code = fields.String()
    column = fields.String(allow_none=True)
    value = fields.String()
    message = fields.String()


class ColumnQuestionSchema(Schema):
    """Which of these columns is the field, if any?"""

    field = fields.String()
    columns = fields.List(fields.String())


class SheetPreviewSchema(Schema):
    sheets = fields.List(fields.String())
    sheet = fields.String(allow_none=True)
    encoding = fields.String(allow_none=True)
    header = fields.List(fields.String())
    header_rows = fields.List(fields.Integer())
    top = fields.List(fields.String(), metadata={"description": "The first rows, each as a text."})
    sample = fields.List(fields.List(fields.String()))
    rows = fields.Integer()
    mapping = fields.Dict(metadata={"description": "The one given, or else the one suggested."})
    assumptions = fields.List(fields.Nested(AssumptionSchema))
    questions = fields.List(fields.Nested(ColumnQuestionSchema))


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
