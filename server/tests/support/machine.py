"""A browser, and ports, databases and a road server of one's own, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg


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
    port = free_port()
    command = [str(Path(__file__).parents[3] / "scripts/roads"), str(extract), str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not _is_listening(port):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
