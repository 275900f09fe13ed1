"""A first plan: trips by Clarke and Wright's savings, dealt out to the trucks.

It only estimates the rules. The search takes out whatever breaks one, and fits in what is missing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from aso.planner.kernel.records import NONE, Search, columns
from aso.planner.legs import leg
from aso.planner.loading import sites_for, whole, with_unloadings
from aso.planner.model import Problem, Step, Truck, Unload
from aso.planner.rules import holds
from aso.planner.terrain import Terrain

# Of a shift. The rest leaves the search room to move stops between trucks.
_FULLEST = 0.95


@dataclass
class _Trip:
    tasks: list[int]
    services: frozenset[int]
    kg: int
    litres: int
    # From its first stop to its last.
    seconds: int
    # A truck that may carry it, of the usual size among those.
    truck: Truck


def first_routes(problem: Problem, s: Search, terrain: Terrain, is_fair: bool) -> list[list[Step]]:
    trips = _merged(problem, s, terrain, _single_trips(problem, s))
    routes = _deal(problem, trips, is_fair)
    return [with_unloadings(problem, truck, routes[n]) for n, truck in enumerate(problem.trucks)]


def _length_of_day(truck: Truck) -> int:
    return truck.back_by - truck.leaves - truck.break_seconds


def _single_trips(problem: Problem, s: Search) -> dict[int, _Trip]:
    """Not for tasks whose truck, time or day matters. The search fits those in one by one."""
    kinds = columns(s.errands)["kind"].tolist()

    @cache
    def usual_truck(kind: int) -> Truck | None:
        able = [problem.trucks[number] for number in np.flatnonzero(s.carries[:, kind]).tolist()]
        able.sort(key=lambda truck: (truck.max_kg, truck.max_litres, _length_of_day(truck)))
        return able[len(able) // 2] if able else None

    trips = {}
    for index, task in enumerate(problem.tasks):
        truck = usual_truck(kinds[index])
        if truck is None or task.is_express or task.pinned_to is not None or s.days > 1:
            continue
        open_for = min(task.closes, truck.back_by) - max(task.opens, truck.leaves)
        is_mostly_open = 2 * open_for >= truck.back_by - truck.leaves and not task.shut_to
        if is_mostly_open and holds(truck, task.kg, task.litres):
            trips[index] = _Trip([index], task.services, task.kg, task.litres, task.seconds, truck)
    return trips


def _by_saving(s: Search, terrain: Terrain) -> Iterator[tuple[int, int, int]]:
    """Pairs of neighbours with the seconds between them, those that save most first."""
    remoteness = columns(s.errands)["remoteness"]
    tasks, ranks = np.nonzero(s.neighbours != NONE)
    others = s.neighbours[tasks, ranks]
    apart = terrain.distances[tasks, ranks]
    savings = remoteness[tasks] + remoteness[others] - apart
    order = np.argsort(-savings, kind="stable")
    # In pieces, since a city's pairs would take 100 MB as Python's numbers.
    for some in np.array_split(order, 1 + len(order) // 20_000):
        yield from zip(
            tasks[some].tolist(), others[some].tolist(), apart[some].tolist(), strict=True
        )


def _merged(problem: Problem, s: Search, terrain: Terrain, ends: dict[int, _Trip]) -> list[_Trip]:
    """`ends` has each trip under its first task and its last."""
    remoteness = columns(s.errands)["remoteness"].tolist()
    unloading = max((site.seconds for site in problem.sites), default=0)
    for task, other, apart in _by_saving(s, terrain):
        if task not in ends or other not in ends or ends[task] is ends[other]:
            continue
        trip, addition = ends[task], ends[other]
        services = trip.services | addition.services
        seconds = trip.seconds + apart + addition.seconds
        first = trip.tasks[0] + trip.tasks[-1] - task
        last = addition.tasks[0] + addition.tasks[-1] - other
        day = seconds + remoteness[first] + remoteness[last] + unloading
        if (
            not holds(trip.truck, trip.kg + addition.kg, trip.litres + addition.litres)
            or day > _FULLEST * _length_of_day(trip.truck)
            or not services <= trip.truck.services
            or (problem.sites and not sites_for(problem, services))
        ):
            continue
        if trip.tasks[-1] != task:
            trip.tasks.reverse()
        trip.tasks += addition.tasks if addition.tasks[0] == other else reversed(addition.tasks)
        trip.services = services
        trip.kg += addition.kg
        trip.litres += addition.litres
        trip.seconds = seconds
        del ends[task], ends[other]
        ends[first] = ends[last] = trip
    return [trip for task, trip in ends.items() if trip.tasks[0] == task]


def _deal(problem: Problem, trips: Sequence[_Trip], is_fair: bool) -> list[list[Step]]:
    """The longest first, each where it adds least driving, or to the least busy truck."""
    trucks = problem.trucks
    routes: list[list[Step]] = [[] for _ in trucks]
    positions = [truck.start for truck in trucks]
    busy = [0] * len(trucks)

    @cache
    def way(start: int, end: int) -> int:
        return leg(problem.legs, start, end)

    for trip in sorted(trips, key=lambda trip: -trip.seconds):
        _orient(problem, trip)
        first, last = (problem.tasks[trip.tasks[end]] for end in (0, -1))
        sites = sites_for(problem, trip.services)
        site = min(sites, key=lambda n: way(last.node, problem.sites[n].node), default=None)
        options = []
        for number, truck in enumerate(trucks):
            if not trip.services <= truck.services or (routes[number] and site is None):
                continue
            end = truck.end if site is None else problem.sites[site].node
            driving = way(positions[number], first.node) + way(last.node, end)
            seconds = driving + trip.seconds + (0 if site is None else problem.sites[site].seconds)
            overrun = (
                busy[number] + seconds + way(end, truck.end) - _FULLEST * _length_of_day(truck)
            )
            detour = driving + way(end, truck.end) - way(positions[number], truck.end)
            is_small = not holds(truck, trip.kg, trip.litres)
            drawback = (
                is_small,
                max(overrun, 0),
                0 if is_fair else detour,
                truck.worked + busy[number],
            )
            options.append((drawback, number, seconds, end))
        if not options:
            continue
        _, number, seconds, positions_after = min(options)
        positions[number] = positions_after
        busy[number] += seconds
        routes[number] += [whole(problem, task) for task in trip.tasks]
        if site is not None:
            routes[number].append(Unload(site))
    return routes


def _orient(problem: Problem, trip: _Trip) -> None:
    """One-way streets, or a site that is not at the yard, make one direction the shorter."""
    nodes = [problem.tasks[task].node for task in trip.tasks]
    sites = [problem.sites[site].node for site in sites_for(problem, trip.services)]

    def driving(path: Sequence[int]) -> int:
        onward = min(leg(problem.legs, path[-1], end) for end in sites or [trip.truck.end])
        starts = [trip.truck.start, *path]
        return onward + sum(leg(problem.legs, starts[n], node) for n, node in enumerate(path))

    if driving(nodes[::-1]) < driving(nodes):
        trip.tasks.reverse()
