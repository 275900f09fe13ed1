"""An invoice covers one calendar month of supply.

A month in which the company starts or stops paying VAT is split on that day.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from aso.foundation.company.models import Company
from aso.foundation.core.days import DAY, month_end

# After the end of its month, by the VAT act.
DAYS_TO_ISSUE = timedelta(days=15)


@dataclass(frozen=True)
class Period:
    first: date
    last: date


def period_around(day: date, company: Company) -> Period:
    first = day.replace(day=1)
    last = month_end(day)
    for switch in company.vat_switch_days:
        if switch <= day:
            first = max(first, switch)
        else:
            last = min(last, switch - DAY)
    return Period(first, last)
