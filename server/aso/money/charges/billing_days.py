"""When the months of a plan's fee go on an invoice.

Each month is a charge dated in that month, whatever the plan's billing, so the statistics and the
differences need not know of periods. The months of a period share `bill_on`, their day of supply.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, month_end
from aso.foundation.core.models import table
from aso.money.charges.differences import IS_SETTLED
from aso.money.charges.models import Charge, ChargeKind
from aso.money.charges.storing import Derived
from aso.work.plans.billing import USUAL_BILLING, Billing
from aso.work.plans.models import PlanValues


@dataclass(frozen=True)
class _Period:
    billing: Billing
    first: date
    last: date

    @classmethod
    def around(cls, plan: PlanValues, day: date) -> "_Period":
        billing = plan.terms_on(day).billing
        return cls(billing, *billing.period_around(day))


def has_periods(plan: PlanValues) -> bool:
    """Whether it is ever billed otherwise than monthly in arrears."""
    return any(terms.billing != USUAL_BILLING for terms in plan.terms)


class BillingDays:
    """For one kind of charge. Where plans have periods, `since` must start a year."""

    def __init__(self, plans: Sequence[PlanValues], kind: ChargeKind, since: date) -> None:
        self._month_end = month_end(clock.today())
        self._plans = {plan.id: plan for plan in plans}
        self._decided = _decided_charges(plans, kind, since)

    def last_day_to_derive(self, plan: PlanValues) -> date:
        """Months to come exist from the month whose closing bills them, and stay once invoiced."""
        days = [clock.today(), *(row.date for row in self._decided[plan.id])]
        if any(terms.billing.is_in_advance for terms in plan.terms):
            days.append(date((self._month_end + DAY).year, 12, 31))
        return max(days)

    def assign(self, charges: Iterable[Derived]) -> list[Derived]:
        """Gives each its day, and leaves out the months whose time has not come."""
        by_plan: dict[int, list[Derived]] = defaultdict(list)
        for charge in charges:
            assert charge.service_plan_id
            by_plan[charge.service_plan_id].append(charge)
        assigned = []
        for plan_id, own in by_plan.items():
            assigned += self._assign_of_plan(self._plans[plan_id], own)
        return assigned

    def _assign_of_plan(self, plan: PlanValues, charges: Sequence[Derived]) -> list[Derived]:
        decided = {row.id: row for row in self._decided[plan.id]}
        assigned = []
        periods: dict[_Period, list[Derived]] = defaultdict(list)
        for charge in charges:
            if charge.corrects_id:
                # A refund waits for no day, and reads as the charge that it takes back from.
                corrected = decided.get(charge.corrects_id)
                charge.billing = corrected.billing if corrected else None
                charge.bill_on = corrected.bill_on if corrected else None
                assigned.append(charge)
            else:
                periods[_Period.around(plan, charge.date)].append(charge)
        for period, months in periods.items():
            assigned += self._assign_of_period(plan, period, months)
        return assigned

    def _assign_of_period(
        self, plan: PlanValues, period: _Period, months: list[Derived]
    ) -> list[Derived]:
        day = None
        if period.billing.is_in_advance:
            day = _day_in_advance(plan, period)
        elif period.billing != USUAL_BILLING:
            day = _day_in_arrears(plan, period)

        if day and period.billing.is_in_advance and day <= self._month_end:
            day = max(day, self._day_of_additions(plan, period, months))
        else:
            months = [each for each in months if each.is_difference or each.date <= self._month_end]
        for charge in months:
            charge.bill_on = day
            charge.billing = period.billing if day else None
        return months

    def _day_of_additions(
        self, plan: PlanValues, period: _Period, months: Sequence[Derived]
    ) -> date:
        """What is added to an invoiced period goes with the first month that it is for.

        The period's own day may be most of a year ago, and no invoice should be dated back to it.
        """
        decided = self._decided[plan.id]
        if not any(row.number and _Period.around(plan, row.date) == period for row in decided):
            return date.min
        waived = {row.key for row in decided if row.is_waived}
        owed = [each.date for each in months if each.full_amount != 0 and each.key not in waived]
        return min(owed, default=date.min)


def _day_in_advance(plan: PlanValues, period: _Period) -> date:
    """The eve of the period if the plan runs on into it, and otherwise its first day in it."""
    eve = period.first - DAY
    if _is_owed(plan, period, eve) and _is_owed(plan, period, period.first):
        return eve
    starts = [period.first, *_turning_days_in(plan, period)]
    return next((day for day in starts if _is_owed(plan, period, day)), period.first)


def _day_in_arrears(plan: PlanValues, period: _Period) -> date:
    """The period's last day, or the fee's if it ends sooner. A pause is no end."""
    ends = [*(day - DAY for day in _turning_days_in(plan, period)), period.last]
    last = max((day for day in ends if _is_owed(plan, period, day)), default=period.last)
    if plan.is_paused_on(last + DAY):
        return min(period.last, plan.valid_to or date.max)
    return last


def _turning_days_in(plan: PlanValues, period: _Period) -> list[date]:
    return [day for day in plan.turning_days() if period.first < day <= period.last]


def _is_owed(plan: PlanValues, period: _Period, day: date) -> bool:
    terms = plan.terms_on(day)
    is_by_time = terms.has_fee or bool(terms.price_per_inhabitant)
    return is_by_time and terms.billing == period.billing and plan.owes_for(day)


def _decided_charges(
    plans: Sequence[PlanValues], kind: ChargeKind, since: date
) -> dict[int, list[Any]]:
    """By plan, those that are invoiced or waived. Plans that never had periods need none."""
    invoices = table("invoices")
    with_periods = [plan.id for plan in plans if has_periods(plan)]
    decided = (
        select(Charge.id, Charge.key, Charge.service_plan_id, Charge.date, Charge.is_waived)
        # A draft that is being issued holds charges too, and has no number yet.
        .add_columns(Charge.bill_on, Charge.billing, invoices.c.number)
        .outerjoin(invoices, invoices.c.id == Charge.invoice_id)
        .where(
            Charge.service_plan_id.in_([plan.id for plan in plans]),
            Charge.kind == kind,
            Charge.date >= since,
            IS_SETTLED | Charge.is_waived,
            Charge.service_plan_id.in_(with_periods) | Charge.billing.is_not(None),
        )
    )
    found = defaultdict(list)
    for row in db.session.execute(decided):
        found[row.service_plan_id].append(row)
    return found
