"""How often a plan's fee is invoiced, and what one month of it comes to."""

from datetime import date
from decimal import Decimal
from enum import StrEnum

from aso.foundation.core.days import month_end
from aso.foundation.core.money import round_money


class Billing(StrEnum):
    MONTHLY_IN_ARREARS = "monthlyInArrears"
    MONTHLY_IN_ADVANCE = "monthlyInAdvance"
    QUARTERLY_IN_ARREARS = "quarterlyInArrears"
    QUARTERLY_IN_ADVANCE = "quarterlyInAdvance"
    YEARLY_IN_ARREARS = "yearlyInArrears"
    YEARLY_IN_ADVANCE = "yearlyInAdvance"

    @property
    def is_in_advance(self) -> bool:
        return self.endswith("InAdvance")

    def period_around(self, day: date) -> tuple[date, date]:
        """The first and the last day of the calendar's month, quarter or year."""
        months = _MONTHS[self.partition("In")[0]]
        first_month = day.month - (day.month - 1) % months
        last_month = first_month + months - 1
        return date(day.year, first_month, 1), month_end(date(day.year, last_month, 1))


USUAL_BILLING = Billing.MONTHLY_IN_ARREARS
_MONTHS = {"monthly": 1, "quarterly": 3, "yearly": 12}


def twelfth_of(yearly: Decimal, month: int) -> Decimal:
    """Months differ by a haléř, so that any twelve in a row add up to the yearly sum."""
    return round_money(yearly * month / 12) - round_money(yearly * (month - 1) / 12)
