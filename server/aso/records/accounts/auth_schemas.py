"""What the calls under `auth` take and give. Dataclasses that hold a secret have no `repr`."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from marshmallow import fields, post_dump, validate

from aso.foundation.core.actor import Access, Permission, Role
from aso.foundation.core.phrases import LOCALES
from aso.foundation.web.fields import Choice, Email, Moment, Text, Verbatim
from aso.foundation.web.schemas import Data, Schema
from aso.records.accounts.schemas import PersonSchema, new_password
from aso.records.accounts.second_factor import SecondFactor, SecondFactorChange


class AbilitySchema(Schema):
    action = fields.String()
    subject = fields.String()


class WriteLimitSchema(Schema):
    subject = fields.String()
    only_fields = fields.List(fields.String(), allow_none=True)
    but_fields = fields.List(fields.String())
    is_own_row_only = fields.Boolean()


class UserDataSchema(PersonSchema):
    email = Email(required=True, allow_none=True)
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

    @post_dump
    def drop_empty_codes(self, shown: Data, **_: Any) -> Data:
        if not shown["recoveryCodes"]:
            del shown["recoveryCodes"]
        return shown


class _SecondFactorSchema(Schema):
    code = Text(60, metadata={"description": "From the authenticator app, or a recovery code."})
    totp_secret = Verbatim(
        validate=validate.Regexp(r"[A-Z2-7]{32}\Z", error="invalid"), load_only=True
    )


class CredentialsSchema(_SecondFactorSchema):
    email = Text(required=True)
    password = Verbatim(required=True)


@dataclass(frozen=True, kw_only=True, repr=False)
class Credentials(SecondFactor):
    email: str
    password: str


class EmailSchema(Schema):
    email = Email(required=True)


@dataclass(frozen=True)
class Forgotten:
    email: str


class RefreshSchema(Schema):
    refresh_token = Verbatim(2000, required=True)


@dataclass(frozen=True, kw_only=True, repr=False)
class Refresh:
    refresh_token: str


class LinkSchema(Schema):
    token = Verbatim(required=True)


@dataclass(frozen=True, kw_only=True, repr=False)
class Link:
    token: str


class PhoneLoginSchema(LinkSchema, _SecondFactorSchema):
    pass


@dataclass(frozen=True, kw_only=True, repr=False)
class PhoneLogin(SecondFactor):
    token: str


class InviteeSchema(Schema):
    email = fields.String()
    locale = Choice(LOCALES)


class InvitedPasswordSchema(LinkSchema):
    password = new_password(required=True)


class LinkedPasswordSchema(InvitedPasswordSchema, _SecondFactorSchema):
    pass


@dataclass(frozen=True, kw_only=True, repr=False)
class LinkedPassword(SecondFactor):
    token: str
    password: str


class FirstAdminSchema(PersonSchema, InvitedPasswordSchema):
    pass


@dataclass(frozen=True, kw_only=True, repr=False)
class FirstAdmin:
    token: str
    name: str
    email: str
    password: str


class _ConfirmedSchema(Schema):
    current_password = Verbatim(required=True)


class PasswordChangeSchema(_ConfirmedSchema):
    password = new_password(required=True)


@dataclass(frozen=True, kw_only=True, repr=False)
class PasswordChange:
    current_password: str
    password: str


class TotpOfferRequestSchema(Schema):
    email = Text(128, load_default=None, metadata={"description": "The account's name in the app."})


@dataclass(frozen=True)
class TotpOfferRequest:
    email: str | None


class TotpOfferSchema(Schema):
    totp_secret = fields.String()
    uri = fields.String()
    qr_code = fields.String(metadata={"description": "An image, as a data URL."})


class TotpChangeSchema(_ConfirmedSchema, _SecondFactorSchema):
    old_code = Text(60)


@dataclass(frozen=True, kw_only=True, repr=False)
class TotpChange(SecondFactorChange):
    current_password: str


class LoginSchema(Schema):
    id = fields.String()
    created_at = Moment()
    seen_at = Moment()
    address = fields.String(allow_none=True)
    device = fields.String(allow_none=True)
    name = fields.String(allow_none=True)
    is_read_only = fields.Boolean()
    is_current = fields.Boolean()


@dataclass(frozen=True, kw_only=True)
class ShownLogin:
    id: str
    created_at: datetime
    seen_at: datetime
    address: str | None
    device: str | None
    name: str | None
    is_read_only: bool
    is_current: bool


class RevocationSchema(Schema):
    id = Text(required=True)


@dataclass(frozen=True)
class Revocation:
    id: str


class TokenRequestSchema(_ConfirmedSchema):
    name = Text(80, required=True)
    is_read_only = fields.Boolean(load_default=True)


@dataclass(frozen=True, kw_only=True, repr=False)
class TokenRequest:
    current_password: str
    name: str
    is_read_only: bool


class TokenSchema(Schema):
    id = fields.String()
    token = fields.String()
