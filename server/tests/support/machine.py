"""A browser, and ports, databases and a road server of one's own, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

from aso.dispatch.maps.graphs import build_graph, running_osrm
from aso.dispatch.maps.programs import installed_osrm


def chromium_path() -> str | None:
    # The shell comes first: the whole browser builds a window's toolbars for each test, at a third
    # of the test's cost.
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    return os.environ.get("ASO_CHROMIUM") or next(filter(None, found), None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def new_database(server_url: str) -> str:
    name = f"aso_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


@contextmanager
def road_server(extract: Path) -> Iterator[str]:
    """The address of a real OSRM on that map, once it listens."""
    osrm = installed_osrm()
    assert osrm, "OSRM is not installed: run scripts/install"
    with tempfile.TemporaryDirectory() as work:
        graph = Path(work) / "graph"
        build_graph(osrm, extract, graph, lambda _: None)
        with running_osrm(osrm, graph) as server:
            yield server.url
