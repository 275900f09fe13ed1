"""Where trucks have been, by their reports and tickets. ASO knows of no other position."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.records.fleet.models import Depot
from aso.records.places.models import Place
from aso.work.pickups import state_rules
from aso.work.pickups.models import Outcome, Pickup, PickupState, Report
from aso.work.weighings.models import Weighing, is_of_shift_on
from aso.work.weighings.part_loads import loads_taken_on


@dataclass(frozen=True, kw_only=True)
class Sighting:
    """The truck had finished at this place or disposal site at this time."""

    at: datetime
    name: str
    lat: float | None
    lon: float | None
    pickup_id: int | None = None
    # For a load before the pickup's last, the units that were gone with it.
    collected_units: int | None = None
    depot_id: int | None = None
    is_by_office: bool = False
    # Its pickup is still planned, since the report waits for review.
    is_held: bool = False


@unscoped()
def sightings_by_driver(driver_ids: Collection[int], day: date) -> dict[int, list[Sighting]]:
    """In the order in which they happened, however late they arrived."""
    found: dict[int, list[Sighting]] = defaultdict(list)
    seen = [*_of_loads(driver_ids, day), *_at_places(driver_ids, day), *_at_sites(driver_ids, day)]
    for driver_id, sighting in seen:
        found[driver_id].append(sighting)
    for sightings in found.values():
        sightings.sort(key=lambda sighting: sighting.at)
    return found


def _at_places(driver_ids: Collection[int], day: date) -> list[tuple[int, Sighting]]:
    query = (
        select(
            Report.pickup_id,
            Report.author_id,
            Report.state,
            Report.outcome,
            Report.at,
            Report.received_at,
            Pickup.driver_id,
            Pickup.date,
            Pickup.former_date,
            Place.name,
            Place.lat,
            Place.lon,
        )
        .join(Pickup, Pickup.id == Report.pickup_id)
        .join(Pickup.pickup_place)
        .where(Pickup.date == day, Pickup.driver_id.in_(driver_ids))
        .order_by(Report.id)
    )
    standing: dict[int, Any] = {}
    for row in db.session.execute(query).all():
        earlier = standing.get(row.pickup_id)
        if row.outcome in (Outcome.REJECTED, Outcome.SUPERSEDED):
            continue
        if row.state == PickupState.PLANNED:
            # A stop that failed and is to be tried again was visited all the same.
            is_retry = earlier and earlier.state == PickupState.FAILED and not _is_own(row)
            if not is_retry:
                standing.pop(row.pickup_id, None)
        # A second `done` corrects the figures, and does not take the truck back there.
        elif _shows_a_visit(row) and not (earlier and earlier.state == PickupState.DONE):
            standing[row.pickup_id] = row
    return [(row.driver_id, _sighting_of(row)) for row in standing.values()]


def _of_loads(driver_ids: Collection[int], day: date) -> list[tuple[int, Sighting]]:
    taken = loads_taken_on(day)
    if not taken:
        return []
    query = select(Pickup.id, Pickup.reported_at, Place.name, Place.lat, Place.lon).join(
        Pickup.pickup_place
    )
    found = []
    for id, reported_at, name, lat, lon in db.session.execute(query.where(Pickup.id.in_(taken))):
        for load in taken[id]:
            sighting = Sighting(
                at=load.at,
                name=name,
                lat=lat,
                lon=lon,
                pickup_id=id,
                collected_units=load.until,
                # Paper is closed with one time for a pickup and its loads.
                is_by_office=load.at == reported_at,
            )
            if load.driver_id in driver_ids and clock.day_of(load.at) >= day:
                found.append((load.driver_id, sighting))
    return found


def _is_own(report: Any) -> bool:
    return bool(report.author_id == report.driver_id)


def _shows_a_visit(report: Any) -> bool:
    """The office also fails and cancels stops that no truck has been to."""
    if _is_own(report):
        return True
    return report.state == PickupState.DONE and report.outcome in state_rules.IN_EFFECT


def _sighting_of(row: Any) -> Sighting:
    return Sighting(
        # The row has the columns of both the pickup and the report.
        at=state_rules.credible_time(row, row),
        name=row.name,
        lat=row.lat,
        lon=row.lon,
        pickup_id=row.pickup_id,
        is_by_office=not _is_own(row),
        is_held=row.outcome == Outcome.HELD,
    )


def _at_sites(driver_ids: Collection[int], day: date) -> list[tuple[int, Sighting]]:
    query = (
        select(Weighing.driver_id, Weighing.date, Weighing.time)
        .add_columns(Depot.id, Depot.name, Depot.lat, Depot.lon)
        .join(Weighing.depot)
        .where(is_of_shift_on(day), Weighing.driver_id.in_(driver_ids))
        # One load has a ticket for each waste code.
        .distinct()
    )
    found = []
    for driver_id, weighed_on, time, depot_id, name, lat, lon in db.session.execute(query):
        if driver_id and time:
            # A ticket gives only the minute, and follows what was reported in that minute.
            at = clock.instant_of(weighed_on, time.replace(second=59))
            found.append(
                (driver_id, Sighting(at=at, name=name, lat=lat, lon=lon, depot_id=depot_id))
            )
    return found
