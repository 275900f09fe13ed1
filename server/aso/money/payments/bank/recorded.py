"""Transfers that the office recorded or ticked itself, and that no statement has shown yet."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.money.payments.models import Method, Origin, Payment, PaymentKind

# A transfer takes up to so long.
_ON_ITS_WAY = 4 * DAY
# And the office may tick it as much later, with that day's date.
_TICKED_LATE = 31 * DAY

IS_UNCONFIRMED = (
    (Payment.origin != Origin.STATEMENT)
    & (Payment.method == Method.BANK)
    & Payment.reversed_on.is_(None)
)


@dataclass(frozen=True)
class Recorded:
    id: int
    customer_id: int | None
    date: dt.date
    # Negative for a refund.
    amount: Decimal
    variable_symbol: str | None
    is_tick: bool
    invoice_ids: Sequence[int]

    def is_within_days(self, day: dt.date) -> bool:
        return abs(self.date - day) <= _ON_ITS_WAY

    def may_date_from(self, day: dt.date) -> bool:
        """A refund may be recorded long before it is sent. Money that comes in cannot."""
        before = _TICKED_LATE if self.amount < 0 else _ON_ITS_WAY
        return day - before <= self.date <= day + _TICKED_LATE


class Records:
    """Those of some customers, and anyone's that have one of some amounts around some days."""

    def __init__(
        self,
        customer_ids: Collection[int],
        amounts: Collection[Decimal],
        days: Collection[dt.date],
        only_waiting: bool = False,
    ) -> None:
        conditions: list[ColumnElement[bool]] = []
        for ids in batches(sorted(customer_ids)):
            conditions.append(Payment.customer_id.in_(ids))
        for some in batches(sorted({abs(amount) for amount in amounts})):
            around = Payment.date.between(min(days) - _TICKED_LATE, max(days) + _TICKED_LATE)
            alike = Payment.amount.in_(some) & around
            conditions.append(alike & Payment.customer_id.is_(None) if only_waiting else alike)
        query = select(
            Payment.id,
            Payment.customer_id,
            Payment.kind,
            Payment.date,
            Payment.amount,
            Payment.variable_symbol,
            Payment.origin,
            Payment.wishes,
        ).where(IS_UNCONFIRMED)
        rows = {row.id: row for each in conditions for row in db.session.execute(query.where(each))}
        self.by_customer: dict[int | None, list[Recorded]] = defaultdict(list)
        self.by_amount: dict[Decimal, list[Recorded]] = defaultdict(list)
        for _, row in sorted(rows.items()):
            record = Recorded(
                id=row.id,
                customer_id=row.customer_id,
                date=row.date,
                amount=-row.amount if row.kind == PaymentKind.REFUND else row.amount,
                variable_symbol=row.variable_symbol,
                is_tick=row.origin == Origin.MARKED,
                invoice_ids=[wish.invoice_id for wish in row.wishes],
            )
            self.by_customer[record.customer_id].append(record)
            self.by_amount[record.amount].append(record)

    def take(self, record: Recorded) -> None:
        """It stands for one item only."""
        self.by_customer[record.customer_id].remove(record)
        self.by_amount[record.amount].remove(record)

    def like(
        self, customer_id: int | None, invoice_id: int | None, amount: Decimal, day: dt.date
    ) -> list[Recorded]:
        """The customer's that this money may be, the likeliest first."""
        found = []
        for record in self.by_customer[customer_id]:
            if invoice_id in record.invoice_ids and amount > 0:
                # A tick says nothing of how much came, and whoever types a sum may round it.
                is_like = record.is_tick or abs(record.amount - amount) < 1
            elif invoice_id and record.invoice_ids and amount > 0:
                # For another invoice, though perhaps by mistake.
                is_like = record.amount == amount and record.date == day and not record.is_tick
            else:
                is_like = record.amount == amount and record.may_date_from(day)
            if is_like:
                found.append(record)
        return sorted(found, key=lambda record: (record.amount != amount, abs(record.date - day)))

    def adding_up_to(self, customer_id: int, amount: Decimal, day: dt.date) -> list[Recorded]:
        """One transfer may have paid several invoices, which were ticked together."""
        by_day = defaultdict(list)
        for record in self.by_customer[customer_id]:
            if record.amount * amount > 0 and record.may_date_from(day):
                by_day[record.date].append(record)
        for records in by_day.values():
            if len(records) > 1 and sum(record.amount for record in records) == amount:
                return records
        return []
