"""A crew as the planner's truck: its shift, its break, its room and its present load."""

from collections.abc import Sequence

from aso.dispatch.roads.network import Network
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.loads import collected_load, total
from aso.dispatch.routes.times import HOUR, MINUTE, seconds_of
from aso.foundation.core import clock
from aso.planner.model import UNLIMITED, Site, Truck
from aso.records.fleet.models import Vehicle

USUAL_START = 6 * HOUR
# The break is due half-way through the shift, or after this long.
LONGEST_WITHOUT_BREAK = 4 * HOUR + 30 * MINUTE


def truck_of(
    crew: Crew, network: Network, services: frozenset[int], sites: Sequence[Site]
) -> Truck:
    # A blank vehicle has no limits.
    vehicle = crew.equipment.vehicle or Vehicle()
    shift_starts = seconds_of(vehicle.shift_from, default=USUAL_START)
    shift_ends = seconds_of(vehicle.shift_to, default=24 * HOUR)
    leaves = shift_starts
    if crew.day == clock.today():
        leaves = max(shift_starts, seconds_of(clock.now()))

    until_break = min(LONGEST_WITHOUT_BREAK, (shift_ends - shift_starts) // 2)
    break_seconds = (vehicle.break_minutes or 0) * MINUTE
    if leaves > shift_starts + until_break:
        # Past its time, the break is taken to be over.
        break_seconds = 0

    max_kg = int(vehicle.capacity_kg or UNLIMITED)
    load = total(collected_load(pickup) for pickup in crew.progress.aboard)
    return Truck(
        start=network.node(crew.position),
        end=network.node(crew.home),
        leaves=leaves,
        back_by=shift_ends,
        max_kg=max_kg,
        max_litres=_loose_litres(vehicle),
        services=services,
        break_seconds=break_seconds,
        # It may come a little sooner or later, if the truck waits then.
        break_from=shift_starts + until_break // 2,
        break_due=shift_starts + until_break,
        break_by=shift_starts + min(LONGEST_WITHOUT_BREAK, 3 * until_break // 2),
        kg=max_kg if crew.progress.is_full else load.kg,
        litres=load.litres,
        worked=leaves - shift_starts if crew.progress.stops else 0,
        aboard=_services_aboard(crew, sites),
    )


def _loose_litres(vehicle: Vehicle) -> int:
    if not vehicle.capacity_litres:
        return UNLIMITED
    return int(vehicle.capacity_litres * vehicle.compaction)


def _services_aboard(crew: Crew, sites: Sequence[Site]) -> frozenset[int]:
    services = frozenset(pickup.service_id for pickup in crew.progress.aboard)
    if any(site.services is None or site.services >= services for site in sites):
        return services
    # A load that no site takes whole must not strand its truck, so any site may have it.
    return frozenset()
