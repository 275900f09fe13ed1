"""Photos of tickets. They back up invoices, so they do not expire, and go with their ticket."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Response
from sqlalchemy import delete, select

from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Whole
from aso.foundation.web.schemas import Schema
from aso.records.audit.trail import note_changed
from aso.work.pickups.models import Photo
from aso.work.pickups.photos import MAX_BYTES, PhotoSchema, uploaded_photo
from aso.work.weighings.models import Weighing

MAX_PER_TICKET = 5


class OfTicketSchema(Schema):
    weighing_id = Whole(required=True)


@dataclass(frozen=True)
class OfTicket:
    weighing_id: int


class WeighingPhotoApi(Api):
    resource_name = "weighingPhotos"

    @endpoint("GET", takes=OfTicketSchema, gives=PhotoSchema, many=True)
    def list(self, data: OfTicket) -> Sequence[Photo]:
        _require_visible(data.weighing_id)
        return _photos_of(data.weighing_id)

    @endpoint(
        "POST", takes=OfTicketSchema, gives=PhotoSchema, status=201, slow=True, upload=MAX_BYTES
    )
    def upload(self, data: OfTicket) -> Photo:
        """Adds a JPEG, PNG or WebP image to a ticket. The same image is kept once."""
        content = uploaded_photo()
        _require_visible(data.weighing_id)
        with unscoped():
            same = select(Photo).filter_by(weighing_id=data.weighing_id, content=content)
            if photo := db.session.scalar(same):
                return photo
        count = len(_photos_of(data.weighing_id))
        if count >= MAX_PER_TICKET:
            raise conflict("TOO_MANY_PHOTOS", f"A ticket takes at most {MAX_PER_TICKET} photos.")
        photo = Photo(weighing_id=data.weighing_id, content=content)
        db.session.add(photo)
        note_changed("weighings", {data.weighing_id: {"photos": (count, count + 1)}})
        return photo

    @endpoint("GET", "/<int:id>")
    def read(self, id: int) -> Response:
        _require_visible(_ticket_of(id))
        with unscoped():
            content = db.session.scalar(select(Photo.content).where(Photo.id == id))
        return Response(content, mimetype="image/jpeg")

    @endpoint("DELETE", "/<int:id>", gives=PhotoSchema)
    def delete(self, id: int) -> dict[str, int]:
        weighing_id = _ticket_of(id)
        _require_visible(weighing_id)
        assert weighing_id
        count = len(_photos_of(weighing_id))
        db.session.execute(delete(Photo).where(Photo.id == id))
        note_changed("weighings", {weighing_id: {"photos": (count, count - 1)}})
        return {"id": id}


def _require_visible(weighing_id: int | None) -> None:
    if db.session.scalar(select(Weighing.id).where(Weighing.id == weighing_id)) is None:
        raise not_found()


@unscoped()
def _ticket_of(photo_id: int) -> int | None:
    return db.session.scalar(select(Photo.weighing_id).where(Photo.id == photo_id))


@unscoped()
def _photos_of(weighing_id: int) -> Sequence[Photo]:
    photos = select(Photo).filter_by(weighing_id=weighing_id).order_by(Photo.id)
    return db.session.scalars(photos).all()
