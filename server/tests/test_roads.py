"""Against a real OSRM, on the map of Krems."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from aso.dispatch.roads import network, on_roads
from aso.dispatch.roads import osrm as roads
from aso.dispatch.roads.on_roads import travel_between
from aso.money.charges.skips.chores import measure_distances
from aso.planner.legs import leg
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


@pytest.fixture
def small_cells(monkeypatch):
    monkeypatch.setattr(on_roads, "CELL_SIZE", 5)
    monkeypatch.setattr(on_roads, "NEAR_CELLS", 2)


def in_krems(count):
    random = Random(1)
    return [(random.uniform(48.405, 48.415), random.uniform(15.59, 15.62)) for _ in range(count)]


def test_cells_never_promise_a_shorter_leg_and_a_hubs_are_exact(
    app, osrm, use_osrm, small_cells, monkeypatch
):
    use_osrm(osrm)
    points = [STEIN, MAUTERN, FAR_AWAY, *in_krems(40)]
    with app.app_context():
        whole = travel_between(points)
        monkeypatch.setattr(on_roads, "MOST_IN_WHOLE_TABLE", 0)
        cells = travel_between(points, hubs=[0, 1])
        nodes = list(range(len(points)))
        for real, asked in zip(whole.drives(nodes), cells.drives(nodes), strict=True):
            assert asked == pytest.approx(real, abs=1)
    assert (cells.faults, cells.far_from_road) == (whole.faults, whole.far_from_road)
    assert cells.legs.known.shape[1] == 10
    served = [node for node in range(len(points) + 1) if node not in whole.faults]
    excess = {
        pair: leg(cells.legs, *pair) - leg(whole.legs, *pair) for pair in product(served, served)
    }
    # Each half of a way through a hub is rounded.
    assert min(excess.values()) >= -1
    assert max(excess.values()) > 10
    assert {excess[pair] for pair in excess if {0, 1, len(points)} & set(pair)} <= {-1, 0}


def test_a_route_planned_in_cells_has_the_real_roads_figures(
    company, admin, osrm, use_osrm, small_cells, monkeypatch
):
    use_osrm(osrm)
    driver = crew_with_stops(company, *in_krems(12))
    with monkeypatch.context() as patch:
        patch.setattr(on_roads, "MOST_IN_WHOLE_TABLE", 0)
        patch.setattr(on_roads, "NEAR_CELLS", 1)
        job = admin.post("routes/plan", {"date": "2027-03-01", "seconds": 0.2}, 202)
        [planned] = company.result_of(job)["routes"]
    ids = [id for stop in planned["stops"] for id in stop["pickupIds"]]
    admin.call("board/order", {"date": "2027-03-01", "driverId": driver.id, "pickupIds": ids})
    exact = driver.get("routes/current")
    for figure in ("distanceM", "durationS"):
        assert planned[figure] == pytest.approx(exact[figure], abs=13)


def test_too_many_stops_are_refused_before_any_job(company, admin, monkeypatch):
    monkeypatch.setattr(network, "MAX_STOPS", 2)
    crew_with_stops(company, *in_krems(3))
    assert admin.post("routes/plan", {"date": "2027-03-01"}, 409)["code"] == "TOO_MANY_STOPS"


def test_a_skips_distance_is_measured_by_road_and_never_as_the_crow_flies(
    app, admin, company, osrm, use_osrm
):
    company.yard(lat=STEIN[0], lon=STEIN[1])
    place = company.place(lat=MAUTERN[0], lon=MAUTERN[1])
    work = company.work(place=place, service=company.skip_service(pricePerKm=30))
    hire = company.standing_hire(work)

    def measured():
        with app.app_context():
            measure_distances()
        return admin.get(f"skipHires/{hire['id']}")

    assert measured()["unpricedCount"] == 1
    assert admin.get("prices/quote", **work)["total"] is None

    use_osrm(osrm)
    km = admin.get("prices/quote", **work)["skip"]["distanceKm"]
    # There and back as the crow flies is 2.2 km.
    assert 3 <= km < 15
    assert (measured()["distanceKm"], measured()["earned"]) == (km, f"{30 * km}.00")
    admin.put(f"skipHires/{hire['id']}", {"distanceKm": 20})
    assert admin.get("prices/quote", **work)["total"] == "2200.00"
