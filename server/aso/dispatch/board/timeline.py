"""A lane's day in time: its stops and depots as they are forecast, and whether it will fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypedDict

from aso.dispatch.routes.forecast import forecast_of
from aso.dispatch.routes.models import StopKind
from aso.dispatch.routes.sightings import Sighting
from aso.dispatch.routes.timetable import Timetable


class Visit(TypedDict):
    """A stop of any kind. It is a dict because `ManyRows` serialises those quickly."""

    stop_id: int | None
    kind: StopKind
    # Only a depot's or a return's. A place has its name on its pickups.
    name: str | None
    lat: float | None
    lon: float | None
    eta: datetime
    stay_s: int
    break_s: int
    late_s: int
    is_ahead: bool


@dataclass(frozen=True, kw_only=True)
class Timeline:
    visits: list[Visit]
    shift_from: datetime | None
    shift_to: datetime | None
    ends_at: datetime | None
    unrouted_s: int
    delay_s: int
    overtime_s: int
    is_silent: bool
    last_report: Sighting | None


def timeline_of(timetable: Timetable, sightings: Sequence[Sighting], is_printed: bool) -> Timeline:
    forecast = forecast_of(timetable, sightings, is_printed)
    visits = []
    for position, (stop, timing) in enumerate(zip(timetable.stops, forecast.timings, strict=True)):
        is_errand = stop.depot_id or stop.is_return_of(timetable.work)
        if timing.eta and (is_errand or timetable.work_at(position)):
            visit = Visit(
                stop_id=stop.id,
                kind=stop.kind,
                name=stop.name if is_errand else None,
                lat=stop.lat,
                lon=stop.lon,
                eta=timing.eta,
                stay_s=timing.stay_s,
                break_s=timing.break_s,
                late_s=timing.late_s,
                is_ahead=timing.is_ahead,
            )
            visits.append(visit)

    unrouted_s = sum(
        work.seconds
        for pickup_id, work in timetable.work.items()
        if work.is_open and pickup_id not in timetable.last_positions
    )
    shift = timetable.shift
    overtime_s = 0
    routed_until = forecast.ends_at or shift.opens
    if routed_until and shift.closes:
        overtime = routed_until + timedelta(seconds=unrouted_s) - shift.closes
        overtime_s = max(0, int(overtime.total_seconds()))
    return Timeline(
        visits=visits,
        shift_from=shift.opens,
        shift_to=shift.closes,
        ends_at=forecast.ends_at,
        unrouted_s=unrouted_s,
        delay_s=forecast.delay_s,
        overtime_s=overtime_s,
        is_silent=forecast.is_silent,
        last_report=forecast.last_report,
    )
