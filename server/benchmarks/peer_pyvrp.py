"""The same problems in PyVRP, with one seed on each core and the best of them taken."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyvrp
from pyvrp.stop import MaxRuntime

from aso.planner.effort import Effort
from aso.planner.model import Problem
from benchmarks.instances import table_of, ways_home

# With unloadings, a search of seconds must find the right penalties sooner than by default.
_QUICK_PENALTIES = pyvrp.PenaltyParams(solutions_between_updates=50, penalty_decrease=0.5)


def driving_by_pyvrp(problem: Problem, seconds: float, seed: int) -> int | None:
    """None if it finds no valid plan. Its setting up is not counted in its time."""
    data = _data_of(problem)
    params = pyvrp.SolveParams(penalty=_QUICK_PENALTIES) if problem.sites else pyvrp.SolveParams()
    cores = Effort().core_count

    def solve(core: int) -> pyvrp.Solution:
        stop = MaxRuntime(seconds)
        return pyvrp.solve(data, stop, seed * cores + core, collect_stats=False, params=params).best

    with ThreadPoolExecutor(cores) as pool:
        found = list(pool.map(solve, range(cores)))
    return min((each.distance() for each in found if each.is_feasible()), default=None)


def _data_of(problem: Problem) -> pyvrp.ProblemData:
    """Its locations are the yard, the sites and the tasks."""
    truck = problem.trucks[0]
    first_task = 1 + len(problem.sites)
    nodes = [truck.start, *(site.node for site in problem.sites)]
    nodes += [task.node for task in problem.tasks]
    seconds = table_of(problem.legs)
    driving = seconds[np.ix_(nodes, nodes)]
    durations = driving.copy()
    driving[first_task:, 0], durations[first_task:, 0] = ways_home(problem, seconds)

    depots = [pyvrp.Depot(0)]
    for location, site in enumerate(problem.sites, start=1):
        depots.append(pyvrp.Depot(location, service_duration=site.seconds))
    clients = [
        pyvrp.Client(
            location,
            delivery=[task.kg],
            service_duration=task.seconds,
            tw_early=task.opens,
            tw_late=task.closes,
        )
        for location, task in enumerate(problem.tasks, start=first_task)
    ]
    trucks = pyvrp.VehicleType(
        len(problem.trucks),
        capacity=[truck.max_kg],
        tw_late=truck.back_by,
        reload_depots=list(range(1, first_task)),
    )
    locations = [pyvrp.Location(0, 0)] * len(nodes)
    return pyvrp.ProblemData(locations, clients, depots, [trucks], [driving], [durations])
