"""Travel on roads: from a whole table, or for a large day from the tables of its cells."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from flask import current_app
from numpy.typing import NDArray

from aso.dispatch.roads.answers import FURTHEST_SNAP_M
from aso.dispatch.roads.cells import divide, middle_of, nearest_cells
from aso.dispatch.roads.connection import RoadsUnavailable
from aso.dispatch.roads.osrm import BLOCK, Roads, roads
from aso.dispatch.roads.travel import Drive, Nodes, PointFault, StraightLines, Travel, TravelMode
from aso.foundation.core.database import batches
from aso.foundation.core.geography import Point
from aso.planner.legs import NOT_NEAR, in_cells, leg, whole_table
from aso.planner.model import NO_ROAD

# Further than a crew would wheel a bin, and than a house stands from its street.
FAR_FROM_ROAD_M = 100
MOST_IN_WHOLE_TABLE = 2500
CELL_SIZE = BLOCK
# With the cell itself.
NEAR_CELLS = 7
# Each adds two legs to every point.
MOST_OWN_HUBS = 100

Seconds = NDArray[np.int32]


class _OtherRegion(Exception):
    """The first point is off the map, which then says nothing about any of the points."""


def travel_between(points: Sequence[Point], hubs: Sequence[int] = ()) -> Travel:
    """On roads if OSRM answers, or else as the crow flies.

    A point counts as reachable if a road leads there from the first point, and back. The legs of
    `hubs` are exact on a day of any size. The most important of them come first.
    """
    straight = StraightLines(points)
    source = roads()
    if source is None or not points:
        return straight
    try:
        return _on_roads(source, straight, hubs)
    except RoadsUnavailable as error:
        current_app.logger.warning("Using straight lines, since OSRM failed: %s", error)
    except _OtherRegion:
        pass
    return straight


def _on_roads(source: Roads, straight: StraightLines, hubs: Sequence[int]) -> Travel:
    try:
        if len(straight.points) <= MOST_IN_WHOLE_TABLE:
            return _WholeTable(source, straight)
        return _InCells(source, straight, hubs[:MOST_OWN_HUBS])
    except RoadsUnavailable:
        # A new graph may have taken its place between two blocks.
        successor = roads()
        if successor is None or successor is source:
            raise
        return _on_roads(successor, straight, hubs)


class _OnRoads(Travel):
    def __init__(
        self,
        straight: StraightLines,
        metres_to_road: NDArray[np.int32],
        out: Seconds,
        back: Seconds,
    ) -> None:
        """`out` and `back` are the legs from the first point, and to it."""
        is_off_map = metres_to_road > FURTHEST_SNAP_M
        if is_off_map[0]:
            raise _OtherRegion
        self._straight = straight
        self._is_served = ~is_off_map & (out < NO_ROAD) & (back < NO_ROAD)
        self.kind = TravelMode.ROAD
        self.faults = {
            node: PointFault.OFF_MAP if is_off_map[node] else PointFault.UNREACHABLE
            for node in np.flatnonzero(~self._is_served).tolist()
        }
        far = np.flatnonzero(self._is_served & (metres_to_road > FAR_FROM_ROAD_M))
        self.far_from_road = {node: int(metres_to_road[node]) for node in far.tolist()}

    def _straighten(self, seconds: Seconds, starts: Nodes, ends: Nodes) -> None:
        """Puts straight lines where this table has no road."""
        has_road = np.outer(self._is_served[starts], self._is_served[ends]) & (seconds < NO_ROAD)
        # Row by row, since a map that lacks half of the points would take 100 MB at once.
        for row in np.flatnonzero(~has_road.all(axis=1)):
            columns = np.flatnonzero(~has_road[row])
            seconds[row, columns] = self._straight.seconds(starts[[row]], ends[columns])


class _WholeTable(_OnRoads):
    def __init__(self, source: Roads, straight: StraightLines) -> None:
        table = source.table(straight.points)
        super().__init__(straight, table.metres_to_road, table.seconds[0], table.seconds[:, 0])
        nodes = np.arange(len(straight.points))
        seconds = np.pad(table.seconds, (0, 1))
        self._straighten(seconds[:-1, :-1], nodes, nodes)
        self.legs = whole_table(seconds)
        self._metres = table.metres.copy()

    def drives(self, nodes: Sequence[int]) -> list[Drive]:
        return [self._drive(start, end) for start, end in pairwise(nodes)]

    def _drive(self, start: int, end: int) -> Drive:
        metres = int(self._metres[start, end])
        if start in self.faults or end in self.faults or metres >= NO_ROAD:
            return self._straight.drive(start, end)
        return Drive(seconds=leg(self.legs, start, end), metres=metres)


class _InCells(_OnRoads):
    """The search reaches a far cell through a hub. What is driven is asked for afterwards."""

    def __init__(self, source: Roads, straight: StraightLines, own_hubs: Collection[int]) -> None:
        self._source = source
        points = straight.points
        blocks = list(batches(points, BLOCK))
        inward = [source.block(block, points[:1]) for block in blocks]
        super().__init__(
            straight,
            metres_to_road=np.concatenate([table.metres_to_road for table in inward]),
            out=np.concatenate([source.seconds(points[:1], block)[0] for block in blocks]),
            back=np.concatenate([table.seconds[:, 0] for table in inward]),
        )

        space = straight.legs.points[:, :3]
        others = np.setdiff1d(np.arange(len(points)), list(own_hubs))
        cells = divide(space, others[self._is_served[others]], CELL_SIZE)
        nearest = nearest_cells(space, cells, NEAR_CELLS)
        # No truck goes to the points that are not served, so they need no near cells.
        cells += divide(space, others[~self._is_served[others]], len(points))
        cells += [np.array([node]) for node in own_hubs]
        hubs = np.array([middle_of(space, cell) for cell in cells])

        # The spare node is the last cell, and all of its legs stay zero.
        places = np.zeros((len(points) + 1, 2), np.int32)
        for number, cell in enumerate([*cells, np.array([len(points)])]):
            places[cell, 0] = number
            places[cell, 1] = np.arange(len(cell))
        known, columns = self._near_legs(cells, nearest)
        self.legs = in_cells(straight.legs.points, known, places, columns, self._hub_legs(hubs))

    def _near_legs(
        self, cells: Sequence[Nodes], nearest: Sequence[Sequence[int]]
    ) -> tuple[Seconds, NDArray[np.int32]]:
        known = np.zeros((len(self._is_served) + 1, NEAR_CELLS * CELL_SIZE), np.int32)
        columns = np.full((len(cells) + 1, len(cells) + 1), NOT_NEAR, np.int32)
        for number, near in enumerate(nearest):
            for rank, other in enumerate(near):
                first = columns[number, other] = rank * CELL_SIZE
                seconds = self._ask(cells[number], cells[other])
                known[cells[number], first : first + len(cells[other])] = seconds
        return known, columns

    def _hub_legs(self, hubs: Nodes) -> Seconds:
        count = len(self._is_served)
        legs = np.zeros((count + 1, len(hubs) + 1, 2), np.int32)
        for rows in _slices(count):
            nodes = np.arange(count)[rows]
            for columns in _slices(len(hubs)):
                legs[rows, columns, 0] = self._ask(nodes, hubs[columns])
                legs[rows, columns, 1] = self._ask(hubs[columns], nodes).T
        return legs

    def _ask(self, starts: Nodes, ends: Nodes) -> Seconds:
        seconds = self._source.seconds(self._points(starts), self._points(ends))
        self._straighten(seconds, starts, ends)
        return seconds

    def _points(self, nodes: Nodes | Sequence[int]) -> list[Point]:
        return [self._straight.points[node] for node in nodes]

    def drives(self, nodes: Sequence[int]) -> list[Drive]:
        served = [node for node in nodes if node not in self.faults]
        try:
            asked = (roads() or self._source).legs(self._points(served))
        except RoadsUnavailable as error:
            # The plan holds all the same, and has taken long to make.
            current_app.logger.warning("Estimating a route, since OSRM failed: %s", error)
            return [self._estimate(start, end) for start, end in pairwise(nodes)]
        real = dict(zip(pairwise(served), asked, strict=True))
        return [
            Drive(*real[pair]) if pair in real else self._straight.drive(*pair)
            for pair in pairwise(nodes)
        ]

    def _estimate(self, start: int, end: int) -> Drive:
        return self._straight.drive(start, end)._replace(seconds=leg(self.legs, start, end))


def _slices(count: int) -> list[slice]:
    return [slice(first, min(first + BLOCK, count)) for first in range(0, count, BLOCK)]
