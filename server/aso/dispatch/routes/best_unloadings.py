"""The best places to unload along a given order.

A round keeps only its order. Unloading just when the truck is full would drive further than its
design promised, since a truck does better to unload as it passes the site.
"""

import math
from collections.abc import Sequence
from functools import cache

from aso.planner.legs import leg
from aso.planner.loading import sites_for, with_unloadings
from aso.planner.model import Collect, Problem, Step, Truck, Unload
from aso.planner.rules import holds, share_of
from aso.planner.timetable import busy_seconds, is_on_time


def with_best_unloadings(problem: Problem, truck: Truck, steps: Sequence[Step]) -> list[Step]:
    """Any unloadings among `steps` are dropped."""
    when_full = with_unloadings(problem, truck, _collects_of(steps))
    collects = _collects_of(when_full)
    if len(when_full) - len(collects) < 2 or truck.is_loaded:
        return when_full
    shortest = _shortest(problem, truck, collects)
    if shortest is None:
        return when_full

    def drawback(candidate: list[Step]) -> tuple[bool, int]:
        return not is_on_time(problem, truck, candidate), busy_seconds(problem, truck, candidate)

    return min(when_full, with_unloadings(problem, truck, shortest), key=drawback)


def _collects_of(steps: Sequence[Step]) -> list[Collect]:
    return [step for step in steps if isinstance(step, Collect)]


def _shortest(problem: Problem, truck: Truck, collects: Sequence[Collect]) -> list[Step] | None:
    """Cuts the order into loads, heedless of the clock. None if a task fits into no load."""
    tasks = [problem.tasks[step.task] for step in collects]
    nodes = [*(task.node for task in tasks), truck.end]
    loads = [
        (share_of(task.kg, step.units, task), share_of(task.litres, step.units, task))
        for step, task in zip(collects, tasks, strict=True)
    ]

    @cache
    def unloading(end: int, aboard: frozenset[int]) -> tuple[float, int]:
        """The seconds that it adds before position `end`, and its site."""
        here, onward = nodes[end - 1], nodes[end]
        ways = []
        for number in sites_for(problem, aboard):
            site = problem.sites[number]
            driving = leg(problem.legs, here, site.node) + leg(problem.legs, site.node, onward)
            ways.append((driving + site.seconds - leg(problem.legs, here, onward), number))
        return min(ways, default=(math.inf, 0))

    # For an empty truck at each position: the least seconds, the last load's start, and its site.
    best = [(0.0, 0, 0)]
    for end in range(1, len(tasks) + 1):
        kg = litres = 0
        aboard: frozenset[int] = frozenset()
        found = (math.inf, 0, 0)
        for start in reversed(range(end)):
            kg += loads[start][0]
            litres += loads[start][1]
            if not holds(truck, kg, litres):
                break
            aboard |= tasks[start].services
            seconds, site = unloading(end, aboard)
            found = min(found, (best[start][0] + seconds, start, site))
        if found[0] == math.inf:
            return None
        best.append(found)

    steps: list[Step] = []
    end = len(tasks)
    while end:
        _, start, site = best[end]
        steps = [*collects[start:end], Unload(site), *steps]
        end = start
    return steps
