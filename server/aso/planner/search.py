"""Cooling a plan on all cores, in rounds.

On a large day each core takes some of the trucks for a round. On a small one each cools the whole
plan by itself, and the best of them wins.
"""

from collections.abc import Iterable, Sequence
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
from aso.planner.model import Problem, Step, Wishes
from aso.planner.packing import Rows, rows_of
from aso.planner.terrain import Terrain

# The steps of each truck.
Draft = Sequence[Sequence[Step]]

_POLISHING_STEPS_FOR_A_TASK = 10
_ROUNDS = 40
_MOST_CYCLES = 8
# In the usual distance to a tenth neighbour. Every other cycle starts hotter.
_FIRST_HEATS = (1.5, 4.5)
_LAST_HEAT = 0.03
# Shares of the search. From the first on, lanes that have the whole plan go on from the best one's.
_TOGETHER_FROM = 0.6
_SETTLING_FROM = 0.4
# Between two looks at the clock.
_STEPS_IN_A_SLICE = 1000
_INTERPRETED_STEPS_IN_A_SLICE = 2


class Cooling:
    def __init__(
        self,
        problem: Problem,
        blank: Search,
        terrain: Terrain,
        fleet: Sequence[int],
        kernel: Kernel,
        effort: Effort,
        wishes: Wishes,
    ) -> None:
        self._problem = problem
        self._blank = blank
        self._terrain = terrain
        self._fleet = np.array(fleet, np.int32)
        self._is_fair = wishes.is_fair
        self._move_price = MovePrice(blank, wishes.most_moves)
        self._slice = _INTERPRETED_STEPS_IN_A_SLICE if kernel is INTERPRETED else _STEPS_IN_A_SLICE
        seeds = np.random.SeedSequence(effort.seed).spawn(effort.core_count + 1)
        self._random = np.random.default_rng(seeds.pop())
        self._lanes = [Lane(kernel, blank, seed) for seed in seeds]
        self._steps_taken = [0] * len(self._lanes)
        self._tasks = np.flatnonzero(terrain.part_of_task != NONE).astype(np.int32)

    def best_of(self, drafts: Sequence[Draft], otherwise: Draft) -> Rows:
        """`otherwise` must be sure to keep the rules."""
        starts = [rows for rows in map(self._completed, drafts) if rows is not None]
        if starts:
            return min(starts, key=self._rank)
        rows = self._completed(otherwise)
        assert rows is not None
        return rows

    def polished_best_of(self, rows: Rows, draft: Draft) -> Rows:
        """Each gets some steps first, so that a rough order of stops does not decide."""
        if self._is_fair:
            self._update_fair_shares(rows, is_settling=False)
        lane = self._lanes[0]
        starts = [rows]
        for start in (rows, self._completed(draft)):
            if start is not None:
                lane.take(self._fleet, start, self._left_by(start))
                lane.anneal(_POLISHING_STEPS_FOR_A_TASK * len(self._tasks), _LAST_HEAT)
                starts.append(lane.best_rows())
        return min(starts, key=self._rank)

    def _completed(self, draft: Draft) -> Rows | None:
        """Less what breaks a rule, and with what is missing fitted in. None if that cannot be."""
        rows = rows_of(self._problem, {truck: draft[truck] for truck in self._fleet.tolist()})
        lane = self._lanes[0]
        if not lane.take(self._fleet, rows, self._left_by(rows)):
            return None
        left = self._left_by(lane.rows())
        errands = columns(self._blank.errands)[left]
        hardest_first = np.lexsort((-errands["remoteness"], -errands["penalty"]))
        lane.fit_in(left[hardest_first])
        return lane.rows()

    def _rank(self, rows: Rows) -> tuple[int, int]:
        self._lanes[0].take(self._fleet, rows, self._left_by(rows))
        return self._move_price.rank(rows, self._lanes[0].cost)

    def run(self, rows: Rows, pace: Pace, pool: Executor, listener: Listener) -> Rows:
        best = rows
        # Each lane's. The first is the cheapest.
        plans = [rows] * len(self._lanes)
        cycles = 1
        for number in range(1, _ROUNDS + 1):
            until = number / _ROUNDS
            if pace.share_done(max(self._steps_taken)) >= until:
                continue
            if self._is_fair:
                self._update_fair_shares(plans[0], is_settling=until > _SETTLING_FROM)
            teams = self._hand_out(plans)
            list(pool.map(partial(self._cool, pace, until, cycles), range(len(self._lanes))))

            plans = [_joined(min(team, key=_cost).rows() for team in teams)] * len(plans)
            if len(teams) == 1 and (cycles > 1 or until < _TOGETHER_FROM):
                plans = [lane.rows() for lane in sorted(self._lanes, key=_cost)]
            found = _joined(min(team, key=_best_cost).best_rows() for team in teams)
            best = min(best, found, plans[0], key=self._rank)
            self._move_price.steer(plans[0])
            if number == 1:
                cycles = self._cycles_in(_ROUNDS * max(self._steps_taken))
            listener(until)
        return best

    def _hand_out(self, plans: Sequence[Rows]) -> list[list[Lane]]:
        """Gives the lanes that work on each share."""
        left = self._left_by(plans[0])
        lanes = self._lanes
        shares = divide(
            self._blank, self._terrain, self._fleet, plans[0], left, len(lanes), self._random
        )
        if len(shares) == 1:
            for lane, plan in zip(lanes, plans, strict=True):
                lane.take(self._fleet, plan, self._left_by(plan))
            return [lanes]
        shares.sort(key=lambda share: -share.task_count)
        teams = [lanes[first :: len(shares)] for first in range(len(shares))]
        for team, share in zip(teams, shares, strict=True):
            for lane in team:
                lane.take(share.fleet, plans[0], share.left)
        return teams

    def _cycles_in(self, steps: int) -> int:
        """A small plan settles long before the time is up, and gains more from cooling anew."""
        steps_to_settle = 30 * len(self._tasks) ** 2 + 1
        return max(1, min(steps // steps_to_settle, _MOST_CYCLES))

    def _cool(self, pace: Pace, until: float, cycles: int, number: int) -> None:
        lane = self._lanes[number]
        while lane.has_tasks and (done := pace.share_done(self._steps_taken[number])) < until:
            steps = min(self._slice, max(1, round(until * pace.steps) - self._steps_taken[number]))
            cycle, cooled = divmod(done * cycles, 1)
            first = _FIRST_HEATS[int(cycle) % 2]
            lane.anneal(steps, heat=first * (_LAST_HEAT / first) ** cooled)
            self._steps_taken[number] += steps

    def _update_fair_shares(self, rows: Rows, is_settling: bool) -> None:
        lane = self._lanes[0]
        lane.take(self._fleet, rows, self._left_by(rows))
        parts = self._terrain.part_of_truck
        shares = fair_shares(self._problem.trucks, lane.routes, self._fleet, parts, is_settling)
        columns(self._blank.routes)["fair_share"] = shares

    def _left_by(self, rows: Rows) -> Numbers:
        return self._tasks[~np.isin(self._tasks, rows["errand"], kind="table")]


def _cost(lane: Lane) -> int:
    return lane.cost


def _best_cost(lane: Lane) -> int:
    return lane.best_cost


def _joined(parts: Iterable[Rows]) -> Rows:
    return np.concatenate(list(parts))
