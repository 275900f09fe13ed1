"""Finding the cheapest gap in which a stop keeps every rule."""

from typing import NamedTuple

from aso.planner.hot import hot, warm
from aso.planner.kernel.chains import is_task, is_unloading, trip_after
from aso.planner.kernel.chance import chance, one_of
from aso.planner.kernel.costs import QUEUEING, fee, is_express, strain, unloading_cost
from aso.planner.kernel.records import NONE, Search, Stop, clear, listed, push
from aso.planner.kernel.timing import has_time_for
from aso.planner.legs import leg
from aso.planner.rules import comes_first, holds

# A gap is passed over this often, so that the same hand is put back in different ways.
_BLINK = 0.01
# The gaps beside so many neighbours are tried, of those among the nearest whose trips have room.
_NEIGHBOURS_TRIED = 10
_NEIGHBOURS_SEEN = 20
# A trip of its own is tried this often, and whenever no other has room.
_NEW_TRIP = 0.1


class Gap(NamedTuple):
    cost: int
    # The stop that it follows, or NONE if no gap costs less than `cost`.
    before: int
    # If it is a trip of its own, the site that it goes to.
    site: int


@hot
def no_gap(budget: int) -> Gap:
    return Gap(budget, NONE, NONE)


@hot
def may_join(s: Search, stop: Stop, trip: int) -> bool:
    closer = s.stops[trip]
    route = s.routes[closer.truck]
    if not holds(route, closer.load_kg + stop.kg, closer.load_litres + stop.litres):
        return False
    kind = s.errands[stop.errand].kind
    return bool(s.carries[closer.truck, kind] & s.accepts[s.errands[closer.errand].site, kind])


@warm
def _keeps_express_first(s: Search, stop: Stop, before: int) -> bool:
    earlier = s.stops[before]
    later = s.stops[earlier.next]
    route = s.routes[earlier.truck]
    if comes_first(route, s.errands[stop.errand]):
        if is_unloading(s, earlier):
            earlier = s.stops[earlier.prev]
        return not is_task(s, earlier) or comes_first(route, s.errands[earlier.errand])
    if is_unloading(s, later):
        later = s.stops[later.next]
    return not comes_first(route, s.errands[later.errand])


@hot
def _cheaper(s: Search, index: int, before: int, site: int, best: Gap, blink: float) -> Gap:
    """This gap, if it beats the best so far. The load's rules are the caller's to check."""
    stop = s.stops[index]
    previous = s.stops[before]
    next_node = s.stops[previous.next].node
    cost = leg(s.legs, previous.node, stop.node) - previous.onward
    if site == NONE:
        cost += leg(s.legs, stop.node, next_node)
        seconds = cost + stop.seconds
    else:
        unloading = s.errands[s.task_count + site]
        cost += leg(s.legs, stop.node, unloading.node) + leg(s.legs, unloading.node, next_node)
        seconds = cost + stop.seconds + unloading.seconds
        cost += unloading_cost(s.routes[previous.truck], unloading.seconds)
    if s.has_preferences:
        route = s.routes[previous.truck]
        errand = s.errands[stop.errand]
        cost += fee(s, errand, previous.truck)
        cost += QUEUEING * route.express_count * is_express(s, errand)
        busy = max(route.busy + seconds, errand.opens - route.leaves)
        cost += abs(strain(route, busy)) - abs(route.strain)

    if cost >= best.cost or chance(s, blink):
        return best
    if s.has_express and not _keeps_express_first(s, stop, before):
        return best
    if not has_time_for(s, index, before, site, seconds):
        return best
    return Gap(cost, before, site)


@warm
def _own_trip(s: Search, index: int, before: int, best: Gap, blink: float) -> Gap:
    """Behind a stop at which the truck is empty."""
    stop = s.stops[index]
    truck = s.stops[before].truck
    kind = s.errands[stop.errand].kind
    if s.stops[before].units or not s.carries[truck, kind]:
        return best
    if holds(s.routes[truck], stop.kg, stop.litres):
        for site in range(s.site_count):
            if s.accepts[site, kind]:
                best = _cheaper(s, index, before, site, best, blink)
    return best


