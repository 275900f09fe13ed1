from dataclasses import dataclass

from flask import Response, request
from marshmallow import fields
from sqlalchemy import select

from aso.foundation.core.actor import Profile
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.problems import forbidden, invalid, not_found
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.downloads import file_response
from aso.foundation.web.fields import Moment, Reference, Text, Whole
from aso.foundation.web.resource import require_version
from aso.foundation.web.schemas import RecordSchema, Schema, shown
from aso.records.accounts.schemas import UserNameSchema
from aso.records.audit.trail import note_changed
from aso.records.customers.models import Customer
from aso.records.notes.files import MAX_BYTES, attachment_of
from aso.records.notes.models import CustomerNote

_LONGEST_TEXT = 5000


class CustomerNoteSchema(RecordSchema):
    customer_id = fields.Integer()
    created_at = Moment()
    author = shown(UserNameSchema, allow_none=True)
    text = fields.String(allow_none=True)
    is_of_merge = fields.Boolean()
    file_name = fields.String(allow_none=True)
    file_size = fields.Integer(allow_none=True)


class NewNoteSchema(Schema):
    customer_id = Reference("customers", required=True)
    text = Text(_LONGEST_TEXT, required=True)


@dataclass(frozen=True)
class NewNote:
    customer_id: int
    text: str


class NewFileSchema(Schema):
    customer_id = Reference("customers", required=True)
    name = Text(300, required=True)


@dataclass(frozen=True)
class NewFile:
    customer_id: int
    name: str


class NoteChangeSchema(Schema):
    text = Text(_LONGEST_TEXT, required=True)
    version = Whole()


@dataclass(frozen=True)
class NoteChange:
    text: str
    version: int | None = None


class CustomerNoteApi(Api):
    """They are listed in the customer's timeline."""

    resource_name = "customerNotes"

    @endpoint("POST", takes=NewNoteSchema, gives=CustomerNoteSchema, status=201)
    def create(self, data: NewNote) -> CustomerNote:
        note = CustomerNote(customer_id=data.customer_id, text=data.text, author_id=self.actor.id)
        db.session.add(note)
        return note

    @endpoint(
        "POST",
        "/upload",
        takes=NewFileSchema,
        gives=CustomerNoteSchema,
        status=201,
        slow=True,
        upload=MAX_BYTES,
    )
    def upload(self, data: NewFile) -> CustomerNote:
        """Attaches a PDF, or a JPEG, PNG or WebP image, of up to 10 MB."""
        # Decoding is slow, and must not hold a connection.
        db.session.rollback()
        file = attachment_of(data.name, request.get_data())
        start_writing()
        # They may have been merged or anonymised meanwhile.
        if not db.session.get_one(Customer, data.customer_id).is_active:
            raise invalid("customerId", "inactive")
        note = CustomerNote(
            customer_id=data.customer_id,
            author_id=self.actor.id,
            file_name=file.name,
            file_size=len(file.content),
            content=file.content,
        )
        db.session.add(note)
        note_changed("customers", {note.customer_id: {"attachment": (None, file.name)}})
        return note

    @endpoint("GET", "/<int:id>/file")
    def file(self, id: int) -> Response:
        """Always as a download, so that nothing in it runs under ASO's address."""
        note = self._find(id)
        content = note.content
        if note.file_name is None or content is None:
            raise not_found()
        return file_response(note.file_name, lambda file: file.writelines([content]))

    @endpoint("PUT", "/<int:id>", takes=NoteChangeSchema, gives=CustomerNoteSchema)
    def update(self, id: int, data: NoteChange) -> CustomerNote:
        """For its author, or full access."""
        note = self._find_own(id)
        require_version(note, data.version)
        note.text = data.text
        return note

    @endpoint("DELETE", "/<int:id>", gives=RecordSchema)
    def delete(self, id: int) -> CustomerNote:
        """For its author, or full access. The customer's history says who deleted a file."""
        note = self._find_own(id)
        note_changed("customers", {note.customer_id: {"attachment": (note.file_name, None)}})
        db.session.delete(note)
        return note

    def _find(self, id: int) -> CustomerNote:
        note = db.session.scalar(select(CustomerNote).where(CustomerNote.id == id))
        if note is None:
            raise not_found()
        return note

    def _find_own(self, id: int) -> CustomerNote:
        note = self._find(id)
        if note.author_id != self.actor.id and self.actor.profile != Profile.FULL:
            raise forbidden("Only its author, or full access, may change a note.")
        return note
