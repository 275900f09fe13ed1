"""The planner counts time in seconds after the hauler's midnight."""

from datetime import date, datetime, time, timedelta

from aso.foundation.core import clock
from aso.foundation.core.settings import settings

MINUTE = 60
HOUR = 60 * MINUTE


def seconds_of(moment: time | datetime | None, default: int = 0) -> int:
    if moment is None:
        return default
    if isinstance(moment, datetime):
        moment = moment.astimezone(settings().timezone)
    return moment.hour * HOUR + moment.minute * MINUTE + moment.second


def instant_at(day: date, seconds: int) -> datetime:
    # Counted from noon, so that a change of clocks in the night moves nothing.
    noon = clock.instant_of(day, time(12))
    return noon + timedelta(seconds=seconds - 12 * HOUR)
