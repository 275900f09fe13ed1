"""One-time codes from an authenticator app (TOTP)."""

import hmac

import pyotp
import segno

from aso.accounts.models import User
from aso.company.models import the_company
from aso.core import clock
from aso.core.actor import ADMIN
from aso.core.problems import Problem, invalid
from aso.core.scope import unscoped
from aso.web.schemas import Data

_STEP_SECONDS = 30


@unscoped()
def lacks_required_totp(user: User) -> bool:
    required_for = the_company().totp_required_for
    return not user.has_totp and (required_for == "everyone" or (required_for == "admins" and user.role == ADMIN))


def offer_secret(email: str) -> Data:
    """Nothing is stored until the secret comes back with a password and a right code."""
    secret = pyotp.random_base32()
    uri = pyotp.TOTP(secret).provisioning_uri(name=email, issuer_name="ASO")
    return {"totp_secret": secret, "uri": uri, "qr_code": segno.make(uri).svg_data_uri(scale=4, light="#fff")}


def pass_second_factor(user: User, given: Data) -> None:
    """A user without a secret who brings one is enrolled with it."""
    if user.totp_secret:
        if not given.get("code"):
            raise Problem(401, "CODE_REQUIRED", "Send the code from the authenticator app as well.")
        _spend(user, user.totp_secret, given["code"])
    elif given.get("totp_secret"):
        _spend(user, given["totp_secret"], given.get("code") or "")
        user.totp_secret = given["totp_secret"]
    elif lacks_required_totp(user):
        raise Problem(401, "TOTP_REQUIRED", "This account must set up an authenticator app. See auth/totpOffer.")


def _spend(user: User, secret: str, code: str) -> None:
    """A code works once, and for one step either side of its own, since clocks differ."""
    now, typed = int(clock.now().timestamp()) // _STEP_SECONDS, "".join(code.split()).encode()
    for step in (now - 1, now, now + 1):
        if step > (user.totp_step or 0) and hmac.compare_digest(pyotp.HOTP(secret).at(step).encode(), typed):
            user.totp_step = step
            return
    raise invalid("code", "wrongCode")
