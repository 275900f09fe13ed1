"""Shifts, and the daily hours of places and sites as a shift meets them. Both may cross midnight.

A night shift belongs to the date on which it starts.
"""

from collections.abc import Iterable
from datetime import date, time
from typing import NamedTuple

from aso.dispatch.routes.times import HOUR, seconds_on
from aso.planner.model import UNLIMITED, Hours
from aso.records.fleet.models import Vehicle

USUAL_START = time(6)
# For this long after its shift, a truck may still be on the road.
LONGEST_OVERTIME = 4 * HOUR


class Shift(NamedTuple):
    # None stands for any day on which clocks do not change.
    day: date | None
    starts: int
    ends: int
    midnight: int

    @property
    def is_overnight(self) -> bool:
        return self.ends > self.midnight

    @property
    def day_ends(self) -> int:
        """Until then the truck may be at that day's work."""
        return max(self.midnight, self.ends + LONGEST_OVERTIME)

    @property
    def own_time(self) -> range:
        """What happens in these seconds is of its date, and not of the shift before or after."""
        if self.is_overnight:
            return range(min(self.starts, self.day_ends - self.midnight), self.day_ends)
        return range(self.midnight)


class Opening(NamedTuple):
    """One day's occurrence of daily hours."""

    opens: int
    closes: int


def shift_of(vehicle: Vehicle | None, day: date | None = None) -> Shift:
    starts, ends = (vehicle.shift_from, vehicle.shift_to) if vehicle else (None, None)
    ends_next_day = ends is None or (starts is not None and ends <= starts)
    return Shift(
        day=day,
        starts=seconds_on(day, starts or USUAL_START),
        ends=seconds_on(day, ends or time.min, days_later=int(ends_next_day)),
        midnight=seconds_on(day, time.min, days_later=1),
    )


def span_of(vehicles: Iterable[Vehicle | None], day: date | None = None) -> Shift:
    """From the first of their shifts' starts to the last of their ends."""
    shifts = [shift_of(vehicle, day) for vehicle in vehicles] or [shift_of(None, day)]
    return shifts[0]._replace(
        starts=min(shift.starts for shift in shifts), ends=max(shift.ends for shift in shifts)
    )


def hours_in(shift: Shift, opens: time | None, closes: time | None) -> Hours:
    openings = openings_in(shift, opens, closes)
    first, last = openings[0], openings[-1]
    if first == last:
        return Hours(opens=first.opens, closes=first.closes)
    return Hours(opens=first.opens, closes=last.closes, shut_from=first.closes, shut_to=last.opens)


def openings_in(shift: Shift, opens: time | None, closes: time | None) -> list[Opening]:
    """The one or two that the shift meets, or else the nearest."""
    if opens is None and closes is None:
        return [Opening(0, UNLIMITED)]
    is_overnight = opens is not None and closes is not None and closes < opens
    closes_next_day = int(is_overnight or closes is None)
    openings = [
        Opening(
            opens=max(0, seconds_on(shift.day, opens or time.min, days_later)),
            closes=seconds_on(shift.day, closes or time.min, days_later + closes_next_day),
        )
        for days_later in range(-1 if is_overnight else 0, 2 if shift.is_overnight else 1)
    ]

    def gap(opening: Opening) -> int:
        return max(opening.opens - shift.ends, shift.starts - opening.closes)

    latest = shift.ends + LONGEST_OVERTIME
    met = [each for each in openings if each.closes >= shift.starts and each.opens <= latest]
    *earlier, last = met[:2] or [min(openings, key=gap)]
    return [*earlier, last if closes else last._replace(closes=UNLIMITED)]
