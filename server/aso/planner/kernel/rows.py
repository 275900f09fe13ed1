"""A plan as rows, in which it goes into a search and comes out."""

from aso.planner.hot import hot, warm
from aso.planner.kernel.chains import (
    edit_stop,
    is_left,
    is_task,
    join,
    keep,
    leave,
    new_stop,
    pattern_cost,
    prepare,
    take_out,
    take_up,
)
from aso.planner.kernel.records import NONE, Numbers, Row, Search, Table
from aso.planner.kernel.recount import recount
from aso.planner.kernel.timing import first_late_stop, is_on_time, note_waiting


@warm
def write_rows(s: Search, rows: Table[Row]) -> None:
    """A row with no truck follows the last."""
    count = 0
    for truck in s.fleet:
        index = s.stops[s.routes[truck].start].next
        while index != s.routes[truck].end:
            rows[count].truck = truck
            rows[count].errand = s.stops[index].errand
            rows[count].units = s.stops[index].units
            count += 1
            index = s.stops[index].next
    rows[count].truck = NONE


@warm
def read_rows(s: Search, rows: Table[Row], tasks: Numbers) -> bool:
    """Fills a blank search that is to plan these tasks. Those that break a rule are left out.

    It fails if a truck breaks one even with no task.
    """
    for task in tasks:
        leave(s, task)
    for truck in s.fleet:
        join(s, s.routes[truck].start, s.routes[truck].end)
    for number in range(len(rows)):
        _append(s, rows[number])
    for truck in s.fleet:
        recount(s, truck)
    if s.days > 1:
        for task in tasks:
            s.tallies[0].cost += pattern_cost(s, task, _days_of(s, task))

    is_valid = True
    for truck in s.fleet:
        is_valid &= _mend(s, truck)
    for truck in s.fleet:
        if s.routes[truck].fair_share:
            note_waiting(s, truck)
    s.tallies[0].best_cost = s.tallies[0].cost
    write_rows(s, s.best)
    keep(s)
    return is_valid


@hot
def _append(s: Search, row: Row) -> None:
    route = s.routes[row.truck]
    index = first = row.errand * s.days + route.day
    if row.errand >= s.task_count:
        index = new_stop(s, row.errand, 0)
    else:
        if is_left(s, row.errand):
            take_up(s, row.errand)
        if s.stops[first].truck >= 0:
            index = new_stop(s, row.errand, row.units)
            s.stops[index].sibling = s.stops[first].sibling
            s.stops[first].sibling = index
        else:
            prepare(s, index, row.errand, row.units)
    edit_stop(s, index).truck = row.truck
    join(s, s.stops[route.end].prev, index)
    join(s, index, route.end)


@hot
def _days_of(s: Search, task: int) -> int:
    days = 0
    for day in range(s.days):
        if s.stops[task * s.days + day].truck >= 0:
            days |= 1 << day
    return days


@hot
def _mend(s: Search, truck: int) -> bool:
    while True:
        offender = recount(s, truck)
        if offender == NONE:
            if is_on_time(s, truck):
                return True
            offender = first_late_stop(s, truck)
        index = _task_at_or_near(s, offender, truck)
        if index == NONE:
            return False
        task = s.stops[index].errand
        take_out(s, task)
        leave(s, task)


@hot
def _task_at_or_near(s: Search, offender: int, truck: int) -> int:
    """The last up to it, or else the first after it."""
    route = s.routes[truck]
    index = offender
    while index != route.start and not is_task(s, s.stops[index]):
        index = s.stops[index].prev
    while index != route.end and not is_task(s, s.stops[index]):
        index = s.stops[index].next
    return NONE if index == route.end else index
