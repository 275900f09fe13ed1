"""Codes on paper, each of which stands in once for a lost authenticator app."""

import hashlib
import secrets

from aso.records.accounts import alerts
from aso.records.accounts.models import User

_COUNT = 6
# No two of these look alike. A code has 138 bits, so a plain hash keeps it, and outlasts a change
# of the secret key.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_GROUPS = 7
_GROUP_LENGTH = 4


def renew(user: User) -> list[str]:
    codes = [_new_code() for _ in range(_COUNT)]
    user.recovery_digests = " ".join(map(_digest, codes))
    return codes


def spend(user: User, code: str) -> bool:
    digests = (user.recovery_digests or "").split()
    if _digest(code) not in digests:
        return False
    digests.remove(_digest(code))
    user.recovery_digests = " ".join(digests)
    alerts.alert(user, alerts.RECOVERY_CODE_USED, left=len(digests))
    return True


def _new_code() -> str:
    return " ".join(_group() for _ in range(_GROUPS))


def _group() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_GROUP_LENGTH))


def _digest(code: str) -> str:
    return hashlib.sha256("".join(code.lower().split()).encode()).hexdigest()
