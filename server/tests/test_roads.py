"""Against a real OSRM, on the map of Krems."""

from dataclasses import replace
from random import Random

import pytest

from aso.dispatch.roads import osrm as roads
from aso.dispatch.roads.on_roads import travel_between
from tests.support.installation import outside_data
from tests.support.machine import free_port, road_server
from tests.support.maps import require_osrm

# On the two banks of the Danube, a long way from a bridge.
STEIN, MAUTERN, FAR_AWAY = (48.4035, 15.5880), (48.3985, 15.6010), (50.08, 14.42)


@pytest.fixture(scope="module")
def osrm():
    extract = outside_data("osm/krems.osm.pbf")
    require_osrm()
    with road_server(extract) as url:
        yield url


@pytest.fixture
def use_osrm(app, monkeypatch):
    return lambda url: monkeypatch.setitem(
        app.config, "ASO", replace(app.config["ASO"], osrm_url=url)
    )


def crew_with_stops(company, *points):
    service = company.service()
    driver = company.crew([service], company.yard(lat=STEIN[0], lon=STEIN[1]))
    for lat, lon in points:
        company.order(company.work(place=company.place(lat=lat, lon=lon), service=service), driver)
    return driver


def test_a_route_follows_the_roads_and_without_them_says_so(company, osrm, use_osrm):
    driver = crew_with_stops(company, MAUTERN)
    use_osrm(f"http://127.0.0.1:{free_port()}")
    straight = driver.call("routes/generate")
    use_osrm(osrm)
    route, line = driver.call("routes/generate"), driver.get("routes/line")
    assert (straight["travel"], route["travel"], line["travel"]) == ("straight", "road", "road")
    assert route["distanceM"] > 1.5 * straight["distanceM"]
    assert len(line["points"]) > 20


def test_a_place_off_the_map_is_named(company, admin, osrm, use_osrm):
    use_osrm(osrm)
    driver = crew_with_stops(company, FAR_AWAY, MAUTERN)
    last = driver.call("routes/generate")["stops"][-1]
    assert (last["lat"], last["fault"], last["eta"]) == (FAR_AWAY[0], "offMap", None)
    plan = company.result_of(admin.post("routes/plan", {"date": "2027-03-01", "seconds": 0.2}, 202))
    assert ([left["reason"] for left in plan["unassigned"]], plan["travel"]) == (["offMap"], "road")


def test_a_large_table_is_asked_in_blocks_and_only_once(app, osrm, use_osrm, monkeypatch):
    use_osrm(osrm)
    random, asked, ask = Random(0), [], roads.Roads._ask
    monkeypatch.setattr(
        roads.Roads, "_ask", lambda *arguments: asked.append(arguments) or ask(*arguments)
    )
    points = [
        STEIN,
        *((random.uniform(48.405, 48.415), random.uniform(15.59, 15.62)) for _ in range(150)),
    ]
    with app.app_context():
        whole, part = travel_between(points), travel_between([points[0], points[140], points[7]])
    assert (whole.kind, len(asked)) == ("road", 4)
    assert part.drives([1, 2]) == whole.drives([140, 7]) != [(0, 0)]
