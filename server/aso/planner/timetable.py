"""The times of one truck's steps, and where its break falls. The steps may break any rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aso.planner.legs import leg
from aso.planner.model import Collect, Hours, Problem, Step, Truck, Unload, Visit, where_of
from aso.planner.rules import arrival_with_break, share_of, start_after


class _Call(NamedTuple):
    """A visit whose time is yet to be found."""

    visit: Visit
    hours: Hours
    driving: int
    stay: int


def timetable(problem: Problem, truck: Truck, steps: Sequence[Step]) -> list[Visit]:
    """The steps' visits, and last the return."""
    calls = _calls(problem, truck, steps)
    break_before = _place_break(truck, calls)
    visits = []
    for position, starts in enumerate(_starts(truck, calls, break_before)):
        call = calls[position]
        rest = truck.break_seconds if position == break_before else 0
        visits.append(
            replace(call.visit, starts=starts, leaves=starts + call.stay, break_seconds=rest)
        )
    return visits


def is_on_time(problem: Problem, truck: Truck, steps: Sequence[Step]) -> bool:
    calls = _calls(problem, truck, steps)
    return _count_late(calls, _starts(truck, calls, _place_break(truck, calls))) == 0


def busy_seconds(problem: Problem, truck: Truck, steps: Sequence[Step]) -> int:
    """Without waiting and the break."""
    return sum(call.driving + call.stay for call in _calls(problem, truck, steps))


def driving_seconds(problem: Problem, truck: Truck, steps: Sequence[Step]) -> int:
    return sum(call.driving for call in _calls(problem, truck, steps))


def _calls(problem: Problem, truck: Truck, steps: Sequence[Step]) -> list[_Call]:
    calls = []
    node = truck.start
    hours: Hours
    for step in steps:
        if isinstance(step, Collect):
            hours = task = problem.tasks[step.task]
            visit = Visit(task.node, 0, 0, task=step.task, units=step.units)
            stay = share_of(task.seconds, step.units, task)
        elif isinstance(step, Unload):
            hours = site = problem.sites[step.site]
            visit = Visit(site.node, 0, 0, site=step.site)
            stay = site.seconds
        else:
            hours = where = where_of(problem, step)
            visit = Visit(where.node, 0, 0, errand=step)
            stay = where.seconds
        calls.append(_Call(visit, hours, leg(problem.legs, node, visit.node), stay))
        node = visit.node
    way_home = leg(problem.legs, node, truck.end)
    calls.append(_Call(Visit(truck.end, 0, 0), Hours(closes=truck.back_by), way_home, stay=0))
    return calls


def _starts(truck: Truck, calls: Sequence[_Call], break_before: int | None) -> list[int]:
    starts = []
    time = truck.leaves
    for position, call in enumerate(calls):
        time += call.driving
        if position == break_before:
            time = arrival_with_break(truck, time)
        starts.append(start_after(call.hours, time))
        time = starts[-1] + call.stay
    return starts


def _count_late(calls: Sequence[_Call], starts: Sequence[int]) -> int:
    return sum(start > call.hours.closes for call, start in zip(calls, starts, strict=True))


def _place_break(truck: Truck, calls: Sequence[_Call]) -> int | None:
    """The call before which it falls: where the truck waits anyway, or else when it is due."""
    unbroken = _starts(truck, calls, break_before=None)
    if not truck.break_seconds or unbroken[-1] <= truck.break_due:
        return None
    free_at = [
        truck.leaves,
        *(start + call.stay for call, start in zip(calls, unbroken, strict=True)),
    ]

    def harm(position: int) -> tuple[int, int, int, int]:
        starts = _starts(truck, calls, position)
        delay = starts[position] - unbroken[position]
        return _count_late(calls, starts), starts[-1], delay, abs(position - when_due)

    last = sum(start <= truck.break_by for start in unbroken[:-1])
    when_due = min(sum(time <= truck.break_due for time in free_at), last)
    waits = [n for n in range(last + 1) if unbroken[n] > free_at[n] + calls[n].driving]
    best = min([when_due, *waits], key=harm)
    if harm(best)[0] > _count_late(calls, unbroken):
        return min(range(last + 1), key=harm)
    return best
