"""Billing periods said once more, day by day and with no code of the product."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction

from tests.support.money_model import Dated, Plan, days_of, month_of, to_halers

DAY = timedelta(days=1)
FEE_FIELDS = {1: "monthlyFee", 3: "quarterlyFee", 12: "yearlyFee"}


@dataclass(frozen=True)
class Fee:
    amount: Decimal
    months: int

    def of_month(self, month):
        if self.months == 1:
            return self.amount
        a_month = Fraction(self.amount) / self.months
        return to_halers(a_month * month) - to_halers(a_month * (month - 1))


@dataclass(frozen=True)
class Billing:
    months: int
    is_in_advance: bool

    def __str__(self):
        period = {1: "monthly", 3: "quarterly", 12: "yearly"}[self.months]
        return period + ("InAdvance" if self.is_in_advance else "InArrears")

    def days_around(self, day):
        months = [n for n in range(12) if n // self.months == (day.month - 1) // self.months]
        return [each for n in months for each in days_of(f"{day.year}-{n + 1:02}")]


class DatedFee(Dated):
    def rise(self, since, percent):
        if self.on(since):
            self.changes[since] = self.on(since)
        for day, fee in self.changes.items():
            if day >= since and fee:
                raised = to_halers(fee.amount * (100 + percent) / 100)
                self.changes[day] = replace(fee, amount=raised)


@dataclass(eq=False)
class PeriodPlan(Plan):
    billing: Dated = None

    def fee_on(self, day):
        fee = super().fee_on(day)
        return fee and fee.of_month(day.month)

    def billing_of(self, month):
        """As on the last day that its fee covers."""
        covered = [day for day in days_of(month) if self.fee_on(day) is not None]
        return self.billing.on(covered[-1]) if covered else None

    def due_day(self, month):
        """When the period of this month is billed. None if the month has no fee."""
        billing = self.billing_of(month)
        if billing is None:
            return None

        def is_owed(day):
            return self.fee_on(day) is not None and self.billing.on(day) == billing

        days = billing.days_around(days_of(month)[0])
        owed = [day for day in days if is_owed(day)]
        if billing.is_in_advance:
            eve = days[0] - DAY
            return eve if owed[0] == days[0] and is_owed(eve) else owed[0]
        is_paused = any(start <= owed[-1] + DAY <= end for start, end in self.pauses)
        return min(days[-1], self.last) if is_paused and billing.months > 1 else owed[-1]


def months_between(first, last):
    return sorted({month_of(first + n * DAY) for n in range((last - first).days + 1)})
