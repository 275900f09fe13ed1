"""Compiling the search, and keeping the result in a folder.

Compiling takes many seconds, so one process does it ahead, and the others only load the result.
"""

import hashlib
import importlib.metadata
import os
import platform
import shutil
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from aso.planner.hot import MARKED
from aso.planner.kernel.annealing import anneal
from aso.planner.kernel.neighbours import find_neighbours
from aso.planner.kernel.records import Numbers, Row, Search, Table
from aso.planner.kernel.recreate import fit_in
from aso.planner.kernel.rows import read_rows, write_rows
from aso.planner.model import Problem, Task, Truck
from aso.planner.legs import whole_table
from aso.planner.packing import pack


class Kernel(NamedTuple):
    """The ways into the search."""

    find_neighbours: Callable[[Search, Numbers, NDArray[np.bool_], Numbers], None]
    read_rows: Callable[[Search, Table[Row], Numbers], bool]
    write_rows: Callable[[Search, Table[Row]], None]
    fit_in: Callable[[Search, Numbers, bool], None]
    anneal: Callable[[Search, int, float], None]


# The same code as Python runs it, which is a thousand times as slow.
INTERPRETED = Kernel(find_neighbours, read_rows, write_rows, fit_in, anneal)

_loading = threading.Lock()
_loaded: list[Kernel] = []


def is_compiled(folder: Path) -> bool:
    return bool(_loaded) or (folder / _version() / "done").exists()


def compiled(folder: Path) -> Kernel:
    """It waits for the compiler, unless `is_compiled`."""
    with _loading:
        if not _loaded:
            own_folder = folder / _version()
            own_folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock"):
                _loaded.append(_compile_or_load(own_folder))
                (own_folder / "done").touch()
        return _loaded[0]


def forget_other_versions(folder: Path) -> None:
    for other in folder.iterdir():
        if other.is_dir() and other.name != _version():
            shutil.rmtree(other, ignore_errors=True)


@cache
def _version() -> str:
    """All that makes Numba's files stale. Numba itself notices only changes to an entry's file."""
    digest = hashlib.sha256()
    for path in sorted({function.__code__.co_filename for function in MARKED}):
        digest.update(Path(path).read_bytes())
        digest.update(f"{path} {Path(path).stat().st_mtime}".encode())
    digest.update(importlib.metadata.version("numba").encode())
    digest.update(platform.python_version().encode())
    return digest.hexdigest()[:16]


def _compile_or_load(folder: Path) -> Kernel:
    # Here, since the import takes a second and 100 MB, and most processes never search.
    from aso.planner.jit import Compiler

    compiler = Compiler(folder)
    problem = Problem(whole_table(np.zeros((1, 1), int)), [Task(0)], [Truck(0, 0)])
    s = pack(problem, homes={}, move_cost=0, is_fair=False)
    return Kernel(
        find_neighbours=compiler.entry(find_neighbours, [s, s.seeds, s.carries, s.neighbours]),
        read_rows=compiler.entry(read_rows, [s, s.best, s.seeds]),
        write_rows=compiler.entry(write_rows, [s, s.best]),
        fit_in=compiler.entry(fit_in, [s, s.seeds, True]),
        anneal=compiler.entry(anneal, [s, 0, 0.0]),
    )
