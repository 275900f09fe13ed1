"""What the search has to know of where the tasks lie, before it starts."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aso.planner.compiling import Kernel
from aso.planner.kernel.records import NONE, Numbers, Search, columns
from aso.planner.legs import leg
from aso.planner.loading import sites_for
from aso.planner.model import Problem

_TASKS_AT_ONCE = 500


@dataclass(frozen=True)
class Terrain:
    # The seconds to each of `Search.neighbours`.
    distances: Numbers
    # Trucks that share work, even through others, are one part. These give the parts' numbers.
    part_of_truck: Numbers
    # NONE for a task that no truck may carry.
    part_of_task: Numbers


def survey(
    problem: Problem, s: Search, kernel: Kernel, pool: Executor, needs_neighbours: bool
) -> Terrain:
    """Fills in the search's neighbours, and its tasks' remoteness and heat."""
    tasks = columns(s.errands)[: s.task_count]
    share_a_truck = s.carries.T @ s.carries
    distances = np.zeros_like(s.neighbours)

    def find(first: int) -> None:
        some = np.arange(first, min(first + _TASKS_AT_ONCE, s.task_count), dtype=np.int32)
        kernel.find_neighbours(s, some, share_a_truck, distances)

    if needs_neighbours:
        list(pool.map(find, range(0, s.task_count, _TASKS_AT_ONCE)))
    part_of_truck = _parts(s.carries[:, np.unique(tasks["kind"])])
    first_truck = s.carries.argmax(axis=0)[tasks["kind"]]
    is_carried = s.carries[first_truck, tasks["kind"]]
    part_of_task = np.where(is_carried, part_of_truck[first_truck], NONE).astype(np.int32)
    tasks["remoteness"] = [
        _remoteness(problem, index, truck) for index, truck in enumerate(first_truck.tolist())
    ]
    for part in np.unique(part_of_task):
        members = part_of_task == part
        tasks["heat"][members] = 100 * _spacing(
            s.neighbours[members], distances[members], tasks["remoteness"][members]
        )
    return Terrain(distances, part_of_truck, part_of_task)


def _parts(carries: NDArray[np.bool_]) -> Numbers:
    """Each truck gets the number of its part's first truck."""
    parts = np.arange(len(carries), dtype=np.int32)
    for able in carries.T:
        if able.any():
            parts[np.isin(parts, parts[able])] = parts[able].min()
    return parts


def _remoteness(problem: Problem, index: int, truck_number: int) -> int:
    """Half of the way from where a truck starts, through the task, to where it unloads."""
    task = problem.tasks[index]
    truck = problem.trucks[truck_number]
    ends = [problem.sites[site].node for site in sites_for(problem, task.services)] or [truck.end]
    onward = min(leg(problem.legs, task.node, end) for end in ends)
    return (leg(problem.legs, truck.start, task.node) + onward) // 2


def _spacing(neighbours: Numbers, distances: Numbers, remoteness: Numbers) -> float:
    """The mean seconds to the tenth neighbour, or to the last of fewer."""
    ranks = np.minimum((neighbours != NONE).sum(axis=1) - 1, 9)
    if ranks.max() < 0:
        return float(remoteness.mean())
    seconds = distances[np.arange(len(ranks)), ranks][ranks >= 0]
    return min(float(seconds.mean()), 1e6)
