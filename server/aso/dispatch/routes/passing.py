"""Which round passes a place on a day, and could take one more pickup there."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from aso.dispatch.routes.round_fitting import candidates_on
from aso.dispatch.routes.round_orders import DayPickup, round_orders
from aso.foundation.core.geography import Point
from aso.records.fleet.lookup import Fleet
from aso.records.fleet.queries import absent_on
from aso.work.pickups.models import PickupState

# In a straight line, there and back. About ten minutes of driving.
LONGEST_DETOUR_M = 6000


@dataclass(frozen=True)
class Passing:
    driver_id: int
    round_name: str | None
    detour_metres: int


def round_passing(
    day: date, fleet: Fleet, point: Point, service_id: int, quantity: Decimal
) -> Passing | None:
    """Of those that carry the service and have time for it, the one that it takes least far."""
    wanted = DayPickup(
        id=0,
        version=0,
        service_plan_id=None,
        rule_date=None,
        date=day,
        driver_id=None,
        service_id=service_id,
        quantity=quantity,
        state=PickupState.PLANNED,
        is_assigned=False,
        is_fitted=False,
        lat=point[0],
        lon=point[1],
    )
    orders = round_orders(day, fleet)
    absent_ids = absent_on(day)
    carriers = {
        driver_id: order
        for driver_id, order in orders.items()
        if driver_id not in absent_ids
        and (order.vehicle is None or service_id in order.vehicle.service_ids)
    }
    passing = []
    for candidate in candidates_on(day, carriers, fleet, [wanted]):
        if service_id not in candidate.service_ids or not candidate.path:
            continue
        detour_m, _ = candidate.cheapest_gap(point)
        if detour_m <= LONGEST_DETOUR_M and candidate.room.holds(wanted, detour_m):
            shares = orders[candidate.driver_id].shares
            round_name = shares[0].round.name if shares else None
            passing.append(Passing(candidate.driver_id, round_name, round(detour_m)))
    return min(passing, key=lambda each: each.detour_metres, default=None)
