"""Asking OSRM, the road server, in blocks that its default settings accept."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any, TypeVar

import numpy as np
import orjson
from numpy.typing import NDArray

from aso.dispatch.roads.answers import WRONG_SHAPE, read_legs, read_line, read_seconds, read_table
from aso.dispatch.roads.connection import Connection, RoadsUnavailable
from aso.dispatch.roads.own_server import own_server
from aso.dispatch.roads.table_cache import UNKNOWN, RoadTable, TableCache
from aso.foundation.core.database import batches
from aso.foundation.core.geography import Point
from aso.foundation.core.settings import settings

T = TypeVar("T")

BLOCK = 100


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
        blocks = list(batches(np.argsort(unknown_counts, kind="stable").tolist(), BLOCK))
        for rows, columns in product(blocks, blocks):
            if (table.seconds[np.ix_(rows, columns)] == UNKNOWN).any():
                block = self.block(
                    sources=[points[row] for row in rows],
                    targets=[points[column] for column in columns],
                )
                table.cells[np.ix_([0, 1], rows, columns)] = block.cells
                table.metres_to_road[rows] = block.metres_to_road

    def line(self, points: Sequence[Point]) -> list[Point]:
        """The way through the points in their order."""
        return [point for part in _parts_of(points) for point in self._cached_line(part)]

    def legs(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        """The seconds and metres from each point to the next."""
        options = "overview=false&continue_straight=false&skip_waypoints=true"
        legs = []
        for part in _parts_of(points):
            legs += self._ask("route", part, options, partial(read_legs, count=len(part) - 1))
        return legs

    def block(self, sources: Sequence[Point], targets: Sequence[Point]) -> RoadTable:
        """For at most `BLOCK` of each. It is not kept."""
        read = partial(read_table, sources=len(sources), targets=len(targets))
        return self._ask_table(sources, targets, "annotations=duration,distance", read)

    def seconds(self, sources: Sequence[Point], targets: Sequence[Point]) -> NDArray[np.int32]:
        """A block's times alone, which are quicker to get."""
        read = partial(read_seconds, sources=len(sources), targets=len(targets))
        return self._ask_table(sources, targets, "skip_waypoints=true", read)

    def _ask_table(
        self,
        sources: Sequence[Point],
        targets: Sequence[Point],
        options: str,
        read: Callable[[Any], T],
    ) -> T:
        points = [*sources, *targets]
        source_indexes = ";".join(map(str, range(len(sources))))
        target_indexes = ";".join(map(str, range(len(sources), len(points))))
        options = f"sources={source_indexes}&destinations={target_indexes}&{options}"
        return self._ask("table", points, options, read)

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


def _parts_of(points: Sequence[Point]) -> list[tuple[Point, ...]]:
    """Each part starts where the one before it ended."""
    return [tuple(points[start : start + BLOCK + 1]) for start in range(0, len(points) - 1, BLOCK)]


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
