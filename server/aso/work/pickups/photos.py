"""Photos on reports.

Only the pixels of an upload are kept, so neither metadata nor a hidden payload is served.
"""

from dataclasses import dataclass
from datetime import datetime

from flask import Response, request
from marshmallow import fields
from sqlalchemy import select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.images import clean_jpeg
from aso.foundation.core.problems import conflict, not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.web import idempotency
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Moment, Whole
from aso.foundation.web.schemas import Schema
from aso.work.pickups import reports
from aso.work.pickups.models import Photo, Report
from aso.work.pickups.photo_deletion import count_photos, delete_photo

MAX_BYTES = 10_000_000
MAX_PER_REPORT = 5
MAX_PER_PICKUP = 10
LONGEST_SIDE = 1600


class PhotoRequestSchema(Schema):
    pickup_id = Whole(required=True)
    at = Moment(
        metadata={
            "description": (
                "The `at` of the report that it belongs to, if later ones may have followed."
            )
        }
    )


@dataclass(frozen=True)
class PhotoRequest:
    pickup_id: int
    at: datetime | None = None


class PhotoSchema(Schema):
    id = fields.Integer()


class PhotoApi(Api):
    resource_name = "photos"

    @endpoint(
        "POST", takes=PhotoRequestSchema, gives=PhotoSchema, status=201, slow=True, upload=MAX_BYTES
    )
    def upload(self, data: PhotoRequest) -> Photo:
        """Adds a JPEG, PNG or WebP image to the caller's latest report on that pickup."""
        content = uploaded_photo()
        return _attach(self.actor, data.pickup_id, data.at, content)

    @endpoint("GET", "/<int:id>")
    def read(self, id: int) -> Response:
        """For those who may see its report."""
        _visible_report_of(self.actor, id)
        with unscoped():
            content = db.session.scalar(select(Photo.content).where(Photo.id == id))
        return Response(content, mimetype="image/jpeg")

    @endpoint("DELETE", "/<int:id>", gives=PhotoSchema)
    def delete(self, id: int) -> dict[str, int]:
        """For good. Its pickup's history says who deleted it."""
        delete_photo(id, _visible_report_of(self.actor, id).pickup_id)
        return {"id": id}


def uploaded_photo() -> bytes:
    """The request's body as a clean JPEG. The turn to write is taken once that is made."""
    # Decoding is slow, and must not hold a connection.
    db.session.rollback()
    content = clean_jpeg(request.get_data(), LONGEST_SIDE)
    start_writing()
    return content


def _visible_report_of(actor: Actor, photo_id: int) -> Report:
    with unscoped():
        report = db.session.scalar(select(Report).join(Report.photos).where(Photo.id == photo_id))
    if report is None or report not in reports.visible_history(actor, report.pickup_id):
        raise not_found()
    return report


def _attach(actor: Actor, pickup_id: int, at: datetime | None, content: bytes) -> Photo:
    own = [
        report
        for report in reports.visible_history(actor, pickup_id)
        if report.author_id == actor.id and at in (None, report.at)
    ]
    if not own:
        raise conflict("NOT_REPORTED", "A photo belongs to a report, so report the pickup first.")
    report = own[-1]
    if len(report.photos) < MAX_PER_REPORT and count_photos(report.pickup_id) < MAX_PER_PICKUP:
        photo = Photo(report_id=report.id, content=content)
        db.session.add(photo)
        return photo
    # A retry can overtake the answer to the very upload that took the last room.
    if idempotency.request_key() and (same := _same_photo(report, content)):
        return same
    raise conflict(
        "TOO_MANY_PHOTOS",
        f"A report takes at most {MAX_PER_REPORT} photos, and a pickup {MAX_PER_PICKUP}.",
    )


@unscoped()
def _same_photo(report: Report, content: bytes) -> Photo | None:
    return db.session.scalar(select(Photo).filter_by(report_id=report.id, content=content))
