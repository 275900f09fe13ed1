"""One-time codes from an authenticator app (TOTP)."""

import hmac

import pyotp
import segno

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.problems import Problem, conflict, invalid
from aso.foundation.core.scope import unscoped
from aso.foundation.web.schemas import Data
from aso.records.accounts import alerts, recovery_codes
from aso.records.accounts.models import User

_STEP_SECONDS = 30


@unscoped()
def lacks_required_totp(user: User) -> bool:
    required_for = the_company().totp_required_for
    return not user.has_totp and (
        required_for == "everyone" or (required_for == "admins" and user.role == Role.ADMIN)
    )


def offer_secret(email: str) -> Data:
    """Nothing is stored until the secret comes back with a password and a right code."""
    secret = pyotp.random_base32()
    uri = pyotp.TOTP(secret).provisioning_uri(name=email, issuer_name="ASO")
    return {
        "totp_secret": secret,
        "uri": uri,
        "qr_code": segno.make(uri).svg_data_uri(scale=4, light="#fff"),
    }


def pass_second_factor(user: User, given: Data) -> list[str]:
    """A user without a secret who brings one is enrolled with it, and gets recovery codes."""
    if user.totp_secret:
        if not given.get("code"):
            raise Problem(401, "CODE_REQUIRED", "Send the code from the authenticator app as well.")
        _require_code(user, given["code"], "code")
    elif given.get("totp_secret"):
        return _enrol(user, given)
    elif lacks_required_totp(user):
        raise Problem(
            401,
            "TOTP_REQUIRED",
            "This account must set up an authenticator app. See auth/totpOffer.",
        )
    return []


def change_second_factor(user: User, given: Data) -> list[str]:
    """Turns codes on or off, or moves them to another app. Gives the new recovery codes."""
    is_moving = "old_code" in given and "totp_secret" in given
    if user.has_totp != (is_moving or "totp_secret" not in given):
        raise conflict("STALE_VERSION", "Codes are already on, or already off.")
    if is_moving:
        _require_code(user, given["old_code"], "oldCode")
    if "totp_secret" in given:
        return _enrol(user, given)
    _require_code(user, given.get("code"), "code")
    turn_codes_off(user)
    if lacks_required_totp(user):
        raise conflict("TOTP_ENFORCED", "The company requires codes of this account.")
    return []


def turn_codes_off(user: User) -> None:
    if user.has_totp:
        alerts.alert(user, alerts.CODES_OFF)
    user.totp_secret = user.recovery_digests = None


def _enrol(user: User, given: Data) -> list[str]:
    # The new app's first code may be of the same half minute as the old one's last.
    user.totp_step = None
    if not _spend(user, given["totp_secret"], given.get("code") or ""):
        raise invalid("code", "wrongCode")
    user.totp_secret = given["totp_secret"]
    alerts.alert(user, alerts.CODES_ON)
    return recovery_codes.renew(user)


@unscoped()
def _require_code(user: User, code: str | None, field: str) -> None:
    if not (
        code
        and user.totp_secret
        and (_spend(user, user.totp_secret, code) or recovery_codes.spend(user, code))
    ):
        raise invalid(field, "wrongCode")


def _spend(user: User, secret: str, code: str) -> bool:
    """A code works once, and for one step either side of its own, since clocks differ."""
    now, typed = int(clock.now().timestamp()) // _STEP_SECONDS, "".join(code.split()).encode()
    for step in (now - 1, now, now + 1):
        if step > (user.totp_step or 0) and hmac.compare_digest(
            pyotp.HOTP(secret).at(step).encode(), typed
        ):
            user.totp_step = step
            return True
    return False
