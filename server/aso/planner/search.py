"""Searching for good routes on several cores at once."""

import time
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import pyvrp
from pyvrp.exceptions import PenaltyBoundWarning
from pyvrp.search import (
    OPERATORS,
    LocalSearch,
    NeighbourhoodParams,
    PerturbationManager,
    PerturbationParams,
    compute_neighbours,
)

from aso.planner.driving import Step
from aso.planner.formulation import Formulation

# It warns of an overfull day, which is an expected input.
warnings.filterwarnings("ignore", category=PenaltyBoundWarning)

# The shares of the time at which the cores compare their results, and all go on from the best.
_ROUNDS = (0.3, 0.55, 0.75, 0.9, 1.0)
_FAIR_ROUNDS = (0.1, 0.2, 0.35, 0.6, 1.0)
_LARGE = 150

Neighbours = dict[pyvrp.Activity, list[pyvrp.Activity]]


def search(
    model: Formulation, seconds: float, cores: int, balance: bool, seed: int
) -> dict[int, list[Step]]:
    """Each used truck's steps. They may break a rule if the day is overfull."""
    started, is_fair = time.perf_counter(), balance and len(model.trucks) > 1
    routes: dict[int, list[Any]] = {}
    is_optional, shares = _is_surely_overfull(model), None
    neighbours: Neighbours = {}

    def best_by(deadline: float, first_seed: int) -> pyvrp.Solution:
        """Its data goes with it, so that two rounds' matrices are never held at once."""
        data = model.data(is_optional, shares)
        if not neighbours:
            count = 16 if data.num_clients > _LARGE else 20
            neighbours.update(compute_neighbours(data, NeighbourhoodParams(num_neighbours=count)))
        improve = partial(
            _improve,
            data,
            neighbours,
            deadline,
            model.solution_of(data, routes) if routes else None,
        )
        with ThreadPoolExecutor(cores) as pool:
            return min(pool.map(improve, range(first_seed, first_seed + cores)), key=_rank)

    for number, share in enumerate(_FAIR_ROUNDS if is_fair else _ROUNDS):
        best = best_by(started + share * seconds, seed * 1000 + number * 50)
        routes = model.routes_of(best)
        # Optional stops get dropped even when they fit, so they are the last resort.
        if not best.is_feasible() and not is_optional and share >= 0.5:
            is_optional = True
        elif is_fair:
            shares = _fair_shares(model, sum(route.duration() for route in best.routes()))
    return {truck: model.steps_of(route) for truck, route in routes.items()}


def _improve(
    data: pyvrp.ProblemData,
    neighbours: Neighbours,
    deadline: float,
    start: pyvrp.Solution | None,
    seed: int,
) -> pyvrp.Solution:
    """Not `pyvrp.solve`, which finds the neighbours anew for each core and round.

    For a city that took all the time.
    """
    is_large, random = data.num_clients > _LARGE, pyvrp.RandomNumberGenerator(seed)
    perturbation = PerturbationManager(PerturbationParams(1, 25 if is_large else 15))
    local = LocalSearch(data, random, neighbours, perturbation)
    for operator in (each for each in OPERATORS if each.supports(data)):
        local.add_operator(operator(data))
    # A search of seconds must find the right penalties sooner than PyVRP's defaults do.
    quick = pyvrp.PenaltyParams(solutions_between_updates=25, penalty_decrease=0.5)
    penalties = pyvrp.PenaltyManager(quick.midpoint_penalties(data), quick)
    start = start or local(
        pyvrp.Solution.make_random(data, random), penalties.max_cost_evaluator(), exhaustive=True
    )
    params = pyvrp.IteratedLocalSearchParams(
        history_length=15 if is_large else 150, exhaustive_on_best=not is_large
    )
    iterated = pyvrp.IteratedLocalSearch(data, penalties, local, start, params)
    return iterated.run(_Patience(deadline, data.num_clients), collect_stats=False).best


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
    """The level to which everyone's day fills, counting what they have done and when they must
    stop.
    """

    def shares(level: float) -> list[int]:
        return [
            round(max(0, min(level - t.worked, t.back_by - t.leaves - t.break_seconds)))
            for t in model.trucks
        ]

    low, high = 0.0, float(total + max(truck.worked for truck in model.trucks))
    while high - low > 1:
        middle = (low + high) / 2
        low, high = (middle, high) if sum(shares(middle)) < total else (low, middle)
    return shares(high * 1.02)
