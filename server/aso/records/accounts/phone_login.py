"""A driver logs in on a phone from a code that the office shows, with no e-mail or password."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import segno

from aso.foundation.core.actor import Role
from aso.foundation.core.problems import conflict, invalid
from aso.records.accounts.actions import invite, invited_user
from aso.records.accounts.models import User

_LASTS = timedelta(minutes=15)
_PAGE = "phone"
_ERROR_CORRECTION = "m"


@dataclass(frozen=True, repr=False)
class PhoneCode:
    login_url: str
    qr_code: str
    expires_at: datetime | None


def offer_phone_code(user: User) -> PhoneCode:
    """It works once, and replaces any earlier code or link."""
    if user.role != Role.DRIVER:
        raise conflict("DRIVERS_ONLY", "Only a driver logs in from a QR code.")
    url = invite(user, _LASTS, _PAGE)
    qr_code = segno.make(url, error=_ERROR_CORRECTION).svg_data_uri(scale=7, light="#fff")
    return PhoneCode(url, qr_code, user.invitation_expires_at)


def driver_of_code(token: str) -> User:
    user = invited_user(token, _PAGE)
    # A driver may have become an admin since the code was shown.
    if user.role != Role.DRIVER:
        raise invalid("token", "expired")
    return user
