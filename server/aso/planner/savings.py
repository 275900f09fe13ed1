"""A first plan: trips by Clarke and Wright's savings, dealt out to the trucks.

It only estimates the rules. The search takes out whatever breaks one, and fits in what is missing.
"""

from collections.abc import Sequence
from functools import cache

from aso.planner.kernel.records import Search, columns
from aso.planner.legs import leg
from aso.planner.loading import sites_for, whole, with_unloadings
from aso.planner.model import Problem, Step, Task, Truck, Unload
from aso.planner.rules import holds
from aso.planner.strings import (
    String,
    joined_strings,
    length_of_day,
    neighbour_pairs,
    single_strings,
)
from aso.planner.terrain import Terrain

# Of a shift. The rest leaves the search room to move stops between trucks.
_FULLEST = 0.95


def first_routes(problem: Problem, s: Search, terrain: Terrain, is_fair: bool) -> list[list[Step]]:
    trips = _trips(problem, s, terrain) if s.days == 1 else []
    routes = _deal(problem, trips, is_fair)
    return [with_unloadings(problem, truck, routes[n]) for n, truck in enumerate(problem.trucks)]


def _trips(problem: Problem, s: Search, terrain: Terrain) -> list[String]:
    remoteness = columns(s.errands)["remoteness"].tolist()
    unloading = max((site.seconds for site in problem.sites), default=0)

    def may_join(trip: String) -> bool:
        seconds = remoteness[trip.first] + trip.seconds + remoteness[trip.last] + unloading
        return (
            holds(trip.truck, trip.kg, trip.litres)
            and seconds <= _FULLEST * length_of_day(trip.truck)
            and trip.services <= trip.truck.services
            and (not problem.sites or bool(sites_for(problem, trip.services)))
        )

    ends = {
        index: single
        for index, single in single_strings(problem, s).items()
        if _may_go_anywhere(problem.tasks[index], single.truck)
    }
    trips = list(ends.values())
    neighbours = terrain.neighbours
    while True:
        count = len(trips)
        trips = joined_strings(ends, neighbour_pairs(s, neighbours, by_saving=True), may_join)
        if len(trips) == count:
            return trips
        # A stop's neighbours may all be in its own trip, while the ends of others could join it.
        neighbours = terrain.neighbours_among(ends)


def _may_go_anywhere(task: Task, truck: Truck) -> bool:
    """Not if its truck or its time matters. The search fits such tasks in one by one."""
    open_for = min(task.closes, truck.back_by) - max(task.opens, truck.leaves)
    is_mostly_open = 2 * open_for >= truck.back_by - truck.leaves and not task.shut_to
    return is_mostly_open and not task.is_express and task.pinned_to is None


def _deal(problem: Problem, trips: Sequence[String], is_fair: bool) -> list[list[Step]]:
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
            overrun = busy[number] + seconds + way(end, truck.end) - _FULLEST * length_of_day(truck)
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


def _orient(problem: Problem, trip: String) -> None:
    """One-way streets, or a site that is not at the yard, make one direction the shorter."""
    nodes = [problem.tasks[task].node for task in trip.tasks]
    sites = [problem.sites[site].node for site in sites_for(problem, trip.services)]

    def driving(path: Sequence[int]) -> int:
        onward = min(leg(problem.legs, path[-1], end) for end in sites or [trip.truck.end])
        starts = [trip.truck.start, *path]
        return onward + sum(leg(problem.legs, starts[n], node) for n, node in enumerate(path))

    if driving(nodes[::-1]) < driving(nodes):
        trip.tasks.reverse()
