"""Searching for good routes on several cores at once."""

import time
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pyvrp
from pyvrp.exceptions import PenaltyBoundWarning
from pyvrp.search import NeighbourhoodParams, PerturbationParams

from aso.routing.planner.driving import Step
from aso.routing.planner.formulation import Formulation

# It warns of an overfull day, which is an expected input.
warnings.filterwarnings("ignore", category=PenaltyBoundWarning)

# The shares of the time at which the cores compare their results, and all go on from the best.
_ROUNDS = (0.3, 0.55, 0.75, 0.9, 1.0)
_FAIR_ROUNDS = (0.1, 0.2, 0.35, 0.6, 1.0)


def search(model: Formulation, seconds: float, cores: int, balance: bool, seed: int) -> dict[int, list[Step]]:
    """Each used truck's steps. They may break a rule if the day is overfull."""
    started, size = time.perf_counter(), len(model.tasks)
    is_fair = balance and len(model.trucks) > 1
    routes: dict[int, list[Any]] = {}
    is_optional, shares = _is_surely_overfull(model), None
    data = model.data(is_optional)
    with ThreadPoolExecutor(cores) as pool:
        for number, share in enumerate(_FAIR_ROUNDS if is_fair else _ROUNDS):
            start = model.solution_of(data, routes) if routes else None
            runs = [
                pool.submit(
                    _solve, data, _Patience(started + share * seconds, size), seed * 1000 + number * 50 + core, start
                )
                for core in range(cores)
            ]
            best = min((run.result() for run in runs), key=_rank)
            routes = model.routes_of(best)
            # Optional stops get dropped even when they fit, so they are the last resort.
            if not best.is_feasible() and not is_optional and share >= 0.5:
                is_optional = True
                data = model.data(is_optional, shares)
            elif is_fair:
                shares = _fair_shares(model, sum(route.duration() for route in best.routes()))
                data = model.data(is_optional, shares)
    return {truck: model.steps_of(route) for truck, route in routes.items()}


def _solve(data: pyvrp.ProblemData, stop: "_Patience", seed: int, start: pyvrp.Solution | None) -> pyvrp.Solution:
    is_large = data.num_clients > 150
    params = pyvrp.SolveParams(
        # A search of seconds must find the right penalties sooner than PyVRP's defaults do.
        penalty=pyvrp.PenaltyParams(solutions_between_updates=25, penalty_decrease=0.5),
        ils=pyvrp.IteratedLocalSearchParams(history_length=15 if is_large else 150, exhaustive_on_best=not is_large),
        neighbourhood=NeighbourhoodParams(num_neighbours=16 if is_large else 20),
        perturbation=PerturbationParams(1, 25 if is_large else 15),
    )
    return pyvrp.solve(data, stop, seed, collect_stats=False, params=params, initial_solution=start).best


def _rank(solution: pyvrp.Solution) -> tuple[bool, int, int]:
    cost = solution.distance_cost() + solution.duration_cost() + solution.uncollected_prizes()
    return not solution.is_feasible(), solution.time_warp() + sum(solution.excess_load()), cost


class _Patience:
    """Stops at the deadline, or sooner once a small problem has long stopped improving."""

    def __init__(self, deadline: float, size: int) -> None:
        self._deadline, self._most_idle = deadline, 100 + 4 * size * size
        self._best, self._idle = 0, 0

    def __call__(self, best_cost: int) -> bool:
        self._best, self._idle = best_cost, self._idle + 1 if best_cost == self._best else 0
        return self._idle > self._most_idle or time.perf_counter() > self._deadline


def _is_surely_overfull(model: Formulation) -> bool:
    work = sum(model.problem.tasks[index].seconds for index in model.tasks)
    return work > sum(truck.back_by - truck.leaves for truck in model.trucks)


def _fair_shares(model: Formulation, total: int) -> Sequence[int]:
    """The level to which everyone's day fills, counting what they have done and when they must stop."""

    def shares(level: float) -> list[int]:
        return [round(max(0, min(level - t.worked, t.back_by - t.leaves - t.break_seconds))) for t in model.trucks]

    low, high = 0.0, float(total + max(truck.worked for truck in model.trucks))
    while high - low > 1:
        middle = (low + high) / 2
        low, high = (middle, high) if sum(shares(middle)) < total else (low, middle)
    return shares(high * 1.02)
