"""The five tabs above a list of pickups, in the hauler's own days."""

from datetime import date
from enum import IntEnum

from aso.foundation.core import clock
from aso.foundation.core.days import DAY, monday_of


class Tab(IntEnum):
    ALL = 1
    TODAY = 2
    WEEK = 3
    TOMORROW = 4
    PAST = 5


def dates_of_tab(tab: int) -> tuple[date, date]:
    today = clock.today()
    periods = {
        Tab.ALL: (date.min, date.max),
        Tab.TODAY: (today, today),
        Tab.WEEK: (monday_of(today), monday_of(today) + 6 * DAY),
        Tab.TOMORROW: (today + DAY, today + DAY),
        Tab.PAST: (date.min, today - DAY),
    }
    return periods[Tab(tab)]
