"""Photos on reports.

Only the pixels of an upload are kept, so neither metadata nor a hidden payload is served.
"""

import io
import struct
import threading
from dataclasses import dataclass
from datetime import datetime

from flask import Response, request
from marshmallow import fields
from PIL import Image, ImageOps
from sqlalchemy import select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.problems import conflict, invalid, not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Moment, Whole
from aso.foundation.web.schemas import Schema
from aso.work.pickups import reports
from aso.work.pickups.models import Photo, Report

MAX_BYTES = 10_000_000
MAX_PIXELS = 25_000_000
MAX_PER_REPORT = 5
LONGEST_SIDE = 1600
# The largest photo takes 100 MB while it is decoded.
_decoding = threading.BoundedSemaphore(2)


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
        # Decoding is slow, and must not hold a connection.
        db.session.rollback()
        with _decoding:
            content = _as_clean_jpeg(request.get_data())
        start_writing()
        return _attach(self.actor, data.pickup_id, data.at, content)

    @endpoint("GET", "/<int:id>")
    def read(self, id: int) -> Response:
        """For those who may see its report."""
        with unscoped():
            report = db.session.scalar(select(Report).join(Report.photos).where(Photo.id == id))
        if report is None or report not in reports.visible_history(self.actor, report.pickup_id):
            raise not_found()
        with unscoped():
            content = db.session.scalar(select(Photo.content).where(Photo.id == id))
        return Response(content, mimetype="image/jpeg")


def _attach(actor: Actor, pickup_id: int, at: datetime | None, content: bytes) -> Photo:
    own = [
        report
        for report in reports.visible_history(actor, pickup_id)
        if report.author_id == actor.id and at in (None, report.at)
    ]
    if not own:
        raise conflict("NOT_REPORTED", "A photo belongs to a report, so report the pickup first.")
    if len(own[-1].photos) >= MAX_PER_REPORT:
        raise conflict("TOO_MANY_PHOTOS", f"A report takes at most {MAX_PER_REPORT} photos.")
    photo = Photo(report_id=own[-1].id, content=content)
    db.session.add(photo)
    return photo


def _as_clean_jpeg(upload: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(upload), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise invalid("file", "notAPhoto")
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            pixels = ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, ValueError, SyntaxError, struct.error, Image.DecompressionBombError) as error:
        raise invalid("file", "notAPhoto") from error
    pixels.info.clear()
    clean = io.BytesIO()
    pixels.save(clean, "JPEG", quality=80)
    return clean.getvalue()
