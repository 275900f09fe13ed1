"""Keeping a designed week easy to learn.

The search takes like trucks for the same, and plans even and odd weeks apart. Here each route goes
to the truck that knows most of it, and an odd week follows the even one where that costs little.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from aso.dispatch.routes.searching import kernel
from aso.dispatch.week.design.week_problem import Routes, WeekProblem
from aso.planner.fitting import ONLY_FIT_IN
from aso.planner.model import ONLY_DAY, Collect, Problem, Step, Wishes, tasks_in
from aso.planner.planning import search_steps
from aso.planner.timetable import driving_seconds

# Of a day's driving.
_WORTH_THE_SAME_ROUNDS = 0.02


def aligned(week: WeekProblem, routes: Routes) -> Routes:
    routes = list(routes)
    by_day: dict[int, list[int]] = {}
    for number, truck_day in enumerate(week.truck_days):
        by_day.setdefault(truck_day.day, []).append(number)
    for day, trucks in by_day.items():
        _deal_out(week, routes, trucks, day)
        if day >= 7:
            _follow_even_week(week.problem, routes, trucks, even_trucks=by_day[day - 7])
    return routes


def _deal_out(week: WeekProblem, routes: Routes, trucks: Sequence[int], day: int) -> None:
    """Among one day's like trucks, each route goes to the one that has most of its tasks now."""
    problem = week.problem
    pinned = {task.pinned_to for task in problem.tasks}
    free = [truck for truck in trucks if truck not in pinned]
    known: Counter[tuple[int, int]] = Counter()
    for truck in free:
        for task in tasks_in(routes[truck]):
            present = week.present_truck(week.groups[task][0], day)
            if present is not None:
                known[truck, present] += 1

    waiting = {truck: routes[truck] for truck in free}
    longest_first = sorted(free, key=lambda truck: -len(routes[truck]))
    for source, target in [
        *sorted(known, key=known.__getitem__, reverse=True),
        *product(longest_first, free),
    ]:
        is_alike = problem.trucks[source] == problem.trucks[target]
        if is_alike and source in waiting and target in free:
            routes[target] = waiting.pop(source)
            free.remove(target)


def _follow_even_week(
    problem: Problem, routes: Routes, trucks: Sequence[int], even_trucks: Sequence[int]
) -> None:
    tasks = sorted({task for truck in trucks for task in tasks_in(routes[truck])})
    day = _one_day(problem, tasks, trucks)
    positions = {task: position for position, task in enumerate(tasks)}
    given = [_renumbered(routes[truck], positions) for truck in even_trucks]
    found = search_steps(day, kernel(day), ONLY_FIT_IN, Wishes(given=given))
    if sum(len(tasks_in(steps)) for steps in found) < len(tasks):
        return
    following = [_renumbered(steps, dict(enumerate(tasks))) for steps in found]

    def driving(of_trucks: Routes) -> int:
        pairs = zip(trucks, of_trucks, strict=True)
        return sum(driving_seconds(problem, problem.trucks[n], steps) for n, steps in pairs)

    if driving(following) <= (1 + _WORTH_THE_SAME_ROUNDS) * driving([routes[n] for n in trucks]):
        for truck, steps in zip(trucks, following, strict=True):
            routes[truck] = steps


def _one_day(problem: Problem, tasks: Sequence[int], trucks: Sequence[int]) -> Problem:
    positions: dict[int | None, int] = {truck: position for position, truck in enumerate(trucks)}
    chosen = [problem.tasks[index] for index in tasks]
    return replace(
        problem,
        tasks=[replace(t, patterns=ONLY_DAY, pinned_to=positions.get(t.pinned_to)) for t in chosen],
        trucks=[replace(problem.trucks[number], day=0) for number in trucks],
    )


def _renumbered(steps: Sequence[Step], numbers: dict[int, int]) -> list[Step]:
    """A task that has no number is left out."""
    kept: list[Step] = []
    for step in steps:
        if not isinstance(step, Collect):
            kept.append(step)
        elif step.task in numbers:
            kept.append(step._replace(task=numbers[step.task]))
    return kept
