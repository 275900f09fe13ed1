"""A row's position, in any coordinate system, as WGS 84."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from statistics import median

from pyproj import Transformer
from pyproj.exceptions import ProjError

from aso.foundation.core.geography import Point, metres_between
from aso.foundation.core.text import fold
from aso.work.imports.cells import text_of
from aso.work.imports.problems import Held

WGS84 = "EPSG:4326"
KROVAK = "EPSG:5514"
_NAMES = {
    "wgs84": WGS84,
    "gps": WGS84,
    "webmercator": "EPSG:3857",
    "sjtsk": KROVAK,
    "jtsk": KROVAK,
    "krovak": KROVAK,
}
# These differ only in signs and in the order of the axes.
for _code in ("5513", "5514", "2065"):
    _NAMES[_code] = _NAMES[f"epsg{_code}"] = KROVAK

_NUMBER = r"\d+(?:[.,]\d+)?"
_PLAIN_NUMBER = re.compile(rf"-?{_NUMBER}")
# Such as 49.195 or 49°11'42"N: a hemisphere, degrees, minutes, seconds, and a hemisphere again.
_ANGLE = re.compile(
    rf"([nsew]?)([-+]?{_NUMBER})(?:°(?:({_NUMBER})['′](?:({_NUMBER})(?:\"|″|''|′′)?)?)?)?([nsew]?)"
)
# What parts the two halves of a position in one cell, besides a bare comma.
_BETWEEN_HALVES = re.compile(r";|, |(?<=[NnSs]),? ?(?=\d)|(?<=\d) (?=-?\d+[.,])")
_NEAR_M = 150_000


def position_of(cells: Mapping[str, object]) -> Point | None:
    if "gps" in cells:
        return _from_one_cell(cells["gps"])
    if "lat" in cells or "lon" in cells:
        return _checked("lat", _pair(cells, "lat", "lon"))
    if "x" in cells or "y" in cells:
        x, y = _pair(cells, "x", "y")
        return _checked("x", _projected(x, y, text_of(cells.get("crs"))))
    return None


def likely_crs(cells: Mapping[str, object]) -> str | None:
    """The system in which `x` and `y` are read when nothing names one."""
    try:
        return _crs_by_size(*_pair(cells, "x", "y"))
    except Held:
        return None


class HomeArea:
    """Where a hauler is known to work, to within a degree or two."""

    def __init__(self, positions: Iterable[Point]) -> None:
        squares = set(map(_square, positions))
        self._squares = {
            (lat + north, lon + east)
            for lat, lon in squares
            for north, east in product((-1, 0, 1), repeat=2)
        }

    def require_unswapped(self, point: Point) -> None:
        """A file whose positions are all swapped agrees with itself."""
        if _square(point) not in self._squares and _square(_swapped(point)) in self._squares:
            raise Held("lat", "swapped", f"{point[0]}, {point[1]}")


def _square(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def plausibility_check(positions: Sequence[Point]) -> Callable[[Point], None]:
    """Holds a position that looks swapped, or lies far from the others of its file."""
    is_among_others = _area_of(
        [point for point in positions if not _is_in_czechia(_swapped(point))]
    )

    def check(point: Point) -> None:
        shown = f"{point[0]}, {point[1]}"
        is_far = not is_among_others(point)
        if _is_in_czechia(_swapped(point)) or (is_far and is_among_others(_swapped(point))):
            raise Held("lat", "swapped", shown)
        if is_far or point == (0, 0):
            raise Held("lat", "farAway", shown)

    return check


def _area_of(positions: Sequence[Point]) -> Callable[[Point], bool]:
    """Tells whether a point lies among these. Too few of them rule nothing out."""
    if len(positions) <= 2:
        return lambda _: True
    centre = median(lat for lat, _ in positions), median(lon for _, lon in positions)
    usual_distance = median(metres_between(centre, point) for point in positions)
    reach = max(_NEAR_M, 10 * usual_distance)
    return lambda point: metres_between(centre, point) <= reach


def _swapped(point: Point) -> Point:
    return point[1], point[0]


def _from_one_cell(cell: object) -> Point:
    halves = _BETWEEN_HALVES.split(text_of(cell), maxsplit=1)
    if len(halves) == 1:
        halves = halves[0].split(",")
    if len(halves) != 2:
        raise Held("gps", "coordinates", cell)
    return _checked("gps", (_coordinate("gps", halves[0]), _coordinate("gps", halves[1])))


def _pair(cells: Mapping[str, object], first: str, second: str) -> tuple[float, float]:
    for name in (first, second):
        if name not in cells:
            raise Held(name, "halfCoordinates")
    return _coordinate(first, cells[first]), _coordinate(second, cells[second])


def _is_in_czechia(point: Point) -> bool:
    return 48.5 <= point[0] <= 51.1 and 12 <= point[1] <= 18.9


def _coordinate(field: str, cell: object) -> float:
    text = text_of(cell)
    if _PLAIN_NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    angle = _ANGLE.fullmatch(text.lower().replace(" ", "").replace("−", "-"))
    if not angle:
        raise Held(field, "number", cell)
    degrees, minutes, seconds = (
        float((part or "0").replace(",", ".")) for part in angle.group(2, 3, 4)
    )
    is_negative = angle[2].startswith("-") or (angle[1] or angle[5]) in ("s", "w")
    size = abs(degrees) + minutes / 60 + seconds / 3600
    return -size if is_negative else size


def _fits_krovak(x: float, y: float) -> bool:
    # S-JTSK is written with either sign and in either order, which its two ranges tell apart.
    east, north = sorted((abs(x), abs(y)))
    return 150_000 < east < 920_000 < north < 1_350_000


def _crs_by_size(x: float, y: float) -> str:
    if _fits_krovak(x, y):
        return KROVAK
    if max(abs(x), abs(y)) <= 180:
        return WGS84
    raise Held("x", "needsCrs")


# The bins of one site share a position.
@lru_cache(maxsize=8192)
def _projected(x: float, y: float, named: str) -> Point:
    crs = _crs_named(named) if named else _crs_by_size(x, y)
    if crs == KROVAK:
        if not _fits_krovak(x, y):
            raise Held("x", "coordinates", f"{x}, {y}")
        x, y = sorted((-abs(x), -abs(y)), reverse=True)
    transformer = _transformer(crs)
    if transformer is None:
        raise Held("crs", "unknownCrs", named)
    lon, lat = transformer.transform(x, y)
    return lat, lon


def _crs_named(name: str) -> str:
    known = _NAMES.get(re.sub(r"\W", "", fold(name)))
    if known:
        return known
    return f"EPSG:{name}" if name.isdecimal() else name


@lru_cache(maxsize=32)
def _transformer(crs: str) -> Transformer | None:
    # Only names: a PROJ string could point at files on the server.
    if not re.fullmatch(r"[\w:.]+", crs):
        return None
    try:
        return Transformer.from_crs(crs, WGS84, always_xy=True)
    except ProjError:
        return None


def _checked(field: str, point: Point) -> Point:
    lat, lon = point
    if not (math.isfinite(lat) and abs(lat) <= 90 and abs(lon) <= 180):
        raise Held(field, "coordinates", f"{lat}, {lon}")
    return round(lat, 6), round(lon, 6)
