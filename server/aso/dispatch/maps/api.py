from dataclasses import asdict, dataclass
from datetime import datetime
from functools import partial

from flask import current_app, request

from aso.dispatch.maps import extracts, problems
from aso.dispatch.maps.building import BuildResult, Source, build_map, source_of_stored_map
from aso.dispatch.maps.downloading import origin_of
from aso.dispatch.maps.graphs import graph_name
from aso.dispatch.maps.progress import Progress, Stage
from aso.dispatch.maps.queries import last_job, open_job, outside_of
from aso.dispatch.maps.schemas import MapDownloadSchema, RoadsSchema
from aso.dispatch.maps.suggestion import suggested_url
from aso.dispatch.roads.boxes import Box
from aso.dispatch.roads.models import RoadMap
from aso.dispatch.roads.own_server import own_server
from aso.dispatch.roads.queries import stored_map
from aso.foundation.core.database import start_writing
from aso.foundation.core.problems import Problem, invalid
from aso.foundation.core.settings import settings
from aso.foundation.jobs.api import FileName, FileNameSchema, JobSchema
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import Run, job_kind, start_job_here
from aso.foundation.web.admission import step_aside
from aso.foundation.web.api import Api, endpoint


@dataclass(frozen=True)
class MapDownload:
    url: str


@dataclass(frozen=True)
class ShownMap:
    source: str
    built_at: datetime
    area: Box
    road_km: int
    addresses: int
    places_cropped_off: int
    places_beyond_extract: int
    yards_outside: int
    can_rebuild: bool

    @classmethod
    def of(cls, road_map: RoadMap) -> "ShownMap":
        outside = outside_of(road_map)
        return cls(
            source=road_map.source,
            built_at=road_map.built_at,
            area=road_map.coverage.kept,
            road_km=road_map.coverage.road_km,
            addresses=road_map.coverage.addresses,
            places_cropped_off=outside.in_extract,
            places_beyond_extract=outside.beyond_extract,
            yards_outside=outside.yards,
            can_rebuild=extracts.extract_file(road_map.extract).exists(),
        )


@dataclass(frozen=True)
class ShownRoads:
    has_outside_server: bool
    is_serving: bool
    map: ShownMap | None
    job: Job | None
    suggested_url: str
    max_bytes: int
    free_bytes: int


@job_kind
def build_road_map(run: Run) -> BuildResult:
    source = Source(
        extract=run.arguments["extract"],
        name=run.arguments["name"],
        needs_download=run.arguments["needs_download"],
    )
    progress = Progress(
        show=lambda stage, share: run.report(share, result={"stage": stage}),
        commit=lambda: run.commit_to({"stage": Stage.ADDRESSES}),
    )
    try:
        return build_map(run.actor, source, progress)
    except Problem as problem:
        # The page words it for the admin, without the detail that an operator needs.
        current_app.logger.warning("The road map was not built. %s", problem)
        raise


class RoadsApi(Api):
    resource_name = "roads"

    @endpoint("GET", gives=RoadsSchema)
    def read(self) -> ShownRoads:
        """The road map, and its last build. A running build's result names its `stage`."""
        road_map = stored_map()
        server = own_server()
        return ShownRoads(
            has_outside_server=bool(settings().osrm_url),
            is_serving=bool(road_map and server and server.graph == graph_name(road_map.key)),
            map=ShownMap.of(road_map) if road_map else None,
            job=last_job(),
            suggested_url=suggested_url(),
            max_bytes=problems.MAX_BYTES,
            free_bytes=extracts.free_bytes(),
        )

    @endpoint(
        "POST",
        "/upload",
        takes=FileNameSchema,
        gives=JobSchema,
        status=202,
        upload=problems.MAX_BYTES,
        streams=True,
        slow=True,
    )
    def upload(self, data: FileName) -> Job:
        """Builds the map from an OpenStreetMap extract, the body."""
        _require_no_build()
        if (request.content_length or 0) > problems.MAX_BYTES:
            raise problems.too_large()
        step_aside()
        extract = extracts.new_extract()
        parts = iter(partial(request.stream.read, extracts.PART_BYTES), b"")
        extracts.store_extract(extract, parts, request.content_length)
        try:
            start_writing()
            return self._start(Source(extract=extract, name=data.name))
        except Exception:
            extracts.forget_extract(extract)
            raise

    @endpoint("POST", "/download", takes=MapDownloadSchema, gives=JobSchema, status=202)
    def download(self, data: MapDownload) -> Job:
        """Builds the map from an extract at a public http or https address."""
        url = data.url.strip()
        try:
            origin_of(url)
        except ValueError as error:
            raise invalid("url", "webAddress") from error
        return self._start(Source(extract=extracts.new_extract(), name=url, needs_download=True))

    @endpoint("POST", "/rebuild", gives=JobSchema, status=202)
    def rebuild(self) -> Job:
        """Builds the map from the last extract again, for the places as they are now."""
        return self._start(source_of_stored_map())

    def _start(self, source: Source) -> Job:
        _require_no_build()
        return start_job_here(self.actor, build_road_map, asdict(source))


def _require_no_build() -> None:
    if open_job():
        raise problems.busy()
