"""The figures behind the charts."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import func, select

from aso.dispatch.routes.models import Route
from aso.foundation.core.database import db
from aso.insight.statistics.filters import WorkFilter
from aso.insight.statistics.queries import PICKUP_COUNT, ZERO, each_of
from aso.money.charges.models import Charge
from aso.records.accounts.models import User
from aso.work.pickups.models import FailureReason, Pickup, PickupState


@dataclass(frozen=True)
class DayTotal:
    date: dt.date
    cost: Decimal
    pickup_count: int


@dataclass(frozen=True)
class FailureCount:
    reason: FailureReason | None
    count: int


@dataclass
class DriverTotal:
    driver_id: int | None
    fullname: str | None = None
    cost: Decimal = ZERO
    pickup_count: int = 0
    distance_m: int = 0
    # The done pickups of the days that have a distance.
    routed_count: int = 0


def by_day(asked: WorkFilter) -> list[DayTotal]:
    days = db.session.execute(
        select(Charge.date, func.sum(Charge.amount), PICKUP_COUNT)
        .where(asked.on(Charge))
        .group_by(Charge.date)
        .order_by(Charge.date)
    )
    return [DayTotal(date=day, cost=cost or ZERO, pickup_count=count) for day, cost, count in days]


def failures(asked: WorkFilter) -> list[FailureCount]:
    """The commonest reason first."""
    counts = db.session.execute(
        select(Pickup.reason, func.count(Pickup.id))
        .where(asked.on_pickups(PickupState.FAILED))
        .group_by(Pickup.reason)
        .order_by(func.count(Pickup.id).desc(), Pickup.reason)
    )
    return [FailureCount(reason=reason, count=count) for reason, count in counts]


def by_driver(asked: WorkFilter) -> list[DriverTotal]:
    """The highest cost first. A day's route counts only if a pickup was done on it."""
    distances = _distances(asked)
    days = (
        select(Charge.driver_id, Charge.date, func.sum(Charge.amount), PICKUP_COUNT)
        .where(asked.on(Charge))
        .group_by(Charge.driver_id, Charge.date)
    )
    # Two queries, since each can then walk the index.
    with_driver = db.session.execute(days.where(each_of(Charge.driver_id, "ab_user"))).all()
    without_driver = db.session.execute(days.where(Charge.driver_id.is_(None))).all()

    totals: dict[int | None, DriverTotal] = {}
    for driver_id, day, cost, pickup_count in [*with_driver, *without_driver]:
        total = totals.setdefault(driver_id, DriverTotal(driver_id))
        total.cost += cost or ZERO
        total.pickup_count += pickup_count
        if pickup_count and (driver_id, day) in distances:
            total.distance_m += distances[driver_id, day]
            total.routed_count += pickup_count
    for driver in db.session.scalars(select(User).where(User.id.in_(totals))):
        totals[driver.id].fullname = driver.name
    return sorted(totals.values(), key=lambda total: total.cost, reverse=True)


def _distances(asked: WorkFilter) -> dict[tuple[int | None, dt.date], int]:
    """Of the stored routes, by driver and day. No part of them is one customer's."""
    if not asked.is_for_everyone:
        return {}
    routes = select(Route.driver_id, Route.date, Route.distance_m).where(
        Route.date.between(asked.from_date, asked.to_date), Route.distance_m > 0
    )
    return {(driver_id, day): metres for driver_id, day, metres in db.session.execute(routes)}
