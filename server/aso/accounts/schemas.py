from typing import Any

from marshmallow import fields, validate

from aso.accounts.models import LOCALES
from aso.core.actor import DRIVER, ROLES
from aso.web.fields import Choice, Email, Reference, Text, Verbatim
from aso.web.schemas import RecordSchema, Schema

MIN_PASSWORD_LENGTH = 8


def new_password(**kwargs: Any) -> Verbatim:
    return Verbatim(load_only=True, validate=validate.Length(MIN_PASSWORD_LENGTH, error="weak"), **kwargs)


def driver_reference(**kwargs: Any) -> Reference:
    return Reference("ab_user", {"role": DRIVER}, **kwargs)


class PersonSchema(Schema):
    name = Text(required=True, data_key="fullname")
    email = Email(required=True)


class UserSchema(RecordSchema, PersonSchema):
    role = Choice(ROLES, required=True)
    password = new_password(allow_none=True)
    phone = Text(40)
    locale = Choice(LOCALES)
    customer_id = Reference("customers")
    wants_reminders = fields.Boolean()
    is_active = fields.Boolean()
    has_password = fields.Boolean(dump_only=True)
    invite_url = fields.String(dump_only=True)


class UserNameSchema(Schema):
    id = fields.Integer()
    name = fields.String(data_key="fullname")


class AbilitySchema(Schema):
    action = fields.String()
    subject = fields.String()


class UserDataSchema(PersonSchema):
    id = fields.Integer()
    role = Choice(ROLES)
    locale = Choice(LOCALES)
    customer_id = fields.Integer(allow_none=True)
    ability = fields.List(fields.Nested(AbilitySchema))


class SessionSchema(Schema):
    user_data = fields.Nested(UserDataSchema)
    access_token = fields.String()
    refresh_token = fields.String()


class CredentialsSchema(Schema):
    email = Text(required=True)
    password = Verbatim(required=True)


class ForgottenSchema(Schema):
    email = Email(required=True)


class RefreshSchema(Schema):
    refresh_token = Verbatim(2000, required=True)


class InvitedPasswordSchema(Schema):
    token = Verbatim(required=True)
    password = new_password(required=True)


class FirstAdminSchema(PersonSchema, InvitedPasswordSchema):
    pass


class PasswordChangeSchema(Schema):
    current_password = Verbatim(required=True)
    password = new_password(required=True)
