"""Routing problems from public data, each with its best known cost if there is one."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np
import vrplib

from aso.dispatch.roads.answers import FURTHEST_SNAP_M
from aso.dispatch.roads.osrm import Roads
from aso.planner.model import Problem, Site, Task, Truck
from benchmarks.measure import outside_data

_ROUTE_OF_SOLUTION = re.compile(r"Day: (\d+).*?cost:([\d.]+).*?path(.*?)\n", re.S)
_BAYREUTH_YARD = (50.0135, 11.5050)


@dataclass(frozen=True)
class Instance:
    name: str
    problem: Problem
    best_cost: int | None = None


@dataclass
class _BestDay:
    minutes: float = 0
    nodes: set[int] = field(default_factory=set)


def waste_days() -> Iterator[Instance]:
    """Each day of the best known weekly schedule, as a problem of its own. The data has minutes."""
    for path in sorted(outside_data("waste-days").glob("*.geojson")):
        data = json.loads(path.read_bytes())
        nodes = [feature["properties"] for feature in data["features"]]
        seconds = (60 * np.array(data["duration"])).round().astype(np.int32)
        sites = [Site(node["id"]) for node in nodes if node["type"] == "intermediateFacility"]
        info = data["info"]
        truck = Truck(start=0, end=0, back_by=60 * info["maxDuration"], max_kg=info["maxCapacity"])

        for day, best in sorted(_best_days(path.with_suffix(".best.txt")).items()):
            visited = [nodes[index] for index in sorted(best.nodes)]
            tasks = [
                Task(node["id"], seconds=round(60 * node["service"]), kg=round(node["demand"]))
                for node in visited
                if node["type"] == "customer"
            ]
            problem = Problem(seconds, tasks, trucks=[truck] * info["numVehicles"], sites=sites)
            yield Instance(f"{path.stem} day {day}", problem, best_cost=round(60 * best.minutes))


def _best_days(solution: Path) -> dict[str, _BestDay]:
    days: dict[str, _BestDay] = defaultdict(_BestDay)
    for day, cost, stops in _ROUTE_OF_SOLUTION.findall(solution.read_text()):
        days[day].minutes += float(cost)
        days[day].nodes.update(int(float(stop)) for stop in stops.split())
    return days


def cvrp() -> Iterator[Instance]:
    for path in sorted(outside_data("cvrp").glob("*.vrp")):
        data = vrplib.read_instance(path)
        # Node 0 is the depot.
        tasks = [Task(node, kg=int(demand)) for node, demand in enumerate(data["demand"]) if node]
        # A name such as X-n101-k25 ends in the fewest trucks that will do.
        fewest_trucks = int(path.stem.rpartition("k")[2])
        truck = Truck(start=0, end=0, max_kg=int(data["capacity"]))
        problem = Problem(
            seconds=data["edge_weight"].round().astype(np.int32),
            tasks=tasks,
            trucks=[truck] * (2 * fewest_trucks),
        )
        solution = vrplib.read_solution(path.with_suffix(".sol"))
        yield Instance(path.stem, problem, best_cost=int(solution["cost"]))


def on_roads(roads: Roads, stops: int) -> Instance:
    """Random stops north of Bayreuth, with a yard, two sites, and a truck for each 70 stops."""
    random = Random(stops)
    # Twice as many as needed, since some are far from any road.
    points = [
        (random.uniform(49.99, 50.05), random.uniform(11.49, 11.60)) for _ in range(2 * stops)
    ]
    table = roads.table([_BAYREUTH_YARD, *points])
    is_within_an_hour = np.maximum(table.seconds[0], table.seconds[:, 0]) < 3600
    is_on_map = table.metres_to_road <= FURTHEST_SNAP_M
    # The yard is node 0, and the sites are nodes 1 and 2.
    nodes = np.flatnonzero(is_within_an_hour & is_on_map)[: stops + 3]
    tasks = [
        Task(node, seconds=60 * random.randint(1, 3), kg=random.randint(40, 300))
        for node in range(3, len(nodes))
    ]
    truck = Truck(start=0, end=0, back_by=8 * 3600, max_kg=6000)
    problem = Problem(
        seconds=table.seconds[np.ix_(nodes, nodes)],
        tasks=tasks,
        trucks=[truck] * (1 + stops // 70),
        sites=[Site(node=1, seconds=900), Site(node=2, seconds=900)],
    )
    return Instance(f"{len(tasks)} stops", problem)
