"""A route's times as the day goes: what is behind the truck, and when it will reach the rest.

They are worked out on reading, from the stored route and the reports in effect. A report therefore
writes no times, and one that is undone or comes late needs no care of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from aso.dispatch.routes.course import Course
from aso.dispatch.routes.models import StopKind
from aso.dispatch.routes.sightings import Sighting
from aso.dispatch.routes.times import MINUTE
from aso.dispatch.routes.timetable import Timetable
from aso.foundation.core import clock

# Without a report, times move in steps of this many minutes, so that screens have little to reload.
TICK_MINUTES = 5
# A truck counts as silent once a report is overdue by this much.
SILENT_AFTER_S = 20 * MINUTE
_SECOND = timedelta(seconds=1)


@dataclass(frozen=True, kw_only=True)
class Timing:
    # For a stop that is behind the truck, when it was reported.
    eta: datetime | None
    stay_s: int
    break_s: int
    is_ahead: bool = False
    # How long after closing the truck will get there.
    late_s: int = 0


@dataclass(frozen=True, kw_only=True)
class Forecast:
    # One for each stop of the route.
    timings: Sequence[Timing]
    last_report: Sighting | None
    # When the truck is through with its last stop.
    ends_at: datetime | None
    # Against the stored route, at its end. Negative if it is early.
    delay_s: int
    # How long the next report is overdue.
    overdue_s: int

    @property
    def is_silent(self) -> bool:
        return self.overdue_s >= SILENT_AFTER_S


def present_tick() -> datetime:
    now = clock.now()
    return now.replace(minute=now.minute - now.minute % TICK_MINUTES, second=0, microsecond=0)


def forecast_of(timetable: Timetable, sightings: Sequence[Sighting], is_printed: bool) -> Forecast:
    """A crew with a printed sheet and no report of its own works from paper, and keeps its plan."""
    is_on_paper = is_printed and all(sighting.is_by_office for sighting in sightings)
    course = Course(timetable, sightings, is_on_paper)
    drive = _Drive(timetable, course)
    etas = drive.etas()

    overdue_s = 0
    now = present_tick()
    next_report = next((each for each in course.ahead if timetable.ends_a_pickup(each)), None)
    is_over = now >= timetable.day_ends
    if next_report is not None and not is_over and not is_on_paper:
        # What has not been reported by now is not done before now.
        earliest = now - timetable.stay_s(next_report) * _SECOND
        overdue_s = max(0, _seconds(earliest - etas[next_report]))
        if overdue_s:
            etas = drive.etas_from(next_report, earliest, etas)

    timings = drive.timings(etas)
    if is_over:
        # What is still open is overdue, and no truck is on its way there.
        timings = [replace(timing, late_s=0) for timing in timings]
    ends_at = max((each.eta for each in timings if each.eta), default=None)
    delay_s = 0
    if course.ahead:
        last = course.ahead[-1]
        ends_at = etas[last] + timetable.stay_s(last) * _SECOND
        delay_s = _seconds(etas[last] - drive.planned[max(course.ahead)])
    return Forecast(
        timings=timings,
        last_report=course.last_seen,
        ends_at=ends_at,
        delay_s=delay_s,
        overdue_s=overdue_s,
    )


class _Drive:
    """Walks the truck through the stops ahead of it."""

    def __init__(self, timetable: Timetable, course: Course) -> None:
        self._timetable = timetable
        self._course = course
        self.planned = {at: stop.eta for at, stop in enumerate(timetable.stops) if stop.eta}
        self._breaks = self._breaks_ahead()

    def etas(self) -> dict[int, datetime]:
        """By position."""
        course = self._course
        seen = course.last_seen
        if seen is None or self._is_planned_since(seen):
            return {position: self.planned[position] for position in course.ahead}
        return self._walk(course.ahead, seen.at, course.position)

    def etas_from(
        self, position: int, eta: datetime, before: dict[int, datetime]
    ) -> dict[int, datetime]:
        """With that stop reached at `eta`, and those after it timed anew."""
        ahead = self._course.ahead
        leaves = eta + self._timetable.stay_s(position) * _SECOND
        later = self._walk(ahead[ahead.index(position) + 1 :], leaves, position)
        return before | {position: eta} | later

    def _is_planned_since(self, seen: Sighting) -> bool:
        """A route that was made after the last report has that report's time on its stop."""
        position = self._course.position
        return position not in self._course.ahead and self.planned.get(position or 0) == seen.at

    def _walk(
        self, positions: Sequence[int], time: datetime, previous: int | None
    ) -> dict[int, datetime]:
        timetable = self._timetable
        seen = self._course.last_seen
        point = None if previous is None else timetable.stops[previous].point
        if previous is None and seen and seen.lat is not None and seen.lon is not None:
            point = (seen.lat, seen.lon)

        etas = {}
        for position in positions:
            drive_s = timetable.drive_s(previous, point, position)
            time += (self._breaks.get(position, 0) + drive_s) * _SECOND
            opens = timetable.hours_at(position).opens
            if opens:
                time = max(time, min(opens, self.planned[position]))
            etas[position] = time
            time += timetable.stay_s(position) * _SECOND
            previous = position
            point = timetable.stops[position].point
        return etas

    def _breaks_ahead(self) -> dict[int, int]:
        """By position. A break outlasts its stop, if that is taken away or done out of turn."""
        ahead = self._course.ahead
        breaks: dict[int, int] = {}
        for position, stop in enumerate(self._timetable.stops):
            if not stop.break_s or not ahead:
                continue
            is_over = position <= ahead[0] and any(at >= position for at in self._course.left_at)
            taker = next((each for each in ahead if each >= position), None)
            if taker is not None and not is_over:
                breaks[taker] = breaks.get(taker, 0) + stop.break_s
        return breaks

    def timings(self, etas: dict[int, datetime]) -> list[Timing]:
        timings: list[Timing] = []
        for position, stop in enumerate(self._timetable.stops):
            stay_s = self._timetable.stay_s(position)
            if position in etas:
                closes = self._timetable.hours_at(position).closes
                timing = Timing(
                    eta=etas[position],
                    stay_s=stay_s,
                    break_s=self._breaks.get(position, 0),
                    is_ahead=True,
                    late_s=max(0, _seconds(etas[position] - closes)) if closes else 0,
                )
            else:
                is_break_ahead = any(taker > position for taker in self._breaks)
                timing = Timing(
                    eta=self._time_behind(position, timings),
                    stay_s=stay_s,
                    break_s=0 if is_break_ahead else stop.break_s,
                )
            timings.append(timing)
        return timings

    def _time_behind(self, position: int, earlier: Sequence[Timing]) -> datetime | None:
        """Yards and unloadings without a ticket are timed by the reports beside them."""
        timetable = self._timetable
        left_at = self._course.left_at
        stop = timetable.stops[position]
        if position in left_at:
            return left_at[position]
        if stop.eta is None or not left_at:
            return stop.eta
        if stop.kind == StopKind.YARD and position == 0:
            first, reported_at = min(left_at.items(), key=lambda visit: visit[1])
            seconds = timetable.drive_s(0, stop.point, first) + timetable.stay_s(first)
            return min(stop.eta, reported_at - seconds * _SECOND)
        previous_at = earlier[-1].eta if earlier else None
        if stop.is_errand and previous_at:
            seconds = timetable.drive_s(position - 1, None, position) + timetable.stay_s(position)
            next_report = min((at for at in left_at.values() if at > previous_at), default=None)
            unloaded_at = previous_at + seconds * _SECOND
            return min(unloaded_at, next_report or unloaded_at)
        return stop.eta


def _seconds(span: timedelta) -> int:
    return int(span.total_seconds())
