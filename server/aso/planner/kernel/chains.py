"""Changing a route's chain one stop at a time, and keeping or undoing a step's changes."""

from aso.planner.hot import hot, warm
from aso.planner.kernel.costs import QUEUEING, fee, is_express, strain, unloading_cost
from aso.planner.kernel.records import LEFT, NONE, OFF, Route, Search, Stop, clear, listed, push
from aso.planner.legs import leg
from aso.planner.rules import share_of


@hot
def is_task(s: Search, stop: Stop) -> bool:
    return stop.errand < s.task_count


@hot
def is_unloading(s: Search, stop: Stop) -> bool:
    return s.task_count <= stop.errand < s.task_count + s.site_count


@hot
def trip_after(s: Search, index: int) -> int:
    """The trip that a stop would join if it were put behind this one."""
    return s.stops[s.stops[index].next].trip


@hot
def edit_stop(s: Search, index: int) -> Stop:
    stop = s.stops[index]
    if not stop.is_touched:
        stop.is_touched = True
        push(s.touched_stops, index)
    return stop


@hot
def edit_route(s: Search, truck: int) -> Route:
    route = s.routes[truck]
    route.is_timed = False
    if not route.is_touched:
        route.is_touched = True
        push(s.touched_routes, truck)
    return route


@warm
def keep(s: Search) -> None:
    for index in listed(s.touched_stops):
        s.stops[index].is_touched = False
        s.kept_stops[index] = s.stops[index]
    for truck in listed(s.touched_routes):
        s.routes[truck].is_touched = False
        s.kept_routes[truck] = s.routes[truck]
    s.tallies[1] = s.tallies[0]
    clear(s.touched_stops)
    clear(s.touched_routes)


@hot
def undo(s: Search) -> None:
    for index in listed(s.touched_stops):
        s.stops[index] = s.kept_stops[index]
    for truck in listed(s.touched_routes):
        s.routes[truck] = s.kept_routes[truck]
        s.routes[truck].is_timed = False
    s.tallies[0] = s.tallies[1]
    clear(s.touched_stops)
    clear(s.touched_routes)


@hot
def charge(s: Search, truck: int, cost: int, seconds: int) -> None:
    """Adds to a route's cost and its busy time."""
    route = edit_route(s, truck)
    route.busy += seconds
    if route.fair_share:
        new_strain = strain(route, route.busy)
        cost += abs(new_strain) - abs(route.strain)
        s.tallies[0].shortfall += min(route.strain, 0) - min(new_strain, 0)
        route.strain = new_strain
    route.cost += cost
    s.tallies[0].cost += cost


@hot
def join(s: Search, first: int, second: int) -> int:
    """Gives the change in the first stop's leg, which the caller has to charge."""
    before = edit_stop(s, first)
    after = edit_stop(s, second)
    change = leg(s.legs, before.node, after.node) - before.onward
    before.next = second
    before.onward += change
    after.prev = first
    return change


@hot
def own_cost(s: Search, stop: Stop, truck: int) -> int:
    """What a stop costs beside the legs to it and from it."""
    if not is_task(s, stop):
        return unloading_cost(s.routes[truck], stop.seconds)
    return fee(s, s.errands[stop.errand], truck) if s.has_preferences else 0


@hot
def link(s: Search, index: int, before: int) -> None:
    """Puts a stop behind another. An unloading has to come where the truck is empty."""
    stop = edit_stop(s, index)
    after = s.stops[before].next
    stop.truck = s.stops[before].truck
    stop.onward = 0
    driving = join(s, before, index) + join(s, index, after)
    charge(s, stop.truck, driving + own_cost(s, stop, stop.truck), driving + stop.seconds)
    if is_express(s, s.errands[stop.errand]):
        count_express(s, stop.truck, s.routes[stop.truck].express_count + 1)

    closer = edit_stop(s, s.stops[after].trip)
    if is_task(s, stop):
        stop.trip = s.stops[after].trip
        closer.load_kg += stop.kg
        closer.load_litres += stop.litres
    else:
        stop.trip = index
        stop.opener = before
        closer.opener = index
    note_hours(s, stop)


@warm
def count_express(s: Search, truck: int, count: int) -> None:
    before = s.routes[truck].express_count
    pairs_added = (count * (count - 1) - before * (before - 1)) // 2
    charge(s, truck, QUEUEING * pairs_added, 0)
    s.routes[truck].express_count = count


