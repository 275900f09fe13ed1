"""The times and distances that OSRM has given, kept for a day."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aso.foundation.core.geography import Point

UNKNOWN = -1
_MOST_POINTS = 3000
_KEPT_FOR_SECONDS = 24 * 3600


@dataclass(frozen=True)
class RoadTable:
    """From the point of each row to the point of each column."""

    # Two layers: seconds, then metres.
    cells: NDArray[np.int32]
    # For the point of each row.
    metres_to_road: NDArray[np.int32]

    @property
    def seconds(self) -> NDArray[np.int32]:
        return self.cells[0, :, :]

    @property
    def metres(self) -> NDArray[np.int32]:
        return self.cells[1, :, :]


class TableCache:
    _cells: NDArray[np.int32]

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._clear()

    def get(self, points: Sequence[Point]) -> RoadTable:
        """A table of the caller's own, with `UNKNOWN` in the cells that have yet to be asked."""
        with self._lock:
            if time.monotonic() - self._cleared_at > _KEPT_FOR_SECONDS:
                self._clear()
            # The last row and column stay unknown, and stand for points never seen.
            indexes = [self._index_of.get(point, -1) for point in points]
            return RoadTable(
                cells=self._cells[np.ix_([0, 1], indexes, indexes)],
                metres_to_road=np.array([self._to_road.get(each, 0) for each in points], np.int32),
            )

    def put(self, points: Sequence[Point], table: RoadTable) -> None:
        with self._lock:
            if len(self._index_of.keys() | set(points)) > _MOST_POINTS:
                self._clear()
            for point, metres in zip(points, table.metres_to_road.tolist(), strict=True):
                self._index_of.setdefault(point, len(self._index_of))
                if metres:
                    self._to_road[point] = metres
            self._make_room()
            indexes = [self._index_of[point] for point in points]
            self._cells[np.ix_([0, 1], indexes, indexes)] = table.cells

    def _make_room(self) -> None:
        more = len(self._index_of) + 1 - self._cells.shape[1]
        if more:
            margins = ((0, 0), (0, more), (0, more))
            self._cells = np.pad(self._cells, margins, constant_values=UNKNOWN)

    def _clear(self) -> None:
        self._index_of: dict[Point, int] = {}
        self._cells = np.full((2, 1, 1), UNKNOWN, np.int32)
        self._to_road: dict[Point, int] = {}
        self._cleared_at = time.monotonic()
