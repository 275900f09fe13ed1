"""Totals over charges. The caller's scope narrows each of them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import QueryableAttribute

from aso.foundation.core.actor import Permission
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.web.access import current_actor
from aso.foundation.web.schemas import Data, period_of
from aso.money.charges.models import Charge, ChargeKind
from aso.work.pickups.models import Pickup, PickupState
from aso.work.usings.models import Using

# For each way to group: the charge's column, the field of the answer, and the table with its names.
GROUPS = {
    "customer": (Charge.customer_id, "customer", "customers"),
    "place": (Charge.pickup_place_id, "pickup_place", "places"),
    "service": (Charge.service_id, "service", "services"),
    "month": (Charge.month, "month", None),
}
# A done pickup has exactly one charge of this kind.
PICKUP_COUNT = func.count(case((Charge.kind == ChargeKind.SERVICE, Charge.pickup_id)))
_UNPRICED = func.count() - func.count(Charge.amount)


def totals(asked: Data) -> Data:
    cost, unpriced = db.session.execute(
        select(func.sum(Charge.amount), _UNPRICED).where(*within(Charge, asked))
    ).one()
    done = select(func.count(Pickup.id)).where(
        Pickup.state == PickupState.DONE, *within(Pickup, asked)
    )
    ordered = select(func.count(Using.id)).where(~Using.is_cancelled, *within(Using, asked))
    return {
        "cost": cost or Decimal(0),
        "unpriced_count": unpriced,
        "pickup_count": db.session.scalar(done),
        "service_using_count": db.session.scalar(ordered),
    }


def aggregated(asked: Data, group_by: Sequence[str]) -> list[Data]:
    groups = [GROUPS[name] for name in group_by]
    rows = _months(asked) if list(group_by) == ["month"] else _sums(asked, groups)
    for _, field, named_in in groups:
        names = _names(named_in, {row[field] for row in rows}) if named_in else {}
        for row in rows:
            row.setdefault("order", []).append(names[row[field]].name_key if names else row[field])
            if names:
                row[f"{field}_id"], row[field] = row[field], names[row[field]]
    rows.sort(key=lambda row: row["order"])
    zeros = {"cost": Decimal(0), "quantity": Decimal(0)}
    return [
        row | {name: row[name] or zero for name, zero in zeros.items()} | {"id": n}
        for n, row in enumerate(rows, 1)
    ]


def each_of(column: QueryableAttribute[Any], table_name: str) -> ColumnElement[bool]:
    """True of every row that has a value.

    It leads SQLite to walk that column's index, one value's dates at a time.
    """
    return (
        column.in_(select(table(table_name).c.id))
        if db.engine.name == "sqlite"
        else column.is_not(None)
    )


def _sums(asked: Data, groups: Sequence[tuple[Any, str, str | None]]) -> list[Data]:
    keys = [column.label(field) for column, field, _ in groups]
    sums = select(
        *keys,
        func.sum(Charge.quantity).label("quantity"),
        func.sum(Charge.weight_kg).label("weight_kg"),
        func.sum(Charge.amount).label("cost"),
        PICKUP_COUNT.label("pickup_count"),
        _UNPRICED.label("unpriced_count"),
    ).where(*within(Charge, asked))
    column, _, named_in = groups[0]
    if named_in and "customer_id" not in asked and current_actor().can(Permission.SEE_OFFICE):
        sums = sums.where(each_of(column, named_in))
    return [dict(row) for row in db.session.execute(sums.group_by(*keys)).mappings()]


def _months(asked: Data) -> list[Data]:
    """Days come in the order of an index, so adding them up here is quicker than sorting by month
    there.
    """
    months: dict[str, Data] = {}
    for day in _sums(asked, [(Charge.date, "day", None)]):
        month = months.setdefault(f"{day.pop('day'):%Y-%m}", dict.fromkeys(day))
        month |= {
            name: (month[name] or 0) + value for name, value in day.items() if value is not None
        }
    return [sums | {"month": month} for month, sums in months.items()]


def _names(table_name: str, ids: set[int]) -> dict[int, Any]:
    named = table(table_name).c
    return {
        row.id: row
        for row in db.session.execute(
            select(named.id, named.name, named.name_key).where(named.id.in_(ids))
        )
    }


def within(model: type[Charge | Pickup | Using], asked: Data) -> list[ColumnElement[bool]]:
    period = model.date.between(*period_of(asked))
    return [
        period,
        *([model.customer_id == asked["customer_id"]] if "customer_id" in asked else []),
    ]
