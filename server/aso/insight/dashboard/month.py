"""This month so far, beside the same days of the last."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.insight.statistics.filters import WorkFilter
from aso.insight.statistics.queries import ZERO, totals
from aso.insight.waste_records.records import total_tonnes
from aso.money.invoices.models import Invoice
from aso.money.payments.models import Payment


@dataclass(frozen=True, kw_only=True)
class Stretch:
    from_date: date
    to_date: date
    # Without VAT, as in the statistics.
    cost: Decimal
    tonnes: Decimal
    # At its end, by all customers who had a debt.
    owed: Decimal


@dataclass(frozen=True)
class Month:
    this: Stretch
    last: Stretch
    past_due: Decimal


def month_so_far(actor: Actor) -> Month:
    today = clock.today()
    end_of_last = today.replace(day=1) - DAY
    a_month_ago = end_of_last.replace(day=min(today.day, end_of_last.day))
    past_due = select(func.sum(Invoice.balance)).where(
        Invoice.balance > 0, Invoice.due_date < today
    )
    return Month(
        this=_up_to(actor, today),
        last=_up_to(actor, a_month_ago),
        past_due=db.session.scalar(past_due) or ZERO,
    )


def _up_to(actor: Actor, day: date) -> Stretch:
    days = WorkFilter(from_date=day.replace(day=1), to_date=day)
    return Stretch(
        from_date=days.from_date,
        to_date=day,
        cost=totals(days).cost,
        tonnes=total_tonnes(actor, days),
        owed=_owed_on(day),
    )


def _owed_on(day: date) -> Decimal:
    """One customer's credit does not come off another's debt."""
    documents = select(Invoice.customer_id, func.sum(Invoice.total)).where(
        Invoice.number.is_not(None), Invoice.issue_date <= day
    )
    entries = select(Payment.customer_id, func.sum(Payment.effect)).where(Payment.date <= day)
    balances: dict[int | None, Decimal] = defaultdict(Decimal)
    for sums in (documents.group_by(Invoice.customer_id), entries.group_by(Payment.customer_id)):
        for customer_id, amount in db.session.execute(sums):
            balances[customer_id] += amount
    return sum((max(balance, ZERO) for balance in balances.values()), ZERO)
