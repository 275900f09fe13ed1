"""Dividing the trucks among the cores for a round, so that neighbours mostly stay together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aso.planner.kernel.records import NONE, Numbers, Search, columns
from aso.planner.packing import Rows
from aso.planner.terrain import Terrain

_NEIGHBOURS_COUNTED = 12
# In a share. With fewer, its trucks have too few others to trade stops with.
_LEAST_TASKS = 300
_LEAST_TRUCKS = 3
# A share with more of the work is hardly quicker to plan than the whole.
_LARGEST = 0.75
# Neighbours in different shares cannot trade stops. The more tasks, the more of that is worth the
# steps that it gains, and with this many any amount is.
_WORTH_ANY_PARTING = 7000


class Share(NamedTuple):
    fleet: Numbers
    # The tasks that are left out, for which it is to find room.
    left: Numbers
    task_count: int


def divide(
    s: Search,
    terrain: Terrain,
    fleet: Numbers,
    rows: Rows,
    left: Numbers,
    cores: int,
    random: np.random.Generator,
) -> list[Share]:
    """Into shares of about equal work, or only one if the plan is too small for more."""
    collects = rows[rows["units"] > 0]
    truck_of_task = np.full(s.task_count + 1, NONE)
    truck_of_task[collects["errand"]] = collects["truck"]
    sizes = np.bincount(truck_of_task[truck_of_task != NONE], minlength=len(s.routes))
    total = int(sizes.sum()) + len(left)
    whole = [Share(fleet, left, total)]
    count = min(cores, total // _LEAST_TASKS, int((sizes > 0).sum()) // _LEAST_TRUCKS)
    if count < 2:
        return whole

    share_of_truck = np.full(len(s.routes), NONE)
    if s.days > 1:
        # A task's visits must stay together, and they may be on any trucks of its part.
        share_of_truck[fleet] = _by_parts(terrain.part_of_truck, sizes, count)[fleet]
    else:
        share_of_truck[fleet] = random.integers(count, size=len(fleet))
        ties = _ties(s, truck_of_task)
        _grow_groups(share_of_truck, ties, sizes, count, random)
        parted = ties[share_of_truck[:, None] != share_of_truck].sum()
        if parted > ties.sum() * total / _WORTH_ANY_PARTING:
            return whole
    share_of_left = _shares_of_left(s, left, share_of_truck, truck_of_task, random)
    shares = []
    for number in range(count):
        trucks = np.flatnonzero(share_of_truck == number).astype(np.int32)
        own_left = left[share_of_left == number]
        if len(trucks):
            shares.append(Share(trucks, own_left, int(sizes[trucks].sum()) + len(own_left)))
    return shares if max(share.task_count for share in shares) <= _LARGEST * total else whole


def _by_parts(part_of_truck: Numbers, sizes: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """The largest part first, each to the share that has least."""
    part_sizes = np.bincount(part_of_truck, weights=sizes)
    share_of_part = np.zeros(len(part_sizes), np.int64)
    dealt = np.zeros(count)
    for part in np.argsort(-part_sizes, kind="stable"):
        share_of_part[part] = dealt.argmin()
        dealt[share_of_part[part]] += part_sizes[part]
    return share_of_part[part_of_truck]


def _ties(s: Search, truck_of_task: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each two trucks, how many of their stops are neighbours."""
    own = truck_of_task[:-1, None]
    # A missing neighbour is NONE, which reads the spare last place.
    others = truck_of_task[s.neighbours[:, :_NEIGHBOURS_COUNTED]]
    pairs = (own * len(s.routes) + others)[(own != NONE) & (others != NONE)]
    ties = np.bincount(pairs, minlength=len(s.routes) ** 2).reshape(len(s.routes), -1)
    return ties + ties.T


def _grow_groups(
    share_of_truck: NDArray[np.int64],
    ties: NDArray[np.int64],
    sizes: NDArray[np.int64],
    count: int,
    random: np.random.Generator,
) -> None:
    """Each group starts from any truck, and takes in the one most tied to it until it is full."""
    is_free = sizes > 0
    dealt = 0
    for share in range(count):
        pull = random.random(len(sizes)) / 100
        target = sizes.sum() * (share + 1) / count
        while is_free.any():
            truck = int(np.where(is_free, pull, -1).argmax())
            if dealt + sizes[truck] / 2 > target:
                break
            share_of_truck[truck] = share
            is_free[truck] = False
            dealt += sizes[truck]
            # By chance too, or the same borders would come back in every round.
            pull += ties[truck] / sizes.clip(min=1) * random.uniform(0.2, 1, len(sizes))


def _shares_of_left(
    s: Search,
    left: Numbers,
    share_of_truck: NDArray[np.int64],
    truck_of_task: NDArray[np.int64],
    random: np.random.Generator,
) -> NDArray[np.int64]:
    """That of a neighbour's truck if it may carry the task, or else of any truck that may."""
    able = s.carries[:, columns(s.errands)["kind"][left]].T & (share_of_truck != NONE)
    liking = able * (1 + random.random(able.shape))
    near = truck_of_task[s.neighbours[left, random.integers(_NEIGHBOURS_COUNTED, size=len(left))]]
    has_near = np.flatnonzero(near != NONE)
    liking[has_near, near[has_near]] *= 2
    shares: NDArray[np.int64] = share_of_truck[liking.argmax(axis=1)]
    return shares
