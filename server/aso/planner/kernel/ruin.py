"""Taking strings of stops out around one task, as in Christiaens and Vanden Berghe's SISR."""

from aso.planner.hot import hot
from aso.planner.kernel.chains import is_left, is_task, take_out, take_up, trip_after
from aso.planner.kernel.chance import below, chance
from aso.planner.kernel.records import NONE, Search, clear, listed, push

_MOST_STRINGS = 3
_LONGEST = 8
# Now and then, strings may be this long.
_VERY_LONG = 25
_RARELY = 0.05
# How often one trip may lose two strings.
_TWICE = 0.3
# How often a string keeps some stops in its middle, and how many at most.
_SPLIT = 0.3
_MOST_KEPT = 4
# So many tasks that are left out get another try in one step.
_MOST_TAKEN_UP = 6


@hot
def ruin(s: Search, seed: int) -> None:
    clear(s.hand)
    clear(s.cuts)
    strings = 1 + below(s, _MOST_STRINGS)
    longest = _VERY_LONG if chance(s, _RARELY) else _LONGEST
    may_cut_twice = chance(s, _TWICE)
    taken_up = 0
    for rank in range(s.neighbours.shape[1] + 1):
        task = seed if rank == 0 else int(s.neighbours[seed, rank - 1])
        if task == NONE or s.cuts[0] == strings:
            return
        if is_left(s, task):
            if rank == 0 or (taken_up < _MOST_TAKEN_UP and chance(s, 0.5)):
                take_up(s, task)
                push(s.hand, task)
                taken_up += 1
            continue
        index = _visit_of(s, task)
        if index != NONE and (may_cut_twice or not _is_cut(s, s.stops[index].trip)):
            _cut_string(s, index, 1 + below(s, longest))


@hot
def _visit_of(s: Search, task: int) -> int:
    """Its stop on any one of its days."""
    day = below(s, s.days) if s.days > 1 else 0
    for _ in range(s.days):
        if s.stops[task * s.days + day].truck >= 0:
            return task * s.days + day
        day = day + 1 if day + 1 < s.days else 0
    return NONE


@hot
def _is_cut(s: Search, trip: int) -> bool:
    is_cut = False
    for cut in listed(s.cuts):
        is_cut |= s.stops[cut].truck >= 0 and trip_after(s, cut) == trip
    return is_cut


@hot
def _cut_string(s: Search, index: int, length: int) -> None:
    """A string through this stop, inside its trip. Some keep a few stops in their middle."""
    kept = 0
    if length > 1 and chance(s, _SPLIT):
        kept = 1 + below(s, _MOST_KEPT)
    kept_from = 1 + below(s, length - 1)
    for _ in range(below(s, length + kept)):
        if is_task(s, s.stops[s.stops[index].prev]):
            index = s.stops[index].prev
    push(s.cuts, s.stops[index].prev)

    for position in range(length + kept):
        stop = s.stops[index]
        if stop.truck < 0 or not is_task(s, stop):
            return
        index = stop.next
        if not kept_from <= position < kept_from + kept:
            push(s.hand, stop.errand)
            take_out(s, stop.errand)
