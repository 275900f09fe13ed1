"""ASO's planner beside PyVRP, OR-Tools and the release, at equal wall time.

Arguments choose among the parts. ASO_RELEASE names a Python that has the release installed.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import pairwise
from statistics import mean

from aso.dispatch.roads.osrm import Roads
from aso.planner.checker import faults_of
from aso.planner.compiling import INSTALLED, compiled
from aso.planner.effort import Effort
from aso.planner.legs import leg
from aso.planner.model import Problem, Wishes
from aso.planner.planning import plan_day
from benchmarks import instances
from benchmarks.brno_monday import plan_a_monday
from benchmarks.measure import chosen_parts, outside_data
from benchmarks.peer_or_tools import driving_by_or_tools
from benchmarks.peer_pyvrp import driving_by_pyvrp
from benchmarks.peer_release import driving_by_release
from benchmarks.through_the_api import SEEDS, brno_beside_release, driving_through_api
from benchmarks.week_design import design_brnos_paper, design_villages
from tests.support.machine import road_server

# From a problem, the seconds and a seed to the driving. None if it finds no whole and valid plan.
Solver = Callable[[Problem, float, int], int | None]


def driving_by_aso(problem: Problem, seconds: float, seed: int) -> int:
    plan = plan_day(problem, compiled(INSTALLED), Effort(seconds=seconds, seed=seed), Wishes())
    faults = faults_of(problem, plan) or plan.left
    if faults:
        raise SystemExit(f"The plan is not whole and valid: {faults}")
    driving = 0
    for truck, route in zip(problem.trucks, plan.routes, strict=True):
        nodes = [truck.start, *(visit.node for visit in route)]
        driving += sum(leg(problem.legs, *pair) for pair in pairwise(nodes))
    return driving


SOLVERS: dict[str, Solver] = {
    "ASO": driving_by_aso,
    "PyVRP": driving_by_pyvrp,
    "OR-Tools": driving_by_or_tools,
}


def compare(
    title: str,
    problems: Iterable[instances.Instance],
    seconds: float,
    solvers: Mapping[str, Solver] = SOLVERS,
) -> None:
    """Gaps are to the best known cost, or without one to OR-Tools'."""
    print(f"\n{title}, {seconds} s each")
    gaps = defaultdict(list)
    for instance in problems:
        line = f"  {instance.name:<24}"
        costs = {name: _mean_cost(solver, instance, seconds) for name, solver in solvers.items()}
        yardstick = instance.best_cost or costs["OR-Tools"]
        assert yardstick
        for name, cost in costs.items():
            gaps[name].append(float("nan") if cost is None else cost / yardstick - 1)
            line += f"  {name} " + ("no plan" if cost is None else f"{gaps[name][-1]:+7.2%}")
        print(line, flush=True)
    print(f"  {'Mean':<24}" + "".join(f"  {name} {mean(gaps[name]):+7.2%}" for name in gaps))


def _mean_cost(solver: Solver, instance: instances.Instance, seconds: float) -> float | None:
    # OR-Tools' search has no chance in it.
    seeds = [0] if solver is driving_by_or_tools else SEEDS
    costs = [solver(instance.problem, seconds, seed) for seed in seeds]
    return None if None in costs else mean(cost for cost in costs if cost)


def roads() -> None:
    solvers = SOLVERS | ({"Release": driving_by_release} if "ASO_RELEASE" in os.environ else {})
    with road_server(outside_data("osm/north-bayreuth.osm.pbf")) as url:
        problems = [instances.on_roads(Roads(url), stops) for stops in (100, 300, 1000)]
    compare("Road times, against OR-Tools", problems, 10, solvers)


PARTS: dict[str, Callable[[], None]] = {
    "cvrp": partial(compare, "CVRP", instances.cvrp(), 10),
    "api": partial(compare, "Through the API", instances.cvrp(), 10, {"ASO": driving_through_api}),
    "city": partial(compare, "Cities", instances.cvrp("city"), 10),
    "windows": partial(compare, "Time windows", instances.time_windows(), 10),
    "waste": partial(compare, "Waste days", instances.waste_days(), 1),
    "roads": roads,
    "brno": brno_beside_release,
    "meanwhile": plan_a_monday,
    "weeks": partial(compare, "Waste weeks", instances.waste_weeks(), 10, {"ASO": driving_by_aso}),
    "villages": design_villages,
    "paper": design_brnos_paper,
}

if __name__ == "__main__":
    for part in chosen_parts(list(PARTS)):
        PARTS[part]()
