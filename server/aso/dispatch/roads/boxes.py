import math
from collections.abc import Iterable
from dataclasses import dataclass

from aso.foundation.core.geography import EARTH_RADIUS_M, Point


@dataclass(frozen=True)
class Box:
    """An area between two parallels and two meridians."""

    south: float
    west: float
    north: float
    east: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        lats, lons = zip(*points, strict=True)
        return cls(south=min(lats), west=min(lons), north=max(lats), east=max(lons))

    def holds(self, point: Point) -> bool:
        return self.south <= point[0] <= self.north and self.west <= point[1] <= self.east

    def widened(self, metres: float) -> "Box":
        lat_margin = math.degrees(metres / EARTH_RADIUS_M)
        lon_margin = lat_margin / math.cos(math.radians((self.south + self.north) / 2))
        return Box(
            south=self.south - lat_margin,
            west=self.west - lon_margin,
            north=self.north + lat_margin,
            east=self.east + lon_margin,
        )


WORLD = Box(south=-90, west=-180, north=90, east=180)
