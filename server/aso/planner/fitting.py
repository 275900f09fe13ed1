"""One truck's route that has to hold every task, even where no plan within the rules would."""

from collections.abc import Sequence
from dataclasses import replace

from aso.planner.compiling import Kernel
from aso.planner.effort import Effort
from aso.planner.loading import sites_for, whole, with_unloadings
from aso.planner.model import UNLIMITED, Collect, Problem, Step, Wishes, tasks_in
from aso.planner.planning import search_steps
from aso.planner.reasons import is_large_enough
from aso.planner.rules import comes_first
from aso.planner.skips.search import search_skips
from aso.planner.timetable import busy_seconds, is_on_time, timetable

ONLY_FIT_IN = Effort(steps=0, cores=1)


def best_route(problem: Problem, kernel: Kernel, effort: Effort) -> list[Step]:
    if problem.trucks[0].slots:
        return search_skips(problem, effort, Wishes(), takes_all=True)[0]
    [steps] = search_steps(_with_room(problem), kernel, effort, Wishes())
    return with_all_tasks(problem, kernel, steps)


def with_all_tasks(problem: Problem, kernel: Kernel, steps: Sequence[Step]) -> list[Step]:
    """Keeps the order of these steps, and puts each other task where it adds least.

    It breaks no further rule if it can. What no site takes comes last.
    """
    truck = problem.trucks[0]
    if truck.slots:
        return search_skips(problem, ONLY_FIT_IN, Wishes(given=[steps]), takes_all=True)[0]
    steps = with_unloadings(problem, truck, steps)
    for relax in (_excusing, _without_hours):
        if missing_from(problem, steps):
            relaxed = relax(_with_room(problem), steps)
            [found] = search_steps(relaxed, kernel, ONLY_FIT_IN, Wishes(given=[steps]))
            # Excusing one rule can bring an unloading that breaks another.
            if _keeps_order(found, steps):
                steps = found
    for index in missing_from(problem, steps):
        task = problem.tasks[index]
        if comes_first(truck, task) and sites_for(problem, task.services):
            steps = _with_first(problem, steps, index)
    last = [whole(problem, index) for index in missing_from(problem, steps)]
    return with_unloadings(problem, truck, [*steps, *last])


def _with_first(problem: Problem, steps: Sequence[Step], task: int) -> list[Step]:
    """For an express task that the present load has no room for. Unloadings move to make some."""
    truck = problem.trucks[0]
    position = 0
    for after, step in enumerate(steps, start=1):
        if isinstance(step, Collect):
            if not comes_first(truck, problem.tasks[step.task]):
                break
            position = after
    kept = [*steps[:position], whole(problem, task), *steps[position:]]
    collects = [step for step in kept if isinstance(step, Collect)]
    return min(
        (with_unloadings(problem, truck, each) for each in (kept, collects)),
        key=lambda each: (
            not is_on_time(problem, truck, each),
            busy_seconds(problem, truck, each),
        ),
    )


def seconds_added(problem: Problem, kernel: Kernel, steps: Sequence[Step], task: int) -> int:
    """The work that one task adds to these steps, with any others that they lack fitted in."""
    others = _without(steps, task)
    complete = with_all_tasks(problem, kernel, others)
    truck = problem.trucks[0]
    # The task may have moved the unloadings, so the given steps are the measure if they are whole.
    basis = others if missing_from(problem, others) == [task] else _without(complete, task)
    without = with_unloadings(problem, truck, basis)
    return busy_seconds(problem, truck, complete) - busy_seconds(problem, truck, without)


def _without(steps: Sequence[Step], task: int) -> list[Step]:
    return [step for step in steps if not isinstance(step, Collect) or step.task != task]


def missing_from(problem: Problem, steps: Sequence[Step]) -> list[int]:
    present = set(tasks_in(steps))
    return [index for index in range(len(problem.tasks)) if index not in present]


def _keeps_order(steps: Sequence[Step], given: Sequence[Step]) -> bool:
    order = tasks_in(given)
    known = set(order)
    return [task for task in tasks_in(steps) if task in known] == order


def _with_room(problem: Problem) -> Problem:
    """The route runs over its shift if it must, and what no unloading helps overloads the truck."""
    truck = replace(problem.trucks[0], back_by=UNLIMITED)
    if not problem.sites:
        truck = replace(truck, max_kg=UNLIMITED, max_litres=UNLIMITED, kg=0, litres=0)
    tasks = list(problem.tasks)
    for index, task in enumerate(tasks):
        if not is_large_enough(problem, truck, index):
            kg = min(task.kg, truck.max_kg)
            tasks[index] = replace(task, kg=kg, litres=min(task.litres, truck.max_litres))
    return replace(problem, tasks=tasks, trucks=[truck])


def _excusing(problem: Problem, steps: Sequence[Step]) -> Problem:
    """Without the rules that these steps break, so that the search leaves them as they are."""
    truck = problem.trucks[0]
    tasks = list(problem.tasks)
    sites = list(problem.sites)
    has_done_others = False
    for visit in timetable(problem, truck, steps):
        if visit.site is not None and visit.starts > sites[visit.site].closes:
            sites[visit.site] = replace(sites[visit.site], closes=UNLIMITED)
        if visit.task is not None:
            task = tasks[visit.task]
            has_done_others |= not comes_first(truck, task)
            tasks[visit.task] = replace(
                task,
                closes=UNLIMITED if visit.starts > task.closes else task.closes,
                is_express=not has_done_others,
                services=task.services if sites_for(problem, task.services) else frozenset(),
            )
    return replace(problem, tasks=tasks, sites=sites)


def _without_hours(problem: Problem, steps: Sequence[Step]) -> Problem:
    problem = _excusing(problem, steps)
    return replace(
        problem,
        tasks=[replace(task, closes=UNLIMITED) for task in problem.tasks],
        sites=[replace(site, closes=UNLIMITED) for site in problem.sites],
    )
