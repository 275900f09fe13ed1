"""Czech public holidays. They move nothing by themselves, since haulers differ."""

from datetime import date

import holidays

from aso.web.schemas import Data


def holidays_between(first: date, last: date) -> list[Data]:
    known = holidays.country_holidays("CZ", years=range(first.year, last.year + 1), language="cs")
    return [{"date": day, "name": name} for day, name in sorted(known.items()) if first <= day <= last]
