"""OSRM's graph of a map: building it, running it, and which one this data folder uses."""

import hashlib
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aso.dispatch.maps import problems, programs
from aso.dispatch.maps.processes import ProgramFailed, run_program, tethered
from aso.dispatch.roads.own_server import roads_folder

_PROFILE = Path(__file__).with_name("truck.lua")
_BASE = "map.osrm"
_STARTS_WITHIN_SECONDS = 120
# A stop by a scrap of road that leads nowhere is served from the nearest network of at least this
# many segments. With OSRM's own 1,000, a small town's map would have none.
_LEAST_NETWORK = 200


@dataclass(frozen=True)
class RunningOsrm:
    url: str
    process: subprocess.Popen[bytes]


def build_graph(osrm: Path, roads: Path, folder: Path, tick: Callable[[float], None]) -> None:
    """`tick` gets the share that is done. Raises `ProgramFailed`."""
    folder.mkdir()
    quiet = ["--verbosity", "ERROR"]
    options = [f"--profile={_PROFILE}", f"--output={folder / _BASE}", *quiet]
    options.append(f"--small-component-size={_LEAST_NETWORK}")
    try:
        libraries = {"LUA_PATH": f"{osrm}/share/profiles/?.lua"}
        run_program([osrm / "bin/osrm-extract", roads, *options], lambda _: tick(0), libraries)
    except ProgramFailed as error:
        if "no edges remaining" in str(error):
            raise problems.no_roads() from error
        raise
    run_program([osrm / "bin/osrm-contract", folder / _BASE, *quiet], lambda _: tick(0.4))
    # A graph that does not load must not take the place of one that does.
    with running_osrm(osrm, folder):
        tick(1)


@contextmanager
def running_osrm(osrm: Path, folder: Path) -> Iterator[RunningOsrm]:
    """On a free port of loopback, once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--verbosity", "ERROR", "--ip", "127.0.0.1", "--port", str(port)]
    with tethered([osrm / "bin/osrm-routed", folder / _BASE, *options]) as process:
        deadline = time.monotonic() + _STARTS_WITHIN_SECONDS
        while not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise ProgramFailed("osrm-routed did not start")
            time.sleep(0.02)
        yield RunningOsrm(url=f"http://127.0.0.1:{port}", process=process)


def graph_name(map_key: str) -> str:
    """A release with another profile or another OSRM needs another graph of the same map."""
    return f"{map_key}-{_recipe()}"


def graph_folder(name: str) -> Path:
    return roads_folder() / "graphs" / name


def current_graph() -> str | None:
    link = graph_folder("current")
    return link.readlink().name if link.exists() else None


def switch_to(name: str, built: Path) -> None:
    """A running OSRM keeps the files of its graph open, so they can go at once."""
    folder = graph_folder(name)
    folder.parent.mkdir(exist_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    built.rename(folder)
    link = graph_folder("next")
    link.unlink(missing_ok=True)
    link.symlink_to(name)
    link.replace(graph_folder("current"))
    for other in folder.parent.iterdir():
        if other.name not in (name, "current"):
            shutil.rmtree(other)


def forget_graphs() -> None:
    shutil.rmtree(roads_folder() / "graphs")


@cache
def _recipe() -> str:
    return hashlib.sha256(programs.VERSION.encode() + _PROFILE.read_bytes()).hexdigest()[:8]


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
