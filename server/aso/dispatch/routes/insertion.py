"""Fitting tasks into one truck's steps, without changing the order of those that it has."""

from collections.abc import Sequence
from itertools import groupby

from aso.planner.driving import Step, Unload, cheapest_gap, sites_for
from aso.planner.model import Problem, Task


def insert_missing_tasks(problem: Problem, steps: list[Step]) -> None:
    """Express tasks go to the front, behind any that are there. Nothing comes before those."""
    missing = set(range(len(problem.tasks))) - set(steps)
    for index in sorted(missing):
        task = problem.tasks[index]
        position = _count_leading_express(problem, steps)
        if not task.is_express:
            position = _best_position(problem, steps, task, earliest=position)
        steps.insert(position, index)


def _count_leading_express(problem: Problem, steps: Sequence[Step]) -> int:
    for position, step in enumerate(steps):
        if isinstance(step, Unload) or not problem.tasks[step].is_express:
            return position
    return len(steps)


def _best_position(problem: Problem, steps: Sequence[Step], task: Task, earliest: int) -> int:
    """The one with the least detour, beside waste that the task may share a load with."""
    truck = problem.trucks[0]
    nodes = [_node_of(problem, step) for step in steps]
    path = [truck.start, *nodes, truck.end]

    def may_share_load(position: int) -> bool:
        return _may_share_load(problem, steps[position], task)

    candidates = []
    for may_share, run in groupby(range(earliest, len(steps)), key=may_share_load):
        if not may_share:
            continue
        positions = list(run)
        start = positions[0]
        end = positions[-1] + 1
        if task.node in nodes[start:end]:
            # The truck stops at that place anyway.
            return nodes.index(task.node, start, end) + 1
        # The run of steps, with the node before it and the node after it.
        stretch = path[start : end + 2]
        detour, offset = cheapest_gap(problem, stretch, task.node)
        candidates.append((detour, start + offset))
    if not candidates:
        return len(steps)
    _, position = min(candidates)
    return position


def _node_of(problem: Problem, step: Step) -> int:
    if isinstance(step, Unload):
        return problem.sites[step.site].node
    return problem.tasks[step].node


def _may_share_load(problem: Problem, step: Step, task: Task) -> bool:
    if isinstance(step, Unload) or not problem.sites:
        return True
    services = problem.tasks[step].services
    return services == task.services or bool(sites_for(problem, services | task.services))
