"""A row's position, in any coordinate system, as WGS 84."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import median
from typing import Any

from pyproj import Transformer
from pyproj.exceptions import ProjError

from aso.foundation.core.geography import Point, metres_between
from aso.foundation.core.text import fold
from aso.work.imports.cells import text_of
from aso.work.imports.problems import Held

WGS84, KROVAK = "EPSG:4326", "EPSG:5514"
_NAMES = {
    "wgs84": WGS84,
    "gps": WGS84,
    "sjtsk": KROVAK,
    "jtsk": KROVAK,
    "krovak": KROVAK,
    "webmercator": "EPSG:3857",
}
_NAMES |= {f"{prefix}{code}": KROVAK for code in (5513, 5514, 2065) for prefix in ("", "epsg")}
_NUMBER = r"\d+(?:[.,]\d+)?"
_ANGLE = re.compile(
    rf"([nsew]?)([-+]?{_NUMBER})(?:°(?:({_NUMBER})['′](?:({_NUMBER})(?:\"|″|''|′′)?)?)?)?([nsew]?)"
)
_NEAR_M = 150_000


def position_of(cells: dict[str, Any]) -> Point | None:
    if "gps" in cells:
        pair = re.split(
            r";|, |(?<=[NnSs]),? ?(?=\d)|(?<=\d) (?=-?\d+[.,])", text_of(cells["gps"]), maxsplit=1
        )
        pair = pair if len(pair) == 2 else pair[0].split(",")
        if len(pair) != 2:
            raise Held("gps", "coordinates", cells["gps"])
        return _checked("gps", _coordinate("gps", pair[0]), _coordinate("gps", pair[1]))
    for first, second in (("lat", "lon"), ("x", "y")):
        if (first in cells) != (second in cells):
            raise Held(second if first in cells else first, "halfCoordinates")
        if first in cells:
            a, b = _coordinate(first, cells[first]), _coordinate(second, cells[second])
            return _checked(
                first, *((a, b) if first == "lat" else _projected(a, b, text_of(cells.get("crs"))))
            )
    return None


def plausibility_check(positions: Sequence[Point]) -> Callable[[Point], None]:
    """Holds a position that looks swapped, or lies far from the others of its file."""
    sound = [point for point in positions if not _is_in_czechia(point[::-1])]
    centre = (
        (median(lat for lat, _ in sound), median(lon for _, lon in sound))
        if len(sound) > 2
        else None
    )
    reach = (
        max(_NEAR_M, 10 * median(metres_between(centre, point) for point in sound)) if centre else 0
    )

    def check(point: Point) -> None:
        shown = f"{point[0]}, {point[1]}"
        is_far = centre is not None and metres_between(centre, point) > reach
        if _is_in_czechia(point[::-1]) or (
            centre and is_far and metres_between(centre, point[::-1]) <= reach
        ):
            raise Held("lat", "swapped", shown)
        if is_far or point == (0, 0):
            raise Held("lat", "farAway", shown)

    return check


def _is_in_czechia(point: Point) -> bool:
    return 48.5 <= point[0] <= 51.1 and 12 <= point[1] <= 18.9


def _coordinate(field: str, cell: Any) -> float:
    angle = _ANGLE.fullmatch(text_of(cell).lower().replace(" ", "").replace("−", "-"))
    if not angle:
        raise Held(field, "number", cell)
    degrees, minutes, seconds = (
        float((part or "0").replace(",", ".")) for part in angle.group(2, 3, 4)
    )
    is_negative = angle[2].startswith("-") or (angle[1] or angle[5]) in ("s", "w")
    return (abs(degrees) + minutes / 60 + seconds / 3600) * (-1 if is_negative else 1)


def _projected(x: float, y: float, named: str) -> Point:
    # S-JTSK is written with either sign and in either order, which its two ranges tell apart.
    east, north = sorted((abs(x), abs(y)))
    fits_krovak = 150_000 < east < 920_000 < north < 1_350_000
    crs = _NAMES.get(
        re.sub(r"\W", "", fold(named)), f"EPSG:{named}" if named.isdecimal() else named
    )
    crs = crs or (KROVAK if fits_krovak else WGS84 if north <= 180 else "")
    if not crs:
        raise Held("x", "needsCrs")
    if crs == KROVAK:
        if not fits_krovak:
            raise Held("x", "coordinates", f"{x}, {y}")
        x, y = -east, -north
    if (transformer := _transformer(crs)) is None:
        raise Held("crs", "unknownCrs", named)
    lon, lat = transformer.transform(x, y)
    return lat, lon


@lru_cache(maxsize=32)
def _transformer(crs: str) -> Transformer | None:
    try:
        # Only names: a PROJ string could point at files on the server.
        return (
            Transformer.from_crs(crs, WGS84, always_xy=True)
            if re.fullmatch(r"[\w:.]+", crs)
            else None
        )
    except ProjError:
        return None


def _checked(field: str, lat: float, lon: float) -> Point:
    if not (math.isfinite(lat) and abs(lat) <= 90 and abs(lon) <= 180):
        raise Held(field, "coordinates", f"{lat}, {lon}")
    return round(lat, 6), round(lon, 6)
