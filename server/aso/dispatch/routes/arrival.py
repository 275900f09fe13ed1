"""About when the truck comes, for a customer. It tells nothing of the rest of the route."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from aso.dispatch.routes.current import current_route
from aso.dispatch.routes.times import HOUR
from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from aso.foundation.core.scope import unscoped
from aso.work.pickups.models import Pickup, PickupState

_STEP = timedelta(minutes=30)
# The expected time is at least this far from both ends.
_MARGIN = timedelta(minutes=15)
# A longer span says no more than "today".
_WIDEST = timedelta(hours=3)
# After this, the crew has more likely gone home or forgotten to report.
_LONGEST_SILENCE_S = 2 * HOUR


@dataclass(frozen=True)
class Arrival:
    earliest: datetime | None = None
    latest: datetime | None = None


@unscoped()
def arrival_of(pickup: Pickup) -> Arrival:
    """Empty unless it is open, and on a route that is being driven today."""
    is_due = pickup.state == PickupState.PLANNED and not pickup.is_withdrawn
    # Yesterday's route may be a night shift's.
    is_current = clock.today() - DAY <= pickup.date <= clock.today()
    if not is_due or not is_current or pickup.driver_id is None:
        return Arrival()
    route = current_route(pickup.driver_id, pickup.date)
    etas = [stop.eta for stop in route.stops if stop.eta and pickup.id in stop.pickup_ids]
    if not etas or route.overdue_s > _LONGEST_SILENCE_S:
        return Arrival()
    # Of several loads, the first is what the customer waits for.
    eta = min(etas)

    # A silent truck may be at work without signal, and must not come before the bin is out.
    unheard = timedelta(seconds=route.overdue_s if route.is_silent else 0)
    earliest = _rounded_down(max(eta - unheard - _MARGIN, clock.now()))
    opens = pickup.pickup_place.window_from
    opens_at = None if opens is None else clock.instant_of(clock.day_of(eta), opens)
    if opens_at and opens_at <= eta:
        earliest = max(earliest, _rounded_down(opens_at))
    latest = max(_rounded_down(eta + _MARGIN) + _STEP, earliest + 2 * _STEP)
    has_passed = eta + 2 * _STEP < clock.now()
    if has_passed or latest - earliest > _WIDEST:
        return Arrival()
    return Arrival(earliest=earliest, latest=latest)


def _rounded_down(instant: datetime) -> datetime:
    return instant.replace(minute=instant.minute - instant.minute % 30, second=0, microsecond=0)
