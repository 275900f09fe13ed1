"""Times and distances between points: on roads if OSRM answers, or else as the crow flies."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from flask import current_app
from numpy.typing import NDArray

from aso.dispatch.roads.osrm import RoadsUnavailable, roads
from aso.foundation.core.geography import EARTH_RADIUS_M, Point
from aso.planner.model import NO_ROAD


class TravelMode(StrEnum):
    ROAD = "road"
    STRAIGHT = "straight"


OFF_MAP, UNREACHABLE, UNLOCATED = "offMap", "unreachable", "unlocated"
# 30 km/h on roads that are 1.3 times as long as the straight line.
_SECONDS_PER_METRE = 1.3 / (30 / 3.6)


@dataclass
class Travel:
    """Indexed as the points were, with one more node after them that is no distance from anywhere."""

    kind: str
    seconds: NDArray[np.int32]
    metres: NDArray[np.int32]
    # Points that the roads do not serve, and why. Their legs are straight lines, never zero.
    faults: dict[int, str] = field(default_factory=dict)

    def move_to_disk(self) -> None:
        """For a long wait. A city's tables take 60 MB, of which only the legs of its routes are
        read afterwards.
        """
        with tempfile.TemporaryFile() as file:
            self.seconds.tofile(file)
            self.metres.tofile(file)
            self.seconds, self.metres = np.memmap(
                file, np.int32, "r", shape=(2, *self.seconds.shape)
            )


def travel_between(points: Sequence[Point], base: int = 0) -> Travel:
    """A point counts as reachable if a road leads there from `base` and back."""
    travel = Travel(TravelMode.STRAIGHT, *_straight_lines(points))
    if points and (source := roads()):
        try:
            _lay_on_roads(travel, base, *source.table(points))
        except RoadsUnavailable as error:
            current_app.logger.warning("Using straight lines, since OSRM failed: %s", error)
    return travel


def _lay_on_roads(
    travel: Travel,
    base: int,
    seconds: NDArray[np.int32],
    metres: NDArray[np.int32],
    is_off_map: NDArray[np.bool_],
) -> None:
    if is_off_map[base]:
        return
    is_cut_off = (seconds[base] >= NO_ROAD) | (seconds[:, base] >= NO_ROAD)
    travel.faults = {
        int(n): OFF_MAP if is_off_map[n] else UNREACHABLE
        for n in np.flatnonzero(is_off_map | is_cut_off)
    }
    is_served = ~(is_off_map | is_cut_off)
    on_roads = np.outer(is_served, is_served) & (seconds < NO_ROAD)
    travel.kind = TravelMode.ROAD
    np.copyto(travel.seconds[:-1, :-1], seconds, where=on_roads)
    np.copyto(travel.metres[:-1, :-1], metres, where=on_roads)


def _straight_lines(points: Sequence[Point]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    lat, lon = np.radians(np.array(points).reshape(-1, 2)).T
    seconds, metres = np.zeros((2, len(lat) + 1, len(lat) + 1), np.int32)
    # In strips, since a city's whole table of floats would take hundreds of megabytes on the way.
    for rows in (slice(start, min(start + 200, len(lat))) for start in range(0, len(lat), 200)):
        haversine = np.sin((lat[rows, None] - lat) / 2) ** 2
        haversine += (
            np.outer(np.cos(lat[rows]), np.cos(lat)) * np.sin((lon[rows, None] - lon) / 2) ** 2
        )
        metres[rows, :-1] = (2 * EARTH_RADIUS_M * np.arcsin(np.sqrt(haversine.clip(0, 1)))).round()
        seconds[rows] = (metres[rows] * _SECONDS_PER_METRE).round()
    return seconds, metres
