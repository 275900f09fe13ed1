"""The planner counts the seconds that have passed since the hauler's midnight.

On the night when clocks change, that is an hour more or less than the clock says.
"""

from datetime import date, datetime, time, timedelta

from aso.foundation.core import clock
from aso.foundation.core.days import DAY

MINUTE = 60
HOUR = 60 * MINUTE


def instant_at(day: date, seconds: int) -> datetime:
    return clock.instant_of(day, time.min) + timedelta(seconds=seconds)


def seconds_at(day: date, instant: datetime) -> int:
    return int((instant - clock.instant_of(day, time.min)).total_seconds())


def seconds_on(day: date | None, time_of_day: time, days_later: int = 0) -> int:
    """Without a day, on one when clocks do not change."""
    if day:
        return seconds_at(day, clock.instant_of(day + days_later * DAY, time_of_day))
    hours = 24 * days_later + time_of_day.hour
    return hours * HOUR + time_of_day.minute * MINUTE + time_of_day.second
