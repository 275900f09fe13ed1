"""From a problem to a plan that keeps every rule, and a reason for each task that is left."""

import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from aso.planner.compiling import INTERPRETED, Kernel
from aso.planner.effort import Effort, Listener, Pace
from aso.planner.fleets import skips_and_others
from aso.planner.kernel.records import Search, columns
from aso.planner.loading import with_unloadings
from aso.planner.model import Collect, Plan, Problem, Step, Truck, Wishes, tasks_in
from aso.planner.packing import pack, steps_in
from aso.planner.reasons import why_left
from aso.planner.savings import first_routes
from aso.planner.search import Cooling
from aso.planner.skips.search import search_skips
from aso.planner.terrain import Terrain
from aso.planner.timetable import is_on_time, timetable
from aso.planner.villages import Villages, find_villages

# For timing the routes afterwards.
_SECONDS_FOR_A_TASK = 15e-6
_EFFORT_FOR_VILLAGES = 0.25
_EFFORT_FOR_SKIPS = 0.4


def plan_day(
    problem: Problem,
    kernel: Kernel,
    effort: Effort,
    wishes: Wishes,
    listener: Listener = lambda share: None,
) -> Plan:
    routes = search_steps(problem, kernel, effort, wishes, listener)
    visits = []
    for truck, steps in zip(problem.trucks, routes, strict=True):
        visits.append(timetable(problem, truck, steps) if steps or truck.worked else [])
    planned = {task for steps in routes for task in tasks_in(steps)}
    left = [index for index in range(len(problem.tasks)) if index not in planned]
    return Plan(visits, {index: why_left(problem, index) for index in left})


def search_steps(
    problem: Problem,
    kernel: Kernel,
    effort: Effort,
    wishes: Wishes,
    listener: Listener = lambda share: None,
) -> list[list[Step]]:
    """For each truck. With no steps of effort, it only fits missing tasks into the given plan."""
    if any(truck.slots for truck in problem.trucks) or any(task.skip for task in problem.tasks):
        return _by_fleets(problem, kernel, effort, wishes, listener)
    if kernel is INTERPRETED:
        effort = replace(effort, cores=1)
    pace = Pace(effort)
    ways_home = [with_unloadings(problem, truck, []) for truck in problem.trucks]
    working = [
        n for n, truck in enumerate(problem.trucks) if _can_work(problem, truck, ways_home[n])
    ]
    if not working or not problem.tasks:
        return ways_home

    homes = _homes(wishes.given)
    blank = pack(problem, homes, wishes.move_cost, wishes.is_fair)
    blank.carries[np.setdiff1d(range(len(problem.trucks)), working)] = False
    is_searched = effort.steps != 0 or not wishes.given
    with ThreadPoolExecutor(effort.core_count) as pool:
        terrain = Terrain(problem, blank, kernel, pool, needs_neighbours=is_searched)
        cooling = Cooling(problem, blank, terrain, working, kernel, effort, wishes)
        drafts = [_usable(problem, blank, wishes.given)] if homes or not is_searched else []
        if is_searched:
            drafts.append(first_routes(problem, blank, terrain, wishes.is_fair))
        rows = cooling.best_of(drafts, otherwise=ways_home)

        # A charge for each stop that moves leaves no village free to.
        is_free = blank.days > 1 or not (homes and wishes.move_cost)
        if effort.steps != 0 and is_free and kernel is not INTERPRETED:
            villages = find_villages(problem, blank, terrain, steps_in(problem, rows), homes)
            if villages:
                draft = _by_villages(villages, kernel, effort, wishes, listener)
                rows = cooling.polished_best_of(rows, _usable(problem, blank, draft))

        pace.start(_enough_steps(len(problem.tasks)), _SECONDS_FOR_A_TASK * len(problem.tasks))
        routes = steps_in(problem, cooling.run(rows, pace, pool, listener))
    return [routes[n] if n in working else ways_home[n] for n in range(len(routes))]


def _by_fleets(
    problem: Problem, kernel: Kernel, effort: Effort, wishes: Wishes, listener: Listener
) -> list[list[Step]]:
    skips, others = skips_and_others(problem)
    share = _EFFORT_FOR_SKIPS if others.tasks and others.trucks else 1
    started = time.perf_counter()
    of_skips = search_skips(
        skips.problem,
        effort.part(share),
        skips.own_wishes(wishes),
        lambda done: listener(share * done),
    )
    of_others = search_steps(
        others.problem,
        kernel,
        replace(effort, seconds=effort.seconds - (time.perf_counter() - started)),
        others.own_wishes(wishes),
        lambda done: listener(share + (1 - share) * done),
    )
    routes = skips.in_whole(of_skips) | others.in_whole(of_others)
    return [routes[truck] for truck in range(len(problem.trucks))]


def _by_villages(
    villages: Villages, kernel: Kernel, effort: Effort, wishes: Wishes, listener: Listener
) -> list[list[Step]]:
    routes = search_steps(
        villages.problem,
        kernel,
        effort.part(_EFFORT_FOR_VILLAGES),
        replace(wishes, given=[villages.shrunk(steps) for steps in wishes.given]),
        # It can cancel, but hears of no progress that would then start again.
        lambda share: listener(0),
    )
    trucks = villages.problem.trucks
    return [villages.expanded(routes[n], truck.start) for n, truck in enumerate(trucks)]


def _enough_steps(task_count: int) -> int:
    """More would hardly ever find a better plan."""
    return 10_000 + 400 * task_count**2


def _can_work(problem: Problem, truck: Truck, way_home: Sequence[Step]) -> bool:
    """Not if it cannot even get rid of its load and be back in time."""
    is_stuck = problem.sites and truck.is_loaded and not way_home
    return not is_stuck and is_on_time(problem, truck, way_home)


def _homes(given: Sequence[Sequence[Step]]) -> dict[int, int]:
    homes = {}
    for truck, steps in enumerate(given):
        homes.update(dict.fromkeys(tasks_in(steps), truck))
    return homes


def _usable(problem: Problem, s: Search, given: Sequence[Sequence[Step]]) -> list[list[Step]]:
    """Each task on a truck that may carry it, and once on each day of one of its patterns."""
    kinds = columns(s.errands)["kind"]
    trucks_by_day: dict[int, dict[int, int]] = defaultdict(dict)
    for number, steps in enumerate(given):
        for step in steps:
            if isinstance(step, Collect) and s.carries[number, kinds[step.task]]:
                trucks_by_day[step.task].setdefault(problem.trucks[number].day, number)
    trucks_of = {
        task: set(trucks.values())
        for task, trucks in trucks_by_day.items()
        if any(pattern.days == trucks.keys() for pattern in problem.tasks[task].patterns)
    }
    routes = []
    for number, steps in enumerate(given):
        kept = [
            step
            for step in steps
            if not isinstance(step, Collect) or number in trucks_of.get(step.task, ())
        ]
        routes.append(with_unloadings(problem, problem.trucks[number], kept))
    return routes
