"""Where one truck unloads when the order of its tasks is given."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from aso.dispatch.routes.best_unloadings import with_best_unloadings
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.drafts import StopDraft
from aso.dispatch.routes.models import StopKind
from aso.planner.loading import whole, with_unloadings
from aso.planner.model import Collect, Problem, Step, Unload, tasks_in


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
        tasks += [step.task for step in _left_at(day, stop, stop.pickup_ids)]
        if stop.kind == StopKind.DISPOSAL and stop.id not in finished_stop_ids:
            trips.append(Trip(tasks=tasks, site=day.site_at(stop.depot_id)))
            tasks = []
    return trips


def stored_order(day: DayProblem, crew: Crew) -> list[Step]:
    """What is left of the stored route."""
    own_ids = {pickup.id for pickup in crew.open_pickups}
    finished_stop_ids = {stop.id for stop in crew.progress.stops}
    steps: list[Step] = []
    for stop in crew.route.stops:
        steps += _left_at(day, stop, [id for id in stop.pickup_ids if id in own_ids])
        site = day.site_at(stop.depot_id)
        if site is not None and stop.id not in finished_stop_ids:
            steps.append(Unload(site))
    return steps


def stored_steps(day: DayProblem, crew: Crew) -> list[Step]:
    """And then the crew's work that it lacks."""
    steps = stored_order(day, crew)
    present = set(tasks_in(steps))
    own = day.tasks_of(pickup.id for pickup in crew.open_pickups)
    return [*steps, *(whole(day.problem, task) for task in own if task not in present)]


def in_stored_loads(day: DayProblem, crew: Crew, order: Sequence[int]) -> list[Collect]:
    """These tasks, each in the loads that the stored route has for it.

    The order places a task's first load. A later one that other stops led up to keeps its rank.
    """
    stored = [step for step in stored_order(day, crew) if isinstance(step, Collect)]
    loads = defaultdict(list)
    for step in stored:
        loads[step.task].append(step)
    divided = {task for task in order if len(loads[task]) > 1}
    collects = [loads[task][0] if task in divided else whole(day.problem, task) for task in order]

    for rank, step in enumerate(stored):
        if step.task in divided and step is not loads[step.task][0]:
            after_own = 1 + max(at for at, each in enumerate(collects) if each.task == step.task)
            follows_own = stored[rank - 1].task == step.task
            collects.insert(after_own if follows_own else max(after_own, rank), step)
    return collects


def _left_at(day: DayProblem, stop: StopDraft, pickup_ids: Sequence[int]) -> list[Collect]:
    tasks = day.tasks_of(pickup_ids)
    if stop.part is None:
        return [whole(day.problem, task) for task in tasks]
    part = stop.part
    return [Collect(task, part.units) for task in tasks if part.until > day.units_taken(task)]


def unloading_as_before(
    problem: Problem, collects: Sequence[Collect], trips: Sequence[Trip]
) -> list[Step]:
    """Unloads after as many tasks as in `trips`, or without any where it adds least.

    If that changes or overfills the loads, it unloads only when it must, provided that this takes
    fewer unloadings.
    """
    if not trips:
        return with_best_unloadings(problem, problem.trucks[0], collects)
    order = [step.task for step in collects]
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
