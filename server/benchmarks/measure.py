"""Measuring time and memory, in this process and in real `aso` commands."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tests.support.machine import free_port

BRNO_MAPPING = Path(__file__).parents[1] / "tests/cases/brno.mapping.json"
DATABASES = ("sqlite", "postgresql")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


def chosen_parts(parts: Sequence[str]) -> list[str]:
    """Those that the command names beside any database, or else all."""
    if unknown := set(sys.argv[1:]) - {*parts, *DATABASES}:
        raise SystemExit(
            f"There is no {min(unknown)}. Name any of: {' '.join([*DATABASES, *parts])}"
        )
    return named_or_all(parts)


def named_or_all(names: Sequence[str]) -> list[str]:
    return [name for name in names if name in sys.argv[1:]] or list(names)


def outside_data(name: str) -> Path:
    if not os.environ.get("ASO_TEST_DATA"):
        raise SystemExit("Skipped: ASO_TEST_DATA does not name the folder of outside data.")
    return Path(os.environ["ASO_TEST_DATA"]) / name


def cost_of_aso(data_dir: Path, *arguments: object) -> Cost:
    """The wall time and the peak memory of one whole `aso` command, on SQLite."""
    environment = os.environ | {"ASO_DATA_DIR": str(data_dir), "ASO_DATABASE_URL": ""}
    started = time.perf_counter()
    command = [sys.executable, "-m", "aso", *map(str, arguments)]
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return Cost(seconds=time.perf_counter() - started, megabytes=usage.ru_maxrss / 1024)


def kilobytes(report: Path, name: str) -> int:
    """From one of Linux's reports on a process."""
    return int(report.read_text().partition(f"\n{name}:")[2].split()[0])


def megabytes_of(pid: int) -> float:
    """With its children, the worker among them. Shared pages count once."""
    process = Path(f"/proc/{pid}")
    try:
        if "aso.planner" in (process / "cmdline").read_text():
            # It counts with its peak, which samples would miss.
            own = kilobytes(process / "status", "VmHWM")
        else:
            own = kilobytes(process / "smaps_rollup", "Pss")
        children = children_of(pid)
    except (OSError, IndexError):
        # It has just ended.
        return 0
    return own / 1024 + sum(megabytes_of(child) for child in children)


def megabytes_of_planning(pid: int) -> float:
    """The peaks of a planner's process under this one, and of the worker that started it."""
    most = 0.0
    for child in children_of(pid):
        with suppress(OSError, IndexError):
            if ".planner\0" in Path(f"/proc/{child}/cmdline").read_text():
                peaks = (kilobytes(Path(f"/proc/{each}/status"), "VmHWM") for each in (pid, child))
                most = max(most, sum(peaks) / 1024)
            most = max(most, megabytes_of_planning(child))
    return most


def children_of(pid: int) -> list[int]:
    children = []
    for listing in Path(f"/proc/{pid}").glob("task/*/children"):
        # A thread may have ended since it was listed.
        with suppress(OSError):
            children += [int(child) for child in listing.read_text().split()]
    return children


@contextmanager
def timed(label: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{label:<52} {time.perf_counter() - started:7.2f} s", flush=True)


@contextmanager
def serving(environment: dict[str, str]) -> Iterator[Server]:
    """A real `aso serve`, on the real clock."""
    port = free_port()
    command = [sys.executable, "-m", "aso", "serve", "--port", str(port)]
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            # It greets once it is ready.
            if not (process.stdout and process.stdout.readline()):
                raise SystemExit("The server did not start.")
            yield Server(port=port, pid=process.pid)
        finally:
            process.terminate()
