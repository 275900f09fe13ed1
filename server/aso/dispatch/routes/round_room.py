"""Whether a truck's shift has room for one more pickup, judged without a road server."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import pairwise

from sqlalchemy import select

from aso.dispatch.roads.travel import SECONDS_PER_METRE
from aso.dispatch.routes.loads import Load, LoadFinder, total
from aso.dispatch.routes.modelling import empty_truck, unload_seconds
from aso.dispatch.routes.models import Route, Stop
from aso.dispatch.routes.round_orders import DayPickup
from aso.dispatch.routes.shifts import shift_of
from aso.dispatch.routes.times import seconds_at
from aso.dispatch.routes.vehicles import Equipment
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.geography import metres_between
from aso.records.fleet.models import Depot


@dataclass
class Routed:
    """What a stored route holds, and when it is back."""

    pickup_ids: set[int] = field(default_factory=set)
    ends_at: datetime | None = None


def routed_on(day: date) -> dict[int, Routed]:
    """By driver."""
    stops = select(Route.driver_id, Stop.pickup_ids, Stop.eta).join(Route.stops)
    routed: dict[int, Routed] = defaultdict(Routed)
    for driver_id, pickup_ids, eta in db.session.execute(
        stops.where(Route.date == day, Stop.eta.is_not(None)).order_by(Stop.position)
    ):
        routed[driver_id].pickup_ids.update(pickup_ids)
        routed[driver_id].ends_at = eta
    return routed


class Room:
    """It goes by the stored route as far as that has the pickups, and by straight lines beyond."""

    def __init__(
        self,
        day: date,
        equipment: Equipment,
        sites: Sequence[Depot],
        pickups: Sequence[DayPickup],
        routed: Routed,
        loads: LoadFinder,
    ) -> None:
        """`pickups` are in the order of driving."""
        self._loads = loads
        shift = shift_of(equipment.vehicle, day)
        self._truck = empty_truck(equipment.vehicle, 0, shift, ())
        yard = equipment.yard
        self._yard = [(yard.lat, yard.lon)] if yard else []
        self._unloading_s = _unloading_seconds(sites, pickups)
        self._load = total(map(self._load_of, pickups))

        known = [pickup for pickup in pickups if pickup.id in routed.pickup_ids]
        if routed.ends_at and len(known) == len(routed.pickup_ids) > 0:
            ends = seconds_at(day, routed.ends_at) - self._seconds_for(known)
        else:
            ends = shift.starts + self._truck.break_seconds
        self._spare_s = shift.ends - ends - self._seconds_for(pickups)

        # A truck that is behind still has its open stops to do.
        now = seconds_at(day, clock.now())
        work_ahead = total(self._load_of(pickup) for pickup in pickups if pickup.is_open)
        self._spare_s = min(self._spare_s, shift.ends - now - work_ahead.seconds)

    def holds(self, pickup: DayPickup, detour_m: float) -> bool:
        return self._seconds_added(pickup, detour_m) <= self._spare_s

    def take(self, pickup: DayPickup, detour_m: float) -> None:
        self._spare_s -= self._seconds_added(pickup, detour_m)
        self._load = total([self._load, self._load_of(pickup)])

    def _load_of(self, pickup: DayPickup) -> Load:
        return self._loads.of(pickup.service_id, pickup.quantity)

    def _seconds_added(self, pickup: DayPickup, detour_m: float) -> float:
        with_it = total([self._load, self._load_of(pickup)])
        working_s = self._working_seconds(with_it) - self._working_seconds(self._load)
        return detour_m * SECONDS_PER_METRE + working_s

    def _seconds_for(self, pickups: Sequence[DayPickup]) -> float:
        path = [*self._yard, *(each.point for each in pickups if each.point), *self._yard]
        metres = sum(metres_between(*leg) for leg in pairwise(path))
        return metres * SECONDS_PER_METRE + self._working_seconds(
            total(map(self._load_of, pickups))
        )

    def _working_seconds(self, load: Load) -> float:
        """At the stops, and to unload."""
        fills = max(load.kg / self._truck.max_kg, load.litres / self._truck.max_litres)
        return load.seconds + math.ceil(fills) * self._unloading_s


def _unloading_seconds(sites: Sequence[Depot], pickups: Collection[DayPickup]) -> float:
    """From the middle of the round to the nearest site, and back."""
    points = [pickup.point for pickup in pickups if pickup.point]
    if not points:
        return 0
    middle = points[len(points) // 2]
    trips = (
        2 * metres_between(middle, (site.lat, site.lon)) * SECONDS_PER_METRE + unload_seconds(site)
        for site in sites
    )
    return min(trips, default=0)
