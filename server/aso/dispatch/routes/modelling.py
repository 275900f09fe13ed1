"""A place, a depot and a vehicle as the planner's task, site and truck, for any day.

`span` covers the shifts of all trucks that may come, and decides which day's hours are meant.
"""

from collections.abc import Iterable
from datetime import time
from typing import Protocol

from aso.dispatch.routes.loads import Load
from aso.dispatch.routes.shifts import Shift, hours_in
from aso.dispatch.routes.times import HOUR, MINUTE
from aso.planner.model import UNLIMITED, Site, Task, Truck
from aso.records.fleet.models import Depot, Vehicle

USUAL_UNLOAD_MINUTES = 15
# The break is due half-way through the shift, or after this long.
LONGEST_WITHOUT_BREAK = 4 * HOUR + 30 * MINUTE


class HasWindow(Protocol):
    @property
    def window_from(self) -> time | None: ...
    @property
    def window_to(self) -> time | None: ...


def task_at(
    place: HasWindow, node: int, span: Shift, load: Load, services: Iterable[int], units: int = 1
) -> Task:
    return Task(
        node=node,
        seconds=load.seconds,
        kg=load.kg,
        litres=load.litres,
        services=frozenset(services),
        units=units,
        **vars(hours_in(span, place.window_from, place.window_to)),
    )


def site_at(depot: Depot, node: int, span: Shift) -> Site:
    return Site(
        node=node,
        seconds=unload_seconds(depot),
        services=frozenset(depot.service_ids) or None,
        **vars(hours_in(span, depot.open_from, depot.open_to)),
    )


def unload_seconds(depot: Depot | None) -> int:
    minutes = depot.unload_minutes if depot else None
    return MINUTE * (USUAL_UNLOAD_MINUTES if minutes is None else minutes)


def empty_truck(
    vehicle: Vehicle | None, yard_node: int, shift: Shift, services: Iterable[int]
) -> Truck:
    """At its yard, as its shift starts. Without a vehicle it has no limits."""
    vehicle = vehicle or Vehicle()
    until_break = min(LONGEST_WITHOUT_BREAK, (shift.ends - shift.starts) // 2)
    litres = vehicle.capacity_litres
    return Truck(
        start=yard_node,
        end=yard_node,
        leaves=shift.starts,
        back_by=shift.ends,
        max_kg=int(vehicle.capacity_kg or UNLIMITED),
        max_litres=int(litres * vehicle.compaction) if litres else UNLIMITED,
        services=frozenset(services),
        break_seconds=(vehicle.break_minutes or 0) * MINUTE,
        # It may come a little sooner or later, if the truck waits then.
        break_from=shift.starts + until_break // 2,
        break_due=shift.starts + until_break,
        break_by=shift.starts + min(LONGEST_WITHOUT_BREAK, 3 * until_break // 2),
    )
