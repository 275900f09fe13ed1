from typing import Any

from marshmallow import fields, validate

from aso.foundation.core.actor import Access, Permission, Role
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
            "description": "In a change: someone else takes the login over, and is invited to set a password."
        },
    )


class UserNameSchema(Schema):
    id = fields.Integer()
    name = fields.String(data_key="fullname")


class AbilitySchema(Schema):
    action = fields.String()
    subject = fields.String()


class WriteLimitSchema(Schema):
    subject = fields.String()
    only_fields = fields.List(fields.String(), allow_none=True)
    but_fields = fields.List(fields.String())
    is_own_row_only = fields.Boolean()


class UserDataSchema(PersonSchema):
    id = fields.Integer()
    role = Choice(Role)
    locale = Choice(LOCALES)
    customer_id = fields.Integer(allow_none=True)
    access = Choice(Access, allow_none=True)
    ability = fields.List(fields.Nested(AbilitySchema))
    permissions = fields.List(Choice(Permission))
    write_limits = fields.List(fields.Nested(WriteLimitSchema))


class SessionSchema(Schema):
    user_data = fields.Nested(UserDataSchema)
    access_token = fields.String()
    refresh_token = fields.String()
    recovery_codes = fields.List(
        fields.String(), metadata={"description": "Only when an app has just been set up."}
    )


class _SecondFactorSchema(Schema):
    code = Text(60, metadata={"description": "From the authenticator app, or a recovery code."})
    totp_secret = Verbatim(
        validate=validate.Regexp(r"[A-Z2-7]{32}\Z", error="invalid"), load_only=True
    )


class CredentialsSchema(_SecondFactorSchema):
    email = Text(required=True)
    password = Verbatim(required=True)


class EmailSchema(Schema):
    email = Email(required=True)


class RefreshSchema(Schema):
    refresh_token = Verbatim(2000, required=True)


class LinkSchema(Schema):
    token = Verbatim(required=True)


class InviteeSchema(Schema):
    email = fields.String()
    locale = Choice(LOCALES)


class InvitedPasswordSchema(LinkSchema):
    password = new_password(required=True)


class LinkedPasswordSchema(InvitedPasswordSchema, _SecondFactorSchema):
    pass


class FirstAdminSchema(PersonSchema, InvitedPasswordSchema):
    pass


class _ConfirmedSchema(Schema):
    current_password = Verbatim(required=True)


class PasswordChangeSchema(_ConfirmedSchema):
    password = new_password(required=True)


class TotpOfferRequestSchema(Schema):
    email = Text(128, load_default=None, metadata={"description": "The account's name in the app."})


class TotpOfferSchema(Schema):
    totp_secret = fields.String()
    uri = fields.String()
    qr_code = fields.String(metadata={"description": "An image, as a data URL."})


class TotpChangeSchema(_ConfirmedSchema, _SecondFactorSchema):
    old_code = Text(60)


class LoginSchema(Schema):
    id = fields.String()
    created_at = Moment()
    seen_at = Moment()
    address = fields.String(allow_none=True)
    device = fields.String(allow_none=True)
    name = fields.String(allow_none=True)
    is_read_only = fields.Boolean()
    is_current = fields.Boolean()


class RevocationSchema(Schema):
    id = Text(required=True)


class TokenRequestSchema(_ConfirmedSchema):
    name = Text(80, required=True)
    is_read_only = fields.Boolean(load_default=True)


class TokenSchema(Schema):
    id = fields.String()
    token = fields.String()
