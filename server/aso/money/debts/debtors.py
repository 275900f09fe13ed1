"""The customers whose account is not even, with what they owe by its age."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, case, func, select

from aso.foundation.core.database import db
from aso.money.invoices.ageing import Age, is_of_age, left_of, or_zero
from aso.money.invoices.models import Invoice
from aso.money.reminders.models import COUNTED, Reminder
from aso.records.customers.models import Customer

_AGES = [age.name.lower() for age in Age]


class Debtors:
    """One query, which a list filters and sorts by its `columns`. It has the deactivated too."""

    def __init__(self) -> None:
        sums = [left_of(is_of_age(age)).label(age.name.lower()) for age in Age]
        aged = (
            select(Invoice.customer_id, *sums)
            .where(Invoice.balance > 0)
            .group_by(Invoice.customer_id)
            .subquery()
        )
        last = Reminder.__table__.alias()
        last_id = (
            select(func.max(Reminder.id))
            .where(Reminder.customer_id == Customer.id, Reminder.status.in_(COUNTED))
            .correlate(Customer)
            .scalar_subquery()
        )
        self.rows = (
            select(
                Customer.id,
                Customer.name,
                Customer.name_key,
                Customer.ico,
                Customer.email,
                Customer.phone,
                Customer.is_active,
                Customer.is_reminder_exempt,
                Customer.balance,
                Customer.overdue_since.label("overdue_since"),
                *(or_zero(aged.c[name]).label(name) for name in _AGES),
                last.c.id.label("reminder_id"),
                last.c.date.label("reminded_on"),
                last.c.step.label("reminder_step"),
            )
            .select_from(Customer)
            .outerjoin(aged, aged.c.customer_id == Customer.id)
            .outerjoin(last, last.c.id == last_id)
            .where(Customer.balance != 0)
        )
        self.columns = self.rows.selected_columns

    def total(self, conditions: Sequence[ColumnElement[bool]] = ()) -> Any:
        """One customer's credit does not lessen what the others owe."""
        each = self.rows.where(*conditions).subquery().c
        sums = select(
            func.count(each.id).label("customer_count"),
            func.count(case((each.past_due > 0, 1))).label("past_due_count"),
            or_zero(func.sum(case((each.balance > 0, each.balance)))).label("owed"),
            or_zero(-func.sum(case((each.balance < 0, each.balance)))).label("credit"),
            *(or_zero(func.sum(each[name])).label(name) for name in _AGES),
        )
        return db.session.execute(sums).one()
