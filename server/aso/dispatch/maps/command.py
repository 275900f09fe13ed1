"""What `aso roads` does and says."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from aso.dispatch.maps import extracts
from aso.dispatch.maps.building import Source, build_map, source_of_stored_map
from aso.dispatch.maps.progress import Progress, Stage
from aso.dispatch.maps.queries import outside_of
from aso.dispatch.maps.serving import is_serving
from aso.dispatch.roads.queries import stored_map
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.settings import settings

_WORDS = {
    Stage.WAITING: "Waiting for another build…",
    Stage.INSTALLING: "Fetching OSRM…",
    Stage.CROPPING: "Cropping the map…",
    Stage.BUILDING: "Building the road graph…",
    Stage.ADDRESSES: "Loading addresses…",
    Stage.LOCATING: "Locating places…",
}


def build_from_file(file: Path | None, say: Callable[[str], None]) -> None:
    source = _copy_of(file) if file else source_of_stored_map()
    unsaid = dict(_WORDS)

    def show(stage: Stage, _: float) -> None:
        if stage in unsaid:
            say(unsaid.pop(stage))

    result = build_map(SYSTEM, source, Progress(show))
    say(f"The map has {result['roadKm']} km of roads and {result['addresses']} addresses.")
    say(
        f"Places: {result['located']} located, {result['doubtful']} doubtful, "
        f"{result['notFound']} not found."
    )
    road_map = stored_map()
    beyond = outside_of(road_map).beyond_extract if road_map else 0
    if beyond:
        say(f"Places and depots that the extract does not reach: {beyond}.")
    if settings().osrm_url:
        say("ASO_OSRM_URL is set, so routes go on using that server.")
    elif is_serving():
        say("The server has switched to it.")
    else:
        say("aso serve will use it.")


def _copy_of(file: Path) -> Source:
    extract = extracts.new_extract()
    with file.open("rb") as stream:
        parts = iter(partial(stream.read, extracts.PART_BYTES), b"")
        extracts.store_extract(extract, parts, file.stat().st_size)
    return Source(extract=extract, name=file.name)
