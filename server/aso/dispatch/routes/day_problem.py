"""Crews and pickups as the planner's problem. `itinerary.py` turns its answer back into routes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from aso.dispatch.roads.network import Network
from aso.dispatch.roads.travel import PointFault
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import point_of
from aso.dispatch.routes.grouping import group_pickups
from aso.dispatch.routes.loads import part_of, planned_load, total
from aso.dispatch.routes.modelling import site_at, task_at
from aso.dispatch.routes.shifts import span_of
from aso.dispatch.routes.skip_modelling import (
    as_skip_job,
    in_turns,
    slots_of,
    works_with_skips,
    yard_at,
)
from aso.dispatch.routes.skips_aboard import cargo_of
from aso.dispatch.routes.trucks import truck_of
from aso.planner.model import Problem, Task, Truck
from aso.records.fleet.models import Depot
from aso.work.pickups.models import Pickup
from aso.work.weighings.part_loads import units_in


class DayProblem:
    """The planner knows only indexes: truck n is `crews[n]`, task n is `groups[n]`, and site n is
    `depots[n]`. So it is with `yards`.

    `pinned` gives, by pickup, the index of the crew that it must stay with.
    With `keeps_stops`, the stops of the crews' stored routes are neither joined nor mixed.
    With `carries_anything`, a vehicle is taken to carry every service among the pickups.
    """

    def __init__(
        self,
        crews: Sequence[Crew],
        pickups: Sequence[Pickup],
        *,
        pinned: Mapping[int, int] | None = None,
        keeps_stops: bool = False,
        carries_anything: bool = False,
    ) -> None:
        self.crews = crews
        self._pinned = pinned or {}
        # By pickup, the position of the stored stop that it must stay in.
        self.kept_stops: dict[int, int] = {}
        if keeps_stops:
            for crew in crews:
                self.kept_stops.update(crew.route.stop_positions())

        self._units_taken = crews[0].units_taken if crews else {}
        has_skips = any(each.skip_action for each in chain(pickups, *(c.pickups for c in crews)))
        for_skips = [has_skips and works_with_skips(crew, crews, pickups) for crew in crews]
        # On a route that must hold them among its bins, skip jobs are stops like the others.
        self._counts_slots = any(for_skips) or not carries_anything
        depots = _disposal_sites(crews, any(for_skips))
        yards = crews[0].fleet.yards if any(for_skips) else []
        self.network = _network_of(crews, pickups, [*depots, *yards])
        self.depots = self._within_reach(depots)
        # With none, empty skips come from nowhere.
        self.yards = self._within_reach(yards)
        # The pickups that have no place in the problem, and why.
        self.unroutable = self._faults_of(pickups)

        vehicles = [crew.equipment.vehicle for crew in crews]
        self._span = span_of(vehicles, crews[0].day if crews else None)
        self.sites = [
            site_at(depot, self.network.node(point_of(depot)), self._span) for depot in self.depots
        ]
        self.trucks = self._trucks_for(pickups, carries_anything)
        for index in (index for index, is_for_skips in enumerate(for_skips) if is_for_skips):
            self.trucks[index] = self._with_slots(self.trucks[index], crews[index])
        self.groups = group_pickups(
            [pickup for pickup in pickups if pickup.id not in self.unroutable],
            trucks=self.trucks,
            sites=self.sites,
            pinned=self._pinned,
            stop_positions=self.kept_stops,
            begun=self._units_taken,
        )
        self.tasks = [self._task_of(group) for group in self.groups]
        if has_skips:
            sets_off = min((truck.leaves for truck in self.trucks), default=0)
            firsts = [group[0] for group in self.groups]
            self.tasks = in_turns(self.tasks, firsts, sets_off, self._span.ends)
        self._task_indexes = {
            pickup.id: index for index, group in enumerate(self.groups) for pickup in group
        }

    @property
    def problem(self) -> Problem:
        points = [point_of(yard) for yard in self.yards] or [None]
        return Problem(
            legs=self.network.legs,
            tasks=self.tasks,
            trucks=self.trucks,
            sites=self.sites,
            yards=[yard_at(self.network.node(point)) for point in points],
        )

    def node_of(self, pickup: Pickup) -> int:
        return self.network.node(point_of(pickup.pickup_place))

    def tasks_of(self, pickup_ids: Iterable[int]) -> list[int]:
        """Each task once, in the pickups' order. Finished and unroutable pickups have none."""
        indexes = [self._task_indexes[id] for id in pickup_ids if id in self._task_indexes]
        return list(dict.fromkeys(indexes))

    def units_taken(self, task: int) -> int:
        """Those that went in earlier loads, and that the task therefore lacks."""
        return self._units_taken.get(self.groups[task][0].id, 0)

    def site_at(self, depot_id: int | None) -> int | None:
        for index, depot in enumerate(self.depots):
            if depot.id == depot_id:
                return index
        return None

    def _within_reach(self, depots: Sequence[Depot]) -> list[Depot]:
        return [depot for depot in depots if not self.network.fault_at(point_of(depot))]

    def _with_slots(self, truck: Truck, crew: Crew) -> Truck:
        slots = slots_of(crew.equipment.vehicle)
        cargo = cargo_of(crew, slots, lambda pickup: self._task_of([pickup]))
        return replace(truck, slots=slots, cargo=cargo, kg=0, litres=0, aboard=frozenset())

    def _faults_of(self, pickups: Sequence[Pickup]) -> dict[int, PointFault]:
        faults = {}
        for pickup in pickups:
            fault = self.network.fault_at(point_of(pickup.pickup_place))
            if fault:
                faults[pickup.id] = fault
        return faults

    def _trucks_for(self, pickups: Sequence[Pickup], carries_anything: bool) -> list[Truck]:
        every_service = frozenset(pickup.service_id for pickup in pickups)
        trucks = []
        for crew in self.crews:
            services = crew.equipment.service_ids
            if carries_anything or not services:
                services = every_service
            trucks.append(truck_of(crew, self.network, services, self.sites, self._span))
        return trucks

    def _task_of(self, group: Sequence[Pickup]) -> Task:
        first = group[0]
        load = total(planned_load(pickup) for pickup in group)
        # Several pickups are one task only as far as they fit into one load.
        whole = units_in(first.quantity) if len(group) == 1 else 1
        left = max(1, whole - self._units_taken.get(first.id, 0))
        task = task_at(
            first.pickup_place,
            self.node_of(first),
            self._span,
            part_of(load, left, whole),
            services=[pickup.service_id for pickup in group],
            units=left,
        )
        if first.skip_action and self._counts_slots:
            task = as_skip_job(task, first)
        is_express = any(pickup.is_express for pickup in group)
        return replace(task, is_express=is_express, pinned_to=self._pinned.get(first.id))


def _disposal_sites(crews: Sequence[Crew], has_skips: bool) -> list[Depot]:
    """Routes go to unload only where there is a vehicle to fill, or a skip to tip."""
    if has_skips or any(crew.equipment.vehicle for crew in crews):
        return crews[0].fleet.sites
    return []


def _network_of(
    crews: Sequence[Crew], pickups: Sequence[Pickup], depots: Sequence[Depot]
) -> Network:
    # Yards come first, since the network measures what is reachable from its first point.
    yards = [crew.home for crew in crews]
    sites = [point_of(depot) for depot in depots]
    points = [*yards, *(point_of(pickup.pickup_place) for pickup in pickups), *sites]
    for crew in crews:
        points += [stop.point for stop in crew.progress.stops]
    hubs = [*yards, *sites, *(crew.position for crew in crews)]
    return Network(filter(None, points), hubs=filter(None, hubs))
