"""`aso roads`, and the OSRM that a real server keeps."""

import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from aso.dispatch.roads.own_server import own_server
from tests.support.installation import MONDAY, new_environment
from tests.support.maps import horseshoe, position, require_osrm
from tests.support.server import aso, create_admin, eventually, running

pytestmark = pytest.mark.slow


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def osrm_of(server):
    """The id of the one process that the server's worker has started."""
    for child in server.children():
        for listing in Path(f"/proc/{child}/task").glob("*/children"):
            for pid in listing.read_text().split():
                if Path(f"/proc/{pid}/comm").read_text() == "osrm-routed\n":
                    return int(pid)
    raise AssertionError("OSRM is not running.")


@pytest.mark.both_databases
def test_a_server_keeps_osrm_switches_graphs_and_takes_it_along_when_killed(
    company, environment, tmp_path
):
    require_osrm()
    short, long = (horseshoe(depth).write(tmp_path / f"{depth}.osm.pbf") for depth in (500, 2000))
    assert "aso serve will use it" in aso(environment, "roads", short).stdout

    service = company.service()
    driver = company.crew([service], company.yard(**position(0, 0)))
    place = company.place(**position(-250, 1000))
    company.order(company.work(place=place, service=service), driver)

    def route():
        made = driver.call("routes/generate")
        return made["travel"], round(made["distanceM"], -2)

    def address():
        with company.app.app_context():
            return own_server()

    with running(environment) as server:
        eventually(address)
        assert route() == ("road", 4000)
        marks = [stop["farFromRoadM"] for stop in driver.call("routes/generate")["stops"]]
        assert marks == [None, 250, None]
        [lane] = company.admin.get("board", date=MONDAY)["lanes"]
        assert lane["stops"][0]["farFromRoadM"] == 250

        first = address()
        with ThreadPoolExecutor() as pool:
            builds = list(pool.map(lambda _: aso(environment, "roads", long), range(2)))
        assert [build.returncode for build in builds] == [0, 0]
        eventually(lambda: company.admin.get("roads")["isServing"])
        assert route() == ("road", 10_000)
        eventually(lambda: not is_listening(first.url))

        second = address()
        os.kill(osrm_of(server), signal.SIGKILL)
        eventually(lambda: address() not in (None, second))
        last = address()
        assert (last.graph, is_listening(last.url)) == (second.graph, True)

        server.kill()
        eventually(lambda: not is_listening(last.url))
        assert address() is None
    shutil.rmtree(Path(environment["ASO_DATA_DIR"]) / "roads")


def test_a_restored_backup_gets_its_roads_back(tmp_path):
    require_osrm()
    old, new = new_environment(tmp_path / "old"), new_environment(tmp_path / "new")
    create_admin(old)
    aso(old, "roads", horseshoe(500).write(tmp_path / "map.osm.pbf"))
    aso(old, "backup", tmp_path / "backup")
    aso(new, "restore", tmp_path / "backup")
    with running(new) as server:
        token = server.token("admin@example.com")
        eventually(lambda: server.call("roads", token=token)["isServing"])
