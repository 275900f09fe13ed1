"""The shortest order of one truck's stops, found by PyVRP."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyvrp
from pyvrp.stop import MaxRuntime, MultipleCriteria, NoImprovement, StoppingCriterion

from aso.core.geography import Point
from aso.routing.travel import distance_matrix

MAX_STOPS = 3000


def shortest_order(
    stops: Sequence[Point], start: Point | None, end: Point | None, stop: StoppingCriterion | None = None
) -> list[int]:
    """Indexes into `stops`. Without a start or an end, the tour begins or finishes wherever is best."""
    if len(stops) < 2:
        return list(range(len(stops)))
    points = [start or stops[0], end or stops[0], *stops]
    distances: Any = distance_matrix(points)
    for depot, point in enumerate((start, end)):
        if point is None:
            distances[depot, :] = distances[:, depot] = 0
    problem = pyvrp.ProblemData(
        locations=[pyvrp.Location(lon, lat) for lat, lon in points],
        clients=[pyvrp.Client(location) for location in range(2, len(points))],
        depots=[pyvrp.Depot(0), pyvrp.Depot(1)],
        vehicle_types=[pyvrp.VehicleType(start_depot=0, end_depot=1)],
        distance_matrices=[distances],
        duration_matrices=[np.zeros_like(distances)],
    )
    best = pyvrp.solve(problem, stop or _patience(len(stops)), collect_stats=False).best
    return [activity.idx for activity in best.routes()[0] if activity.is_client()]


def _patience(stop_count: int) -> StoppingCriterion:
    seconds = min(max(1.0, stop_count / 100), 10)
    return MultipleCriteria([MaxRuntime(seconds), NoImprovement(stop_count**2)])