@hot
def note_hours(s: Search, stop: Stop) -> None:
    route = s.routes[stop.truck]
    errand = s.errands[stop.errand]
    route.last_opening = max(route.last_opening, errand.opens, errand.shut_to)
    route.first_closing = min(route.first_closing, errand.closes)


@hot
def unlink(s: Search, index: int) -> None:
    """Takes a stop off its route. An unloading has to be one of an empty truck."""
    stop = edit_stop(s, index)
    driving = join(s, stop.prev, stop.next) - stop.onward
    charge(s, stop.truck, driving - own_cost(s, stop, stop.truck), driving - stop.seconds)
    if is_express(s, s.errands[stop.errand]):
        count_express(s, stop.truck, s.routes[stop.truck].express_count - 1)
    stop.truck = OFF

    closer = edit_stop(s, s.stops[stop.next].trip)
    if is_task(s, stop):
        closer.load_kg -= stop.kg
        closer.load_litres -= stop.litres
    else:
        closer.opener = stop.opener


@hot
def take_off(s: Search, index: int) -> None:
    """Unlinks a task's stop, and with it an unloading that has nothing left to unload."""
    trip = s.stops[index].trip
    unlink(s, index)
    closer = s.stops[trip]
    if is_unloading(s, closer) and s.stops[closer.prev].units == 0:
        _drop_unloading(s, trip)


@warm
def _drop_unloading(s: Search, index: int) -> None:
    unlink(s, index)
    release(s, index)


@warm
def prepare(s: Search, index: int, errand_index: int, units: int) -> None:
    """Makes a stop one for some units of a task, or with no units an unloading."""
    stop = edit_stop(s, index)
    errand = s.errands[errand_index]
    stop.errand = errand_index
    stop.node = errand.node
    stop.units = units
    stop.kg = share_of(errand.kg, units, errand)
    stop.litres = share_of(errand.litres, units, errand)
    stop.seconds = share_of(errand.seconds, units, errand) if units else errand.seconds
    stop.load_kg = 0
    stop.load_litres = 0
    stop.sibling = NONE


@warm
def new_stop(s: Search, errand: int, units: int) -> int:
    index = s.tallies[0].spare
    s.tallies[0].spare = s.stops[index].next
    prepare(s, index, errand, units)
    return index


@hot
def release(s: Search, index: int) -> None:
    stop = edit_stop(s, index)
    stop.truck = OFF
    stop.next = s.tallies[0].spare
    s.tallies[0].spare = index


@warm
def take_visit_off(s: Search, index: int) -> None:
    """Takes off a task's stop of one day, with its further loads."""
    take_off(s, index)
    if s.errands[s.stops[index].errand].is_divisible:
        _join_loads(s, index)


@warm
def _join_loads(s: Search, index: int) -> None:
    sibling = s.stops[index].sibling
    while sibling != NONE:
        take_off(s, sibling)
        release(s, sibling)
        sibling = s.stops[sibling].sibling
    task = s.stops[index].errand
    prepare(s, index, task, s.errands[task].units)


@warm
def take_off_all_days(s: Search, task: int) -> int:
    """Gives those days, a bit for each."""
    days = 0
    for day in range(s.days):
        index = task * s.days + day
        if s.stops[index].truck >= 0:
            take_visit_off(s, index)
            days |= 1 << day
    return days


@warm
def take_out(s: Search, task: int) -> None:
    days = take_off_all_days(s, task)
    if s.days > 1:
        s.tallies[0].cost -= pattern_cost(s, task, days)


@hot
def pattern_cost(s: Search, task: int, days: int) -> int:
    errand = s.errands[task]
    for number in range(errand.first_pattern, errand.first_pattern + errand.pattern_count):
        if s.patterns[number].days == days:
            return s.patterns[number].cost
    return 0


@hot
def is_left(s: Search, task: int) -> bool:
    return s.stops[task * s.days].truck == LEFT


@hot
def leave(s: Search, task: int) -> None:
    edit_stop(s, task * s.days).truck = LEFT
    s.tallies[0].cost += s.errands[task].penalty


@hot
def take_up(s: Search, task: int) -> None:
    """The opposite of `leave`."""
    edit_stop(s, task * s.days).truck = OFF
    s.tallies[0].cost -= s.errands[task].penalty
