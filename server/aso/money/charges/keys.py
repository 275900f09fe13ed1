"""A charge's key says what it is for. Being unique, it rules out charging twice."""

import re
from collections.abc import Container

from aso.money.charges.models import ChargeKind


def charge_key(owner: str, kind: ChargeKind, number: int = 1) -> str:
    """Such as "pickup:12:failedTrip" for the first of its kind, then "pickup:12:2:failedTrip"."""
    if number == 1:
        return f"{owner}:{kind}"
    return f"{owner}:{number}:{kind}"


def free_key(owner: str, kind: ChargeKind, taken: Container[str]) -> str:
    number = 1
    while charge_key(owner, kind, number) in taken:
        number += 1
    return charge_key(owner, kind, number)


def without_rates(key: str) -> str:
    """A fee's key names its rates, as in "pickup:12:fee3@500.00+0.00:tonneFee"."""
    return re.sub("@[^:]*", "", key) if "@" in key else key
