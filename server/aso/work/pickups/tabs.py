"""The five tabs above a list of pickups, in the hauler's own days."""

from datetime import date

from aso.foundation.core import clock
from aso.foundation.core.days import DAY, monday_of

ALL, TODAY, WEEK, TOMORROW, PAST = 1, 2, 3, 4, 5


def dates_of_tab(tab: int) -> tuple[date, date]:
    today = clock.today()
    return {
        ALL: (date.min, date.max),
        TODAY: (today, today),
        WEEK: (monday_of(today), monday_of(today) + 6 * DAY),
        TOMORROW: (today + DAY, today + DAY),
        PAST: (date.min, today - DAY),
    }[tab]
