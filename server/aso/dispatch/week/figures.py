"""How far a lane drives, how long it takes and what it carries."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from aso.dispatch.roads.on_roads import travel_between
from aso.dispatch.roads.osrm import Roads, roads
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.best_unloadings import with_best_unloadings
from aso.dispatch.routes.loads import Load, load_of, total
from aso.dispatch.routes.modelling import empty_truck, site_at, task_at
from aso.dispatch.routes.shifts import Shift, shift_of
from aso.dispatch.week.contracts import Contract, Contracts
from aso.dispatch.week.lanes import Lane, order_of
from aso.foundation.core.database import db
from aso.foundation.core.geography import Point
from aso.planner.loading import whole
from aso.planner.model import Problem, Site, Truck
from aso.planner.rules import holds
from aso.planner.timetable import timetable
from aso.records.fleet.lookup import Fleet
from aso.records.services.models import Service
from aso.work.weighings.part_loads import units_in

# Both weeks of a city, several times over.
_MOST_REMEMBERED = 2000


@dataclass(frozen=True, kw_only=True)
class Figures:
    stop_count: int = 0
    kg: int = 0
    distance_m: int = 0
    # From the yard and back, with unloadings, waiting and the break.
    duration_s: int = 0
    shift_s: int | None = None
    is_overfull: bool = False
    # None if nothing is driven.
    travel: TravelMode | None = None


class _Stop(NamedTuple):
    contract: Contract
    quantity: Decimal
    load: Load


class _Drive(NamedTuple):
    """All that a lane's figures depend on. The depots' points are its first nodes."""

    depot_points: tuple[Point, ...]
    has_yard: bool
    truck: Truck
    shift: Shift
    has_shift: bool
    sites: tuple[Site, ...]
    stops: tuple[_Stop, ...]


@lru_cache(maxsize=1)
def _remembered_on(_: Roads | None) -> dict[int, Figures]:
    """By the hash of their drive. A city's week takes seconds, and a move changes few lanes."""
    return {}


class Timer:
    def __init__(self, fleet: Fleet, contracts: Contracts) -> None:
        self._fleet = fleet
        self._contracts = contracts
        self._source = roads()
        self._remembered = _remembered_on(self._source)
        self._load_of = cache(_load_of)

    def figures_of(self, lane: Lane) -> Figures:
        if not lane.is_driven or not lane.quantities:
            load = total(stop.load for stop in self._stops_of(lane))
            return Figures(stop_count=len(lane.quantities), kg=load.kg, duration_s=load.seconds)
        drive = self._drive_of(lane)
        key = hash(drive)
        figures = self._remembered.get(key)
        if figures:
            return figures
        if lane.round is None:
            by_plan = {stop.contract.id: stop for stop in drive.stops}
            order = order_of(lane, self._fleet, self._contracts)
            drive = drive._replace(stops=tuple(by_plan[id] for id in order.plan_ids))
        figures = _figures_of(drive)
        # Straight lines in place of a road server that is down are not worth keeping.
        if self._source is None or figures.travel == TravelMode.ROAD:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = figures
        return figures

    def _stops_of(self, lane: Lane) -> tuple[_Stop, ...]:
        stops = []
        for plan_id, quantity in lane.quantities.items():
            contract = self._contracts.by_id[plan_id]
            stops.append(_Stop(contract, quantity, self._load_of(contract.service_id, quantity)))
        return tuple(stops)

    def _drive_of(self, lane: Lane) -> _Drive:
        yard = self._fleet.yard_of(lane.vehicle)
        # A route goes to unload only where there is a vehicle to fill.
        sites = self._fleet.sites if lane.vehicle else []
        depots = [yard, *sites] if yard else sites
        shift = shift_of(lane.vehicle)
        services = lane.vehicle.service_ids if lane.vehicle else ()
        return _Drive(
            depot_points=tuple((depot.lat, depot.lon) for depot in depots),
            has_yard=yard is not None,
            truck=empty_truck(lane.vehicle, yard_node=0, shift=shift, services=services),
            shift=shift,
            has_shift=bool(lane.vehicle and lane.vehicle.shift_to is not None),
            sites=tuple(site_at(site, depots.index(site), shift) for site in sites),
            stops=self._stops_of(lane),
        )


def _load_of(service_id: int, quantity: Decimal) -> Load:
    return load_of(db.session.get_one(Service, service_id), quantity)


def _figures_of(drive: _Drive) -> Figures:
    places = dict.fromkeys(stop.contract.point for stop in drive.stops)
    points = [*drive.depot_points, *filter(None, places)]
    nodes: dict[Point | None, int] = {point: node for node, point in enumerate(points)}
    # The spare node, which is no distance from anywhere.
    nodes[None] = len(points)
    travel = travel_between(points)

    # A place without coordinates comes last, as on a route.
    stops = sorted(drive.stops, key=lambda stop: stop.contract.point is None)
    tasks = []
    node = nodes[None]
    for stop in stops:
        if stop.contract.point:
            node = nodes[stop.contract.point]
        services, units = [stop.contract.service_id], units_in(stop.quantity)
        tasks.append(task_at(stop.contract, node, drive.shift, stop.load, services, units))
    truck = drive.truck
    if not drive.has_yard:
        truck = replace(truck, start=nodes[None], end=nodes[None])
    problem = Problem(travel.legs, tasks, [truck], drive.sites)
    steps = with_best_unloadings(
        problem, truck, [whole(problem, task) for task in range(len(tasks))]
    )
    visits = timetable(problem, truck, steps)

    path = [node for node in (truck.start, *(each.node for each in visits)) if node != nodes[None]]
    load = total(stop.load for stop in stops)
    is_overloaded = not drive.sites and not holds(truck, load.kg, load.litres)
    return Figures(
        stop_count=len(stops),
        kg=load.kg,
        distance_m=sum(each.metres for each in travel.drives(path)),
        duration_s=int(visits[-1].starts - truck.leaves),
        shift_s=truck.back_by - truck.leaves if drive.has_shift else None,
        is_overfull=is_overloaded or bool(visits[-1].starts > truck.back_by),
        travel=travel.kind,
    )
