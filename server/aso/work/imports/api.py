from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from typing import Any

from flask import Response
from marshmallow import fields

from aso.foundation.core.database import db
from aso.foundation.jobs.api import FileName, FileNameSchema, JobSchema, store_upload
from aso.foundation.jobs.models import Job, Upload
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.foundation.jobs.uploads import content_of, find_file
from aso.foundation.steps.kinds import own_change_key
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Many, Verbatim, Whole
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import NameSchema, Schema
from aso.foundation.web.spreadsheets import spreadsheet_response
from aso.work.imports import schemas
from aso.work.imports.actions import accept_rows, finish_import
from aso.work.imports.dry_run import Correction, correct, details_of
from aso.work.imports.files import MAX_BYTES, read_file
from aso.work.imports.held_rows import held_sheet
from aso.work.imports.mapping import Mapping, MappingJson, Sheet
from aso.work.imports.models import SavedMapping
from aso.work.imports.preview import SheetPreview, preview_of
from aso.work.imports.report import HeldRow, ReportJson
from aso.work.imports.rows import read_rows


@dataclass(frozen=True, kw_only=True)
class Source:
    upload_id: int
    sheet: str | None = None
    encoding: str | None = None
    mapping: MappingJson | None = None


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Source):
    """Its fields are the stored arguments of the job."""

    dry_run: bool
    corrections: Sequence[Correction] = ()

    @classmethod
    def of(cls, arguments: dict[str, Any]) -> "ImportRequest":
        corrections = [Correction(**each) for each in arguments.get("corrections", ())]
        return replace(cls(**arguments), corrections=corrections)


@dataclass(frozen=True)
class HeldRowsRequest:
    job_id: int
    labels: dict[str, str]


def _sheet_of(source: Source) -> Sheet:
    mapping = Mapping(**(source.mapping or {}))
    content = content_of(source.upload_id)
    return Sheet(read_file(content, source.sheet, source.encoding, mapping.headers()), mapping)


def _corrected_sheet_of(request: ImportRequest) -> Sheet:
    sheet = _sheet_of(request)
    correct(sheet, request.corrections)
    return sheet


@job_kind
def import_file(run: Run) -> ReportJson:
    # After a crash the rows may have been accepted already, and their steps go on.
    report: ReportJson | None = run.earlier_result
    if report is None:
        request = ImportRequest.of(run.arguments)
        sheet = _corrected_sheet_of(request)
        run.report(0.05)
        rows = read_rows(sheet)
        run.report(0.15)
        of_change = {"changeKey": own_change_key()}
        report = accept_rows(
            run.actor,
            sheet,
            rows,
            dry_run=request.dry_run,
            file_name=find_file(request.upload_id).name,
            before_commit=lambda report: run.commit_to(report.as_json() | of_change),
        ).as_json()
        if request.dry_run:
            return report | details_of(sheet, rows)
        report |= of_change
    run.report(0.3)
    overtaken = finish_import(report.pop("changeKey"), lambda share: run.report(0.3 + 0.7 * share))
    return report | {"problems": report["problems"] + [vars(row) for row in overtaken]}


class CellCorrectionSchema(Schema):
    row = Whole(required=True)
    column = Verbatim(500, required=True)
    value = Verbatim(2000, required=True)


class CorrectedImportSchema(schemas.ImportRequestSchema):
    corrections = Many(fields.Nested(CellCorrectionSchema), most=1000, load_default=list)


class ImportApi(Api):
    resource_name = "imports"

    @endpoint(
        "POST",
        "/files",
        takes=FileNameSchema,
        gives=NameSchema,
        status=201,
        upload=MAX_BYTES,
        slow=True,
    )
    def upload(self, data: FileName) -> Upload:
        """Keeps the body, a file, for a week."""
        return store_upload(data)

    @endpoint(
        "POST", "/preview", takes=schemas.SourceSchema, gives=schemas.SheetPreviewSchema, slow=True
    )
    def preview(self, data: Source) -> SheetPreview:
        """The header and the first rows of an uploaded file, with a suggested mapping."""
        return preview_of(_sheet_of(data))

    @endpoint("POST", takes=CorrectedImportSchema, gives=JobSchema, status=202)
    def start(self, data: ImportRequest) -> Job:
        """A job whose result is the report.

        A dry run's also has the places as `points`, the rows grouped as `schedules`, and the
        `questions` that a mapping's `wordings` can answer.
        """
        return start_job(self.actor, import_file, asdict(data))

    @endpoint("POST", "/heldRows", takes=schemas.HeldRowsRequestSchema, slow=True)
    def held_rows(self, data: HeldRowsRequest) -> Response:
        """The rows that an import held, each with its reason, as an XLSX to fix and load again."""
        job = db.session.get_one(Job, data.job_id)
        sheet = _corrected_sheet_of(ImportRequest.of(job.arguments))
        problems = [HeldRow(**problem) for problem in (job.result or {})["problems"]]
        held = held_sheet(sheet, problems, data.labels)
        return spreadsheet_response("held", "xlsx", held.header, held.rows)

    @endpoint("GET", "/template")
    def template(self) -> Response:
        """A spreadsheet to fill in, with example rows."""
        sample = files("aso") / "fixtures" / "import-sample.csv"
        header, *rows = read_file(sample.read_bytes()).rows
        return spreadsheet_response("aso-import", "xlsx", header, rows)


class ImportMappingApi(Resource[SavedMapping]):
    resource_name = "importMappings"
    model = SavedMapping
    schema = schemas.ImportMappingSchema
    default_sort = ("name", "ASC")
