"""Reading OSRM's answers, which may be anything if its address leads to another program."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aso.dispatch.roads.table_cache import RoadTable
from aso.foundation.core.geography import Point
from aso.planner.model import NO_ROAD

# OSRM answers for a point that is far off its map too, from the nearest road that it has.
FURTHEST_SNAP_M = 1000
# In seconds or metres. A few distances come back slightly negative.
_LEAST = -10_000
_MOST = 100_000_000
# What reading an answer of the wrong shape raises.
WRONG_SHAPE = (ValueError, LookupError, TypeError)


def read_table(answer: Any, sources: int, targets: int) -> RoadTable:
    cells = _legs([answer["durations"], answer["distances"]], shape=(2, sources, targets))
    metres_to_road = _numbers([each["distance"] for each in answer["sources"]], shape=(sources,))
    _require_within(metres_to_road, 0, _MOST)
    return RoadTable(cells=cells, metres_to_road=metres_to_road.round().astype(np.int32))


def read_seconds(answer: Any, sources: int, targets: int) -> NDArray[np.int32]:
    return _legs(answer["durations"], shape=(sources, targets))


def read_legs(answer: Any, count: int) -> list[tuple[int, int]]:
    listed = [[leg["duration"], leg["distance"]] for leg in answer["routes"][0]["legs"]]
    legs = _numbers(listed, shape=(count, 2))
    _require_within(legs, 0, NO_ROAD)
    return [(round(seconds), round(metres)) for seconds, metres in legs.tolist()]


def read_line(answer: Any) -> list[Point]:
    listed = answer["routes"][0]["geometry"]["coordinates"]
    coordinates = _numbers(listed, shape=(len(listed), 2))
    _require_within(coordinates[:, 0], -180, 180)
    _require_within(coordinates[:, 1], -90, 90)
    return [(lat, lon) for lon, lat in coordinates.tolist()]


def _legs(lists: Any, shape: tuple[int, ...]) -> NDArray[np.int32]:
    # Unreachable cells are null.
    cells = np.nan_to_num(_numbers(lists, shape), nan=NO_ROAD)
    _require_within(cells[cells != NO_ROAD], _LEAST, _MOST)
    return cells.clip(0, NO_ROAD).round().astype(np.int32)


def _numbers(lists: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """A null becomes NaN."""
    values = np.array(lists, dtype=object)
    if values.shape != shape:
        raise ValueError(f"expected {shape} numbers, and got {values.shape}")
    # NumPy would take "12" and true for numbers.
    if not set(map(type, values.flat)) <= {int, float, type(None)}:
        raise ValueError("expected only numbers")
    return values.astype(np.float64)


def _require_within(numbers: NDArray[np.float64], least: int, most: int) -> None:
    if not ((least <= numbers) & (numbers <= most)).all():
        raise ValueError(f"expected numbers from {least} to {most}")
