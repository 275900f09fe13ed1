"""Extracts in the data folder. The last one stays, so that a wider area can be built from it."""

import secrets
import shutil
import time
from collections.abc import Container, Iterable
from functools import lru_cache
from pathlib import Path

import orjson

from aso.dispatch.maps import problems
from aso.dispatch.maps.area import Town
from aso.dispatch.roads.own_server import roads_folder
from aso.foundation.core.settings import settings

PART_BYTES = 1_000_000
# The database may be on the same disk, and must go on working.
_SPARE_BYTES = 100_000_000
_LEFT_AFTER_SECONDS = 3600


def new_extract() -> str:
    return secrets.token_hex(8)


def extract_file(extract: str) -> Path:
    return _folder_of(extract) / "extract"


def store_extract(extract: str, parts: Iterable[bytes], expected_bytes: int | None) -> None:
    """A part at a time. A file that did not arrive whole leaves nothing behind."""
    if (expected_bytes or 0) > problems.MAX_BYTES:
        raise problems.too_large()
    _folder_of(extract).mkdir(parents=True, exist_ok=True)
    try:
        require_space(expected_bytes or 0)
        with extract_file(extract).open("wb") as file:
            for part in parts:
                if file.tell() + len(part) > problems.MAX_BYTES:
                    raise problems.too_large()
                require_space(len(part))
                file.write(part)
            # Gunicorn ends the body of a dropped upload as if it were whole.
            if file.tell() < (expected_bytes or 0):
                raise problems.broken("only a part of it has arrived.")
    except BaseException:
        forget_extract(extract)
        raise


def free_bytes() -> int:
    return shutil.disk_usage(settings().data_dir).free - _SPARE_BYTES


def require_space(needed_bytes: int) -> None:
    if free_bytes() < needed_bytes:
        raise problems.no_space()


def store_towns(extract: str, towns: list[Town]) -> None:
    draft = _folder_of(extract) / "towns.new"
    draft.write_bytes(orjson.dumps(towns))
    draft.replace(draft.with_suffix(".json"))


def towns_of(extract: str) -> list[Town]:
    """None are known on a server that does not have the extract."""
    file = _folder_of(extract) / "towns.json"
    return _read_towns(file) if file.exists() else []


def forget_extract(extract: str) -> None:
    shutil.rmtree(_folder_of(extract), ignore_errors=True)


def forget_left_extracts(needed: Container[str]) -> None:
    """Such as that of a job that was cancelled before it began. One that is arriving stays."""
    for file in roads_folder().glob("extracts/*/extract"):
        is_old = file.stat().st_mtime < time.time() - _LEFT_AFTER_SECONDS
        if is_old and file.parent.name not in needed:
            forget_extract(file.parent.name)


@lru_cache(maxsize=1)
def _read_towns(file: Path) -> list[Town]:
    return [Town(**fields) for fields in orjson.loads(file.read_bytes())]


def _folder_of(extract: str) -> Path:
    return roads_folder() / "extracts" / extract
