"""How long an open invoice has been past due, and what many invoices come to."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ColumnElement, case, func, select, type_coerce

from aso.foundation.core import clock
from aso.foundation.core.columns import Exact
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.money.invoices.models import Invoice


class Age(StrEnum):
    NOT_DUE = "notDue"
    # All of the four below.
    PAST_DUE = "pastDue"
    UP_TO_30 = "upTo30"
    UP_TO_60 = "upTo60"
    UP_TO_90 = "upTo90"
    OVER_90 = "over90"


# The least and the most days past due. An invoice is not late on its due date.
_DAYS: dict[str, tuple[int | None, int | None]] = {
    Age.NOT_DUE: (None, 0),
    Age.PAST_DUE: (1, None),
    Age.UP_TO_30: (1, 30),
    Age.UP_TO_60: (31, 60),
    Age.UP_TO_90: (61, 90),
    Age.OVER_90: (91, None),
}


@dataclass(frozen=True)
class InvoiceTotal:
    count: int
    draft_count: int
    net: Decimal
    total: Decimal
    left_to_pay: Decimal
    past_due: Decimal


def is_of_age(age: str) -> ColumnElement[bool]:
    """Only an open invoice has one."""
    least, most = _DAYS[age]
    condition: ColumnElement[bool] = Invoice.balance > 0
    if least is not None:
        condition &= Invoice.due_date <= clock.today() - least * DAY
    if most is not None:
        condition &= Invoice.due_date >= clock.today() - most * DAY
    return condition


def or_zero(
    amount: ColumnElement[Decimal] | ColumnElement[Decimal | None],
) -> ColumnElement[Decimal]:
    return type_coerce(func.coalesce(amount, 0), Exact)


def left_of(condition: ColumnElement[bool]) -> ColumnElement[Decimal]:
    """The sum of the balances of the invoices that meet it."""
    return or_zero(func.sum(case((condition, Invoice.balance))))


def total_of(conditions: Sequence[ColumnElement[bool]]) -> InvoiceTotal:
    sums = select(
        func.count(Invoice.id),
        func.count(Invoice.id) - func.count(Invoice.number),
        or_zero(func.sum(Invoice.net)),
        or_zero(func.sum(Invoice.total)),
        left_of(Invoice.balance > 0),
        left_of(is_of_age(Age.PAST_DUE)),
    )
    return InvoiceTotal(*db.session.execute(sums.where(*conditions)).one())
