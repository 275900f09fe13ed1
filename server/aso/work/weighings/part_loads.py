"""A pickup that is larger than the truck, and the loads before its last.

The pickup itself is reported, and so charged, once: after its last load.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.work.pickups.models import Pickup
from aso.work.weighings.models import PartLoad


@dataclass(frozen=True)
class Taken:
    """A `PartLoad`, with the units that were taken before it."""

    driver_id: int
    at: datetime
    before: int
    units: int

    @property
    def until(self) -> int:
        return self.before + self.units


def units_in(quantity: Decimal) -> int:
    """The equal parts of a pickup that may go in different loads."""
    return max(1, math.ceil(quantity))


def units_taken(loads: Sequence[Taken]) -> int:
    return loads[-1].until if loads else 0


def loads_taken_on(day: date) -> dict[int, list[Taken]]:
    """For the pickups of that date, whenever their loads were taken."""
    return _taken(Pickup.date == day)


def loads_taken_of(pickup_ids: Collection[int]) -> dict[int, list[Taken]]:
    return _taken(PartLoad.pickup_id.in_(pickup_ids))


@unscoped()
def _taken(which: ColumnElement[bool]) -> dict[int, list[Taken]]:
    """By pickup, in their order. Most pickups have none, and are left out."""
    query = select(PartLoad).join(Pickup).where(which).order_by(PartLoad.id)
    found: dict[int, list[Taken]] = defaultdict(list)
    for load in db.session.scalars(query):
        before = units_taken(found[load.pickup_id])
        found[load.pickup_id].append(Taken(load.driver_id, load.at, before, load.units))
    return dict(found)
