"""Crews and pickups as the planner's problem, and its visits as a route's stops."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import pairwise

from aso.dispatch.roads.travel import UNLOCATED, travel_between
from aso.dispatch.routes.crews import Crew, seconds_of
from aso.dispatch.routes.drafts import RouteDraft, StopDraft, by_place, stop_at_depot, stop_for
from aso.dispatch.routes.loads import load_of, total
from aso.foundation.core import clock
from aso.foundation.core.geography import Point
from aso.foundation.core.problems import conflict
from aso.planner.model import UNLIMITED, Problem, Site, Task, Truck, Visit
from aso.records.fleet.models import DepotKind
from aso.work.pickups.models import Pickup

MAX_STOPS = 4000
USUAL_UNLOAD_MINUTES = 15
LATE, OVERLOADED = "late", "overloaded"


class Day:
    """`pinned` gives the index of the crew that a pickup must stay with.

    With `keeps_stops`, the stops of the crews' stored routes are neither joined nor mixed.
    """

    def __init__(
        self,
        crews: Sequence[Crew],
        pickups: Sequence[Pickup],
        pinned: Mapping[int, int] | None = None,
        keeps_stops: bool = False,
    ) -> None:
        self.crews, self._pinned = crews, pinned or {}
        self._kept_stop = {
            id: stop for crew in crews if keeps_stops for id, stop in crew.route.stop_of.items()
        }
        depots = crews[0].fleet.sites if any(crew.vehicle for crew in crews) else []
        spots = {p.id: (p.pickup_place.lat, p.pickup_place.lon) for p in pickups}
        points = [crew.home for crew in crews if crew.home]
        points += [(lat, lon) for lat, lon in spots.values() if lat is not None and lon is not None]
        points += [
            *((d.lat, d.lon) for d in depots),
            *filter(None, (s.point for c in crews for s in c.behind)),
        ]
        self._nodes: dict[object, int] = {
            point: node for node, point in enumerate(dict.fromkeys(points))
        }
        if len(self._nodes) > MAX_STOPS:
            raise conflict(
                "TOO_MANY_STOPS",
                f"A day has at most {MAX_STOPS} stops, and this has {len(self._nodes)}.",
            )
        self.travel = travel_between(list(dict.fromkeys(points)))

        # Why a pickup has no place in the problem.
        self.faults = {
            id: self.travel.faults.get(self._nodes[spot]) if spot in self._nodes else UNLOCATED
            for id, spot in spots.items()
        }
        self._depots = [
            depot for depot in depots if self._nodes[depot.lat, depot.lon] not in self.travel.faults
        ]
        sites = [
            Site(
                self._nodes[depot.lat, depot.lon],
                60
                * (USUAL_UNLOAD_MINUTES if depot.unload_minutes is None else depot.unload_minutes),
                frozenset(depot.service_ids) or None,
                seconds_of(depot.open_from),
                seconds_of(depot.open_to, UNLIMITED),
            )
            for depot in self._depots
        ]
        everything = frozenset(pickup.service_id for pickup in pickups)
        trucks = [
            crew.truck(
                self.node(crew.position), self.node(crew.home), crew.service_ids or everything
            )
            for crew in crews
        ]
        # A load that no site takes whole must not strand its truck.
        trucks = [
            truck
            if any(site.services is None or site.services >= truck.aboard for site in sites)
            else replace(truck, aboard=frozenset())
            for truck in trucks
        ]
        self.groups = self._grouped(
            [pickup for pickup in pickups if not self.faults[pickup.id]], trucks
        )
        self._task_of = {
            pickup.id: task for task, group in enumerate(self.groups) for pickup in group
        }
        self._work = [self._task(group) for group in self.groups], trucks, sites

    @property
    def problem(self) -> Problem:
        return Problem(self.travel.seconds, *self._work)

    def node(self, point: Point | None) -> int:
        return self._nodes.get(point, len(self._nodes))

    def tasks_of(self, pickup_ids: Iterable[int]) -> list[int]:
        return list(dict.fromkeys(self._task_of[id] for id in pickup_ids if id in self._task_of))

    def site_at(self, depot_id: int | None) -> int | None:
        return next((site for site, depot in enumerate(self._depots) if depot.id == depot_id), None)

    def route(
        self, number: int, visits: Sequence[Visit], unplaced: Sequence[Pickup] = ()
    ) -> RouteDraft:
        """A crew's whole day: what is behind it, these visits, and last the pickups that have no
        place in it.
        """
        crew, truck = self.crews[number], self.problem.trucks[number]
        if crew.behind and all(visit.task is None for visit in visits):
            visits = _from_the_last_stop(visits, truck, crew)
        stops = (
            [stop_at_depot(crew.yard, _instant(crew, truck.leaves - truck.worked))]
            if crew.yard
            else []
        )
        stops += crew.behind
        for stop in self._stops_ahead(crew, truck, visits):
            if stops and self._is_one_visit(crew, stops[-1], stop):
                joined = [*stops[-1].pickup_ids, *stop.pickup_ids]
                stops[-1] = replace(
                    stops[-1], pickup_ids=joined, fault=stops[-1].fault or stop.fault
                )
            else:
                stops.append(stop)
        nodes = [self.node(stop.point) for stop in stops if stop.point]
        stops += [stop_for(here, None, self.faults[here[0].id]) for here in by_place(unplaced)]
        return RouteDraft(
            vehicle_id=crew.vehicle.id if crew.vehicle else None,
            stops=stops if any(stop.kind != DepotKind.YARD for stop in stops) else [],
            distance_m=sum(int(self.travel.metres[leg]) for leg in pairwise(nodes)),
            duration_s=max(0, truck.worked + (visits[-1].leaves - truck.leaves if visits else 0)),
            travel=self.travel.kind,
        )

    def _stops_ahead(self, crew: Crew, truck: Truck, visits: Sequence[Visit]) -> list[StopDraft]:
        problem, stops = self.problem, []
        kg, litres = truck.kg, truck.litres
        for visit in visits:
            eta = _instant(crew, visit.starts)
            if visit.task is not None:
                task = problem.tasks[visit.task]
                kg, litres = kg + task.kg, litres + task.litres
                fault = LATE if visit.starts > task.closes else None
                if kg > truck.max_kg or litres > truck.max_litres:
                    fault = OVERLOADED
                stops.append(stop_for(self.groups[visit.task], eta, fault, visit.break_seconds))
            elif visit.site is not None:
                kg = litres = 0
                fault = LATE if visit.starts > problem.sites[visit.site].closes else None
                stops.append(stop_at_depot(self._depots[visit.site], eta, fault))
            elif crew.yard:
                stops.append(stop_at_depot(crew.yard, eta))
        return stops

    def _is_one_visit(self, crew: Crew, earlier: StopDraft, later: StopDraft) -> bool:
        """Work at one place in a row is one stop, unless it has been two, or the truck has already
        been there.
        """
        if later.pickup_place_id is None or earlier.pickup_place_id != later.pickup_place_id:
            return False
        is_finished = not self.tasks_of(earlier.pickup_ids)
        stop_of = crew.route.stop_of if is_finished else self._kept_stop
        stored = {stop_of.get(id) for id in (*earlier.pickup_ids, *later.pickup_ids)}
        return len(stored if is_finished else stored - {None}) <= 1

    def _grouped(self, pickups: Sequence[Pickup], trucks: Sequence[Truck]) -> list[list[Pickup]]:
        """Pickups at one place are one task, as far as the same trucks can take them and they fit
        the smallest.
        """
        takers = {
            id: tuple(t for t in trucks if id in t.services)
            for id in {pickup.service_id for pickup in pickups}
        }
        groups: dict[object, list[list[Pickup]]] = defaultdict(list)
        for pickup in pickups:
            able = takers[pickup.service_id]
            sites = tuple(
                not depot.service_ids or pickup.service_id in depot.service_ids
                for depot in self._depots
            )
            apart = self._pinned.get(pickup.id), self._kept_stop.get(pickup.id)
            here = groups[pickup.pickup_place_id, tuple(map(id, able)), sites, apart]
            load = total(
                load_of(each.service, each.quantity)
                for each in [*(here[-1] if here else ()), pickup]
            )
            if not here or any(
                load.kg > truck.max_kg or load.litres > truck.max_litres for truck in able
            ):
                here.append([])
            here[-1].append(pickup)
        return [group for here in groups.values() for group in here]

    def _task(self, pickups: Sequence[Pickup]) -> Task:
        place, load = (
            pickups[0].pickup_place,
            total(load_of(pickup.service, pickup.quantity) for pickup in pickups),
        )
        return Task(
            *(self._nodes[place.lat, place.lon], load.seconds, load.kg, load.litres),
            services=frozenset(pickup.service_id for pickup in pickups),
            opens=seconds_of(place.window_from),
            closes=seconds_of(place.window_to, UNLIMITED),
            is_express=any(pickup.is_express for pickup in pickups),
            pinned_to=self._pinned.get(pickups[0].id),
        )


def _instant(crew: Crew, seconds: int) -> datetime:
    # Counted from noon, so that a change of clocks in the night moves nothing.
    return clock.instant_of(crew.day, time(12)) + timedelta(seconds=seconds - 12 * 3600)


def _from_the_last_stop(visits: Sequence[Visit], truck: Truck, crew: Crew) -> Sequence[Visit]:
    """A crew with nothing left to do set off for home when it finished, however much later the
    route is made.
    """
    finished = max(pickup.reported_at for pickup in crew.pickups if pickup.reported_at)
    idle = truck.leaves - seconds_of(finished) if clock.day_of(finished) == crew.day else 0
    return [
        replace(visit, starts=visit.starts - idle, leaves=visit.leaves - idle) for visit in visits
    ]
