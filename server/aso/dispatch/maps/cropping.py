"""Reading an extract: the roads and the addresses of the hauler's area.

It runs as a program of its own, since a country takes minutes, and a damaged file may crash the
reader. Its one argument is a folder with the order, where it leaves its results.
"""

import errno
import pickle
import sys
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np
import orjson
import osmium
from osmium.filter import KeyFilter
from osmium.osm import Node, Relation, Way, mutable

from aso.dispatch.maps import problems
from aso.dispatch.maps.area import Town, Whereabouts, area_of
from aso.dispatch.roads.boxes import Box
from aso.foundation.core.geography import Point
from aso.foundation.core.problems import Problem

ORDER = "order.pickle"
OUTCOME = "outcome.pickle"
ROADS = "roads.osm.pbf"
# A line of JSON for each, with the fields of `MapAddress`.
ADDRESSES = "addresses.jsonl"

MOST_ROAD_NODES = 25_000_000
_MUNICIPALITIES = {"city", "town", "village"}
_SETTLEMENTS = _MUNICIPALITIES | {"hamlet", "borough", "suburb", "quarter"}
_NOT_FOR_TRUCKS = {
    *("footway", "path", "cycleway", "bridleway", "steps", "corridor", "platform", "elevator"),
    *("proposed", "construction", "abandoned", "raceway", "bus_stop"),
}
_NUMBER_TAGS = {
    "house_number": "addr:housenumber",
    "conscription_number": "addr:conscriptionnumber",
    "provisional_number": "addr:provisionalnumber",
    "street_number": "addr:streetnumber",
}
_ADDRESS_TAGS = _NUMBER_TAGS | {
    "street": "addr:street",
    "place": "addr:place",
    "city": "addr:city",
    "postal_code": "addr:postcode",
}
# The profile reads these on nodes and on relations.
_ROAD_KEYS = ("highway", "barrier", "restriction", "restriction:hgv")
# A country's extract has about one road or address in this many bytes. It only moves the bar.
_BYTES_PER_OBJECT = 150


@dataclass(frozen=True)
class Order:
    extract: Path
    whereabouts: Whereabouts


@dataclass(frozen=True)
class Cropped:
    kept: Box
    whole: Box
    road_km: int
    addresses: int
    towns: list[Town]


def crop(order: Order, folder: Path, progress: Callable[[float], None]) -> Cropped:
    source = _opened(order.extract)
    towns = list(_towns_in(source))
    area = area_of(order.whereabouts, towns)
    progress(0.15)

    # On disk, since a country's nodes would take gigabytes of memory.
    index = f"sparse_file_array,{folder / 'locations'}"
    objects = osmium.FileProcessor(source).with_locations(index)
    locations = objects.node_location_storage
    assert locations is not None
    objects.with_filter(KeyFilter(*_ROAD_KEYS, "route", *_NUMBER_TAGS.values()))
    expected = order.extract.stat().st_size / _BYTES_PER_OBJECT
    ways_file = folder / "ways.osm.pbf"
    with osmium.SimpleWriter(ways_file) as ways, (folder / ADDRESSES).open("wb") as lines:
        roads = _Roads(area, ways)
        addresses = _Addresses(area, towns, lines)
        for count, each in enumerate(objects):
            if isinstance(each, Node):
                roads.take_node(each)
                addresses.take_node(each)
            elif isinstance(each, Way):
                roads.take_way(each)
                addresses.take_building(each)
            elif isinstance(each, Relation):
                roads.take_restriction(each)
            if count % 20_000 == 0:
                progress(0.15 + 0.75 * min(1, count / expected))
    if not roads.whole:
        raise problems.no_roads()
    if not roads.kept:
        raise problems.elsewhere()

    # Nodes must come before their ways.
    with osmium.SimpleWriter(folder / ROADS) as writer:
        roads.write_nodes(locations, writer)
        osmium.apply(ways_file, writer)
    (folder / "locations").unlink()
    return Cropped(
        kept=roads.kept,
        whole=roads.whole,
        road_km=round(roads.metres / 1000),
        addresses=addresses.count,
        towns=towns,
    )


def _opened(extract: Path) -> osmium.io.File:
    """The export of openstreetmap.org is XML."""
    with extract.open("rb") as file:
        start = file.read(500)
    if b"OSMHeader" in start[:20]:
        return osmium.io.File(extract, "pbf")
    if b"<osm" in start:
        return osmium.io.File(extract, "osm")
    raise problems.broken("it is a file of another kind.")


def _towns_in(source: osmium.io.File) -> Iterator[Town]:
    for node in osmium.FileProcessor(source, osmium.osm.NODE).with_filter(KeyFilter("place")):
        assert isinstance(node, Node)
        if node.tags["place"] in _SETTLEMENTS and "name" in node.tags and node.location.valid():
            yield Town(name=node.tags["name"], kind=node.tags["place"], lat=node.lat, lon=node.lon)


def _points_of(way: Way) -> list[Point]:
    """An extract may lack the nodes beyond its border."""
    locations = (node.location for node in way.nodes)
    return [(location.lat, location.lon) for location in locations if location.valid()]


