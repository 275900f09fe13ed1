from marshmallow import fields

from aso.mail.models import STATUSES, Mail
from aso.web.collection import Collection
from aso.web.fields import Choice, Moment
from aso.web.schemas import RecordSchema


class MailSchema(RecordSchema):
    created_at = Moment()
    recipient = fields.String()
    subject = fields.String()
    status = Choice(STATUSES)
    attempts = fields.Integer()
    error = fields.String(allow_none=True)


class MailApi(Collection[Mail]):
    resource_name = "mails"
    model = Mail
    schema = MailSchema
    default_sort = ("id", "DESC")
    searched_notes = ("recipient", "subject")
