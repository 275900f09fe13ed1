"""What a stored route says about time: its legs, the work at each stop, and the hours to keep."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from aso.dispatch.roads.travel import SECONDS_PER_METRE
from aso.dispatch.routes.drafts import StopDraft
from aso.dispatch.routes.loads import RESTOCKING_S, seconds_to_return
from aso.dispatch.routes.modelling import unload_seconds
from aso.dispatch.routes.models import StopKind
from aso.dispatch.routes.shifts import Shift, openings_in, shift_of
from aso.dispatch.routes.sightings import Sighting
from aso.dispatch.routes.times import instant_at, seconds_at
from aso.foundation.core.geography import Point, metres_between
from aso.planner.model import UNLIMITED
from aso.records.fleet.models import Depot, Vehicle


class Work(NamedTuple):
    """What timing needs to know of a pickup."""

    is_open: bool
    seconds: int
    window_from: time | None
    window_to: time | None


class Hours(NamedTuple):
    opens: datetime | None = None
    closes: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Timetable:
    """Stops are named by their positions in `stops`."""

    day: date
    stops: Sequence[StopDraft]
    # By pickup: the driver's work as it is now, which the stops may lack or exceed.
    work: Mapping[int, Work]
    vehicle: Vehicle | None
    depots: Mapping[int, Depot]

    @cached_property
    def shift(self) -> Hours:
        """As far as the vehicle gives it."""
        if self.vehicle is None:
            return Hours()
        starts, ends = (instant_at(self.day, at) for at in (self._shift.starts, self._shift.ends))
        return Hours(
            opens=starts if self.vehicle.shift_from else None,
            closes=ends if self.vehicle.shift_to else None,
        )

    @cached_property
    def day_begins(self) -> datetime:
        """A ticket from before then is of the last night's shift."""
        return instant_at(self.day, self._shift.own_time.start)

    @cached_property
    def day_ends(self) -> datetime:
        """What is reported later is paperwork, and says nothing of where the truck is."""
        shift = self._shift
        return instant_at(self.day, shift.day_ends if self.shift.closes else shift.midnight)

    @cached_property
    def last_positions(self) -> dict[int, int]:
        """By pickup. One that takes several loads stands in several stops, and ends at the last."""
        return {id: position for position, stop in enumerate(self.stops) for id in stop.pickup_ids}

    def position_of(self, sighting: Sighting) -> int | None:
        """Of the stop at which a pickup, or a load of it, was reported."""
        if sighting.collected_units is None:
            return self.last_positions.get(sighting.pickup_id or 0)
        return max(self.loads_within(sighting), default=None)

    def loads_within(self, sighting: Sighting) -> list[int]:
        """The stops of its pickup that are over with this load."""
        return [
            position
            for position, stop in enumerate(self.stops)
            if stop.part
            and sighting.pickup_id in stop.pickup_ids
            and stop.part.until <= (sighting.collected_units or 0)
        ]

    def work_at(self, position: int) -> list[int]:
        """The stop's pickups that are still the driver's."""
        return [id for id in self.stops[position].pickup_ids if id in self.work]

    def ends_a_pickup(self, position: int) -> bool:
        """Whether a report is due when the truck leaves."""
        return any(self.last_positions[id] == position for id in self.work_at(position))

    def stay_s(self, position: int) -> int:
        stop = self.stops[position]
        if stop.skips and stop.kind == StopKind.YARD:
            return RESTOCKING_S
        if stop.skips and stop.kind == StopKind.RETURN:
            jobs = [self.work[id] for id in stop.skips.pickup_ids if id in self.work]
            return seconds_to_return(sum(job.seconds for job in jobs))
        if stop.kind != StopKind.DISPOSAL:
            seconds = sum(self.work[id].seconds for id in self.work_at(position))
            return seconds * stop.part.units // stop.part.whole if stop.part else seconds
        return unload_seconds(self.depots.get(stop.depot_id or 0))

    def hours_at(self, position: int) -> Hours:
        stop = self.stops[position]
        site = self.depots.get(stop.depot_id or 0)
        if site and stop.kind == StopKind.DISPOSAL:
            return self._hours_for(stop, site.open_from, site.open_to)
        for pickup_id in self.work_at(position):
            work = self.work[pickup_id]
            return self._hours_for(stop, work.window_from, work.window_to)
        return Hours()

    def drive_s(self, from_position: int | None, from_point: Point | None, position: int) -> int:
        """A leg that the route lacks is taken at the route's own pace, so no road server is asked.

        `from_position` is None for a point that is not on the route.
        """
        if from_position == position - 1:
            return self._leg_s(position)
        to_point = self.stops[position].point
        if from_point is None or to_point is None:
            return self._leg_s(position)
        return round(metres_between(from_point, to_point) * self._seconds_per_metre)

    def _leg_s(self, position: int) -> int:
        stop = self.stops[position]
        if stop.drive_s is not None:
            return stop.drive_s
        # A route from before legs were stored has only its times.
        previous = self.stops[position - 1]
        if position == 0 or stop.eta is None or previous.eta is None:
            return 0
        gap_s = int((stop.eta - previous.eta).total_seconds())
        return max(0, gap_s - self.stay_s(position - 1) - stop.break_s)

    @cached_property
    def _seconds_per_metre(self) -> float:
        """Of straight line."""
        seconds = 0
        metres = 0.0
        for previous, stop in pairwise(self.stops):
            if stop.drive_s and previous.point and stop.point:
                seconds += stop.drive_s
                metres += metres_between(previous.point, stop.point)
        return seconds / metres if metres else SECONDS_PER_METRE

    @cached_property
    def _shift(self) -> Shift:
        return shift_of(self.vehicle, self.day)

    def _hours_for(self, stop: StopDraft, opens: time | None, closes: time | None) -> Hours:
        """Of two openings in one shift, the one that the stop is planned for."""
        if opens is None and closes is None:
            return Hours()
        openings = openings_in(self._shift, opens, closes)
        planned = seconds_at(self.day, stop.eta) if stop.eta else 0
        opening = openings[-1] if openings[-1].opens <= planned else openings[0]
        return Hours(
            opens=instant_at(self.day, opening.opens),
            closes=None if opening.closes == UNLIMITED else instant_at(self.day, opening.closes),
        )
