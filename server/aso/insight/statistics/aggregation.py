"""Charges in groups, which add up to the totals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import QueryableAttribute

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, month_end
from aso.foundation.core.models import table
from aso.insight.statistics.filters import WorkFilter
from aso.insight.statistics.queries import PICKUP_COUNT, UNPRICED_COUNT, ZERO, each_of
from aso.money.charges.models import Charge


class GroupBy(StrEnum):
    CUSTOMER = "customer"
    PLACE = "place"
    SERVICE = "service"
    MONTH = "month"


@dataclass(frozen=True)
class Grouping:
    column: QueryableAttribute[Any]
    # The field of `Group` that shows it.
    field: str
    # The table that the column points at, if it does.
    table_name: str | None = None


GROUPINGS = {
    GroupBy.CUSTOMER: Grouping(Charge.customer_id, "customer", "customers"),
    GroupBy.PLACE: Grouping(Charge.pickup_place_id, "pickup_place", "places"),
    GroupBy.SERVICE: Grouping(Charge.service_id, "service", "services"),
    GroupBy.MONTH: Grouping(Charge.month, "month"),
}


@dataclass(frozen=True)
class Name:
    id: int
    name: str
    sort_key: bytes


@dataclass(kw_only=True)
class Group:
    # Its place in the list, from 1.
    id: int = 0
    # Only what the charges are grouped by is set.
    customer_id: int | None = None
    customer: Name | None = None
    pickup_place_id: int | None = None
    pickup_place: Name | None = None
    service_id: int | None = None
    service: Name | None = None
    month: str | None = None

    quantity: Decimal
    weight_kg: Decimal | None
    cost: Decimal
    pickup_count: int
    unpriced_count: int


def aggregated(actor: Actor, asked: WorkFilter, group_by: Sequence[GroupBy]) -> list[Group]:
    """In the order of their names."""
    groupings = [GROUPINGS[each] for each in group_by]
    others = [GROUPINGS[each] for each in group_by if each != GroupBy.MONTH]
    if GroupBy.MONTH not in group_by:
        groups = _by_columns(actor, asked, others)
    elif others:
        groups = _month_by_month(actor, asked, others)
    else:
        groups = _by_month(asked)
    return _in_order(groups, groupings)


def _in_order(groups: list[Group], groupings: Sequence[Grouping]) -> list[Group]:
    """It gives them their names and their ids."""
    # Sorts are stable, so the first grouping, which is sorted last, decides most.
    for grouping in reversed(groupings):
        if grouping.table_name:
            _name_and_sort(groups, grouping, grouping.table_name)
        else:
            groups.sort(key=lambda group: group.month or "")
    for number, group in enumerate(groups, 1):
        group.id = number
    return groups


def _sums(asked: WorkFilter, *keys: QueryableAttribute[Any]) -> Any:
    return (
        select(
            *keys,
            func.coalesce(func.sum(Charge.quantity), ZERO).label("quantity"),
            func.sum(Charge.weight_kg).label("weight_kg"),
            func.coalesce(func.sum(Charge.amount), ZERO).label("cost"),
            PICKUP_COUNT.label("pickup_count"),
            UNPRICED_COUNT.label("unpriced_count"),
        )
        .where(asked.on(Charge))
        .group_by(*keys)
    )


def _by_columns(actor: Actor, asked: WorkFilter, groupings: Sequence[Grouping]) -> list[Group]:
    sums = _sums(asked, *(grouping.column for grouping in groupings))
    first = groupings[0]
    # One customer's charges are found sooner by their own index.
    if first.table_name and asked.is_for_everyone and actor.can(Permission.SEE_OFFICE):
        sums = sums.where(each_of(first.column, first.table_name))
    return [Group(**row) for row in db.session.execute(sums).mappings()]


def _month_by_month(actor: Actor, asked: WorkFilter, groupings: Sequence[Grouping]) -> list[Group]:
    """Each month's groups come in the order of an index, which does not have the month."""
    groups = []
    rest = asked
    while first := db.session.scalar(select(func.min(Charge.date)).where(rest.on(Charge))):
        last = min(month_end(first), asked.to_date)
        month = replace(asked, from_date=first, to_date=last, is_part_of_open_period=asked.is_open)
        for group in _by_columns(actor, month, groupings):
            group.month = f"{first:%Y-%m}"
            groups.append(group)
        if last == asked.to_date:
            break
        rest = replace(asked, from_date=last + DAY)
    return groups


def _by_month(asked: WorkFilter) -> list[Group]:
    """Days come in the order of an index, so adding them up here is quicker than sorting in SQL."""
    days_by_month = defaultdict(list)
    for day in db.session.execute(_sums(asked, Charge.date)):
        days_by_month[f"{day.date:%Y-%m}"].append(day)
    groups = []
    for month, days in days_by_month.items():
        weights = [day.weight_kg for day in days if day.weight_kg is not None]
        group = Group(
            month=month,
            quantity=sum((day.quantity for day in days), ZERO),
            weight_kg=sum(weights, ZERO) if weights else None,
            cost=sum((day.cost for day in days), ZERO),
            pickup_count=sum(day.pickup_count for day in days),
            unpriced_count=sum(day.unpriced_count for day in days),
        )
        groups.append(group)
    return groups


def _name_and_sort(groups: list[Group], grouping: Grouping, table_name: str) -> None:
    ids = [getattr(group, grouping.column.key) for group in groups]
    # A bare table, since the records that a visible charge points at are not narrowed.
    named = table(table_name).c
    rows = db.session.execute(
        select(named.id, named.name, named.name_key).where(named.id.in_(set(ids)))
    )
    names = {id: Name(id=id, name=name, sort_key=sort_key) for id, name, sort_key in rows}
    for group, id in zip(groups, ids, strict=True):
        setattr(group, grouping.field, names[id])
    groups.sort(key=lambda group: getattr(group, grouping.field).sort_key)
