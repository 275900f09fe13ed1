"""Open pickups whose day has passed. A night shift's day goes on after midnight."""

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.ports import Port
from aso.work.pickups.models import Pickup, PickupState

# The ids of those who are still at yesterday's open work. Dispatch knows their shifts.
drivers_still_out = Port[[], list[int]]()


def is_overdue() -> ColumnElement[bool]:
    is_past = (Pickup.state == PickupState.PLANNED) & (Pickup.date < clock.today())
    return is_past & ~_is_under_way()


def ids_under_way() -> list[int]:
    return list(db.session.scalars(select(Pickup.id).where(_is_under_way()).order_by(Pickup.id)))


def _is_under_way() -> ColumnElement[bool]:
    return (
        (Pickup.state == PickupState.PLANNED)
        & (Pickup.date == clock.today() - DAY)
        # Never null, so that it can be negated.
        & Pickup.driver_id.is_not(None)
        & Pickup.driver_id.in_(drivers_still_out())
    )
