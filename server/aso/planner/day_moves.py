"""The price of moving a task to other days, steered so that no more than so many move."""

import math

import numpy as np

from aso.planner.kernel.records import Search, columns
from aso.planner.packing import Rows

# The price changes by at most this factor in a round.
_STEEPEST = 1.3
_DEAREST = 20_000
# It aims a little below the limit, so that most rounds end within it.
_AIM = 0.97


class MovePrice:
    def __init__(self, blank: Search, most_moves: int | None) -> None:
        self._blank = blank
        self._most_moves = most_moves
        self._price = float(blank.move_cost)
        if most_moves is not None:
            # From above, since a plan that has gone past the limit at full heat seldom returns.
            self._price += columns(blank.errands)["heat"].max() / 100
        self._set_costs()

    def moves_in(self, rows: Rows) -> int:
        s = self._blank
        if s.days == 1:
            return 0
        collects = rows[rows["units"] > 0]
        days = np.zeros(s.task_count, np.int64)
        np.bitwise_or.at(days, collects["errand"], 1 << columns(s.routes)["day"][collects["truck"]])
        tasks = columns(s.errands)[: s.task_count]
        patterns = columns(s.patterns)
        moves = 0
        for number in range(tasks["pattern_count"].max()):
            has_it = tasks["pattern_count"] > number
            candidates = patterns[tasks["first_pattern"][has_it] + number]
            moves += int(candidates["moves"][candidates["days"] == days[has_it]].sum())
        return moves

    def rank(self, rows: Rows, cost: int) -> tuple[int, int]:
        """The least is the best. What steering has added to the price is no part of it."""
        moves = self.moves_in(rows)
        excess = 0 if self._most_moves is None else max(moves - self._most_moves, 0)
        return excess, cost - moves * (round(self._price) - self._blank.move_cost)

    def steer(self, rows: Rows) -> None:
        if self._most_moves is None:
            return
        share = (self.moves_in(rows) + 1) / (_AIM * self._most_moves + 1)
        self._price *= min(max(math.pow(share, 1.5), 1 / _STEEPEST), _STEEPEST)
        self._price = min(max(self._price, self._blank.move_cost, 1), _DEAREST)
        self._set_costs()

    def _set_costs(self) -> None:
        patterns = columns(self._blank.patterns)
        patterns["cost"] = patterns["moves"] * round(self._price)
