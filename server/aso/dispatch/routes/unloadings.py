"""Where one truck unloads when the order of its tasks is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.models import StopKind
from aso.planner.loading import whole, with_unloadings
from aso.planner.model import Problem, Step, Unload


@dataclass(frozen=True)
class Trip:
    """The tasks of one load, and the site that it goes to."""

    tasks: list[int]
    # None if that site can no longer be used.
    site: int | None


def stored_trips(day: DayProblem, crew: Crew) -> list[Trip]:
    """What is left of the stored route, cut at each unloading that is still ahead."""
    finished_stop_ids = {stop.id for stop in crew.progress.stops}
    trips = []
    tasks: list[int] = []
    for stop in crew.route.stops:
        tasks += day.tasks_of(stop.pickup_ids)
        if stop.kind == StopKind.DISPOSAL and stop.id not in finished_stop_ids:
            trips.append(Trip(tasks=tasks, site=day.site_at(stop.depot_id)))
            tasks = []
    return trips


def stored_order(day: DayProblem, crew: Crew) -> list[Step]:
    """What is left of the stored route."""
    own_ids = {pickup.id for pickup in crew.open_pickups}
    finished_stop_ids = {stop.id for stop in crew.progress.stops}
    problem = day.problem
    steps: list[Step] = []
    for stop in crew.route.stops:
        tasks = day.tasks_of(id for id in stop.pickup_ids if id in own_ids)
        steps += [whole(problem, task) for task in tasks]
        site = day.site_at(stop.depot_id)
        if site is not None and stop.id not in finished_stop_ids:
            steps.append(Unload(site))
    return steps


def stored_steps(day: DayProblem, crew: Crew) -> list[Step]:
    """And then all of the crew's work, since the planner takes each task's first mention."""
    problem = day.problem
    own = day.tasks_of(pickup.id for pickup in crew.open_pickups)
    return [*stored_order(day, crew), *(whole(problem, task) for task in own)]


def unloading_as_before(
    problem: Problem, order: Sequence[int], trips: Sequence[Trip]
) -> list[Step]:
    """Unloads after as many tasks as in `trips`.

    If that changes or overfills the loads, it unloads only when it must, provided that this takes
    fewer unloadings.
    """
    collects = [whole(problem, task) for task in order]
    steps: list[Step] = []
    are_loads_unchanged = True
    start = 0
    for trip in trips:
        end = start + len(trip.tasks)
        if set(order[start:end]) != set(trip.tasks):
            are_loads_unchanged = False
        steps += collects[start:end]
        start = end
        if trip.site is not None:
            steps.append(Unload(trip.site))
    steps += collects[start:]

    as_before = with_unloadings(problem, problem.trucks[0], steps)
    if are_loads_unchanged and _count_unloadings(as_before) <= len(trips):
        return as_before
    only_when_needed = with_unloadings(problem, problem.trucks[0], collects)
    return min(as_before, only_when_needed, key=_count_unloadings)


def _count_unloadings(steps: Sequence[Step]) -> int:
    return sum(isinstance(step, Unload) for step in steps)
