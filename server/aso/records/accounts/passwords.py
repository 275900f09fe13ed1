"""Which passwords are accepted, and how they are stored."""

import re
import runpy
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import distribution

from flask import current_app
from marshmallow import ValidationError
from werkzeug.security import generate_password_hash

from aso.foundation.core.problems import Problem, invalid
from aso.foundation.core.text import fold

MIN_PASSWORD_LENGTH = 8
# OWASP's cost for 32 MiB of memory.
HASH_METHOD = "scrypt:32768:8:3"

# Importing zxcvbn would index its names and words too, and keep them in memory for good.
_LISTS = str(distribution("zxcvbn").locate_file("zxcvbn/frequency_lists.py"))
_COMMON = {*runpy.run_path(_LISTS)["FREQUENCY_LISTS"]["passwords"]}
_COMMON |= {"heslo", "hesloheslo", "mojeheslo", "qwertz", "qwertzuiop"}
_TRADE_WORDS = (
    "aso",
    "svoz",
    "svozy",
    "odpad",
    "odpady",
    "popelar",
    "popelnice",
    "ridic",
    "dispecer",
    "heslo",
)
_WAIT_SECONDS = 20
_checking = threading.BoundedSemaphore(2)


def check_strength(password: str) -> None:
    if len(password) < MIN_PASSWORD_LENGTH:
        raise ValidationError("weak")
    # Digits or a sign at its end do not make a common password rare.
    plain = password.lower()
    if {plain, plain.rstrip("0123456789!.")} & _COMMON or len(set(plain)) < 3:
        raise ValidationError("common")


def refuse_guessable(password: str, names: Iterable[str]) -> None:
    """A colleague first tries these names and the trade's words, with a few digits or signs."""
    words = set(_TRADE_WORDS)
    for name in names:
        words.update(re.findall(r"[^\W\d_]{3,}", fold(name)))
    longest_first = sorted(words, key=len, reverse=True)
    rest, found = re.subn("|".join(map(re.escape, longest_first)), "", fold(password))
    if found and len(rest) < MIN_PASSWORD_LENGTH and not any(map(str.isalpha, rest)):
        raise invalid("password", "common")


def hash_password(password: str) -> str:
    return generate_password_hash(password, current_app.config["FAB_PASSWORD_HASH_METHOD"])


@contextmanager
def turn_to_check() -> Iterator[None]:
    """Anyone can ask for a check, so only a few run at once.

    Many would take the memory and the connections of those who are at work.
    """
    if not _checking.acquire(timeout=_WAIT_SECONDS):
        raise Problem(503, "DATABASE_BUSY", "Too many people are logging in at once. Try again.")
    try:
        yield
    finally:
        _checking.release()
