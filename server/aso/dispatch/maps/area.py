"""Which part of an extract the hauler needs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from aso.dispatch.roads.boxes import WORLD, Box
from aso.foundation.core.geography import Point, metres_between
from aso.foundation.core.text import fold

# Room for a detour, for the edge of a city that is known only by its centre, and for new customers.
MARGIN_M = 20_000
# Of several villages with one name, any this near may be the one that is meant.
_NEAR_M = 40_000


@dataclass(frozen=True)
class Town:
    name: str
    # OpenStreetMap's `place`, such as "city", "village" or "suburb".
    kind: str
    lat: float
    lon: float

    @property
    def point(self) -> Point:
        return (self.lat, self.lon)


@dataclass(frozen=True)
class Whereabouts:
    """Where the hauler works, as far as that is known."""

    # Of depots and located places.
    points: list[Point]
    # For each place without coordinates, the town that it names.
    town_names: list[str]


def area_of(whereabouts: Whereabouts, towns: Sequence[Town]) -> Box:
    named = points_of_towns(whereabouts, towns)
    points = whereabouts.points + [point for found in named.values() for point in found]
    is_mostly_unknown = not named and len(whereabouts.town_names) > len(whereabouts.points)
    if not points or is_mostly_unknown:
        return WORLD
    return Box.around(points).widened(MARGIN_M)


def points_of_towns(whereabouts: Whereabouts, towns: Sequence[Town]) -> dict[str, list[Point]]:
    """By the name that places give: where it may be, the likeliest first. Unknown ones lack."""
    towns_by_name = _by_name(towns)
    namesakes = {}
    for name in set(whereabouts.town_names):
        known = [spelling for spelling in _spellings(name) if spelling in towns_by_name]
        if known:
            namesakes[name] = towns_by_name[known[0]]

    certain = whereabouts.points + [each[0].point for each in namesakes.values() if len(each) == 1]
    if not certain:
        return {name: [town.point for town in each] for name, each in namesakes.items()}
    centre = (median(lat for lat, _ in certain), median(lon for _, lon in certain))
    return {name: _likely(each, centre) for name, each in namesakes.items()}


def _likely(namesakes: Iterable[Town], centre: Point) -> list[Point]:
    nearest, *others = sorted(namesakes, key=lambda town: metres_between(centre, town.point))
    points = [nearest.point]
    for town in others:
        is_better_known = town.kind in ("city", "town") and nearest.kind not in ("city", "town")
        if is_better_known or metres_between(centre, town.point) < _NEAR_M:
            points.append(town.point)
    return points


def _by_name(towns: Iterable[Town]) -> dict[str, list[Town]]:
    """ "Krems an der Donau" is also found as "Krems"."""
    by_name = defaultdict(list)
    for town in towns:
        words = _words(town.name)
        for count in range(1, len(words) + 1):
            by_name[" ".join(words[:count])].append(town)
    return by_name


def _spellings(name: str) -> list[str]:
    """Ever shorter, so that "602 00 Brno-střed" and "Ústí n. L." find their towns."""
    words = _words(name)
    return [" ".join(words[:count]) for count in range(len(words), 0, -1)]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d]+", fold(name))
