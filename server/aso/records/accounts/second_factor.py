"""One-time codes from an authenticator app (TOTP)."""

import hmac
from dataclasses import dataclass

import pyotp
import segno

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.partial import UNSET, Maybe
from aso.foundation.core.problems import Problem, conflict, invalid
from aso.foundation.core.scope import unscoped
from aso.records.accounts import alerts, recovery_codes
from aso.records.accounts.models import User

_STEP_SECONDS = 30


@dataclass(frozen=True, kw_only=True, repr=False)
class SecondFactor:
    # From the authenticator app, or a recovery code.
    code: str | None = None
    # Of an app that is being set up.
    totp_secret: str | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class SecondFactorChange(SecondFactor):
    # From the app that is being left.
    old_code: Maybe[str | None] = UNSET


@dataclass(frozen=True, kw_only=True, repr=False)
class TotpOffer:
    totp_secret: str
    uri: str
    qr_code: str


@unscoped()
def lacks_required_totp(user: User) -> bool:
    required_for = the_company().totp_required_for
    is_required = required_for == "everyone" or (
        required_for == "admins" and user.role == Role.ADMIN
    )
    return is_required and not user.has_totp


def offer_secret(email: str) -> TotpOffer:
    """Nothing is stored until the secret comes back with a password and a right code."""
    secret = pyotp.random_base32()
    uri = pyotp.TOTP(secret).provisioning_uri(name=email, issuer_name="ASO")
    qr_code = segno.make(uri).svg_data_uri(scale=4, light="#fff")
    return TotpOffer(totp_secret=secret, uri=uri, qr_code=qr_code)


def pass_second_factor(user: User, given: SecondFactor) -> list[str]:
    """A user without a secret who brings one is enrolled with it, and gets recovery codes."""
    if user.totp_secret:
        if not given.code:
            raise Problem(401, "CODE_REQUIRED", "Send the code from the authenticator app as well.")
        _require_code(user, given.code, "code")
    elif given.totp_secret:
        return _enrol(user, given.totp_secret, given.code)
    elif lacks_required_totp(user):
        raise Problem(
            401,
            "TOTP_REQUIRED",
            "This account must set up an authenticator app. See auth/totpOffer.",
        )
    return []


def change_second_factor(user: User, given: SecondFactorChange) -> list[str]:
    """Turns codes on or off, or moves them to another app. Gives the new recovery codes."""
    if given.totp_secret is None:
        _require_codes_are(user, on=True)
        _require_code(user, given.code, "code")
        turn_codes_off(user)
        if lacks_required_totp(user):
            raise conflict("TOTP_ENFORCED", "The company requires codes of this account.")
        return []
    if given.old_code is UNSET:
        _require_codes_are(user, on=False)
    else:
        _require_codes_are(user, on=True)
        _require_code(user, given.old_code, "oldCode")
    return _enrol(user, given.totp_secret, given.code)


def turn_codes_off(user: User) -> None:
    if user.has_totp:
        alerts.alert(user, alerts.CODES_OFF)
    user.totp_secret = user.recovery_digests = None


def _require_codes_are(user: User, *, on: bool) -> None:
    if user.has_totp != on:
        raise conflict("STALE_VERSION", "Codes are already on, or already off.")


def _enrol(user: User, secret: str, code: str | None) -> list[str]:
    # The new app's first code may be of the same half minute as the old one's last.
    user.totp_step = None
    if not _spend(user, secret, code or ""):
        raise invalid("code", "wrongCode")
    user.totp_secret = secret
    alerts.alert(user, alerts.CODES_ON)
    return recovery_codes.renew(user)


@unscoped()
def _require_code(user: User, code: str | None, field: str) -> None:
    if not code or not user.totp_secret:
        raise invalid(field, "wrongCode")
    if not _spend(user, user.totp_secret, code) and not recovery_codes.spend(user, code):
        raise invalid(field, "wrongCode")


def _spend(user: User, secret: str, code: str) -> bool:
    """A code works once, and for one step either side of its own, since clocks differ."""
    now = int(clock.now().timestamp()) // _STEP_SECONDS
    typed = "".join(code.split()).encode()
    for step in (now - 1, now, now + 1):
        is_unused = step > (user.totp_step or 0)
        if is_unused and hmac.compare_digest(pyotp.HOTP(secret).at(step).encode(), typed):
            user.totp_step = step
            return True
    return False
