"""How often one caller may call.

Each server counts for itself; password guesses are counted in the database.
"""

import threading
from collections import Counter
from time import monotonic

from flask import Flask, current_app, request

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.problems import Problem

ADMIN_PER_MINUTE = 6000
OTHERS_PER_MINUTE = 1200


class Tally:
    """Calls in the present minute.

    The `limits` library's starts a thread for a call, and fails if two calls race.
    """

    def __init__(self, seconds: float = 60) -> None:
        self._seconds, self._ends, self._lock = seconds, 0.0, threading.Lock()
        self._calls: Counter[str] = Counter()

    def count(self, caller: str) -> int:
        with self._lock:
            if monotonic() >= self._ends:
                self._ends, self._calls = monotonic() + self._seconds, Counter()
            self._calls[caller] += 1
            return self._calls[caller]


def limit_rates(app: Flask) -> None:
    app.extensions["aso_rates"] = Tally()


def check_rate(actor: Actor) -> None:
    limit = ADMIN_PER_MINUTE if actor.can(Permission.SEE_OFFICE) else OTHERS_PER_MINUTE
    if (
        current_app.extensions["aso_rates"].count(actor.login_id or request.remote_addr or "")
        > limit
    ):
        raise Problem(429, "TOO_MANY_REQUESTS", "Too many calls. Wait a minute.")
