from dataclasses import dataclass

from sqlalchemy import select

from aso.dispatch.maps.area import Whereabouts, points_of_towns
from aso.dispatch.maps.extracts import towns_of
from aso.dispatch.roads.answers import FURTHEST_SNAP_M
from aso.dispatch.roads.models import RoadMap
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.foundation.jobs.models import Job, JobStatus
from aso.records.fleet.models import Depot, DepotKind
from aso.records.places.models import Place

JOB_KIND = "build_road_map"


@dataclass(frozen=True)
class Outside:
    """How many places and depots lie outside the map."""

    # The extract has their roads, so building again takes them in.
    in_extract: int
    beyond_extract: int
    # Of them all.
    yards: int


def whereabouts() -> Whereabouts:
    depots = db.session.execute(select(Depot.lat, Depot.lon).where(Depot.is_active))
    points = [(lat, lon) for lat, lon in depots]
    town_names = []
    places = select(Place.lat, Place.lon, Place.city, Place.street, Place.name)
    for lat, lon, city, street, name in db.session.execute(places.where(Place.is_active)):
        if lat is not None and lon is not None:
            points.append((lat, lon))
        else:
            # As in "Dlouhá 5, Kolín", or a village's "Těchobuz 12".
            town_names.append(city or (street or name).rpartition(",")[2])
    return Whereabouts(points=points, town_names=town_names)


def outside_of(road_map: RoadMap) -> Outside:
    """A place without coordinates is taken to be in the town that it names."""
    known = whereabouts()
    towns = points_of_towns(known, towns_of(road_map.extract)) if known.town_names else {}
    points = known.points + [towns[name][0] for name in known.town_names if name in towns]
    kept = road_map.coverage.kept.widened(FURTHEST_SNAP_M)
    outside = [point for point in points if not kept.holds(point)]
    whole = road_map.coverage.whole.widened(FURTHEST_SNAP_M)
    in_extract = sum(map(whole.holds, outside))
    yards = select(Depot.lat, Depot.lon).where(Depot.is_active, Depot.kind == DepotKind.YARD)
    return Outside(
        in_extract=in_extract,
        beyond_extract=len(outside) - in_extract,
        yards=sum(not kept.holds((lat, lon)) for lat, lon in db.session.execute(yards)),
    )


@unscoped()
def last_job() -> Job | None:
    """Whoever started it."""
    return db.session.scalar(select(Job).filter_by(kind=JOB_KIND).order_by(Job.id.desc()).limit(1))


def open_job() -> Job | None:
    job = last_job()
    return job if job and job.status in (JobStatus.QUEUED, JobStatus.RUNNING) else None
