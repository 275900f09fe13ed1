"""The points of one day's work, numbered as the planner's nodes."""

from collections.abc import Iterable
from itertools import pairwise

from aso.dispatch.roads.travel import PointFault, travel_between
from aso.foundation.core.geography import Point
from aso.foundation.core.problems import conflict

MAX_STOPS = 4000


class Network:
    """A point counts as reachable if a road leads there from the first point, and back."""

    def __init__(self, points: Iterable[Point]) -> None:
        distinct = list(dict.fromkeys(points))
        if len(distinct) > MAX_STOPS:
            raise conflict(
                "TOO_MANY_STOPS",
                f"A day has at most {MAX_STOPS} stops, and this has {len(distinct)}.",
            )
        self._nodes = {point: node for node, point in enumerate(distinct)}
        self.travel = travel_between(distinct)

    def node(self, point: Point | None) -> int:
        """None gets the spare last node, which is no distance from anywhere."""
        if point is None:
            return len(self._nodes)
        return self._nodes[point]

    def fault_at(self, point: Point | None) -> PointFault | None:
        if point is None:
            return PointFault.UNLOCATED
        return self.travel.faults.get(self._nodes[point])

    def far_from_road_m(self, point: Point | None) -> int | None:
        """None unless the nearest road that the truck can use is a long way off."""
        return self.travel.far_from_road.get(self.node(point))

    def metres_along(self, points: Iterable[Point]) -> int:
        nodes = [self.node(point) for point in points]
        return sum(int(self.travel.metres[leg]) for leg in pairwise(nodes))
