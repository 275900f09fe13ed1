"""Cooling a plan on all cores, in rounds.

On a large day each core takes some of the trucks for a round. On a small one each cools the whole
plan by itself, and the best of them wins.
"""

from concurrent.futures import Executor
from functools import partial

import numpy as np

from aso.planner.compiling import INTERPRETED, Kernel
from aso.planner.day_moves import MovePrice
from aso.planner.dividing import divide
from aso.planner.effort import Effort, Listener, Pace
from aso.planner.fair_shares import fair_shares
from aso.planner.kernel.records import NONE, Numbers, Search, columns
from aso.planner.lanes import Lane
from aso.planner.model import Problem
from aso.planner.packing import TUNE, Rows
from aso.planner.terrain import Terrain

# Between two looks at the clock.
_STEPS_IN_A_SLICE = 1000
_INTERPRETED_STEPS_IN_A_SLICE = 2
STATS: dict[str, int] = {}


class Cooling:
    def __init__(
        self,
        problem: Problem,
        blank: Search,
        terrain: Terrain,
        fleet: Numbers,
        kernel: Kernel,
        effort: Effort,
        is_fair: bool,
        most_moves: int | None,
    ) -> None:
        self._problem = problem
        self._blank = blank
        self._terrain = terrain
        self._fleet = fleet
        self._is_fair = is_fair
        self._move_price = MovePrice(blank, most_moves)
        self._slice = _INTERPRETED_STEPS_IN_A_SLICE if kernel is INTERPRETED else _STEPS_IN_A_SLICE
        seeds = np.random.SeedSequence(effort.seed).spawn(effort.core_count + 1)
        self._random = np.random.default_rng(seeds.pop())
        self._lanes = [Lane(kernel, blank, seed) for seed in seeds]
        self._steps_taken = [0] * len(self._lanes)
        self._tasks = np.flatnonzero(terrain.part_of_task != NONE).astype(np.int32)

    def completed(self, rows: Rows) -> Rows | None:
        """Less what breaks a rule, and with what is missing fitted in. None if that cannot be."""
        lane = self._lanes[0]
        if not lane.take(self._fleet, rows, self._left_by(rows)):
            return None
        left = self._left_by(lane.rows())
        errands = columns(self._blank.errands)[left]
        hardest_first = np.lexsort((-errands["remoteness"], -errands["penalty"]))
        lane.fit_in(left[hardest_first])
        return lane.rows()

    def rank(self, rows: Rows) -> tuple[int, int]:
        self._lanes[0].take(self._fleet, rows, self._left_by(rows))
        return self._move_price.rank(rows, self._lanes[0].cost)

    def run(self, rows: Rows, pace: Pace, pool: Executor, listener: Listener) -> Rows:
        best = rows
        plans = [rows] * len(self._lanes)
        rounds = int(TUNE["rounds"])
        cycles = 1
        for number in range(1, rounds + 1):
            if pace.share_done(max(self._steps_taken)) >= number / rounds:
                continue
            if self._is_fair:
                self._update_fair_shares(plans[0])
            cool = partial(self._cool, pace, number / rounds, cycles)
            if self._divide(plans[0]):
                list(pool.map(cool, range(len(self._lanes))))
                plans = [np.concatenate([lane.rows() for lane in self._lanes])] * len(plans)
                found = np.concatenate([lane.best_rows() for lane in self._lanes])
            else:
                for lane, plan in zip(self._lanes, plans, strict=True):
                    lane.take(self._fleet, plan, self._left_by(plan))
                list(pool.map(cool, range(len(self._lanes))))
                plans = [lane.rows() for lane in sorted(self._lanes, key=lambda lane: lane.cost)]
                if cycles == 1 and number / rounds >= TUNE["sync"]:
                    plans = [plans[0]] * len(plans)
                found = min(self._lanes, key=lambda lane: lane.best_cost).best_rows()
            best = min(best, found, plans[0], key=self.rank)
            self._move_price.steer(plans[0])
            if number == 1:
                steps = rounds * max(self._steps_taken)
                cycles = int(np.clip(steps // (TUNE["cycle"] * len(self._tasks) ** 2), 1, 8))
            listener(number / rounds)
        STATS["steps"] = sum(self._steps_taken)
        return best

    def _divide(self, rows: Rows) -> bool:
        """Gives each lane a share of the plan, unless it is too small for that."""
        count = len(self._lanes)
        if count == 1 or self._blank.days > 1 or len(self._tasks) < TUNE["race"]:
            return False
        shares = divide(self._blank, self._fleet, rows, self._left_by(rows), count, self._random)
        if max(share.task_count for share in shares) > 0.75 * len(self._tasks):
            return False
        for lane, share in zip(self._lanes, shares, strict=True):
            lane.take(share.fleet, rows, share.left)
        return True

    def _cool(self, pace: Pace, until: float, cycles: int, number: int) -> None:
        while (done := pace.share_done(self._steps_taken[number])) < until:
            steps = min(self._slice, max(1, round(until * pace.steps) - self._steps_taken[number]))
            cycle, cooled = divmod(done * cycles, 1)
            first = TUNE["heat"] * (TUNE["hot"] if cycle % 2 else 1)
            self._lanes[number].anneal(steps, first * (TUNE["cool"] / first) ** cooled)
            self._steps_taken[number] += steps

    def _update_fair_shares(self, rows: Rows) -> None:
        lane = self._lanes[0]
        lane.take(self._fleet, rows, self._left_by(rows))
        shares = fair_shares(
            self._problem.trucks, lane.routes, self._fleet, self._terrain.part_of_truck
        )
        columns(self._blank.routes)["fair_share"] = shares

    def _left_by(self, rows: Rows) -> Numbers:
        return self._tasks[~np.isin(self._tasks, rows["errand"], kind="table")]
