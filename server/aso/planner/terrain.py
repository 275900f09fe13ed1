"""What the search has to know of where the tasks lie, before it starts."""

from collections.abc import Collection
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray

from aso.planner.compiling import Kernel
from aso.planner.kernel.neighbours import Neighbours
from aso.planner.kernel.records import NONE, Numbers, Search, columns
from aso.planner.legs import leg
from aso.planner.loading import sites_for
from aso.planner.model import Problem

_TASKS_AT_ONCE = 500


class Terrain:
    """It fills in the search's neighbours, and its tasks' remoteness and heat."""

    def __init__(
        self, problem: Problem, s: Search, kernel: Kernel, pool: Executor, needs_neighbours: bool
    ) -> None:
        self._search = s
        self._kernel = kernel
        self._pool = pool
        self._share_a_truck = s.carries.T @ s.carries
        self.neighbours = self.neighbours_among(range(s.task_count) if needs_neighbours else ())
        s.neighbours[:] = self.neighbours.tasks

        tasks = columns(s.errands)[: s.task_count]
        first_truck = s.carries.argmax(axis=0)[tasks["kind"]]
        is_carried = s.carries[first_truck, tasks["kind"]]
        # Trucks that share work, even through others, are one part. These give the parts' numbers.
        self.part_of_truck = _parts(s.carries[:, np.unique(tasks["kind"])])
        self.part_of_task = np.where(is_carried, self.part_of_truck[first_truck], NONE)
        tasks["remoteness"] = [
            _remoteness(problem, index, truck) for index, truck in enumerate(first_truck.tolist())
        ]
        for part in np.unique(self.part_of_task):
            members = self.part_of_task == part
            own = Neighbours(self.neighbours.tasks[members], self.neighbours.seconds[members])
            tasks["heat"][members] = 100 * _spacing(own, tasks["remoteness"][members])

    def neighbours_among(self, indexes: Collection[int]) -> Neighbours:
        """The other tasks' rows are empty."""
        s = self._search
        tasks = np.array(list(indexes), np.int32)
        found = Neighbours(np.full_like(s.neighbours, NONE), np.zeros_like(s.neighbours))

        def find(first: int) -> None:
            some = tasks[first : first + _TASKS_AT_ONCE]
            self._kernel.find_neighbours(s, some, tasks, self._share_a_truck, found)

        list(self._pool.map(find, range(0, len(tasks), _TASKS_AT_ONCE)))
        return found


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


def _spacing(neighbours: Neighbours, remoteness: Numbers) -> float:
    """The mean seconds to the tenth neighbour, or to the last of fewer."""
    ranks = np.minimum((neighbours.tasks != NONE).sum(axis=1) - 1, 9)
    if ranks.max() < 0:
        return float(remoteness.mean())
    seconds = neighbours.seconds[np.arange(len(ranks)), ranks][ranks >= 0]
    return min(float(seconds.mean()), 1e6)
