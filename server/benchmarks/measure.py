"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.machine import free_port

BRNO_MAPPING = Path(__file__).parents[1] / "tests/cases/brno.mapping.json"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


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
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def kilobytes(report: Path, name: str) -> int:
    """From one of Linux's reports on a process."""
    return int(report.read_text().partition(f"\n{name}:")[2].split()[0])


@contextmanager
def serving(environment: dict[str, str]) -> Iterator[tuple[int, int]]:
    """The port and the process id of a real `aso serve`."""
    port = free_port()
    command = [sys.executable, "-m", "aso", "serve", "--port", str(port)]
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            if not (server.stdout and server.stdout.readline()):
                raise SystemExit("The server did not start.")
            yield port, server.pid
        finally:
            server.terminate()
