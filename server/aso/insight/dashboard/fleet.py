"""A day's trucks at a glance, as the dispatch board has them."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select

from aso.dispatch.board.cards import is_on_board
from aso.dispatch.board.lanes import Lane, board
from aso.dispatch.routes.models import StopKind
from aso.dispatch.routes.sightings import Sighting
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.work.pickups.models import Pickup, PickupState

_DAYS_LOOKED_AHEAD = 7


@dataclass(frozen=True, kw_only=True)
class TruckOfDay:
    driver_id: int
    fullname: str
    vehicle_id: int | None
    vehicle_name: str | None
    planned: int
    done: int
    failed: int
    # Where it last reported, or else where it starts.
    lat: float | None
    lon: float | None
    last_report: Sighting | None
    stops_ahead: list[tuple[float, float]]
    has_route: bool
    is_absent: bool
    is_silent: bool
    delay_s: int
    overtime_s: int
    missed_windows: int


@dataclass(frozen=True)
class FleetOfDay:
    date: dt.date
    pickup_count: int
    unassigned: int
    trucks: list[TruckOfDay]


def next_working_day() -> dt.date:
    """The first with any work, so that on a Friday it is Monday."""
    tomorrow = clock.today() + DAY
    for day in (tomorrow + later * DAY for later in range(_DAYS_LOOKED_AHEAD)):
        if db.session.scalar(select(func.count()).select_from(Pickup).where(is_on_board(day))):
            return day
    return tomorrow


def fleet_of_day(day: dt.date) -> FleetOfDay:
    shown = board(day)
    counts = Counter((card["driver_id"], card["state"]) for card in shown.pickups)
    with_work = {driver_id for driver_id, _ in counts}
    return FleetOfDay(
        date=day,
        pickup_count=len(shown.pickups),
        unassigned=counts[None, PickupState.PLANNED],
        trucks=[_truck_of(lane, counts) for lane in shown.lanes if lane.driver_id in with_work],
    )


def _truck_of(lane: Lane, counts: Counter[tuple[int | None, PickupState]]) -> TruckOfDay:
    timeline = lane.timeline
    planned = counts[lane.driver_id, PickupState.PLANNED]
    located = [
        (visit, (visit["lat"], visit["lon"]))
        for visit in timeline.visits
        if visit["lat"] is not None and visit["lon"] is not None
    ]
    seen = timeline.last_report
    start = located[0][1] if located else (None, None)
    lat, lon = (seen.lat, seen.lon) if seen and seen.lat is not None else start
    return TruckOfDay(
        driver_id=lane.driver_id,
        fullname=lane.fullname,
        vehicle_id=lane.vehicle.id if lane.vehicle else None,
        vehicle_name=lane.vehicle.name if lane.vehicle else None,
        planned=planned,
        done=counts[lane.driver_id, PickupState.DONE],
        failed=counts[lane.driver_id, PickupState.FAILED],
        lat=lat,
        lon=lon,
        last_report=seen,
        stops_ahead=[
            point
            for visit, point in located
            if visit["is_ahead"] and visit["kind"] == StopKind.PICKUP
        ],
        has_route=bool(timeline.visits) and not lane.is_stale,
        is_absent=lane.is_absent,
        is_silent=timeline.is_silent,
        # A truck that has finished is late for nothing.
        delay_s=timeline.delay_s if planned else 0,
        overtime_s=timeline.overtime_s if planned else 0,
        missed_windows=sum(visit["late_s"] > 0 for visit in timeline.visits),
    )
