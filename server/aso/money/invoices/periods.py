"""An invoice covers one calendar month of supply, or the part of it in which the company did or did
not pay VAT.
"""

from datetime import date, timedelta
from typing import NamedTuple

from aso.foundation.company.models import Company
from aso.foundation.core.days import DAY, month_end

# After the end of its month, by the VAT act.
DAYS_TO_ISSUE = timedelta(days=15)


class Period(NamedTuple):
    first: date
    last: date


def period_around(day: date, company: Company) -> Period:
    first, last = day.replace(day=1), month_end(day)
    for switch in company.vat_switch_days:
        if switch <= day:
            first = max(first, switch)
        else:
            last = min(last, switch - DAY)
    return Period(first, last)
