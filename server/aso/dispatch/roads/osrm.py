"""Asking OSRM, the road server, in blocks that its default settings accept."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any, TypeVar

import numpy as np
import orjson

from aso.dispatch.roads.answers import WRONG_SHAPE, read_line, read_table
from aso.dispatch.roads.connection import Connection, RoadsUnavailable
from aso.dispatch.roads.own_server import own_server
from aso.dispatch.roads.table_cache import UNKNOWN, RoadTable, TableCache
from aso.foundation.core.database import batches
from aso.foundation.core.geography import Point
from aso.foundation.core.settings import settings

T = TypeVar("T")

_BLOCK = 100


class Roads:
    def __init__(self, url: str) -> None:
        self._connection = Connection(url)
        self._tables = TableCache()
        self._cached_line = lru_cache(maxsize=500)(self._ask_line)

    def table(self, points: Sequence[Point]) -> RoadTable:
        table = self._tables.get(points)
        try:
            self._fill(table, points)
        finally:
            # After a deadline too, so that the next caller has less left to ask.
            self._tables.put(points, table)
        return table

    def _fill(self, table: RoadTable, points: Sequence[Point]) -> None:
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
                table.metres_to_road[rows] = block.metres_to_road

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
        return self._ask(
            "table",
            points,
            f"sources={source_indexes}&destinations={target_indexes}&annotations=duration,distance",
            partial(read_table, sources=len(sources), targets=len(targets)),
        )

    def _ask_line(self, points: tuple[Point, ...]) -> list[Point]:
        options = "overview=full&geometries=geojson&continue_straight=false"
        return self._ask("route", points, options, read_line)

    def _ask(
        self, service: str, points: Sequence[Point], options: str, read: Callable[[Any], T]
    ) -> T:
        path = ";".join(f"{lon:.6f},{lat:.6f}" for lat, lon in points)
        body = self._connection.get(f"{service}/v1/driving/{path}?{options}")
        try:
            answer = orjson.loads(body)
            if answer["code"] != "Ok":
                raise ValueError("its code is not Ok")
            return read(answer)
        except WRONG_SHAPE as error:
            raise RoadsUnavailable(f"its answer cannot be used: {error!r}") from error


def roads() -> Roads | None:
    """None if there is no road server. An outside one wins over ASO's own."""
    if url := settings().osrm_url:
        return _roads_at(url, None)
    server = own_server()
    return _roads_at(server.url, server.graph) if server else None


@lru_cache(maxsize=1)
def _roads_at(url: str, graph: str | None) -> Roads:
    """Another graph starts with nothing cached, also on the same port."""
    return Roads(url)
