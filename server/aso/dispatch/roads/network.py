"""The points of one day's work, numbered as the planner's nodes."""

from collections.abc import Iterable

from aso.dispatch.roads.on_roads import travel_between
from aso.dispatch.roads.travel import Drive, PointFault
from aso.foundation.core.geography import Point
from aso.foundation.core.problems import conflict

MAX_STOPS = 15_000


def check_stop_count(count: int) -> None:
    if count > MAX_STOPS:
        raise conflict(
            "TOO_MANY_STOPS", f"A day has at most {MAX_STOPS} stops, and this has {count}."
        )


class Network:
    """A point counts as reachable if a road leads there from the first point, and back.

    `hubs` are those of the points that trucks come to from afar: yards, sites, and last the
    trucks' positions. They do not count as stops, and their legs are exact on a day of any size.
    """

    def __init__(self, points: Iterable[Point], hubs: Iterable[Point] = ()) -> None:
        distinct = list(dict.fromkeys(points))
        self._nodes = {point: node for node, point in enumerate(distinct)}
        hub_nodes = [self._nodes[point] for point in dict.fromkeys(hubs)]
        check_stop_count(len(distinct) - len(hub_nodes))
        self.travel = travel_between(distinct, hub_nodes)
        self.legs = self.travel.legs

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

    def drives_to(self, nodes: Iterable[int]) -> list[Drive]:
        """To each node from the last one that is somewhere. It may be quicker than `legs` say."""
        nodes = list(nodes)
        located = [position for position, node in enumerate(nodes) if node != self.node(None)]
        found = self.travel.drives([nodes[position] for position in located])
        drives = dict(zip(located[1:], found, strict=True))
        return [drives.get(position, Drive(0, 0)) for position in range(len(nodes))]

    def metres_along(self, points: Iterable[Point]) -> int:
        return sum(drive.metres for drive in self.drives_to(map(self.node, points)))
