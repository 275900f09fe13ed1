"""Putting the tasks in the hand back, each where it costs least."""

from aso.planner.hot import hot, warm
from aso.planner.kernel.chains import (
    edit_stop,
    is_left,
    keep,
    leave,
    link,
    new_stop,
    prepare,
    release,
    take_off_all_days,
    take_up,
    take_visit_off,
)
from aso.planner.kernel.chance import below, chance
from aso.planner.kernel.costs import STRAIN_UNDER
from aso.planner.kernel.gaps import Gap, best_anywhere, best_nearby, best_on_route, no_gap
from aso.planner.kernel.records import NONE, Errand, Numbers, Search, clear, listed
from aso.planner.model import MOST_LOADS
from aso.planner.rules import units_per_load

# The hand is put back at random this often, and otherwise in one of these orders.
_AT_RANDOM = 0.5
_LARGEST_FIRST, _FARTHEST_FIRST, _NEAREST_FIRST, _TIGHTEST_FIRST = range(4)
# A better pattern is passed over this often, so that a village can try another day.
_BLINK_AT_DAYS = 0.05


@hot
def recreate(s: Search, ceiling: int, is_thorough: bool) -> bool:
    """Gives up as soon as the plan cannot end below the ceiling."""
    hand = listed(s.hand)
    _sort(s, hand)
    seconds_in_hand = 0
    for task in hand:
        seconds_in_hand += s.errands[task].seconds

    tally = s.tallies[0]
    for task in hand:
        seconds_in_hand -= s.errands[task].seconds
        # What follows can only add to the cost, unless it fills a truck that has too little work.
        hope = min(int(tally.shortfall), int(STRAIN_UNDER * seconds_in_hand))
        if not put_back(s, task, ceiling + hope - tally.cost, is_thorough):
            leave(s, task)
        if tally.cost >= ceiling + hope:
            return False
    return tally.cost < ceiling


@warm
def fit_in(s: Search, tasks: Numbers) -> None:
    """Puts in those of these tasks that are left, in this order, as far as they fit."""
    clear(s.cuts)
    for task in tasks:
        if is_left(s, task):
            take_up(s, task)
            if not put_back(s, task, s.errands[task].penalty, True):
                leave(s, task)
            keep(s)


@hot
def _sort(s: Search, hand: Numbers) -> None:
    for position in range(1, len(hand)):
        other = below(s, position + 1)
        hand[position], hand[other] = hand[other], hand[position]
    if chance(s, _AT_RANDOM):
        return
    order = below(s, 4)
    if order == _NEAREST_FIRST and chance(s, 0.5):
        order = _LARGEST_FIRST
    for position in range(1, len(hand)):
        task = hand[position]
        rank = _rank(s.errands[task], order)
        while position and _rank(s.errands[hand[position - 1]], order) > rank:
            hand[position] = hand[position - 1]
            position -= 1
        hand[position] = task


@hot
def _rank(errand: Errand, order: int) -> int:
    if order == _LARGEST_FIRST:
        return -errand.kg - errand.litres
    if order == _FARTHEST_FIRST:
        return -errand.remoteness
    if order == _NEAREST_FIRST:
        return errand.remoteness
    return errand.closes - errand.opens


@warm
def put_back(s: Search, task: int, budget: int, is_thorough: bool) -> bool:
    """Whether it found room that costs less than the budget."""
    budget = min(budget, s.errands[task].penalty)
    if s.days > 1:
        return _put_on_best_days(s, task, budget, is_thorough)
    return _put(s, task, _best_gap(s, task, budget, is_thorough))


@warm
def _put(s: Search, index: int, gap: Gap) -> bool:
    if gap.before != NONE:
        _fill(s, index, gap)
        return True
    return bool(s.errands[s.stops[index].errand].is_divisible) and _put_in_loads(s, index)


@hot
def _put_on_best_days(s: Search, task: int, budget: int, is_thorough: bool) -> bool:
    """A gap on one day leaves the other days' as they are, so each day is searched once."""
    errand = s.errands[task]
    numbers = range(errand.first_pattern, errand.first_pattern + errand.pattern_count)
    days = 0
    for number in numbers:
        days |= s.patterns[number].days
    for day in range(s.days):
        if days >> day & 1:
            gap = _best_gap(s, task * s.days + day, budget, is_thorough)
            s.gaps[day, 0], s.gaps[day, 1], s.gaps[day, 2] = gap

    best = NONE
    for number in numbers:
        cost = s.patterns[number].cost + _cost_of_days(s, errand, s.patterns[number].days)
        if cost < budget and (best == NONE or not chance(s, _BLINK_AT_DAYS)):
            best = number
            budget = cost
    if best == NONE:
        return False
    s.tallies[0].cost += s.patterns[best].cost
    for day in range(s.days):
        gap = Gap(s.gaps[day, 0], s.gaps[day, 1], s.gaps[day, 2])
        if s.patterns[best].days >> day & 1 and not _put(s, task * s.days + day, gap):
            s.tallies[0].cost -= s.patterns[best].cost
            take_off_all_days(s, task)
            return False
    return True


@hot
def _cost_of_days(s: Search, errand: Errand, days: int) -> int:
    """A day with no gap costs the whole budget, unless the task may yet go in several loads."""
    cost = 0
    for day in range(s.days):
        if days >> day & 1:
            is_in_loads = errand.is_divisible and s.gaps[day, 1] == NONE
            cost += below(s, errand.remoteness + 1) if is_in_loads else s.gaps[day, 0]
    return cost


@warm
def _best_gap(s: Search, index: int, budget: int, is_thorough: bool) -> Gap:
    if is_thorough:
        return best_anywhere(s, index, no_gap(budget))
    return best_nearby(s, index, no_gap(budget))


@warm
def _fill(s: Search, index: int, gap: Gap) -> None:
    if gap.site != NONE:
        _open_trip(s, gap)
    link(s, index, gap.before)


@warm
def _open_trip(s: Search, gap: Gap) -> None:
    link(s, new_stop(s, s.task_count + gap.site, 0), gap.before)


@warm
def _put_in_loads(s: Search, index: int) -> bool:
    """On any one truck, since a pickup has one driver. Later steps try the others."""
    errand = s.errands[s.stops[index].errand]
    first = below(s, len(s.fleet))
    for offset in range(len(s.fleet)):
        truck = s.fleet[(first + offset) % len(s.fleet)]
        route = s.routes[truck]
        per_load = units_per_load(route, errand)
        is_in_loads = per_load < errand.units <= per_load * MOST_LOADS
        is_able = route.day == index % s.days and s.carries[truck, errand.kind]
        if is_in_loads and is_able and _put_on_truck(s, index, truck, per_load):
            return True
    return False


@hot
def _put_on_truck(s: Search, first: int, truck: int, per_load: int) -> bool:
    """Full loads, and then the rest."""
    task = s.stops[first].errand
    errand = s.errands[task]
    prepare(s, first, task, per_load)
    units_left = int(errand.units)
    index = previous = first
    while True:
        gap = best_on_route(s, index, truck, no_gap(errand.penalty))
        if gap.before == NONE:
            break
        _fill(s, index, gap)
        if index != first:
            edit_stop(s, previous).sibling = index
        units_left -= s.stops[index].units
        if units_left == 0:
            return True
        previous = index
        index = new_stop(s, task, min(units_left, per_load))

    if index == first:
        prepare(s, first, task, errand.units)
    else:
        release(s, index)
        take_visit_off(s, first)
    return False
