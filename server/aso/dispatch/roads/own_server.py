"""How the processes of one data folder find the OSRM that one of them runs.

Its address is in a file, which counts only while it is locked. So no process asks a port that a
killed server has left, and that another program may have taken.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from aso.foundation.core.settings import settings


class OwnServer(NamedTuple):
    url: str
    graph: str


def roads_folder() -> Path:
    return settings().data_dir / "roads"


def own_server() -> OwnServer | None:
    try:
        with _address_file().open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return OwnServer(*file.read().split())
    except FileNotFoundError:
        pass
    return None


@contextmanager
def announced(server: OwnServer) -> Iterator[None]:
    """It takes the place of the one that was announced before, with no moment between."""
    draft = _address_file().with_suffix(".new")
    with draft.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.write(" ".join(server))
        file.flush()
        draft.replace(_address_file())
        yield


def _address_file() -> Path:
    return roads_folder() / "server"
