"""Plans, depots and vehicles as the planner's tasks, sites and trucks, on no day in particular."""

import math
from decimal import Decimal

from aso.dispatch.routes.day_problem import USUAL_UNLOAD_MINUTES
from aso.dispatch.routes.loads import Load
from aso.dispatch.routes.times import HOUR, MINUTE, seconds_of
from aso.dispatch.routes.trucks import LONGEST_WITHOUT_BREAK, USUAL_START
from aso.dispatch.week.contracts import Contract
from aso.planner.model import UNLIMITED, Site, Task, Truck
from aso.records.fleet.models import Depot, Vehicle


def task_of(contract: Contract, quantity: Decimal, load: Load, node: int) -> Task:
    return Task(
        node=node,
        seconds=load.seconds,
        kg=load.kg,
        litres=load.litres,
        services=frozenset([contract.service_id]),
        opens=seconds_of(contract.window_from),
        closes=seconds_of(contract.window_to, default=UNLIMITED),
        units=max(1, math.ceil(quantity)),
    )


def site_of(depot: Depot, node: int) -> Site:
    minutes = USUAL_UNLOAD_MINUTES if depot.unload_minutes is None else depot.unload_minutes
    return Site(
        node=node,
        seconds=minutes * MINUTE,
        services=frozenset(depot.service_ids) or None,
        opens=seconds_of(depot.open_from),
        closes=seconds_of(depot.open_to, default=UNLIMITED),
    )


def truck_of(vehicle: Vehicle | None, yard_node: int) -> Truck:
    if vehicle is None:
        return Truck(start=yard_node, end=yard_node, leaves=USUAL_START)
    starts = seconds_of(vehicle.shift_from, default=USUAL_START)
    ends = seconds_of(vehicle.shift_to, default=24 * HOUR)
    if ends <= starts:
        ends += 24 * HOUR
    until_break = min(LONGEST_WITHOUT_BREAK, (ends - starts) // 2)
    litres = vehicle.capacity_litres and vehicle.capacity_litres * vehicle.compaction
    return Truck(
        start=yard_node,
        end=yard_node,
        leaves=starts,
        back_by=ends,
        max_kg=int(vehicle.capacity_kg or UNLIMITED),
        max_litres=int(litres or UNLIMITED),
        services=frozenset(vehicle.service_ids),
        break_seconds=(vehicle.break_minutes or 0) * MINUTE,
        break_from=starts + until_break // 2,
        break_due=starts + until_break,
        break_by=starts + min(LONGEST_WITHOUT_BREAK, 3 * until_break // 2),
    )
