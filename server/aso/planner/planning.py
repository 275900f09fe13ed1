"""From a problem to a plan that keeps every rule, and a reason for each task that is left."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from aso.planner.compiling import Kernel
from aso.planner.effort import Effort, Listener, Pace
from aso.planner.loading import sites_for, with_unloadings
from aso.planner.model import Collect, Plan, Problem, Step, Truck
from aso.planner.packing import TUNE, pack, rows_of, steps_of
from aso.planner.reasons import why_left
from aso.planner.savings import first_routes
from aso.planner.search import Cooling
from aso.planner.terrain import survey
from aso.planner.timetable import is_on_time, timetable

# For timing the routes afterwards.
_SECONDS_FOR_A_TASK = 15e-6


@dataclass(frozen=True, kw_only=True)
class Wishes:
    # Whether trucks that share work get equal working times.
    is_fair: bool = False
    # For each truck, the steps of a plan to start from. They may break rules, or lack tasks.
    given: Sequence[Sequence[Step]] = ()
    # The seconds of driving that it must save to take a task from its truck in that plan.
    move_cost: int = 0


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
    planned = {step.task for steps in routes for step in steps if isinstance(step, Collect)}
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
    pace = Pace(effort)
    ways_home = [with_unloadings(problem, truck, []) for truck in problem.trucks]
    working = [n for n, truck in enumerate(problem.trucks) if _can_work(problem, truck, ways_home[n])]
    if not working or not problem.tasks:
        return ways_home

    blank = pack(problem, _homes(wishes.given), wishes.move_cost, wishes.is_fair)
    blank.carries[np.setdiff1d(range(len(problem.trucks)), working)] = False
    with ThreadPoolExecutor(effort.core_count) as pool:
        terrain = survey(problem, blank, kernel, pool)
        cooling = Cooling(problem, blank, terrain, np.array(working, np.int32), kernel, effort, wishes.is_fair)
        drafts = []
        if any(wishes.given):
            drafts.append({n: with_unloadings(problem, problem.trucks[n], wishes.given[n]) for n in working})
        if not drafts or effort.steps != 0:
            drafts.append(first_routes(problem, blank, terrain, wishes.is_fair))
        starts = [cooling.completed(rows_of(problem, draft)) for draft in drafts]
        if starts[0] is None:
            starts.append(cooling.completed(rows_of(problem, dict(enumerate(ways_home)))))
        rows = min((start for start in starts if start is not None), key=cooling.cost_of)
        enough_steps = int(1000 + TUNE["cap"] * len(problem.tasks) ** 2)
        pace.start(enough_steps, _SECONDS_FOR_A_TASK * len(problem.tasks))
        routes = steps_of(problem, cooling.run(rows, pace, pool, listener))
    return [routes[n] if n in working else ways_home[n] for n in range(len(routes))]


def _can_work(problem: Problem, truck: Truck, way_home: Sequence[Step]) -> bool:
    """Not if it cannot even get rid of its load and be back in time."""
    is_stuck = problem.sites and truck.is_loaded and not way_home
    return not is_stuck and is_on_time(problem, truck, way_home)


def _homes(given: Sequence[Sequence[Step]]) -> dict[int, int]:
    homes = {}
    for truck, steps in enumerate(given):
        homes.update({step.task: truck for step in steps if isinstance(step, Collect)})
    return homes
