"""Routing problems from public data, each with its best known cost if there is one."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import vrplib
from numpy.typing import NDArray

from aso.dispatch.roads.answers import FURTHEST_SNAP_M
from aso.dispatch.roads.osrm import Roads
from aso.planner.legs import Legs, straight_lines, whole_table
from aso.planner.model import Pattern, Problem, Site, Task, Truck
from benchmarks.measure import outside_data

_ROUTE_OF_SOLUTION = re.compile(r"Day: (\d+).*?cost:([\d.]+).*?path(.*?)\n", re.S)
_BEST_WEEK_MINUTES = {
    "Milano_050_4_0": 816,
    "Roma_050_4_2": 695,
    "Torino_050_4_4": 638,
    "Milano_050_6_0": 1113,
    "Roma_050_6_2": 791,
    "Torino_050_6_4": 957,
}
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
        for day, best in sorted(_best_days(path.with_suffix(".best.txt")).items()):
            visited = [nodes[index] for index in sorted(best.nodes)]
            problem = _waste_problem(data, [node for node in visited if node["type"] == "customer"])
            yield Instance(f"{path.stem} day {day}", problem, best_cost=round(60 * best.minutes))


def waste_weeks() -> Iterator[Instance]:
    """With the days to choose. A customer's visits are evenly spaced."""
    paths = [
        *outside_data("waste-weeks").glob("*.geojson"),
        *outside_data("waste-days").glob("*.geojson"),
    ]
    for path in sorted(paths):
        data = json.loads(path.read_bytes())
        days = data["info"]["planningHorizon"]
        nodes = [feature["properties"] for feature in data["features"]]
        one_day = _waste_problem(data, [node for node in nodes if node["type"] == "customer"])
        tasks = []
        for task in one_day.tasks:
            apart = days // int(nodes[task.node]["frequency"])
            patterns = [Pattern(frozenset(range(first, days, apart))) for first in range(apart)]
            tasks.append(replace(task, patterns=patterns))
        trucks = [replace(truck, day=day) for day in range(days) for truck in one_day.trucks]
        problem = replace(one_day, tasks=tasks, trucks=trucks)
        yield Instance(path.stem, problem, best_cost=60 * _BEST_WEEK_MINUTES[path.stem])


def _waste_problem(data: Any, customers: Sequence[Any]) -> Problem:
    nodes = [feature["properties"] for feature in data["features"]]
    info = data["info"]
    truck = Truck(start=0, end=0, back_by=60 * info["maxDuration"], max_kg=info["maxCapacity"])
    return Problem(
        legs=whole_table((60 * np.array(data["duration"])).round().astype(np.int32)),
        tasks=[
            Task(node["id"], seconds=round(60 * node["service"]), kg=round(node["demand"]))
            for node in customers
        ],
        trucks=[truck] * info["numVehicles"],
        sites=[Site(node["id"]) for node in nodes if node["type"] == "intermediateFacility"],
    )


def _best_days(solution: Path) -> dict[str, _BestDay]:
    days: dict[str, _BestDay] = defaultdict(_BestDay)
    for day, cost, stops in _ROUTE_OF_SOLUTION.findall(solution.read_text()):
        days[day].minutes += float(cost)
        days[day].nodes.update(int(float(stop)) for stop in stops.split())
    return days


def cvrp(folder: str = "cvrp") -> Iterator[Instance]:
    for path in sorted(outside_data(folder).glob("*.vrp")):
        data = vrplib.read_instance(path, compute_edge_weights=False)
        solution = vrplib.read_solution(path.with_suffix(".sol"))
        # Node 0 is the depot.
        tasks = [Task(node, kg=int(demand)) for node, demand in enumerate(data["demand"]) if node]
        truck = Truck(start=0, end=0, max_kg=int(data["capacity"]))
        loads = math.ceil(sum(task.kg for task in tasks) / truck.max_kg)
        problem = Problem(_on_a_plane(data["node_coord"]), tasks, trucks=[truck] * (2 * loads))
        yield Instance(path.stem, problem, best_cost=int(solution["cost"]))


def _on_a_plane(coordinates: NDArray[np.float64]) -> Legs:
    count = len(coordinates)
    return straight_lines(np.column_stack([coordinates, np.zeros(count), np.ones(count)]))


def time_windows() -> Iterator[Instance]:
    """The data's distances are cut to one decimal, so all is counted in tenths."""
    for path in sorted(outside_data("time-windows").glob("*.vrp")):
        data = vrplib.read_instance(path)
        windows = (10 * data["time_window"]).tolist()
        tasks = []
        for node in range(1, len(windows)):
            opens, closes = windows[node]
            seconds, kg = 10 * data["service_time"], int(data["demand"][node])
            tasks.append(Task(node, seconds=seconds, kg=kg, opens=opens, closes=closes))
        truck = Truck(start=0, end=0, back_by=windows[0][1], max_kg=int(data["capacity"]))
        legs = whole_table((10 * data["edge_weight"]).astype(np.int32))
        best = round(10 * vrplib.read_solution(path.with_suffix(".sol"))["cost"])
        yield Instance(path.stem, Problem(legs, tasks, [truck] * data["vehicles"]), best)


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
        legs=whole_table(table.seconds[np.ix_(nodes, nodes)]),
        tasks=tasks,
        trucks=[truck] * (1 + stops // 70),
        sites=[Site(node=1, seconds=900), Site(node=2, seconds=900)],
    )
    return Instance(f"{len(tasks)} stops", problem)


def table_of(legs: Legs) -> NDArray[np.int64]:
    """For the peers, which need every leg."""
    if len(legs.points) == 0:
        return legs.known.astype(np.int64)
    x, y = legs.points[:, :2].T
    table: NDArray[np.int64] = (np.hypot(x - x[:, None], y - y[:, None]) + 0.5).astype(np.int64)
    return table


def ways_home(problem: Problem, table: NDArray[np.int64]) -> tuple[list[int], list[int]]:
    """From each task through the best site: the driving, and the same with the unloading."""
    yard = problem.trucks[0].end
    driving, durations = [], []
    for task in problem.tasks:
        ways = [(table[task.node, s.node] + table[s.node, yard], s.seconds) for s in problem.sites]
        way, unloading = min(ways, default=(table[task.node, yard], 0))
        driving.append(way)
        durations.append(way + unloading)
    return driving, durations
