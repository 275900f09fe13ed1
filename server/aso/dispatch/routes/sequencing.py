"""The order of one driver's stops: found by a search, or given and kept.

A route holds all of its driver's pickups, also those that no plan would fit in.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day import Day
from aso.dispatch.routes.drafts import RouteDraft
from aso.planner.driving import Drive, Step, Unload, cheapest_gap, sites_for
from aso.planner.model import UNLIMITED, Problem
from aso.planner.planning import plan_day
from aso.records.fleet.models import DepotKind


class _Trip(NamedTuple):
    """The tasks of one load, and the site that it goes to."""

    tasks: list[int]
    site: int | None


def searched_route(crew: Crew) -> RouteDraft:
    day = Day([replace(crew, service_ids=None)], crew.open_pickups)
    problem = _without_end_of_shift(day.problem)
    steps = _search(problem)
    _fit_in_the_rest(problem, steps)
    drive, _ = Drive.start(problem, problem.trucks[0]).follow(steps, is_strict=False)
    return _route_of(crew, day, drive.finish())


def ordered_route(crew: Crew, pickup_ids: Sequence[int]) -> RouteDraft:
    """The stops come as their first pickups do in `pickup_ids`, and those that it lacks are fitted
    in.

    Each stored stop stays one stop, and the unloadings stay where they are unless the new order
    needs others.
    """
    day = Day([replace(crew, service_ids=None)], crew.open_pickups, keeps_stops=True)
    problem = _without_end_of_shift(day.problem)
    order: list[Step] = [*_tasks_in_order(day, crew, pickup_ids)]
    _fit_in_the_rest(problem, order)
    trips = _stored_trips(day, crew)
    steps, are_loads_as_stored = _with_unloadings(order, trips)
    drive = _walk(problem, steps)
    if not are_loads_as_stored or _unloadings(drive) > len(trips):
        drive = min(drive, _walk(problem, order), key=_unloadings)
    return _route_of(crew, day, drive)


def _route_of(crew: Crew, day: Day, drive: Drive) -> RouteDraft:
    unplaced = [pickup for pickup in crew.open_pickups if day.faults[pickup.id]]
    return replace(
        day.route(0, drive.visits, unplaced), service_ids=crew.route.service_ids, basis=crew.basis()
    )


def _without_end_of_shift(problem: Problem) -> Problem:
    """The work is theirs already, so it runs over the shift if it must."""
    return replace(problem, trucks=[replace(problem.trucks[0], back_by=UNLIMITED)])


def _search(problem: Problem) -> list[Step]:
    truck = problem.trucks[0]
    has_one_site = bool(sites_for(problem, truck.services))
    searched = problem
    if not has_one_site:
        searched = replace(
            problem, sites=(), trucks=[replace(truck, max_kg=UNLIMITED, max_litres=UNLIMITED)]
        )
    visits = plan_day(searched, min(max(1.0, len(problem.tasks) / 100), 10)).routes[0]
    steps: list[Step] = [Unload(v.site) if v.site is not None else v.task or 0 for v in visits[:-1]]
    if not has_one_site:
        steps.sort(key=lambda step: _load_rank(problem, step))
    return steps


def _load_rank(problem: Problem, step: Step) -> tuple[bool, bool, list[int]]:
    """Keeps together the stops whose waste goes to the same sites.

    Waste that no site takes comes last.
    """
    task = problem.tasks[step] if isinstance(step, int) else None
    sites = sites_for(problem, task.services) if task else []
    return not (task and task.is_express), not sites, sites


def _tasks_in_order(day: Day, crew: Crew, pickup_ids: Sequence[int]) -> list[int]:
    stop_of = crew.route.stop_of
    tasks: list[int] = []
    for pickup_id in pickup_ids:
        whole_stop = (
            crew.route.stops[stop_of[pickup_id]].pickup_ids if pickup_id in stop_of else [pickup_id]
        )
        tasks += day.tasks_of(whole_stop)
    return list(dict.fromkeys(tasks))


def _stored_trips(day: Day, crew: Crew) -> list[_Trip]:
    """What is left of the stored route, cut at each unloading that is still ahead."""
    trips: list[_Trip] = []
    tasks: list[int] = []
    behind = {stop.id for stop in crew.behind}
    for stop in crew.route.stops:
        tasks += day.tasks_of(stop.pickup_ids)
        if stop.kind == DepotKind.DISPOSAL and stop.id not in behind:
            trips.append(_Trip(tasks, day.site_at(stop.depot_id)))
            tasks = []
    return trips


def _with_unloadings(order: Sequence[Step], trips: Sequence[_Trip]) -> tuple[list[Step], bool]:
    """Puts each unloading after as many tasks as before, and says whether they are the same tasks."""
    steps: list[Step] = []
    rest, are_same = iter(order), True
    for trip in trips:
        tasks = list(islice(rest, len(trip.tasks)))
        are_same = are_same and set(tasks) == set(trip.tasks)
        steps += tasks
        if trip.site is not None:
            steps.append(Unload(trip.site))
    return [*steps, *rest], are_same


def _walk(problem: Problem, steps: Sequence[Step]) -> Drive:
    """Takes every task in turn.

    An unloading is passed over if the truck is empty, or the site would refuse it.
    """
    drive = Drive.start(problem, problem.trucks[0])
    for step in steps:
        if not isinstance(step, Unload):
            drive = drive.collect(step)
        elif drive.is_loaded and step.site in drive.sites:
            unloaded = drive.unload(step.site)
            is_open = unloaded.visits[-1].starts <= problem.sites[step.site].closes
            drive = unloaded if is_open else drive.unload_towards(drive.node)
    return drive.finish()


def _unloadings(drive: Drive) -> int:
    return sum(visit.site is not None for visit in drive.visits)


def _fit_in_the_rest(problem: Problem, steps: list[Step]) -> None:
    def is_express(step: Step) -> bool:
        return isinstance(step, int) and problem.tasks[step].is_express

    for index in sorted(set(range(len(problem.tasks))) - set(steps)):
        after_express = len(list(takewhile(is_express, steps)))
        steps.insert(
            after_express if is_express(index) else _best_gap(problem, steps, index, after_express),
            index,
        )


def _best_gap(problem: Problem, steps: Sequence[Step], index: int, first: int) -> int:
    """The position from `first` on with the least detour, beside waste that the task may share a
    load with.
    """
    task, truck = problem.tasks[index], problem.trucks[0]

    def shares_load(position: int) -> bool:
        step = steps[position]
        if isinstance(step, Unload) or not problem.sites:
            return True
        services = problem.tasks[step].services
        return services == task.services or bool(sites_for(problem, services | task.services))

    nodes = [
        problem.sites[s.site].node if isinstance(s, Unload) else problem.tasks[s].node
        for s in steps
    ]
    path, gaps = [truck.start, *nodes, truck.end], []
    for shares, run in groupby(range(first, len(steps)), key=shares_load):
        if shares:
            positions = list(run)
            start, end = positions[0], positions[-1] + 1
            if task.node in nodes[start:end]:
                return nodes.index(task.node, start, end) + 1
            detour, offset = cheapest_gap(problem, path[start : end + 2], task.node)
            gaps.append((detour, start + offset))
    return min(gaps)[1] if gaps else len(steps)
