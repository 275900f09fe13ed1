"""Working a route's trips and sums out anew, after its chain has been rearranged."""

from aso.planner.hot import hot, warm
from aso.planner.kernel.chains import (
    charge,
    count_express,
    edit_route,
    edit_stop,
    is_task,
    is_unloading,
    join,
    note_hours,
    own_cost,
    release,
)
from aso.planner.kernel.costs import is_express
from aso.planner.kernel.records import NONE, Search, Stop
from aso.planner.rules import comes_first, holds


@warm
def recount(s: Search, truck: int) -> int:
    """Gives a stop that breaks a rule other than those of time, or NONE."""
    route = edit_route(s, truck)
    route.last_opening = route.leaves
    route.first_closing = route.back_by
    offender = NONE
    cost = busy = express_count = 0
    is_express_ahead = False
    trip = index = route.end
    closer = _start_trip(s, trip)
    while index != route.start:
        index = s.stops[index].prev
        stop = s.stops[index]
        if is_unloading(s, stop) and s.stops[stop.prev].units == 0:
            index = _drop(s, index)
            continue
        if not is_task(s, stop):
            closer.opener = index
        if is_unloading(s, stop):
            trip = index
            closer = _start_trip(s, trip)
        elif stop.units and not _load(s, stop, closer, truck):
            offender = index
        if is_task(s, stop):
            express_count += is_express(s, s.errands[stop.errand])
            is_first = comes_first(route, s.errands[stop.errand])
            if is_express_ahead and not is_first:
                offender = index
            is_express_ahead |= is_first
        if stop.truck != truck or stop.trip != trip:
            edit_stop(s, index)
            stop.truck = truck
            stop.trip = trip
        note_hours(s, stop)
        cost += stop.onward + own_cost(s, stop, truck)
        busy += stop.onward + stop.seconds
    charge(s, truck, cost + abs(route.strain) - route.cost, busy - route.busy)
    route.express_count = 0
    count_express(s, truck, express_count)
    return offender


@hot
def _start_trip(s: Search, index: int) -> Stop:
    closer = edit_stop(s, index)
    closer.load_kg = 0
    closer.load_litres = 0
    return closer


@hot
def _drop(s: Search, index: int) -> int:
    """Takes out an unloading with nothing to unload, and gives the stop after it."""
    after = s.stops[index].next
    join(s, s.stops[index].prev, after)
    release(s, index)
    return after


@hot
def _load(s: Search, stop: Stop, closer: Stop, truck: int) -> bool:
    """Adds a stop's waste to its trip, and tells whether it may be there."""
    closer.load_kg += stop.kg
    closer.load_litres += stop.litres
    errand = s.errands[stop.errand]
    if stop.truck != truck and stop.units < errand.units:
        # It has been parted from its task's other loads.
        return False
    if is_task(s, stop) and not s.carries[truck, errand.kind]:
        return False
    is_accepted = s.accepts[s.errands[closer.errand].site, errand.kind]
    return is_accepted and holds(s.routes[truck], closer.load_kg, closer.load_litres)
