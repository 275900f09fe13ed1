"""Times and distances between points, in the form that the planner takes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aso.dispatch.roads.connection import RoadsUnavailable
from aso.dispatch.roads.osrm import roads
from aso.foundation.core.geography import EARTH_RADIUS_M, Point, metres_between
from aso.planner.legs import Legs, leg, straight_lines

# 30 km/h on roads that are 1.3 times as long as the straight line.
SECONDS_PER_METRE = 1.3 / (30 / 3.6)

Nodes = NDArray[np.intp]


class TravelMode(StrEnum):
    ROAD = "road"
    STRAIGHT = "straight"


class PointFault(StrEnum):
    """Why no truck can be routed to a place."""

    # It has no coordinates.
    UNLOCATED = "unlocated"
    OFF_MAP = "offMap"
    UNREACHABLE = "unreachable"


class Drive(NamedTuple):
    """From one point to the next."""

    seconds: int
    metres: int


class Travel(ABC):
    """Nodes are numbered as the points were. A spare last one is no distance from anywhere."""

    kind: TravelMode
    legs: Legs
    # Points that the roads do not serve, and why. Their legs are straight lines, never zero.
    faults: dict[int, PointFault]
    # Points that are served from a road a long way off, and how many metres.
    far_from_road: dict[int, int]

    @abstractmethod
    def drives(self, nodes: Sequence[int]) -> list[Drive]:
        """From each node to the next, by the best way. None of them is the spare one."""


class StraightLines(Travel):
    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points
        self.kind = TravelMode.STRAIGHT
        self.legs = straight_lines(_in_space(points))
        self.faults = {}
        self.far_from_road = {}

    def drives(self, nodes: Sequence[int]) -> list[Drive]:
        return [self.drive(start, end) for start, end in pairwise(nodes)]

    def drive(self, start: int, end: int) -> Drive:
        metres = metres_between(self.points[start], self.points[end])
        return Drive(seconds=leg(self.legs, start, end), metres=round(metres))

    def seconds(self, starts: Nodes, ends: Nodes) -> NDArray[np.int32]:
        """Of each pair of a start and an end."""
        apart = self.legs.points[starts, :3] - self.legs.points[ends, :3]
        seconds: NDArray[np.int32] = np.linalg.norm(apart, axis=1).round().astype(np.int32)
        return seconds


def _in_space(points: Sequence[Point]) -> NDArray[np.float64]:
    """From the earth's centre, in seconds. Over 300 km the chord is 30 m short of the arc."""
    lat, lon = np.radians(np.array(points).reshape(-1, 2)).T
    directions = [np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]
    rows = np.zeros((len(points) + 1, 4))
    rows[:-1, :3] = np.column_stack(directions) * EARTH_RADIUS_M * SECONDS_PER_METRE
    rows[:-1, 3] = 1
    return rows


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
