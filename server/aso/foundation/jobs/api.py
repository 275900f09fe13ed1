import io
from dataclasses import dataclass
from typing import Any

from flask import Response, request
from marshmallow import fields

from aso.foundation.core.bookkeeping import locked, start_bookkeeping
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, forbidden, not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.jobs.models import Job, JobStatus, Upload
from aso.foundation.jobs.running import may_start
from aso.foundation.jobs.uploads import find_file, parts_of, store_file
from aso.foundation.web.access import current_actor
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.downloads import file_response
from aso.foundation.web.errors import ProblemSchema
from aso.foundation.web.fields import Choice, Text
from aso.foundation.web.schemas import Schema, shown


class JobSchema(Schema):
    id = fields.Integer()
    status = Choice(JobStatus)
    progress = fields.Float(metadata={"description": "From 0 to 1."})
    can_cancel = fields.Boolean()
    result: fields.Field[Any] = fields.Raw(allow_none=True)
    error = shown(ProblemSchema, allow_none=True)


class FileNameSchema(Schema):
    name = Text(load_default="file", allow_none=False)


@dataclass(frozen=True)
class FileName:
    name: str


def store_upload(file: FileName) -> Upload:
    """For a `slow` call."""
    return find_file(store_file(file.name, io.BytesIO(request.get_data()), current_actor().id))


class JobApi(Api):
    resource_name = "jobs"

    @endpoint("GET", "/<int:id>", gives=JobSchema)
    def read(self, id: int) -> Job:
        return _find(id)

    @endpoint("GET", "/<int:id>/file")
    def file(self, id: int) -> Response:
        result = _find(id).result
        if not isinstance(result, dict) or "fileId" not in result:
            raise not_found()
        # Whoever may read the job may read its file.
        with unscoped():
            made = find_file(result["fileId"])
            return file_response(made.name, lambda file: file.writelines(parts_of(made.id)))

    @endpoint("DELETE", "/<int:id>", gives=JobSchema, slow=True)
    def cancel(self, id: int) -> Job:
        start_bookkeeping()
        job = _find(id)
        locked(Job, job.id)
        if job.status in (JobStatus.QUEUED, JobStatus.RUNNING):
            if not job.can_cancel:
                raise conflict(
                    "PAST_CANCELLING", "The job has already stored its work, and will finish."
                )
            job.status = JobStatus.CANCELLED
        return job


def _find(id: int) -> Job:
    job = db.session.get(Job, id)
    if job is None:
        raise not_found()
    # A result is kept for a week, and its author may have another access by then.
    if not may_start(current_actor(), job.action):
        raise forbidden()
    return job
