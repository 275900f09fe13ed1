"""Whether a route keeps its windows, its shift and its break.

Mostly a route's sums tell. Otherwise each stop gets its earliest and latest start, with the break
still ahead and with it taken, which leaves the break free to fall wherever it does least harm.
"""

from aso.planner.hot import hot, warm
from aso.planner.kernel.chains import charge, edit_route, note_hours
from aso.planner.kernel.records import NONE, Errand, Route, Search
from aso.planner.legs import leg
from aso.planner.model import UNLIMITED
from aso.planner.rules import arrival_with_break, return_with_break, start_after, start_before

NEVER = UNLIMITED + 1


@hot
def _earliest(route: Route, errand: Errand, tired: int, rested: int) -> tuple[int, int]:
    """A stop's earliest starts, from the earliest arrivals with no break on the way."""
    if tired < NEVER:
        rested = min(rested, arrival_with_break(route, tired))
        tired = start_after(errand, tired)
    if tired > min(errand.closes, route.break_by):
        tired = NEVER
    rested = start_after(errand, rested)
    if rested > errand.closes:
        rested = NEVER
    return tired, rested


@hot
def _latest(errand: Errand, deadline: int) -> int:
    start = start_before(errand, deadline)
    return start if start >= errand.opens else -NEVER


@warm
def _time_route(s: Search, truck: int) -> None:
    route = s.routes[truck]
    route.is_timed = True
    route.last_opening = route.leaves
    route.first_closing = route.back_by
    _time_forwards(s, route)
    _time_backwards(s, route)


@hot
def _time_forwards(s: Search, route: Route) -> None:
    tired = int(route.leaves) if route.break_seconds else NEVER
    rested = NEVER if route.break_seconds else int(route.leaves)
    index = route.start
    while True:
        s.times[index].earliest_tired = tired
        s.times[index].earliest_rested = rested
        if index == route.end:
            return
        seconds = int(s.stops[index].seconds + s.stops[index].onward)
        index = s.stops[index].next
        errand = s.errands[s.stops[index].errand]
        tired, rested = _earliest(route, errand, tired + seconds, rested + seconds)
        note_hours(s, s.stops[index])


@hot
def _time_backwards(s: Search, route: Route) -> None:
    tired = int(min(route.back_by, route.break_due))
    rested = int(route.back_by)
    index = route.end
    while True:
        s.times[index].latest_tired = tired
        s.times[index].latest_rested = rested
        if index == route.start:
            return
        index = s.stops[index].prev
        seconds = int(s.stops[index].seconds + s.stops[index].onward)
        errand = s.errands[s.stops[index].errand]
        if route.break_seconds:
            if arrival_with_break(route, 0) <= rested:
                tired = max(tired, rested - route.break_seconds)
            tired = _latest(errand, min(tired - seconds, route.break_by))
        rested = _latest(errand, rested - seconds)


@hot
def _overruns_shift(route: Route, busy: int) -> bool:
    return return_with_break(route, route.leaves + busy) > route.back_by


@hot
def _meets(s: Search, index: int, tired: int, rested: int) -> bool:
    """Whether the rest of the route holds, if this stop starts at the earliest then."""
    return tired <= s.times[index].latest_tired or rested <= s.times[index].latest_rested


@warm
def is_on_time(s: Search, truck: int) -> bool:
    route = s.routes[truck]
    if _overruns_shift(route, route.busy):
        return False
    if return_with_break(route, route.last_opening + route.busy) <= route.first_closing:
        return True
    if not route.is_timed:
        _time_route(s, truck)
    end = s.times[route.end]
    return _meets(s, route.end, end.earliest_tired, end.earliest_rested)


@warm
def note_waiting(s: Search, truck: int) -> None:
    """Waiting is part of a driver's day, and so of their fair share."""
    route = s.routes[truck]
    back = 0
    if route.last_opening > route.leaves:
        _time_route(s, truck)
        end = s.times[route.end]
        back = end.earliest_tired if end.earliest_tired <= route.break_due else end.earliest_rested
    if back == NEVER or back <= return_with_break(route, route.leaves + route.busy):
        back = 0
    if back != route.back_after_waiting:
        edit_route(s, truck).back_after_waiting = back
        charge(s, truck, 0, 0)


@warm
def first_late_stop(s: Search, truck: int) -> int:
    """Of a route that is not on time."""
    _time_route(s, truck)
    index = s.routes[truck].start
    while index != s.routes[truck].end:
        if min(s.times[index].earliest_tired, s.times[index].earliest_rested) == NEVER:
            break
        index = s.stops[index].next
    return index


@hot
def has_time_for(s: Search, index: int, before: int, site: int, added: int) -> bool:
    """Whether a stop, and after it an unloading at `site` if there is one, fit behind `before`.

    They add that many seconds to the route.
    """
    route = s.routes[s.stops[before].truck]
    if _overruns_shift(route, route.busy + added):
        return False
    errand = s.errands[s.stops[index].errand]
    last_opening = max(route.last_opening, errand.opens, errand.shut_to)
    if site == NONE:
        back = return_with_break(route, last_opening + route.busy + added)
        if back <= min(route.first_closing, errand.closes):
            return True
    return _fits_between(s, index, before, site)


@warm
def _fits_between(s: Search, index: int, before: int, site: int) -> bool:
    previous = s.stops[before]
    route = s.routes[previous.truck]
    if not route.is_timed:
        _time_route(s, previous.truck)
    tired = int(s.times[before].earliest_tired)
    rested = int(s.times[before].earliest_rested)

    errand = s.errands[s.stops[index].errand]
    seconds = previous.seconds + leg(s.legs, previous.node, errand.node)
    tired, rested = _earliest(route, errand, tired + seconds, rested + seconds)
    if min(tired, rested) == NEVER:
        return False
    node = errand.node
    stay = s.stops[index].seconds
    if site != NONE:
        errand = s.errands[s.task_count + site]
        seconds = stay + leg(s.legs, node, errand.node)
        tired, rested = _earliest(route, errand, tired + seconds, rested + seconds)
        node = errand.node
        stay = errand.seconds

    errand = s.errands[s.stops[previous.next].errand]
    seconds = stay + leg(s.legs, node, errand.node)
    tired, rested = _earliest(route, errand, tired + seconds, rested + seconds)
    return _meets(s, previous.next, tired, rested)
