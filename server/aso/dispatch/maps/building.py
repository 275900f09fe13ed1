"""From an extract to roads in use, for the job and for `aso roads` alike.

Nothing that is in use changes until the new graph has been seen to load.
"""

import pickle
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import orjson
from sqlalchemy import delete

from aso.dispatch.maps import cropping, extracts, graphs, problems
from aso.dispatch.maps.downloading import download_extract
from aso.dispatch.maps.processes import run_program
from aso.dispatch.maps.programs import require_osrm
from aso.dispatch.maps.progress import Progress, Stage
from aso.dispatch.maps.queries import whereabouts
from aso.dispatch.maps.serving import wait_until_serving
from aso.dispatch.maps.storing import forget_unused_parts, store_parts
from aso.dispatch.maps.workshop import try_workshop
from aso.dispatch.roads.models import Coverage, RoadMap
from aso.dispatch.roads.queries import stored_map
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db, transaction
from aso.foundation.core.problems import Problem
from aso.foundation.core.process_locks import is_any_worker_alive, try_holding
from aso.foundation.core.settings import settings
from aso.records.places.locating import LocatingResult, locate_places
from aso.records.places.map_addresses import MapAddress, load_map_addresses

_CROP = "from aso.dispatch.maps.cropping import main; main()"
# The index of its nodes' locations is about twice as large as a PBF file.
_SPACE_PER_BYTE = 3
_SWITCHES_WITHIN_SECONDS = 15


@dataclass(frozen=True)
class Source:
    # Its name in the data folder.
    extract: str
    # What the admin knows it by: its file's name, or its address.
    name: str
    needs_download: bool = False


class BuildResult(LocatingResult):
    roadKm: int
    addresses: int


def source_of_stored_map() -> Source:
    road_map = stored_map()
    if road_map is None or not extracts.extract_file(road_map.extract).exists():
        raise problems.extract_gone()
    return Source(extract=road_map.extract, name=road_map.source)


def build_map(actor: Actor, source: Source, progress: Progress) -> BuildResult:
    try:
        with _turn_to_build(progress) as folder:
            coverage = _make_roads(source, folder, progress)
            progress.at(Stage.ADDRESSES)
            addresses = _addresses_in(folder / cropping.ADDRESSES)
            load_map_addresses(addresses, partial(progress.at, Stage.ADDRESSES))
    except BaseException:
        db.session.rollback()
        in_use = stored_map()
        if in_use is None or in_use.extract != source.extract:
            extracts.forget_extract(source.extract)
        raise
    progress.at(Stage.LOCATING)
    located = locate_places(actor, partial(progress.at, Stage.LOCATING))
    if is_any_worker_alive():
        wait_until_serving(_SWITCHES_WITHIN_SECONDS)
    return BuildResult(roadKm=coverage.road_km, addresses=coverage.addresses, **located)


@contextmanager
def _turn_to_build(progress: Progress) -> Iterator[Path]:
    """One build at a time, among all machines."""
    while True:
        with try_holding("road-map") as is_mine:
            if is_mine:
                with try_workshop() as folder:
                    if folder:
                        yield folder
                        return
        progress.at(Stage.WAITING)
        time.sleep(0.5)


def _make_roads(source: Source, folder: Path, progress: Progress) -> Coverage:
    # With an outside server, the extract is wanted only for its addresses.
    osrm = None if settings().osrm_url else require_osrm(partial(progress.at, Stage.INSTALLING))
    if source.needs_download:
        progress.at(Stage.DOWNLOADING)
        download_extract(source.name, source.extract, partial(progress.at, Stage.DOWNLOADING))
    cropped = _crop(source.extract, folder, progress)
    roads = folder / cropping.ROADS
    if osrm:
        graphs.build_graph(osrm, roads, folder / "graph", partial(progress.at, Stage.BUILDING))

    key = secrets.token_hex(8)
    coverage = Coverage(
        kept=cropped.kept, whole=cropped.whole, road_km=cropped.road_km, addresses=cropped.addresses
    )
    extracts.store_towns(source.extract, cropped.towns)
    try:
        store_parts(key, roads)
        _replace_map(key, source, coverage, progress)
        if osrm:
            graphs.switch_to(graphs.graph_name(key), folder / "graph")
    finally:
        # Those of the earlier map, or of this one if it was stopped.
        forget_unused_parts()
    return coverage


def _crop(extract: str, folder: Path, progress: Progress) -> cropping.Cropped:
    file = extracts.extract_file(extract)
    if not file.exists():
        raise problems.extract_gone()
    extracts.require_space(_SPACE_PER_BYTE * file.stat().st_size)
    order = cropping.Order(extract=file, whereabouts=whereabouts())
    db.session.rollback()
    (folder / cropping.ORDER).write_bytes(pickle.dumps(order))

    def show(line: str) -> None:
        share = 0.0
        with suppress(ValueError):
            share = float(line)
        progress.at(Stage.CROPPING, share)

    progress.at(Stage.CROPPING)
    run_program([sys.executable, "-P", "-c", _CROP, folder], show)
    outcome = pickle.loads((folder / cropping.OUTCOME).read_bytes())
    if not isinstance(outcome, cropping.Cropped):
        raise Problem(*outcome)
    return outcome


def _replace_map(key: str, source: Source, coverage: Coverage, progress: Progress) -> None:
    with transaction():
        progress.commit()
        earlier_extracts = db.session.scalars(delete(RoadMap).returning(RoadMap.extract)).all()
        road_map = RoadMap(
            key=key,
            source=source.name,
            extract=source.extract,
            built_at=clock.now(),
            coverage=coverage,
        )
        db.session.add(road_map)
    for extract in set(earlier_extracts) - {source.extract}:
        extracts.forget_extract(extract)


def _addresses_in(file: Path) -> Iterator[MapAddress]:
    with file.open("rb") as lines:
        for line in lines:
            yield MapAddress(**orjson.loads(line))
