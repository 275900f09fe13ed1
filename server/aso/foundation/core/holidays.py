"""Czech public holidays. They move nothing by themselves, since haulers differ."""

from datetime import date

import holidays


def holidays_between(first: date, last: date) -> dict[date, str]:
    known = holidays.country_holidays("CZ", years=range(first.year, last.year + 1), language="cs")
    return {day: name for day, name in sorted(known.items()) if first <= day <= last}
