"""One driver's route through 100 of Brno's places, beside a search of 30 s on the same stops."""

import csv
import time
from itertools import pairwise
from random import Random

import numpy as np

from aso.foundation.core.geography import Point, metres_between
from aso.planner.model import Problem, Task, Truck
from aso.planner.planning import plan_day
from aso.work.imports.coordinates import position_of
from benchmarks.measure import outside_data

YARD = (49.1935, 16.6657)


def length(stops: list[Point], order: list[int]) -> float:
    return sum(
        metres_between(*leg) for leg in pairwise([YARD, *(stops[index] for index in order), YARD])
    )


def order_found(stops: list[Point], seconds: float) -> list[int]:
    metres = np.array(
        [[round(metres_between(a, b)) for b in [YARD, *stops]] for a in [YARD, *stops]], np.int32
    )
    problem = Problem(metres, [Task(node) for node in range(1, len(metres))], [Truck(0, 0)])
    return [visit.task for visit in plan_day(problem, seconds).routes[0] if visit.task is not None]


def main() -> None:
    with outside_data("sites/brno_containers.csv").open(encoding="utf-8-sig") as stream:
        found = {
            position_of({"x": row["X"], "y": row["Y"], "crs": 3857})
            for row in csv.DictReader(stream)
        }
    places = sorted(filter(None, found))
    for seed in range(3):
        stops = Random(seed).sample(places, 100)
        started = time.perf_counter()
        quick = length(stops, order_found(stops, 1))
        seconds = time.perf_counter() - started
        best = length(stops, order_found(stops, 30))
        print(
            f"Sample {seed}: {seconds:.2f} s, {quick / 1000:.1f} km, {quick / best - 1:.2%} above 30 s",
            flush=True,
        )


if __name__ == "__main__":
    main()
