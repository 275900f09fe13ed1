"""Compiling the search, and keeping the result in a folder.

Compiling takes about half a minute, so one process does it ahead, and the others load the result.
"""

import hashlib
import importlib.metadata
import platform
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from aso.planner.hot import MARKED
from aso.planner.kernel.annealing import anneal
from aso.planner.kernel.neighbours import Neighbours, find_neighbours
from aso.planner.kernel.records import Numbers, Row, Search, Table
from aso.planner.kernel.rows import read_rows, write_rows
from aso.planner.legs import whole_table
from aso.planner.model import Problem, Task, Truck
from aso.planner.packing import pack

# An installer compiles into this folder, so that no new data folder has to.
INSTALLED = Path(__file__).parent / "__pycache__" / "compiled"
# With more tasks, Python would take longer to start a search than the compiler takes.
_MOST_TASKS_INTERPRETED = 400


class Kernel(NamedTuple):
    """The ways into the search."""

    find_neighbours: Callable[[Search, Numbers, Numbers, NDArray[np.bool_], Neighbours], None]
    read_rows: Callable[[Search, Table[Row], Numbers], bool]
    write_rows: Callable[[Search, Table[Row]], None]
    anneal: Callable[[Search, Numbers, int, float], None]


# The same code as Python runs it. Its plans keep every rule, but it takes far fewer steps.
INTERPRETED = Kernel(find_neighbours, read_rows, write_rows, anneal)

_loading = threading.Lock()
_loaded: list[Kernel] = []


def kernel_for(problem: Problem, folder: Path) -> Kernel:
    """The compiled one, unless that would mean waiting for the compiler, or skips need none."""
    if all(truck.slots for truck in problem.trucks):
        return INTERPRETED
    if _loaded or is_compiled(folder) or len(problem.tasks) > _MOST_TASKS_INTERPRETED:
        return compiled(folder)
    return INTERPRETED


def is_compiled(folder: Path) -> bool:
    """It first takes a copy of the installation's result, if there is one."""
    if not _is_done(folder) and _is_done(INSTALLED):
        with _locked(folder):
            if not _is_done(folder):
                _copy(INSTALLED, folder)
    return _is_done(folder)


def compiled(folder: Path) -> Kernel:
    """It waits for the compiler, unless `is_compiled`."""
    with _loading:
        if not _loaded:
            with _locked(folder):
                _loaded.append(_compile_or_load(folder / _version()))
                if not _is_done(folder):
                    _finish(folder)
        return _loaded[0]


def compile_ahead(folder: Path) -> None:
    if is_compiled(folder):
        return
    compiled(folder)
    # An installation that cannot be written to is no fault.
    with suppress(OSError), _locked(INSTALLED):
        if not _is_done(INSTALLED):
            _copy(folder, INSTALLED)


def _locked(folder: Path) -> FileLock:
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / "lock")


def _is_done(folder: Path) -> bool:
    return (folder / f"{_version()}.done").exists()


def _copy(source: Path, target: Path) -> None:
    shutil.copytree(source / _version(), target / _version(), dirs_exist_ok=True)
    _finish(target)


def _finish(folder: Path) -> None:
    """Marks this version as whole, and deletes those of other releases."""
    for done in folder.glob("*.done"):
        done.unlink()
        shutil.rmtree(done.with_suffix(""), ignore_errors=True)
    (folder / f"{_version()}.done").touch()


@cache
def _version() -> str:
    """All that makes Numba's files stale. Numba itself notices only changes to an entry's file."""
    package = Path(__file__).parent
    sources = {Path(function.__code__.co_filename) for function in MARKED}
    digest = hashlib.sha256()
    for path in sorted(sources | {package / "model.py", package / "jit.py"}):
        digest.update(path.read_bytes())
        digest.update(f"{path} {path.stat().st_mtime}".encode())
    numba_version = importlib.metadata.version("numba")
    digest.update(f"{numba_version} {platform.python_version()} {platform.machine()}".encode())
    return digest.hexdigest()[:16]


def _compile_or_load(folder: Path) -> Kernel:
    # Here, since importing Numba takes 100 MB, and most processes never search.
    from aso.planner.jit import Compiler

    compiler = Compiler(folder)
    problem = Problem(whole_table(np.zeros((1, 1), int)), [Task(0)], [Truck(0, 0)])
    s = pack(problem, homes={}, move_cost=0, is_fair=False)
    found = Neighbours(s.neighbours, s.neighbours)
    return Kernel(
        find_neighbours=compiler.entry(find_neighbours, [s, s.seeds, s.seeds, s.carries, found]),
        read_rows=compiler.entry(read_rows, [s, s.best, s.seeds]),
        write_rows=compiler.entry(write_rows, [s, s.best]),
        anneal=compiler.entry(anneal, [s, s.seeds, 0, 0.0]),
    )
