"""The one source of the current time, so that tests can set it."""

from datetime import UTC, date, datetime, time, timedelta

from aso.foundation.core.settings import settings

_offset = timedelta()


def now() -> datetime:
    return datetime.now(UTC) + _offset


def today() -> date:
    return day_of(now())


def day_of(instant: datetime) -> date:
    """The hauler's calendar date at an instant."""
    return instant.astimezone(settings().timezone).date()


def instant_of(day: date, time_of_day: time) -> datetime:
    return datetime.combine(day, time_of_day, settings().timezone).astimezone(UTC)


def set_to(instant: datetime | None) -> None:
    """Let the clock run on from `instant`, or from the real time."""
    global _offset
    _offset = instant - datetime.now(UTC) if instant else timedelta()
