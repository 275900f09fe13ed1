"""Totals over charges."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import QueryableAttribute

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.insight.statistics.filters import WorkFilter
from aso.money.charges.models import SKIP_JOB_KINDS, Charge, ChargeKind
from aso.work.pickups.models import Pickup, PickupState
from aso.work.usings.models import Using

ZERO = Decimal(0)
# A done pickup has exactly one such charge, since the difference in a weight has no quantity.
_IS_FOR_THE_WORK = Charge.kind.in_([ChargeKind.SERVICE, *SKIP_JOB_KINDS]) & Charge.quantity.is_not(
    None
)
PICKUP_COUNT = func.count(case((_IS_FOR_THE_WORK, Charge.pickup_id)))
UNPRICED_COUNT = func.count() - func.count(Charge.amount)


@dataclass(frozen=True)
class Totals:
    cost: Decimal
    unpriced_count: int
    pickup_count: int
    service_using_count: int


def totals(asked: WorkFilter) -> Totals:
    charged = select(func.sum(Charge.amount), UNPRICED_COUNT).where(asked.on(Charge))
    done = select(func.count(Pickup.id)).where(asked.on_pickups(PickupState.DONE))
    ordered = select(func.count(Using.id)).where(~Using.is_cancelled, asked.on(Using))
    cost, unpriced_count = db.session.execute(charged).one()
    return Totals(
        cost=cost or ZERO,
        unpriced_count=unpriced_count,
        pickup_count=db.session.scalar(done) or 0,
        service_using_count=db.session.scalar(ordered) or 0,
    )


def each_of(column: QueryableAttribute[Any], table_name: str) -> ColumnElement[bool]:
    """True of every row that has a value.

    It leads SQLite to walk that column's index, one value's dates at a time.
    """
    if db.engine.name == "sqlite":
        return column.in_(select(table(table_name).c.id))
    return column.is_not(None)
