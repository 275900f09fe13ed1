"""Finding each task's nearest neighbours among those that may share a truck with it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aso.planner.hot import hot, warm
from aso.planner.kernel.records import NONE, Errand, Numbers, Search
from aso.planner.legs import nearness
from aso.planner.model import UNLIMITED

_SECONDS_OF_WAITING_FOR_ONE = 5


class Neighbours(NamedTuple):
    """A row for each task, nearest first. NONE fills a short one."""

    tasks: Numbers
    seconds: Numbers


@warm
def find_neighbours(
    s: Search, tasks: Numbers, others: Numbers, share_a_truck: NDArray[np.bool_], found: Neighbours
) -> None:
    """Fills these tasks' rows with their nearest among the others."""
    last = found.tasks.shape[1] - 1
    for task in tasks:
        errand = s.errands[task]
        nearest = found.tasks[task]
        seconds = found.seconds[task]
        for rank in range(last + 1):
            nearest[rank] = NONE
            seconds[rank] = UNLIMITED
        for other in others:
            if other == task or not share_a_truck[errand.kind, s.errands[other].kind]:
                continue
            apart = _apart(s, errand, s.errands[other])
            if apart >= seconds[last]:
                continue
            rank = last
            while rank and seconds[rank - 1] > apart:
                nearest[rank] = nearest[rank - 1]
                seconds[rank] = seconds[rank - 1]
                rank -= 1
            nearest[rank] = other
            seconds[rank] = apart


@hot
def _apart(s: Search, one: Errand, other: Errand) -> int:
    seconds = nearness(s.legs, one.node, other.node)
    # Stops that are hours apart by their windows seldom follow each other.
    wait = max(one.opens - other.closes, other.opens - one.closes, 0)
    return seconds + wait // _SECONDS_OF_WAITING_FOR_ONE