def _ends_of(way: Way) -> list[Point]:
    """Much quicker than all its points, and most ways of a country are only to be passed over."""
    nodes = way.nodes
    if len(nodes) < 2:
        return []
    first, last = nodes[0].location, nodes[-1].location
    if first.valid() and last.valid():
        return [(first.lat, first.lon), (last.lat, last.lon)]
    return _points_of(way)


def _grown(box: Box | None, points: list[Point]) -> Box | None:
    if box is None:
        return Box.around(points) if points else None
    if all(map(box.holds, points)):
        return box
    return Box.around([(box.south, box.west), (box.north, box.east), *points])


class _Roads:
    """A road with an end in the area is kept whole."""

    def __init__(self, area: Box, writer: osmium.SimpleWriter) -> None:
        self._area = area
        self._writer = writer
        self._node_ids = array("q")
        self._node_tags: dict[int, dict[str, str]] = {}
        self._way_ids: set[int] = set()
        self.kept: Box | None = None
        self.whole: Box | None = None
        self.metres = 0.0

    def take_node(self, node: Node) -> None:
        is_obstacle = "barrier" in node.tags or "highway" in node.tags
        if is_obstacle and node.location.valid() and self._area.holds((node.lat, node.lon)):
            self._node_tags[node.id] = dict(node.tags)

    def take_way(self, way: Way) -> None:
        highway = way.tags.get("highway")
        if highway in _NOT_FOR_TRUCKS or not (highway or way.tags.get("route") == "ferry"):
            return
        ends = _ends_of(way)
        self.whole = _grown(self.whole, ends)
        if not any(map(self._area.holds, ends)):
            return
        self.kept = _grown(self.kept, ends)
        self._writer.add_way(way)
        self._way_ids.add(way.id)
        self._node_ids.extend(node.ref for node in way.nodes)
        if len(self._node_ids) > MOST_ROAD_NODES:
            raise problems.too_many_roads()
        try:
            self.metres += osmium.geom.haversine_distance(way.nodes)
        except osmium.InvalidLocationError:
            return

    def take_restriction(self, relation: Relation) -> None:
        if not (relation.tags.get("type") or "").startswith("restriction"):
            return
        if all(member.ref in self._way_ids for member in relation.members if member.type == "w"):
            self._writer.add_relation(relation)

    def write_nodes(
        self, locations: osmium.index.LocationTable, writer: osmium.SimpleWriter
    ) -> None:
        for id in map(int, np.unique(self._node_ids)):
            try:
                location = locations.get(id)
            except KeyError:
                continue
            writer.add_node(mutable.Node(id=id, location=location, tags=self._node_tags.get(id)))


class _Addresses:
    def __init__(self, area: Box, towns: list[Town], lines: IO[bytes]) -> None:
        self._area = area
        self._lines = lines
        self._towns = [town for town in towns if town.kind in _MUNICIPALITIES]
        self._town_points = np.array([town.point for town in self._towns])
        self._nearest_town = cache(self._find_nearest_town)
        self.count = 0

    def take_node(self, node: Node) -> None:
        if node.location.valid():
            self._take(node, (node.lat, node.lon))

    def take_building(self, way: Way) -> None:
        if "highway" in way.tags or not any(map(self._area.holds, _ends_of(way))):
            return
        outline = Box.around(_points_of(way))
        self._take(way, ((outline.south + outline.north) / 2, (outline.west + outline.east) / 2))

    def _take(self, house: Node | Way, point: Point) -> None:
        if not self._area.holds(point):
            return
        texts = {field: house.tags.get(tag) for field, tag in _ADDRESS_TAGS.items()}
        if not any(texts[field] for field in _NUMBER_TAGS):
            return
        lat, lon = point
        if not texts["city"]:
            # To about 100 m, so that neighbours share one search.
            texts["nearest_town"] = self._nearest_town(round(lat, 3), round(lon, 3))
        self._lines.write(orjson.dumps({**texts, "lat": lat, "lon": lon}) + b"\n")
        self.count += 1

    def _find_nearest_town(self, lat: float, lon: float) -> str | None:
        if not self._towns:
            return None
        north, east = (self._town_points - (lat, lon)).T
        return self._towns[np.argmin(north**2 + (east * np.cos(np.radians(lat))) ** 2)].name


def main() -> None:
    """The outcome is `Cropped`, or the arguments of a `Problem`."""
    folder = Path(sys.argv[1])
    order = pickle.loads((folder / ORDER).read_bytes())
    outcome: object
    try:
        outcome = crop(order, folder, lambda share: print(f"{share:.3f}", flush=True))
    except (Problem, RuntimeError, ValueError, OSError, osmium.InvalidLocationError) as error:
        problem = _as_problem(error)
        outcome = (problem.status, problem.code, problem.message)
    (folder / OUTCOME).write_bytes(pickle.dumps(outcome))


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    # Osmium gives the system's errors only as text.
    if getattr(error, "errno", None) == errno.ENOSPC or "No space left" in str(error):
        return problems.no_space()
    return problems.broken(f"{error}.")
