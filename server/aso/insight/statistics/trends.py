"""The figures behind the charts."""

from collections import defaultdict
from decimal import Decimal

from sqlalchemy import func, select

from aso.dispatch.routes.models import Route
from aso.foundation.core.database import db
from aso.foundation.web.schemas import Data, period_of
from aso.insight.statistics.queries import PICKUP_COUNT, each_of, within
from aso.money.charges.models import Charge
from aso.records.accounts.models import User
from aso.work.pickups.models import Pickup, PickupState


def by_day(asked: Data) -> list[Data]:
    days = (
        select(Charge.date, func.sum(Charge.amount), PICKUP_COUNT)
        .where(*within(Charge, asked))
        .group_by(Charge.date)
    )
    rows = db.session.execute(days.order_by(Charge.date))
    return [
        {"date": day, "cost": cost or Decimal(0), "pickup_count": count}
        for day, cost, count in rows
    ]


def failures(asked: Data) -> list[Data]:
    counts = select(Pickup.reason, func.count(Pickup.id)).where(
        Pickup.state == PickupState.FAILED, *within(Pickup, asked)
    )
    rows = db.session.execute(
        counts.group_by(Pickup.reason).order_by(func.count(Pickup.id).desc(), Pickup.reason)
    )
    return [{"reason": reason, "count": count} for reason, count in rows]


def by_driver(asked: Data) -> list[Data]:
    """Kilometres are those of the stored routes, over the pickups done on their days.

    A customer has none.
    """
    period = Route.date.between(*period_of(asked))
    routes = select(Route.driver_id, Route.date, Route.distance_m).where(
        period, Route.distance_m > 0
    )
    metres = (
        {}
        if "customer_id" in asked
        else {(id, day): m for id, day, m in db.session.execute(routes)}
    )
    rows: dict[int | None, Data] = defaultdict(
        lambda: {"cost": Decimal(0), "pickup_count": 0, "distance_m": 0, "routed_count": 0}
    )
    days = select(Charge.date, Charge.driver_id, func.sum(Charge.amount), PICKUP_COUNT).where(
        *within(Charge, asked)
    )
    parts = each_of(Charge.driver_id, "ab_user"), Charge.driver_id.is_(None)
    days = days.group_by(Charge.driver_id, Charge.date)
    for day, id, cost, count in (
        row for part in parts for row in db.session.execute(days.where(part))
    ):
        row = rows[id]
        row["cost"] += cost or 0
        row["pickup_count"] += count
        if count and id and (id, day) in metres:
            row["distance_m"] += metres[id, day]
            row["routed_count"] += count
    names = {
        user.id: user.name for user in db.session.scalars(select(User).where(User.id.in_(rows)))
    }
    found = [row | {"driver_id": id, "fullname": names.get(id or 0)} for id, row in rows.items()]
    return sorted(found, key=lambda row: -row["cost"])
