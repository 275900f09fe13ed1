"""A browser, and ports and databases of one's own, for tests and benchmarks."""

import os
import secrets
import shutil
import socket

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
