"""Distances and times between points, as the crow flies."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aso.core.geography import EARTH_RADIUS_M, Point

# 30 km/h on roads that are 1.3 times as long as the straight line.
_SECONDS_PER_METRE = 1.3 / (30 / 3.6)


def distance_matrix(points: Sequence[Point]) -> NDArray[np.int64]:
    lat, lon = np.radians(np.array(points)).T
    haversine = np.sin((lat[:, None] - lat) / 2) ** 2
    haversine += np.outer(np.cos(lat), np.cos(lat)) * np.sin((lon[:, None] - lon) / 2) ** 2
    metres: NDArray[np.float64] = 2 * EARTH_RADIUS_M * np.arcsin(np.sqrt(haversine.clip(0, 1)))
    return metres.round().astype(np.int64)


def driving_seconds(metres: int) -> int:
    return round(metres * _SECONDS_PER_METRE)
