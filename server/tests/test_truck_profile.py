"""Each rule of the truck's profile, in a real OSRM."""

import json

import numpy as np
import osmium
import pytest

from aso.dispatch.roads.boxes import Box
from aso.dispatch.roads.on_roads import FAR_FROM_ROAD_M
from aso.dispatch.roads.osrm import Roads
from aso.planner.model import NO_ROAD
from tests.support.installation import outside_data
from tests.support.machine import road_server
from tests.support.maps import MadeUpMap, at, require_osrm

pytestmark = pytest.mark.slow

BRIDGE = "bridge=yes & "
ZONE = "highway=pedestrian & "
RULES = {
    "open": [
        "name=Plain",
        "maxweight=30",
        "maxweight=none",
        "maxaxleload=12",
        "maxweight=3.5 & maxweight:hgv=32",
        "maxweight:conditional=7.5 @ (22:00-06:00)",
        "hgv:conditional=no @ (Sa 07:00-13:00; Su 13:00-22:00)",
        "hgv:conditional=no @ (weight>30)",
        "vehicle:conditional=no @ (2016 Jul 5-2016 Jul 11)",
        "access=no & hgv=yes",
        BRIDGE + "maxweight=26",
        "bridge=no & maxweight=40",
    ],
    "limited": [
        "maxweight=3.5",
        "maxweight=6 & maxweight:conditional=none @ destination",
        "maxweight:hgv=12",
        "maxweightrating=7.5",
        "maxweightrating:hgv=12",
        "maxaxleload=8",
        "maxweight:conditional=7.5 @ (Mo-Fr 07:00-19:00)",
        "maxweightrating:hgv:conditional=12 @ (20:00-09:00)",
        "hgv=no",
        "hgv=destination",
        "hgv:conditional=no @ (weight>7.5)",
        "motor_vehicle=delivery",
        "access=private",
        "highway=service & access=private",
        "highway=track & motor_vehicle=destination",
        "motor_vehicle=no & motor_vehicle:conditional=delivery @ (06:00-10:00)",
        ZONE + "motor_vehicle=delivery",
        ZONE + "goods=delivery",
        ZONE + "hgv=yes",
        ZONE + "vehicle:conditional=yes @ (Mo-Fr 05:00-10:00; Sa 05:00-08:00)",
        BRIDGE + "maxweight=6 & maxweight:conditional=none @ destination",
        BRIDGE + "maxweightrating:hgv=12 & maxweightrating:hgv:conditional=none @ delivery",
        BRIDGE + "maxweight=12 & maxweight:destination=none",
    ],
    "closed": [
        BRIDGE + "maxweight=12",
        BRIDGE + "maxweight=3,5 t",
        BRIDGE + "maxweight:hgv=20",
        BRIDGE + "maxweightrating:hgv=12",
        BRIDGE + "maxaxleload=8",
        BRIDGE + "hgv=no",
        BRIDGE + "maxweight=6 & maxweight:conditional=none @ bus",
        BRIDGE + "maxweight=6 & maxweight:conditional=18 @ delivery",
        BRIDGE + "maxweight:conditional=12 @ wet",
        BRIDGE + "maxweight=12 & access=destination",
        "bridge=viaduct & maxweight=20",
        "maxheight=3.2",
        "access=no",
        "motor_vehicle=no & hgv=no",
        "highway=pedestrian",
        ZONE + "access=yes",
        "highway=track",
        "highway=track & motor_vehicle=forestry",
        "highway=footway & access=yes",
    ],
}
CASES = [(tags, verdict) for verdict, listed in RULES.items() for tags in listed]
APART_M = 5000


@pytest.fixture(scope="module")
def roads(tmp_path_factory):
    """An island for each case: a short cut of 1 km with its tags, and a way round of 3 km."""
    require_osrm()
    islands = MadeUpMap()
    for number, (tags, _) in enumerate(CASES):
        north = number * APART_M
        west, east = (north, 0), (north, 1000)
        short_cut = dict(tag.split("=", 1) for tag in tags.split(" & "))
        islands.way(west, east, tags={"highway": "residential"} | short_cut)
        islands.way(west, (north + 1000, 0), (north + 1000, 1000), east)
        islands.way((north, -200), west)
        islands.way(east, (north, 1200))
    with road_server(islands.write(tmp_path_factory.mktemp("map") / "map.osm.pbf")) as url:
        yield Roads(url)


@pytest.mark.parametrize(("tags", "verdict"), CASES)
def test_a_way_is_open_limited_or_closed(roads, tags, verdict):
    north = CASES.index((tags, verdict)) * APART_M
    table = roads.table([at(north, -100), at(north, 1100), at(north, 500)])
    drives_through = table.metres[0, 1] < 2000 and table.metres[1, 0] < 2000
    serves_it = table.metres_to_road[2] < 10 and table.metres[[0, 2], [2, 0]].max() < NO_ROAD
    expected = {"open": (True, True), "limited": (False, True), "closed": (False, False)}
    assert (drives_through, serves_it) == expected[verdict]


def test_few_sites_in_pragues_centre_are_unreachable():
    require_osrm()
    extract = outside_data("osm/praha-nove-mesto.osm.pbf")
    nodes = [(node.lat, node.lon) for node in osmium.FileProcessor(extract, osmium.osm.NODE)]
    features = json.loads(outside_data("sites/praha_sites_wgs84.geojson").read_bytes())["features"]
    points = [tuple(feature["geometry"]["coordinates"][1::-1]) for feature in features]
    sites = list(filter(Box.around(nodes).holds, points))
    with road_server(extract) as url:
        table = Roads(url).table(sites)
    assert len(sites) == 757
    assert table.seconds.max() < NO_ROAD

    # The box has corners with no road. Of the sites that stand by one, few are served from afar.
    metres_per_degree = (111_195, 71_400)
    offsets = (np.array(sites)[:, None] - np.array(nodes)) * metres_per_degree
    is_by_a_road = np.linalg.norm(offsets, axis=2).min(axis=1) < 50
    assert is_by_a_road.sum() == 609
    assert (table.metres_to_road[is_by_a_road] > FAR_FROM_ROAD_M).sum() <= 20