@warm
def best_on_route(s: Search, index: int, truck: int, best: Gap) -> Gap:
    """Tries every gap."""
    stop = s.stops[index]
    route = s.routes[truck]
    if not s.carries[truck, s.errands[stop.errand].kind]:
        return best
    before = route.start
    while before != route.end:
        if may_join(s, stop, trip_after(s, before)):
            best = _cheaper(s, index, before, NONE, best, 0.0)
        if not s.stops[before].units:
            best = _own_trip(s, index, before, best, 0.0)
        before = s.stops[before].next
    return best


@hot
def best_anywhere(s: Search, index: int, best: Gap) -> Gap:
    for truck in s.fleet:
        if s.routes[truck].day == index % s.days:
            best = best_on_route(s, index, truck, best)
    return best


@hot
def best_nearby(s: Search, index: int, best: Gap) -> Gap:
    """Tries the gaps beside the stop's neighbours, and the ends of a few trips."""
    stop = s.stops[index]
    day = index - stop.errand * s.days
    clear(s.candidates)
    _offer_neighbours(s, stop, day)
    _offer_cut_trips(s, stop, day)
    best = _best_candidate(s, index, best)
    if best.before == NONE or chance(s, _NEW_TRIP):
        best = _best_new_trip(s, index, day, best)
    return best


@hot
def _offer_neighbours(s: Search, stop: Stop, day: int) -> None:
    trip = NONE
    may_join_trip = False
    for rank in range(_NEIGHBOURS_SEEN):
        task = s.neighbours[stop.errand, rank]
        if task == NONE or s.candidates[0] >= 2 * _NEIGHBOURS_TRIED:
            return
        neighbour = s.stops[task * s.days + day]
        if neighbour.truck < 0:
            continue
        if neighbour.trip != trip:
            trip = neighbour.trip
            may_join_trip = may_join(s, stop, trip)
        if may_join_trip:
            push(s.candidates, neighbour.prev)
            push(s.candidates, task * s.days + day)


@hot
def _offer_cut_trips(s: Search, stop: Stop, day: int) -> None:
    """A trip's long legs pass stops whose neighbours it does not visit."""
    for cut in listed(s.cuts):
        truck = s.stops[cut].truck
        if truck >= 0 and s.routes[truck].day == day and may_join(s, stop, trip_after(s, cut)):
            closer = s.stops[trip_after(s, cut)]
            push(s.candidates, cut)
            push(s.candidates, closer.opener)
            push(s.candidates, closer.prev)


@warm
def _best_candidate(s: Search, index: int, best: Gap) -> Gap:
    for before in listed(s.candidates):
        best = _cheaper(s, index, before, NONE, best, _BLINK)
    return best


@warm
def _best_new_trip(s: Search, index: int, day: int, best: Gap) -> Gap:
    """Before or after a trip that was cut, or at either end of any truck's day."""
    for cut in listed(s.cuts):
        truck = s.stops[cut].truck
        if s.site_count and truck >= 0 and s.routes[truck].day == day:
            trip = trip_after(s, cut)
            for before in (s.stops[trip].opener, s.stops[trip].trip):
                if before != s.routes[truck].end:
                    best = _own_trip(s, index, before, best, _BLINK)

    clear(s.candidates)
    for _ in range(2):
        route = s.routes[one_of(s, s.fleet)]
        before = route.start if chance(s, 0.5) else s.stops[route.end].prev
        if route.day != day:
            continue
        if may_join(s, s.stops[index], trip_after(s, before)):
            push(s.candidates, before)
        best = _own_trip(s, index, before, best, _BLINK)
    return _best_candidate(s, index, best)
