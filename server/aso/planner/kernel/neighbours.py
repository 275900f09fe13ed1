"""Finding each task's nearest neighbours among those that may share a truck with it."""

import numpy as np
from numpy.typing import NDArray

from aso.planner.hot import hot, warm
from aso.planner.kernel.records import NONE, Errand, Numbers, Search
from aso.planner.legs import nearness
from aso.planner.model import UNLIMITED

_SECONDS_OF_WAITING_FOR_ONE = 5


@warm
def find_neighbours(
    s: Search, tasks: Numbers, share_a_truck: NDArray[np.bool_], distances: Numbers
) -> None:
    """Fills these tasks' rows of `s.neighbours`, and of `distances` the seconds to each."""
    last = s.neighbours.shape[1] - 1
    for task in tasks:
        errand = s.errands[task]
        nearest = s.neighbours[task]
        seconds = distances[task]
        for rank in range(last + 1):
            nearest[rank] = NONE
            seconds[rank] = UNLIMITED
        for other in range(s.task_count):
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
