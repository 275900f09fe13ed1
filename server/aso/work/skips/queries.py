"""Skips that stand too long, and how many are free."""

import datetime as dt
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Text, case, cast, false, func, or_, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.foundation.core.scope import unscoped
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState, SkipAction, is_among
from aso.work.skips.models import STANDING, HireState, SkipHire, SkipStock


@dataclass(frozen=True)
class Availability:
    """All are None for a size of which no stock is kept."""

    is_free: bool | None = None
    owned: int | None = None
    # Below zero if more are promised than owned.
    free: int | None = None


def is_standing_too_long() -> ColumnElement[bool]:
    """`SkipHire.is_standing_too_long`, in SQL."""
    services = table("services").c
    limits = db.session.execute(select(services.id, services.standing_days).where(services.is_skip))
    too_long = [
        (SkipHire.service_id == id) & (SkipHire.standing_since < clock.today() - days * DAY)
        for id, days in limits
    ]
    return SkipHire.standing_since.is_not(None) & or_(false(), *too_long)


def longest_standing_first() -> ColumnElement[str]:
    """Services have their own limits, so the oldest skip need not be one that stands too long."""
    group = case(
        (is_standing_too_long(), "1"),
        (SkipHire.state.in_(STANDING), "2"),
        (SkipHire.state == HireState.ORDERED, "3"),
        else_="4",
    )
    return group.concat(cast(func.coalesce(SkipHire.standing_since, SkipHire.date), Text))


@unscoped()
def availability(service_id: int, day: dt.date) -> Availability:
    """Skips of one size serve every waste. A skip is free again the day after its removal."""
    litres = db.session.get_one(Service, service_id).container_litres
    owned = db.session.scalar(select(SkipStock.owned).filter_by(container_litres=litres))
    if owned is None:
        return Availability()

    day = max(day, clock.today())
    is_out = SkipHire.state.in_(STANDING) | (
        (SkipHire.state == HireState.ORDERED) & (SkipHire.date <= day)
    )
    # Nobody can tell when an overdue removal will be done.
    removed_before = select(Pickup.id).where(
        Pickup.skip_hire_id == SkipHire.id,
        Pickup.skip_action == SkipAction.REMOVE,
        is_among(PickupState.PLANNED),
        Pickup.date.between(clock.today(), day - DAY),
    )
    out = (
        select(func.count(SkipHire.id))
        .join(SkipHire.service)
        .where(Service.container_litres == litres, is_out, ~removed_before.exists())
    )
    free = owned - db.session.scalars(out).one()
    return Availability(is_free=free > 0, owned=owned, free=free)
