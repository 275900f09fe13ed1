"""Rearranging whole stretches at the cuts, which no putting back of single stops would do.

It happens between ruin and recreate, when the trips have room to spare.
"""

from aso.planner.hot import hot, warm
from aso.planner.kernel.chains import (
    charge,
    edit_stop,
    is_task,
    is_unloading,
    join,
    new_stop,
    release,
    trip_after,
)
from aso.planner.kernel.chance import below, chance, fraction, one_of
from aso.planner.kernel.records import NONE, Search, listed
from aso.planner.kernel.recount import recount

# The shares of the changes that move an unloading, and a whole trip.
_UNLOADINGS = 0.2
_TRADES = 0.1


@warm
def reshape(s: Search, ceiling: int) -> bool:
    """Whether the plan is still worth recreating."""
    if s.cuts[0] == 0:
        return True
    first = int(s.cuts[1])
    second = one_of(s, listed(s.cuts)[1:]) if s.cuts[0] > 1 else first
    truck = s.stops[first].truck
    other = s.stops[second].truck
    if truck < 0 or other < 0:
        return True

    draw = fraction(s)
    if draw < _UNLOADINGS and s.site_count:
        _change_unloadings(s, first)
        other = truck
    elif draw < _UNLOADINGS + _TRADES and s.site_count:
        other = one_of(s, s.fleet)
        _trade_trip(s, first, other)
    elif s.routes[truck].day != s.routes[other].day:
        return True
    elif first == second:
        _turn_trip(s, first)
    elif truck == other and (trip_after(s, first) == trip_after(s, second) or chance(s, 0.5)):
        _turn_between(s, first, second)
    else:
        _cross(s, first, second)

    if s.tallies[0].cost >= ceiling + s.tallies[0].shortfall:
        return False
    return recount(s, truck) == NONE and (other == truck or recount(s, other) == NONE)


@warm
def _rejoin(s: Search, first: int, second: int) -> None:
    """The charge is an estimate, which `recount` corrects."""
    charge(s, s.stops[first].truck, join(s, first, second), 0)


@warm
def _reverse(s: Search, before: int, last: int) -> None:
    """Turns round the stops behind `before`, up to `last`."""
    if before == last:
        return
    index = s.stops[before].next
    following = s.stops[last].next
    while True:
        later = s.stops[index].next
        _rejoin(s, index, following)
        if index == last:
            break
        following = index
        index = later
    _rejoin(s, before, last)


@warm
def _swap(s: Search, before: int, last: int, other_before: int, other_last: int) -> None:
    """Exchanges the stops behind `before` up to `last` for the others. Either may be none."""
    if before in (other_before, other_last) or last == other_before:
        return
    first = s.stops[before].next
    after = s.stops[last].next
    other_first = s.stops[other_before].next
    other_after = s.stops[other_last].next
    if other_before == other_last:
        _rejoin(s, before, after)
    else:
        _rejoin(s, before, other_first)
        _rejoin(s, other_last, after)
    if before == last:
        _rejoin(s, other_before, other_after)
    else:
        _rejoin(s, other_before, first)
        _rejoin(s, last, other_after)


@warm
def _turn_trip(s: Search, cut: int) -> None:
    closer = s.stops[trip_after(s, cut)]
    _reverse(s, closer.opener, closer.prev)


@hot
def _turn_between(s: Search, cut: int, other_cut: int) -> None:
    end = s.routes[s.stops[cut].truck].end
    index = cut
    while index != other_cut and index != end:
        index = s.stops[index].next
    if index == end:
        cut, other_cut = other_cut, cut
    _reverse(s, cut, other_cut)


@hot
def _cross(s: Search, cut: int, other_cut: int) -> None:
    """Two trips exchange what follows their cuts, or two trucks the rest of their days."""
    last = s.stops[trip_after(s, cut)].prev
    other_trip = trip_after(s, other_cut)
    if chance(s, 0.5):
        # The other trip runs the opposite way, as may suit the first better.
        turned_cut = s.stops[other_cut].next
        _turn_trip(s, other_cut)
        other_cut = s.stops[other_trip].opener if turned_cut == other_trip else turned_cut
    other_last = s.stops[other_trip].prev
    truck = s.stops[cut].truck
    other = s.stops[other_cut].truck
    if truck != other and chance(s, 0.5):
        last = s.stops[s.routes[truck].end].prev
        other_last = s.stops[s.routes[other].end].prev
    _swap(s, cut, last, other_cut, other_last)


@hot
def _trade_trip(s: Search, cut: int, other: int) -> None:
    """Moves a trip to a truck, alone or in exchange for one of its trips."""
    trip = trip_after(s, cut)
    is_same_day = s.routes[other].day == s.routes[s.stops[cut].truck].day
    other_trip = _any_trip(s, other)
    if not is_unloading(s, s.stops[trip]) or not is_same_day or other_trip == trip:
        return
    other_opener = s.stops[other_trip].opener
    if not is_unloading(s, s.stops[other_trip]) or chance(s, 0.5):
        other_trip = other_opener
    _swap(s, s.stops[trip].opener, trip, other_opener, other_trip)


@hot
def _any_trip(s: Search, truck: int) -> int:
    """The empty way home counts as one."""
    route = s.routes[truck]
    chosen = trip = route.end
    count = 1
    while s.stops[trip].opener != route.start:
        trip = s.stops[trip].opener
        count += 1
        if below(s, count) == 0:
            chosen = trip
    return chosen


@hot
def _change_unloadings(s: Search, cut: int) -> None:
    """An unloading beside the cut goes to another site, moves to the cut, or goes. Or one comes."""
    trip = trip_after(s, cut)
    index = trip if chance(s, 0.5) else s.stops[trip].opener
    before = cut
    if is_unloading(s, s.stops[index]) and chance(s, 0.8):
        stop = s.stops[index]
        if index == cut or chance(s, 0.4):
            before = stop.prev
        _rejoin(s, stop.prev, stop.next)
        charge(s, stop.truck, -stop.onward, 0)
        release(s, index)
        if chance(s, 0.25):
            return
    elif not is_task(s, s.stops[cut]):
        return
    added = new_stop(s, s.task_count + below(s, s.site_count), 0)
    edit_stop(s, added).truck = s.stops[before].truck
    s.stops[added].onward = 0
    _rejoin(s, added, s.stops[before].next)
    _rejoin(s, before, added)
