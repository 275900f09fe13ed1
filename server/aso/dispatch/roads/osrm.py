"""Asking OSRM, the road server, in blocks that its default settings accept."""

import json
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from functools import cache, lru_cache
from http.client import HTTPException
from itertools import product
from typing import Any

import numpy as np

from aso.dispatch.roads.table_cache import UNKNOWN, RoadTable, TableCache
from aso.foundation.core.database import batches
from aso.foundation.core.geography import Point
from aso.foundation.core.settings import settings
from aso.planner.model import NO_ROAD

_BLOCK = 100
# OSRM answers for a point that is far off its map too, from the nearest road that it has.
_FURTHEST_SNAP_M = 1000
_TIMEOUT_SECONDS = 10
_PAUSE_AFTER_TIMEOUT_SECONDS = 15


class RoadsUnavailable(Exception):
    pass


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """Customers' locations go to the server that the operator named, and no further."""


_OPENER = urllib.request.build_opener(_NoRedirects)


class Roads:
    def __init__(self, url: str) -> None:
        self._url = url
        self._timed_out_at = -float("inf")
        self._tables = TableCache()
        self._cached_line = lru_cache(maxsize=500)(self._ask_line)

    def table(self, points: Sequence[Point]) -> RoadTable:
        table = self._tables.get(points)
        # Points never seen go last, so that their blocks are the only ones to ask.
        unknown_counts = (table.seconds == UNKNOWN).sum(axis=1)
        blocks = list(batches(np.argsort(unknown_counts, kind="stable").tolist(), _BLOCK))
        for rows, columns in product(blocks, blocks):
            if (table.seconds[np.ix_(rows, columns)] == UNKNOWN).any():
                block = self._ask_table(
                    sources=[points[row] for row in rows],
                    targets=[points[column] for column in columns],
                )
                table.cells[np.ix_([0, 1], rows, columns)] = block.cells
                table.is_off_map[rows] = block.is_off_map
        self._tables.put(points, table)
        return table

    def line(self, points: Sequence[Point]) -> list[Point]:
        """The way through the points in their order."""
        line: list[Point] = []
        for start in range(0, len(points) - 1, _BLOCK):
            # Each part starts where the one before it ended.
            line += self._cached_line(tuple(points[start : start + _BLOCK + 1]))
        return line

    def _ask_table(self, sources: list[Point], targets: list[Point]) -> RoadTable:
        points = sources + targets
        source_indexes = ";".join(map(str, range(len(sources))))
        target_indexes = ";".join(map(str, range(len(sources), len(points))))
        answer = self._ask(
            "table",
            points,
            f"sources={source_indexes}&destinations={target_indexes}&annotations=duration,distance",
        )
        # Unreachable cells are null, and a few distances come back negative.
        cells = np.array([answer["durations"], answer["distances"]], dtype=float)
        cells = np.nan_to_num(cells, nan=NO_ROAD).clip(0, NO_ROAD)
        metres_to_road = np.array([source["distance"] for source in answer["sources"]])
        return RoadTable(
            cells=cells.round().astype(np.int32), is_off_map=metres_to_road > _FURTHEST_SNAP_M
        )

    def _ask_line(self, points: tuple[Point, ...]) -> list[Point]:
        options = "overview=full&geometries=geojson&continue_straight=false"
        geometry = self._ask("route", points, options)["routes"][0]["geometry"]
        return [(lat, lon) for lon, lat in geometry["coordinates"]]

    def _ask(self, service: str, points: Sequence[Point], options: str) -> Any:
        # Without this pause, every driver would wait out the timeout in turn.
        if time.monotonic() - self._timed_out_at < _PAUSE_AFTER_TIMEOUT_SECONDS:
            raise RoadsUnavailable("it timed out a moment ago")
        path = ";".join(f"{lon:.6f},{lat:.6f}" for lat, lon in points)
        url = f"{self._url}/{service}/v1/driving/{path}?{options}"
        try:
            with _OPENER.open(url, timeout=_TIMEOUT_SECONDS) as response:
                answer = json.load(response)
            if answer["code"] != "Ok":
                raise ValueError(answer["code"])
        except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
            if isinstance(getattr(error, "reason", error), TimeoutError):
                self._timed_out_at = time.monotonic()
            if isinstance(error, urllib.error.HTTPError):
                error.close()
            raise RoadsUnavailable(str(error)) from error
        return answer


def roads() -> Roads | None:
    """None if the installation has no road server."""
    url = settings().osrm_url
    return _roads_at(url) if url else None


@cache
def _roads_at(url: str) -> Roads:
    return Roads(url)
