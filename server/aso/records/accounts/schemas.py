from typing import Any

from marshmallow import fields, pre_load

from aso.foundation.core.actor import Access, Role
from aso.foundation.core.phrases import LOCALES
from aso.foundation.mail.faults import MailError
from aso.foundation.web.fields import Choice, Email, Moment, Reference, Text, Verbatim
from aso.foundation.web.schemas import RecordSchema, Schema
from aso.records.accounts.passwords import check_strength


def new_password(**kwargs: Any) -> Verbatim:
    return Verbatim(load_only=True, validate=check_strength, **kwargs)


def driver_reference(**kwargs: Any) -> Reference:
    return Reference("ab_user", {"role": Role.DRIVER}, **kwargs)


class PersonSchema(Schema):
    name = Text(required=True, data_key="fullname")
    email = Email(required=True)


class UserSchema(RecordSchema, PersonSchema):
    email = Email(required=True, allow_none=True, metadata={"description": "A driver needs none."})
    role = Choice(Role, required=True)
    access = Choice(
        Access, allow_none=True, metadata={"description": "Of an admin, and full by default."}
    )
    password = new_password(allow_none=True)
    phone = Text(40)
    locale = Choice(LOCALES)
    customer_id = Reference("customers")
    wants_reminders = fields.Boolean()
    is_active = fields.Boolean()
    has_password = fields.Boolean(dump_only=True)
    has_totp = fields.Boolean(dump_only=True)
    invite_url = fields.String(dump_only=True)
    mail_error = Choice(MailError, dump_only=True, allow_none=True)
    is_handed_over = fields.Boolean(
        load_only=True,
        metadata={
            "description": "In a change: someone else takes the login over, and is invited to "
            "set a password."
        },
    )

    @pre_load
    def without_drivers_email(self, body: Any, partial: Any, **_: Any) -> Any:
        is_new_driver = not partial and isinstance(body, dict) and body.get("role") == Role.DRIVER
        return {"email": None} | body if is_new_driver else body


class PhoneCodeSchema(Schema):
    login_url = fields.String()
    qr_code = fields.String(metadata={"description": "Of that address, as a data URL."})
    expires_at = Moment()


class UserNameSchema(Schema):
    id = fields.Integer()
    name = fields.String(data_key="fullname")
