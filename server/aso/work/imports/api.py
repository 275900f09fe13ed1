from datetime import date
from importlib.resources import files
from itertools import islice
from typing import Any

from flask import Response

from aso.foundation.core.database import db
from aso.foundation.core.problems import not_found
from aso.foundation.jobs.api import FileNameSchema, JobSchema, store_upload
from aso.foundation.jobs.models import Job, Upload
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, NameSchema
from aso.foundation.web.spreadsheets import Cell, spreadsheet_response
from aso.work.imports import schemas
from aso.work.imports.actions import finish_import, import_rows
from aso.work.imports.cells import text_of
from aso.work.imports.files import MAX_BYTES, read_file
from aso.work.imports.mapping import Mapping, Sheet
from aso.work.imports.matching import place_name
from aso.work.imports.models import SavedMapping
from aso.work.imports.rows import read_rows

_MOST_POINTS = 20_000
_OCCURRENCE_HEADER = "Pořadí nádoby"


def _sheet_of(source: Data) -> Sheet:
    upload = db.session.get(Upload, source["upload_id"])
    if upload is None:
        raise not_found()
    grid = read_file(upload.content, source.get("sheet"), source.get("encoding"))
    return Sheet(grid, Mapping(**source["mapping"]) if source.get("mapping") else None)


@job_kind
def import_file(run: Run) -> Data:
    report: Data | None = run.earlier_result
    if report is None:
        sheet = _sheet_of(run.arguments)
        run.report(0.05)
        rows = read_rows(sheet)
        run.report(0.2)
        report = import_rows(run.actor, sheet, rows, run.arguments["dry_run"], run.commit_to)
        if run.arguments["dry_run"]:
            places = {
                row.position: place_name(row.place) for row in rows if row.position and not row.held
            }
            return report | {
                "points": [
                    [*position, name] for position, name in islice(places.items(), _MOST_POINTS)
                ]
            }
    run.report(0.35)
    finish_import(run.actor, lambda share: run.report(0.35 + 0.65 * share))
    return report


class ImportApi(Api):
    resource_name = "imports"

    @endpoint(
        "POST", "/files", takes=FileNameSchema, gives=NameSchema, status=201, upload=MAX_BYTES
    )
    def upload(self, data: Data) -> Upload:
        """Keeps the body, a file, for a week."""
        return store_upload(data)

    @endpoint(
        "POST", "/preview", takes=schemas.SourceSchema, gives=schemas.SheetPreviewSchema, slow=True
    )
    def preview(self, data: Data) -> Data:
        """The header and the first rows of an uploaded file, with a suggested mapping."""
        sheet = _sheet_of(data)
        sample = [[text_of(cell)[:200] for cell in row] for _, row in islice(sheet.body(), 8)]
        read = {name: getattr(sheet.grid, name) for name in ("sheets", "sheet", "encoding")}
        return read | {
            "header": sheet.header,
            "sample": sample,
            "rows": sheet.row_count,
            "mapping": vars(sheet.mapping),
        }

    @endpoint("POST", takes=schemas.ImportRequestSchema, gives=JobSchema, status=202)
    def start(self, data: Data) -> Job:
        """A job whose result is the report. A dry run's also has the places as `points`."""
        return start_job(self.actor, import_file, data)

    @endpoint("POST", "/heldRows", takes=schemas.HeldRowsRequestSchema, slow=True)
    def held_rows(self, data: Data) -> Response:
        """The rows that an import held, each with its reason, as an XLSX to fix and load again."""
        job, labels = db.session.get_one(Job, data["job_id"]), data["labels"]
        sheet = _sheet_of(job.arguments)
        problems = {problem["row"]: problem for problem in (job.result or {})["problems"]}
        # Which of several alike bins a row is, so that once fixed it does not take the place of
        # another.
        own = [
            name
            for name in sheet.header
            if name not in (_OCCURRENCE_HEADER, labels.get("reason", "reason"))
        ]
        rows = []
        for number, row in sheet.body():
            if held := problems.get(number):
                cells = dict(zip(sheet.header, map(_as_cell, row), strict=False))
                reason = labels.get(held["code"], held["message"]).replace("{value}", held["value"])
                overflow = [_as_cell(cell) for cell in row[len(sheet.header) :]]
                rows.append(
                    [
                        ": ".join(filter(None, [held["column"], reason])),
                        held["occurrence"],
                        *map(cells.get, own),
                        *overflow,
                    ]
                )
        return spreadsheet_response(
            "held", "xlsx", [labels.get("reason", "reason"), _OCCURRENCE_HEADER, *own], rows
        )

    @endpoint("GET", "/template")
    def template(self) -> Response:
        """A spreadsheet to fill in, with example rows."""
        header, *rows = read_file(
            (files("aso") / "fixtures" / "import-sample.csv").read_bytes()
        ).rows
        return spreadsheet_response("aso-import", "xlsx", header, rows)


def _as_cell(cell: Any) -> Cell:
    return cell if isinstance(cell, float | date) else text_of(cell) or None


class ImportMappingApi(Resource[SavedMapping]):
    resource_name = "importMappings"
    model = SavedMapping
    schema = schemas.ImportMappingSchema
    default_sort = ("name", "ASC")
