"""How many calls of one kind, and of one caller, run at once.

A call that runs may hold one of the pool's 40 connections. The lanes here have room for 25, so the
rest is always there for drivers and for logging in. A call that has to wait holds none.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from flask import g, request
from sqlalchemy import select

from aso.foundation.core.actor import Actor, Profile
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.problems import Problem, unauthorized
from aso.foundation.web.request_queue import leave_turn

MOST_WAITING_OF_ONE = 60
MOST_WAITING = 150
WAIT_SECONDS = 600


@dataclass(eq=False)
class _Ticket:
    caller: object
    is_admitted: threading.Event = field(default_factory=threading.Event)


class Lane:
    """First come, first served, but for callers who already have their share."""

    def __init__(self, at_once: int, for_one: int) -> None:
        self._at_once = at_once
        self._for_one = for_one
        self._lock = threading.Lock()
        self._running: Counter[object] = Counter()
        self._waiting: list[_Ticket] = []

    @contextmanager
    def place_for(self, caller: object) -> Iterator[bool]:
        """Gives whether the call had to wait, which ends its transaction."""
        ticket = self._join(caller)
        try:
            has_to_wait = not ticket.is_admitted.is_set()
            if has_to_wait:
                db.session.rollback()
                if not ticket.is_admitted.wait(WAIT_SECONDS):
                    raise _too_many()
            yield has_to_wait
        finally:
            self._leave(ticket)

    def _join(self, caller: object) -> _Ticket:
        with self._lock:
            own = sum(ticket.caller == caller for ticket in self._waiting)
            is_crowded = own >= MOST_WAITING_OF_ONE or len(self._waiting) >= MOST_WAITING
            if is_crowded and not self._has_room_for(caller):
                raise _too_many()
            ticket = _Ticket(caller)
            self._waiting.append(ticket)
            self._admit()
            return ticket

    def _leave(self, ticket: _Ticket) -> None:
        with self._lock:
            if ticket.is_admitted.is_set():
                self._running -= Counter([ticket.caller])
            else:
                self._waiting.remove(ticket)
            self._admit()

    def _admit(self) -> None:
        for ticket in self._waiting.copy():
            if self._has_room_for(ticket.caller):
                self._waiting.remove(ticket)
                self._running[ticket.caller] += 1
                ticket.is_admitted.set()

    def _has_room_for(self, caller: object) -> bool:
        return self._running.total() < self._at_once and self._running[caller] < self._for_one


_EXPORTS = Lane(at_once=4, for_one=2)
_OFFICE = Lane(at_once=14, for_one=6)
_CUSTOMERS = Lane(at_once=5, for_one=3)
_FEEDS = Lane(at_once=2, for_one=1)
# Only each driver's own share is limited.
_DRIVERS = Lane(at_once=1000, for_one=4)


@contextmanager
def admitted(actor: Actor) -> Iterator[None]:
    with ExitStack() as g.admission:
        lane = _lane_of(actor)
        # All of a user's logins and tokens count as one. A feed's path names its reader.
        if lane and g.admission.enter_context(lane.place_for(actor.id or request.path)):
            _require_login_still(actor)
        yield


def step_aside() -> None:
    """For a call that is about to wait for another process. It ends the call's transaction."""
    db.session.rollback()
    leave_turn()
    if "admission" in g:
        g.admission.close()


def _lane_of(actor: Actor) -> Lane | None:
    if actor.profile == Profile.ANYONE:
        return None if g.action.startswith(("auth.", "system.")) else _FEEDS
    if request.path.endswith("/export"):
        return _EXPORTS
    return {Profile.DRIVER: _DRIVERS, Profile.CUSTOMER: _CUSTOMERS}.get(actor.profile, _OFFICE)


def _require_login_still(actor: Actor) -> None:
    logins = table("logins").c
    if actor.login_id and not db.session.scalar(select(logins.id).filter_by(id=actor.login_id)):
        raise unauthorized()


def _too_many() -> Problem:
    return Problem(
        429, "TOO_MANY_AT_ONCE", "Too many calls are waiting. Let some finish, and try again."
    )
