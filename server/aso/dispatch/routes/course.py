"""Which stops of a route are behind the truck, and in what order it will drive the rest."""

from collections.abc import Sequence
from datetime import datetime

from aso.dispatch.routes.models import StopKind
from aso.dispatch.routes.sightings import Sighting
from aso.dispatch.routes.timetable import Timetable


class Course:
    """Stops are named by their positions in the timetable."""

    def __init__(self, timetable: Timetable, sightings: Sequence[Sighting], is_on_paper: bool):
        self._timetable = timetable
        self._is_on_paper = is_on_paper
        held_ids = {sighting.pickup_id for sighting in sightings if sighting.is_held}
        self._open = {
            position
            for position in range(len(timetable.stops))
            for id in timetable.work_at(position)
            if timetable.work[id].is_open and id not in held_ids
        }
        for load in (sighting for sighting in sightings if sighting.collected_units):
            self._open.difference_update(timetable.loads_within(load))
        self._reported_at = {timetable.position_of(each): each.at for each in sightings}
        # When the truck left each stop, in the order of its visits.
        self.left_at: dict[int, datetime] = {}
        self.last_seen: Sighting | None = None
        # None while it has not been seen, or was last seen off its route.
        self.position: int | None = None
        for sighting in sorted(sightings, key=self._order_of):
            if self._tells_where_it_is(sighting):
                self._follow(sighting)
        self.ahead = self._stops_ahead()

    def _order_of(self, sighting: Sighting) -> tuple[datetime, int]:
        """Stops that are reported at once count in the route's order."""
        return sighting.at, self._timetable.position_of(sighting) or 0

    def _tells_where_it_is(self, sighting: Sighting) -> bool:
        timetable = self._timetable
        if not timetable.day_begins <= sighting.at < timetable.day_ends:
            return False
        if not sighting.is_by_office:
            return True
        # The office reports for a driver who rings. It also copies from paper, and mends what was
        # forgotten long ago.
        is_after_shift = timetable.shift.closes and sighting.at > timetable.shift.closes
        position = timetable.position_of(sighting)
        is_further_on = position is not None and position > max(self.left_at, default=-1)
        return is_further_on and not self._is_on_paper and not is_after_shift

    def _follow(self, sighting: Sighting) -> None:
        if sighting.pickup_id:
            self.position = self._timetable.position_of(sighting)
        else:
            self.position = self._unloading_of(sighting)
        self.last_seen = sighting
        if self.position is not None:
            self.left_at.pop(self.position, None)
            self.left_at[self.position] = sighting.at

    def _unloading_of(self, ticket: Sighting) -> int | None:
        """The route's next unloading, unless the truck went to unload with stops still to do."""
        timetable = self._timetable
        start = next(reversed(self.left_at), -1) + 1
        for position in range(start, len(timetable.stops)):
            if timetable.stops[position].kind == StopKind.DISPOSAL:
                # A load of a large pickup is over, also if nobody ticked it off.
                self._open.difference_update(range(start, position))
                return position
            was_open = position in self._open and timetable.ends_a_pickup(position)
            if was_open or self._reported_at.get(position, ticket.at) > ticket.at:
                return None
        return None

    def _stops_ahead(self) -> list[int]:
        stops = self._timetable.stops
        # A stop without a time has no place in the order of driving.
        timed = [position for position, stop in enumerate(stops) if stop.eta]
        still_open = [position for position in timed if position in self._open]
        skipped = self._skipped(still_open)
        in_turn = still_open[len(skipped) :]

        # The depots before the last stop behind the truck are behind it too.
        next_in_turn = in_turn[0] if in_turn else len(stops)
        finished = [each for each in timed if each not in self._open and self._is_passed(each)]
        behind = max((each for each in finished if each < next_in_turn), default=0)
        depots = [each for each in timed if each > behind and stops[each].kind != StopKind.PICKUP]
        ahead = sorted(in_turn + depots)

        after_last_open = ahead.index(in_turn[-1]) + 1 if in_turn else 0
        return ahead[:after_last_open] + skipped + ahead[after_last_open:]

    def _is_passed(self, position: int) -> bool:
        if position in self.left_at:
            return True
        # Without word from the road, finished stops are all that there is to go by.
        return not self.left_at and bool(self._timetable.work_at(position))

    def _skipped(self, still_open: Sequence[int]) -> list[int]:
        """The open stops that the truck has left for the end.

        After one stop out of turn it is expected back. After two in a row it has gone on.
        """
        visits = [each for each in self.left_at if self._timetable.stops[each].pickup_ids]
        if len(visits) < 2:
            return []
        before_last, last = visits[-2:]
        if last < before_last or any(before_last < each < last for each in still_open):
            return []
        return [each for each in still_open if each < before_last]
