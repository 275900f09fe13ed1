"""Dividing the trucks among the cores for a round, so that neighbours mostly stay together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aso.planner.kernel.records import NONE, Numbers, Search, columns
from aso.planner.packing import Rows

_NEIGHBOURS_COUNTED = 12


class Share(NamedTuple):
    fleet: Numbers
    # The tasks that are left out, for which it is to find room.
    left: Numbers
    task_count: int


def divide(
    s: Search, fleet: Numbers, rows: Rows, left: Numbers, count: int, random: np.random.Generator
) -> list[Share]:
    """Into `count` shares of about equal work, some of which may be empty."""
    collects = rows[rows["units"] > 0]
    truck_of_task = np.full(s.task_count + 1, NONE)
    truck_of_task[collects["errand"]] = collects["truck"]
    sizes = np.bincount(collects["truck"], minlength=len(s.routes))
    lane_of_truck = np.full(len(s.routes), NONE)
    lane_of_truck[fleet] = random.integers(count, size=len(fleet))
    _grow_groups(lane_of_truck, _ties(s, truck_of_task), sizes, count, random)

    lane_of_left = _lanes_of_left(s, left, lane_of_truck, truck_of_task, random)
    shares = []
    for lane in range(count):
        trucks = np.flatnonzero(lane_of_truck == lane).astype(np.int32)
        own_left = left[lane_of_left == lane]
        shares.append(Share(trucks, own_left, int(sizes[trucks].sum()) + len(own_left)))
    return shares


def _ties(s: Search, truck_of_task: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each two trucks, how many of their stops are neighbours."""
    own = truck_of_task[:-1, None]
    # A missing neighbour is NONE, which reads the spare last place.
    others = truck_of_task[s.neighbours[:, :_NEIGHBOURS_COUNTED]]
    pairs = (own * len(s.routes) + others)[(own != NONE) & (others != NONE)]
    ties = np.bincount(pairs, minlength=len(s.routes) ** 2).reshape(len(s.routes), -1)
    return ties + ties.T


def _grow_groups(
    lane_of_truck: NDArray[np.int64],
    ties: NDArray[np.int64],
    sizes: NDArray[np.int64],
    count: int,
    random: np.random.Generator,
) -> None:
    """Each group starts from any truck, and takes in the one most tied to it until it is full."""
    is_free = sizes > 0
    dealt = 0
    for lane in range(count):
        pull = random.random(len(sizes)) / 100
        target = sizes.sum() * (lane + 1) / count
        while is_free.any():
            truck = int(np.where(is_free, pull, -1).argmax())
            if dealt + sizes[truck] / 2 > target:
                break
            lane_of_truck[truck] = lane
            is_free[truck] = False
            dealt += sizes[truck]
            # By chance too, or the same borders would come back in every round.
            pull += ties[truck] / sizes.clip(min=1) * random.uniform(0.2, 1, len(sizes))


def _lanes_of_left(
    s: Search,
    left: Numbers,
    lane_of_truck: NDArray[np.int64],
    truck_of_task: NDArray[np.int64],
    random: np.random.Generator,
) -> NDArray[np.int64]:
    """That of a neighbour's truck if it may carry the task, or else of any truck that may."""
    able = s.carries[:, columns(s.errands)["kind"][left]].T & (lane_of_truck != NONE)
    liking = able * (1 + random.random(able.shape))
    near = truck_of_task[s.neighbours[left, random.integers(_NEIGHBOURS_COUNTED, size=len(left))]]
    has_near = np.flatnonzero(near != NONE)
    liking[has_near, near[has_near]] *= 2
    lanes: NDArray[np.int64] = lane_of_truck[liking.argmax(axis=1)]
    return lanes
