"""Routing problems from public data, each with its best known cost if there is one."""

import json
import re
from collections.abc import Iterator
from random import Random

import numpy as np
import vrplib

from aso.dispatch.roads.osrm import Roads
from aso.planner.model import Problem, Site, Task, Truck
from benchmarks.measure import outside_data

Instance = tuple[str, Problem, int | None]


def waste_days() -> Iterator[Instance]:
    for path in sorted(outside_data("waste-days").glob("*.geojson")):
        data = json.loads(path.read_bytes())
        nodes = [feature["properties"] for feature in data["features"]]
        sites = [Site(node["id"]) for node in nodes if node["type"] == "intermediateFacility"]
        truck = Truck(
            0, 0, back_by=60 * data["info"]["maxDuration"], max_kg=data["info"]["maxCapacity"]
        )
        routes = re.findall(
            r"Day: (\d+).*?cost:([\d.]+).*?path(.*?)\n",
            path.with_suffix(".best.txt").read_text(),
            re.S,
        )
        for day in sorted({day for day, *_ in routes}):
            today = [(float(cost), stops.split()) for each, cost, stops in routes if each == day]
            visited = [
                nodes[id] for id in sorted({int(float(id)) for _, stops in today for id in stops})
            ]
            tasks = [
                Task(n["id"], round(60 * n["service"]), round(n["demand"]))
                for n in visited
                if n["type"] == "customer"
            ]
            seconds = (60 * np.array(data["duration"])).round().astype(np.int32)
            best = round(60 * sum(cost for cost, _ in today))
            yield (
                f"{path.stem} day {day}",
                Problem(seconds, tasks, [truck] * data["info"]["numVehicles"], sites),
                best,
            )


def cvrp() -> Iterator[Instance]:
    for path in sorted(outside_data("cvrp").glob("*.vrp")):
        data = vrplib.read_instance(path)
        tasks = [Task(node, kg=int(demand)) for node, demand in enumerate(data["demand"]) if node]
        fleet = [Truck(0, 0, max_kg=int(data["capacity"]))] * (
            2 * int(path.stem.rpartition("k")[2])
        )
        best = int(vrplib.read_solution(path.with_suffix(".sol"))["cost"])
        yield path.stem, Problem(data["edge_weight"].round().astype(np.int32), tasks, fleet), best


def on_roads(roads: Roads, stops: int) -> Instance:
    """Random stops north of Bayreuth, with a yard, two sites, and a truck for each 70 stops."""
    random = Random(stops)
    points = [
        (random.uniform(49.99, 50.05), random.uniform(11.49, 11.60)) for _ in range(2 * stops)
    ]
    table = roads.table([(50.0135, 11.5050), *points])
    seconds, is_off_map = table.seconds, table.is_off_map
    nodes = [
        n
        for n in range(len(seconds))
        if not is_off_map[n] and max(seconds[0, n], seconds[n, 0]) < 3600
    ][: stops + 3]
    tasks = [
        Task(node, 60 * random.randint(1, 3), random.randint(40, 300))
        for node in range(3, len(nodes))
    ]
    fleet = [Truck(0, 0, back_by=8 * 3600, max_kg=6000)] * (1 + stops // 70)
    return (
        f"{len(tasks)} stops",
        Problem(seconds[np.ix_(nodes, nodes)], tasks, fleet, [Site(1, 900), Site(2, 900)]),
        None,
    )
