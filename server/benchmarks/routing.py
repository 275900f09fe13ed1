"""ASO's planner beside OR-Tools at equal wall time.

Arguments choose among: waste, cvrp, roads, brno.
"""

import sys
from collections.abc import Iterable
from itertools import pairwise
from statistics import mean

from aso.dispatch.roads.osrm import Roads
from aso.planner.checker import faults_of
from aso.planner.compiling import INSTALLED, compiled
from aso.planner.effort import Effort
from aso.planner.legs import leg
from aso.planner.model import Problem
from aso.planner.planning import Wishes, plan_day
from benchmarks import instances
from benchmarks.brno_monday import plan_a_monday
from benchmarks.measure import outside_data
from benchmarks.rival import driving_by_or_tools
from tests.support.machine import road_server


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


def compare(
    title: str, problems: Iterable[instances.Instance], seconds: float, seeds: int = 1
) -> None:
    """Gaps are to the best known cost, or without one to OR-Tools'."""
    print(f"\n{title}, {seconds} s each")
    our_gaps = []
    their_gaps = []
    for instance in problems:
        ours = mean(driving_by_aso(instance.problem, seconds, seed) for seed in range(seeds))
        theirs = driving_by_or_tools(instance.problem, seconds)
        yardstick = instance.best_cost or theirs
        our_gaps.append(ours / yardstick - 1)
        their_gaps.append(theirs / yardstick - 1)

        line = f"  {instance.name:<24} ASO {our_gaps[-1]:+7.2%}"
        if instance.best_cost:
            line += f"  OR-Tools {their_gaps[-1]:+7.2%}"
        else:
            line += f" ({ours} s, {theirs} s)"
        print(line, flush=True)
    print(f"  {'Mean':<24} ASO {mean(our_gaps):+7.2%}  OR-Tools {mean(their_gaps):+7.2%}")


def waste() -> None:
    compare("Waste days, above the best known", instances.waste_days(), seconds=1, seeds=5)


def cvrp() -> None:
    compare("CVRP, above the best known", instances.cvrp(), seconds=10)


def roads() -> None:
    with road_server(outside_data("osm/north-bayreuth.osm.pbf")) as url:
        source = Roads(url)
        problems = (instances.on_roads(source, stops) for stops in (100, 300, 1000))
        compare("Road times, against OR-Tools", problems, seconds=10)


PARTS = {"brno": plan_a_monday, "waste": waste, "cvrp": cvrp, "roads": roads}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
