"""One driver's route through 100 of Brno's places, beside a search of 30 s on the same stops."""

import csv
import time
from itertools import pairwise
from random import Random

import numpy as np

from aso.foundation.core.geography import Point, metres_between
from aso.planner.compiling import INSTALLED, compiled
from aso.planner.effort import Effort
from aso.planner.fitting import best_route
from aso.planner.legs import whole_table
from aso.planner.model import Collect, Problem, Task, Truck
from aso.work.imports.coordinates import position_of
from benchmarks.measure import outside_data

YARD = (49.1935, 16.6657)
STOPS = 100
LONG_SEARCH_SECONDS = 30


def length(stops: list[Point], order: list[int]) -> float:
    points = [YARD, *(stops[index] for index in order), YARD]
    return sum(metres_between(start, end) for start, end in pairwise(points))


def order_found(stops: list[Point], seconds: float) -> list[int]:
    points = [YARD, *stops]
    metres = [[round(metres_between(start, end)) for end in points] for start in points]
    problem = Problem(
        legs=whole_table(np.array(metres)),
        tasks=[Task(node) for node in range(1, len(points))],
        trucks=[Truck(start=0, end=0)],
    )
    steps = best_route(problem, compiled(INSTALLED), Effort(seconds=seconds))
    return [step.task for step in steps if isinstance(step, Collect)]


def brno_places() -> list[Point]:
    with outside_data("sites/brno_containers.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    positions = {position_of({"x": row["X"], "y": row["Y"], "crs": 3857}) for row in rows}
    return sorted(position for position in positions if position)


def main() -> None:
    places = brno_places()
    compiled(INSTALLED)
    for seed in range(3):
        stops = Random(seed).sample(places, STOPS)
        started = time.perf_counter()
        quick = length(stops, order_found(stops, seconds=0.5))
        seconds = time.perf_counter() - started
        best = length(stops, order_found(stops, seconds=LONG_SEARCH_SECONDS))
        print(
            f"Sample {seed}: {seconds:.2f} s, {quick / 1000:.1f} km, "
            f"{quick / best - 1:.2%} above {LONG_SEARCH_SECONDS} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
