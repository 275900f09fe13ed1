"""A crew as the planner's truck: its shift, its break, its room and its present load."""

from collections.abc import Sequence
from dataclasses import replace

from aso.dispatch.roads.network import Network
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.modelling import empty_truck
from aso.dispatch.routes.shifts import Shift
from aso.dispatch.routes.times import seconds_at
from aso.foundation.core import clock
from aso.planner.model import Site, Truck


def truck_of(
    crew: Crew, network: Network, services: frozenset[int], sites: Sequence[Site], span: Shift
) -> Truck:
    """`span` covers the shifts of all crews. While one is out, none can set off in the past."""
    shift = crew.shift
    truck = empty_truck(crew.equipment.vehicle, network.node(crew.home), shift, services)
    now = seconds_at(crew.day, clock.now())
    leaves = max(shift.starts, now) if now in span.own_time else shift.starts
    load = crew.progress.load
    return replace(
        truck,
        start=network.node(crew.position),
        leaves=leaves,
        # Past its time, the break is taken to be over.
        break_seconds=0 if leaves > truck.break_due else truck.break_seconds,
        kg=truck.max_kg if crew.progress.is_full else load.kg,
        litres=load.litres,
        worked=leaves - shift.starts if crew.progress.stops else 0,
        aboard=_services_aboard(crew, sites),
    )


def _services_aboard(crew: Crew, sites: Sequence[Site]) -> frozenset[int]:
    services = frozenset(pickup.service_id for pickup in crew.progress.aboard)
    if any(site.services is None or site.services >= services for site in sites):
        return services
    # A load that no site takes whole must not strand its truck, so any site may have it.
    return frozenset()
