from marshmallow import fields
from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.mail import pausing
from aso.foundation.mail.faults import MailError
from aso.foundation.mail.models import Mail, MailStatus
from aso.foundation.web.api import endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.exporting import Wording, by_record, value_of
from aso.foundation.web.fields import Choice, Moment
from aso.foundation.web.schemas import Data, RecordSchema, Schema, shown


class MailSchema(RecordSchema):
    created_at = Moment()
    recipient = fields.String()
    subject = fields.String()
    status = Choice(MailStatus)
    attempts = fields.Integer()
    about = fields.String(
        allow_none=True, metadata={"description": "Such as invoice:12 or user:7."}
    )
    error = fields.String(allow_none=True)
    error_code = Choice(MailError, allow_none=True)
    reply = fields.String(allow_none=True, metadata={"description": "The mail server's own words."})


class MailPauseSchema(Schema):
    error_code = Choice(MailError)
    reply = fields.String(allow_none=True)
    since = Moment()
    retry_at = Moment()


class SendingSchema(Schema):
    waiting = fields.Integer()
    pause = shown(MailPauseSchema, allow_none=True)


def _error_in_words(mail: object, wording: Wording) -> str | None:
    error, code, reply = (value_of(mail, name) for name in ("error", "error_code", "reply"))
    words = wording.labels.get(f"error.{code}")
    return f"{words} ({reply})" if words and reply else words or error


class MailApi(Collection[Mail]):
    resource_name = "mails"
    model = Mail
    schema = MailSchema
    default_sort = ("id", "DESC")
    searched_columns = ("recipient", "subject")
    export_columns = {"error": by_record("error", _error_in_words)}

    @endpoint("GET", "/sending", gives=SendingSchema)
    def sending(self) -> Data:
        """How many mails wait, and why the mail server takes none, if so."""
        return _sending()

    @endpoint("POST", "/resume", gives=SendingSchema)
    def resume(self) -> Data:
        """Tries the mail server now, rather than at the end of the pause."""
        pausing.retry_now()
        return _sending()


def _sending() -> Data:
    waiting = db.session.scalar(select(func.count(Mail.id)).filter_by(status=MailStatus.WAITING))
    return {"waiting": waiting, "pause": pausing.current_pause() if waiting else None}
