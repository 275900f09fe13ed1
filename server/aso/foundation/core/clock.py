"""The one source of the current time, so that tests can set it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime, time, timedelta

from aso.foundation.core.settings import settings

_offset = timedelta()
_pinned_day: ContextVar[date | None] = ContextVar("pinned_day", default=None)


def now() -> datetime:
    return datetime.now(UTC) + _offset


def today() -> date:
    return _pinned_day.get() or day_of(now())


@contextmanager
def as_on(day: date) -> Iterator[None]:
    """A change that is still being carried through after midnight means the day of its start."""
    token = _pinned_day.set(day)
    try:
        yield
    finally:
        _pinned_day.reset(token)


def day_of(instant: datetime) -> date:
    """The hauler's calendar date at an instant."""
    return instant.astimezone(settings().timezone).date()


def instant_of(day: date, time_of_day: time) -> datetime:
    return datetime.combine(day, time_of_day, settings().timezone).astimezone(UTC)


def set_to(instant: datetime | None) -> None:
    """Let the clock run on from `instant`, or from the real time."""
    global _offset
    _offset = instant - datetime.now(UTC) if instant else timedelta()
