"""The search's loop: ruin, recreate, and keep the result if it is not much worse."""

import math

from aso.planner.hot import hot, warm
from aso.planner.kernel.chains import keep, undo
from aso.planner.kernel.chance import chance, fraction, one_of
from aso.planner.kernel.records import Numbers, Search, listed
from aso.planner.kernel.recreate import fit_in, recreate
from aso.planner.kernel.reshape import reshape
from aso.planner.kernel.rows import write_rows
from aso.planner.kernel.ruin import ruin
from aso.planner.kernel.timing import is_on_time, note_waiting

_RESHAPING = 0.1
# A step tries every gap of the plan this often, divided by the number of tasks.
_THOROUGH = 0.5
# Writing a best plan out takes about as long as one step for each this many tasks.
_TASKS_WRITTEN_IN_A_STEP = 50


@warm
def anneal(s: Search, missing: Numbers, steps: int, heat: float) -> None:
    """It first fits in the missing tasks. At a heat of 0 only better plans are kept."""
    fit_in(s, missing)
    tally = s.tallies[0]
    for _ in range(steps):
        if _step(s, heat):
            keep(s)
        else:
            undo(s)
        tally.steps_since_best += 1
        if tally.steps_since_best * _TASKS_WRITTEN_IN_A_STEP >= len(s.seeds):
            _note_if_best(s)
        s.tallies[1] = tally
    _note_if_best(s)
    s.tallies[1] = tally


@hot
def _step(s: Search, heat: float) -> bool:
    seed = one_of(s, s.seeds)
    # Drawn first, so that a hopeless step can be given up early.
    allowance = -math.log(fraction(s)) * heat * s.errands[seed].heat / 100
    ceiling = s.tallies[0].cost + int(allowance) + 1
    ruin(s, seed)
    if chance(s, _RESHAPING) and not reshape(s, ceiling):
        return False
    for truck in listed(s.touched_routes):
        if s.routes[truck].back_after_waiting:
            note_waiting(s, truck)
    if not recreate(s, ceiling, chance(s, _THOROUGH / len(s.seeds))):
        return False
    # A route that only lost stops can be late too, where the way round is quicker than the direct.
    is_valid = True
    for truck in listed(s.touched_routes):
        is_valid = is_valid and is_on_time(s, truck)
        if s.routes[truck].fair_share:
            note_waiting(s, truck)
    return is_valid and s.tallies[0].cost < ceiling


@warm
def _note_if_best(s: Search) -> None:
    tally = s.tallies[0]
    if tally.cost < tally.best_cost:
        tally.best_cost = tally.cost
        tally.steps_since_best = 0
        write_rows(s, s.best)
