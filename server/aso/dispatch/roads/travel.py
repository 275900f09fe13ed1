"""Times and distances between points: on roads if OSRM answers, or else as the crow flies."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from flask import current_app
from numpy.typing import NDArray

from aso.dispatch.roads.answers import FURTHEST_SNAP_M
from aso.dispatch.roads.connection import RoadsUnavailable
from aso.dispatch.roads.osrm import Roads, roads
from aso.dispatch.roads.table_cache import RoadTable
from aso.foundation.core.geography import EARTH_RADIUS_M, Point
from aso.planner.model import NO_ROAD

# 30 km/h on roads that are 1.3 times as long as the straight line.
SECONDS_PER_METRE = 1.3 / (30 / 3.6)
_ROWS_AT_ONCE = 200
# Further than a crew would wheel a bin, and than a house stands from its street.
FAR_FROM_ROAD_M = 100


class TravelMode(StrEnum):
    ROAD = "road"
    STRAIGHT = "straight"


class PointFault(StrEnum):
    """Why no truck can be routed to a place."""

    # It has no coordinates.
    UNLOCATED = "unlocated"
    OFF_MAP = "offMap"
    UNREACHABLE = "unreachable"


@dataclass
class Travel:
    """Indexed as the points were, with a spare last node that is no distance from anywhere."""

    kind: TravelMode
    seconds: NDArray[np.int32]
    metres: NDArray[np.int32]
    # Points that the roads do not serve, and why. Their legs are straight lines, never zero.
    faults: dict[int, PointFault] = field(default_factory=dict)
    # Points that are served from a road a long way off, and how many metres.
    far_from_road: dict[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Line:
    """A way to draw on a map."""

    travel: TravelMode
    points: Sequence[Point]


def line_through(points: Sequence[Point]) -> Line:
    source = roads()
    if source and len(points) > 1:
        with suppress(RoadsUnavailable):
            return Line(TravelMode.ROAD, source.line(points))
    return Line(TravelMode.STRAIGHT, points)


def travel_between(points: Sequence[Point]) -> Travel:
    """A point counts as reachable if a road leads there from the first point, and back."""
    travel = _straight_lines(points)
    source = roads()
    if source and points:
        try:
            _lay_on_roads(travel, _table_of(source, points))
        except RoadsUnavailable as error:
            current_app.logger.warning("Using straight lines, since OSRM failed: %s", error)
    return travel


def _table_of(source: Roads, points: Sequence[Point]) -> RoadTable:
    try:
        return source.table(points)
    except RoadsUnavailable:
        # A new graph may have taken its place between two blocks.
        successor = roads()
        if successor is None or successor is source:
            raise
        return successor.table(points)


def _lay_on_roads(travel: Travel, table: RoadTable) -> None:
    is_off_map = table.metres_to_road > FURTHEST_SNAP_M
    if is_off_map[0]:
        # The map is of another region, so it says nothing about any of the points.
        return
    is_cut_off = (table.seconds[0] >= NO_ROAD) | (table.seconds[:, 0] >= NO_ROAD)
    is_served = ~(is_off_map | is_cut_off)
    for node in np.flatnonzero(~is_served):
        fault = PointFault.OFF_MAP if is_off_map[node] else PointFault.UNREACHABLE
        travel.faults[int(node)] = fault
    for node in np.flatnonzero(is_served & (table.metres_to_road > FAR_FROM_ROAD_M)):
        travel.far_from_road[int(node)] = int(table.metres_to_road[node])

    has_road = np.outer(is_served, is_served) & (table.seconds < NO_ROAD)
    travel.kind = TravelMode.ROAD
    np.copyto(travel.seconds[:-1, :-1], table.seconds, where=has_road)
    np.copyto(travel.metres[:-1, :-1], table.metres, where=has_road)


def _straight_lines(points: Sequence[Point]) -> Travel:
    count = len(points)
    lat, lon = np.radians(np.array(points).reshape(-1, 2)).T
    seconds = np.zeros((count + 1, count + 1), np.int32)
    metres = np.zeros_like(seconds)
    # In strips, since a city's whole table of floats would take hundreds of megabytes on the way.
    for start in range(0, count, _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, count))
        north = np.sin((lat[rows, None] - lat) / 2) ** 2
        east = np.sin((lon[rows, None] - lon) / 2) ** 2
        haversine = north + np.outer(np.cos(lat[rows]), np.cos(lat)) * east
        metres[rows, :-1] = (2 * EARTH_RADIUS_M * np.arcsin(np.sqrt(haversine.clip(0, 1)))).round()
        seconds[rows] = (metres[rows] * SECONDS_PER_METRE).round()
    return Travel(kind=TravelMode.STRAIGHT, seconds=seconds, metres=metres)
