"""Asking OSRM, in blocks that a default server accepts, and remembering its answers."""

import json
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from functools import cache, lru_cache
from http.client import HTTPException
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aso.foundation.core.database import batches
from aso.foundation.core.geography import Point
from aso.foundation.core.settings import settings
from aso.planner.model import NO_ROAD

_BLOCK = 100
# OSRM answers for a point that is far off its map too, from the nearest road that it has.
_FURTHEST_SNAP_M = 1000
_MOST_CACHED_POINTS = 4000
_CACHED_FOR_SECONDS = 24 * 3600
_TIMEOUT_SECONDS = 10
_LEFT_ALONE_SECONDS = 15
_UNKNOWN = -1


class RoadsUnavailable(Exception):
    pass


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """Customers' locations go to the server that the operator named, and no further."""


_OPENER = urllib.request.build_opener(_NoRedirects)


class Roads:
    def __init__(self, url: str) -> None:
        self._url = url
        self._lock = threading.Lock()
        self._failed_at = -float("inf")
        self._forget()
        self._leg = lru_cache(maxsize=500)(self._ask_line)

    def table(
        self, points: Sequence[Point]
    ) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.bool_]]:
        """Seconds, metres, and which points are off the map."""
        with self._lock:
            cells, is_off_map = self._recall(points)
        # Points never seen go last, so that their blocks are the only ones to ask.
        blocks = list(
            batches(np.argsort((cells[0] == _UNKNOWN).sum(axis=1), kind="stable").tolist(), _BLOCK)
        )
        for rows in blocks:
            for columns in blocks:
                if (cells[0][np.ix_(rows, columns)] == _UNKNOWN).any():
                    found, is_off_map[rows] = self._ask_block(
                        [points[n] for n in rows], [points[n] for n in columns]
                    )
                    cells[np.ix_([0, 1], rows, columns)] = found
        with self._lock:
            self._remember(points, cells, is_off_map)
        return cells[0], cells[1], is_off_map

    def line(self, points: Sequence[Point]) -> list[Point]:
        """The way through the points in their order."""
        legs = (
            tuple(points[start : start + _BLOCK + 1]) for start in range(0, len(points) - 1, _BLOCK)
        )
        return [point for leg in legs for point in self._leg(leg)]

    def _ask_block(self, sources: list[Point], targets: list[Point]) -> tuple[Any, list[bool]]:
        indexes = [
            ";".join(map(str, span))
            for span in (range(len(sources)), range(len(sources), len(sources) + len(targets)))
        ]
        answer = self._ask(
            "table",
            sources + targets,
            f"sources={indexes[0]}&destinations={indexes[1]}&annotations=duration,distance",
        )
        # Unreachable cells are null, and a few distances come back negative.
        cells = np.nan_to_num(
            np.array([answer["durations"], answer["distances"]], dtype=float), nan=NO_ROAD
        )
        return cells.clip(0, NO_ROAD).round(), [
            source["distance"] > _FURTHEST_SNAP_M for source in answer["sources"]
        ]

    def _ask_line(self, points: tuple[Point, ...]) -> list[Point]:
        answer = self._ask(
            "route", points, "overview=full&geometries=geojson&continue_straight=false"
        )
        return [(lat, lon) for lon, lat in answer["routes"][0]["geometry"]["coordinates"]]

    def _ask(self, service: str, points: Sequence[Point], options: str) -> Any:
        if time.monotonic() - self._failed_at < _LEFT_ALONE_SECONDS:
            raise RoadsUnavailable("it timed out a moment ago")
        path = ";".join(f"{lon:.6f},{lat:.6f}" for lat, lon in points)
        try:
            with _OPENER.open(
                f"{self._url}/{service}/v1/driving/{path}?{options}", timeout=_TIMEOUT_SECONDS
            ) as answer:
                found = json.load(answer)
            if found["code"] != "Ok":
                raise ValueError(found["code"])
        except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
            # Otherwise every driver would wait out the timeout in turn.
            if isinstance(getattr(error, "reason", error), TimeoutError):
                self._failed_at = time.monotonic()
            if isinstance(error, urllib.error.HTTPError):
                error.close()
            raise RoadsUnavailable(str(error)) from error
        return found

    def _forget(self) -> None:
        self._index: dict[Point, int] = {}
        self._cells = np.full((2, 1, 1), _UNKNOWN, np.int32)
        self._off_map: set[Point] = set()
        self._since = time.monotonic()

    def _recall(self, points: Sequence[Point]) -> tuple[Any, NDArray[np.bool_]]:
        if time.monotonic() - self._since > _CACHED_FOR_SECONDS:
            self._forget()
        # The last row and column stay unknown, and stand for points never seen.
        at = [self._index.get(point, -1) for point in points]
        return self._cells[np.ix_([0, 1], at, at)], np.array(
            [point in self._off_map for point in points]
        )

    def _remember(self, points: Sequence[Point], cells: Any, is_off_map: NDArray[np.bool_]) -> None:
        if len(self._index.keys() | set(points)) > _MOST_CACHED_POINTS:
            self._forget()
        at = [self._index.setdefault(point, len(self._index)) for point in points]
        if more := len(self._index) + 1 - self._cells.shape[1]:
            self._cells = np.pad(
                self._cells, ((0, 0), (0, more), (0, more)), constant_values=_UNKNOWN
            )
        self._cells[np.ix_([0, 1], at, at)] = cells
        self._off_map.update(
            point for point, is_off in zip(points, is_off_map, strict=True) if is_off
        )


def roads() -> Roads | None:
    url = settings().osrm_url
    return _roads_at(url) if url else None


@cache
def _roads_at(url: str) -> Roads:
    return Roads(url)
