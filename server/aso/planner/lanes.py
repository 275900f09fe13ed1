"""One core's part of a search: some trucks, their tasks, and a plan that it improves."""

import numpy as np
from numpy.typing import NDArray

from aso.planner.compiling import Kernel
from aso.planner.kernel.records import NONE, Numbers, Search, columns
from aso.planner.packing import Rows

# A task that is left out is a seed this many times as often, up to this share of all steps.
_WEIGHT_OF_LEFT = 20
_MOST_STEPS_FOR_LEFT = 0.2


class Lane:
    def __init__(self, kernel: Kernel, blank: Search, seed: np.random.SeedSequence) -> None:
        self._kernel = kernel
        self._blank = blank
        own = ("stops", "routes", "tallies", "times", "best", "touched_stops", "touched_routes")
        self._search = blank._replace(
            **{
                name: getattr(blank, name).copy()
                for name in (*own, "hand", "cuts", "gaps", "candidates")
            },
            kept_stops=columns(blank.stops).copy(),
            kept_routes=columns(blank.routes).copy(),
            # Xorshift never leaves 0.
            random=seed.generate_state(1).astype(np.int64) | 1,
        )

    def take(self, fleet: Numbers, rows: Rows, left: Numbers) -> bool:
        """These trucks' rows, less what breaks a rule, and tasks to find room for.

        It fails if a truck breaks a rule even with no task.
        """
        s, blank = self._search, self._blank
        columns(s.stops)[:] = columns(s.kept_stops)[:] = columns(blank.stops)
        columns(s.routes)[:] = columns(s.kept_routes)[:] = columns(blank.routes)
        columns(s.tallies)[:] = columns(blank.tallies)
        rows = rows[np.isin(rows["truck"], fleet)]
        tasks = np.concatenate([np.unique(rows["errand"][rows["units"] > 0]), left])
        extra = min(_WEIGHT_OF_LEFT * len(left), int(_MOST_STEPS_FOR_LEFT * len(tasks)))
        seeds = np.concatenate([tasks, np.resize(left, extra)])
        self._search = s._replace(fleet=fleet, seeds=seeds)
        return self._kernel.read_rows(self._search, rows, tasks)

    def fit_in(self, tasks: Numbers) -> None:
        self._kernel.anneal(self._search, tasks, 0, 0.0)

    def anneal(self, steps: int, heat: float) -> None:
        self._kernel.anneal(self._search, self._search.seeds[:0], steps, heat)

    @property
    def has_tasks(self) -> bool:
        return len(self._search.seeds) > 0

    @property
    def cost(self) -> int:
        return int(self._search.tallies[0].cost)

    @property
    def best_cost(self) -> int:
        return int(self._search.tallies[0].best_cost)

    @property
    def routes(self) -> NDArray[np.record]:
        return columns(self._search.routes)

    def rows(self) -> Rows:
        rows = np.empty_like(columns(self._search.best))
        self._kernel.write_rows(self._search, rows)
        return _up_to_last(rows)

    def best_rows(self) -> Rows:
        """Of the best plan since it was last given one."""
        return _up_to_last(columns(self._search.best))


def _up_to_last(rows: Rows) -> Rows:
    return rows[: np.argmax(rows["truck"] == NONE)].copy()
