"""Whether a plan keeps every rule.

It shares only the data classes and the legs with the search, so it can catch its mistakes.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from aso.planner.legs import leg
from aso.planner.model import (
    LONGEST_WAIT_FOR_EXPRESS,
    NO_ROAD,
    Hours,
    Plan,
    Problem,
    Truck,
    Visit,
    where_of,
)
from aso.planner.skip_checker import skip_faults


def faults_of(problem: Problem, plan: Plan) -> list[str]:
    faults = list(_coverage_faults(problem, plan))
    for number, route in enumerate(plan.routes):
        # A truck that is only on its way home can do nothing about the time.
        if all(visit.task is None for visit in route):
            continue
        truck = problem.trucks[number]
        found = [
            *_time_faults(problem, truck, route),
            *_break_faults(truck, route),
            *_choice_faults(problem, number, route),
            *(skip_faults if truck.slots else _load_faults)(problem, truck, route),
            *_order_faults(problem, truck, route),
        ]
        faults += [f"truck {number}: {fault}" for fault in found]
    return faults


def _coverage_faults(problem: Problem, plan: Plan) -> Iterator[str]:
    """Each task is left, or else done whole by one truck on each day of one of its patterns."""
    units: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for number, route in enumerate(plan.routes):
        for visit in route:
            if visit.task is not None:
                units[visit.task][number] += visit.units
    for index, task in enumerate(problem.tasks):
        days = sorted(problem.trucks[number].day for number in units[index])
        if index in plan.left:
            if days:
                yield f"task {index} is both done and left"
        elif days not in [sorted(pattern.days) for pattern in task.patterns]:
            yield f"task {index} is done on the days {days}"
        elif set(units[index].values()) != {task.units}:
            yield f"task {index} is not collected whole"


def _time_faults(problem: Problem, truck: Truck, route: list[Visit]) -> Iterator[str]:
    node = truck.start
    time = truck.leaves
    for visit in route:
        driving = leg(problem.legs, node, visit.node)
        if driving >= NO_ROAD or visit.starts < time + visit.break_seconds + driving:
            yield f"cannot reach node {visit.node} in time"
        stay = visit.leaves - visit.starts
        if visit.task is not None:
            task = problem.tasks[visit.task]
            if visit.node != task.node or not _is_open(task, visit.starts):
                yield f"misses task {visit.task} or its hours"
            if stay < Fraction(task.seconds * visit.units, task.units):
                yield f"hurries task {visit.task}"
        elif visit.site is not None:
            site = problem.sites[visit.site]
            if visit.node != site.node or not _is_open(site, visit.starts) or stay < site.seconds:
                yield f"misses site {visit.site} or its hours"
        elif visit.errand:
            where = where_of(problem, visit.errand)
            if (
                visit.node != where.node
                or not _is_open(where, visit.starts)
                or stay < where.seconds
            ):
                yield f"misses node {where.node} or its hours"
        node = visit.node
        time = visit.leaves
    if node != truck.end or time > truck.back_by:
        yield "is not back by the end of its shift"


def _is_open(hours: Hours, time: int) -> bool:
    return hours.opens <= time <= hours.closes and not hours.shut_from < time < hours.shut_to


def _break_faults(truck: Truck, route: list[Visit]) -> Iterator[str]:
    if not truck.break_seconds or route[-1].starts <= truck.break_due:
        return
    for visit in route:
        if visit.break_seconds >= truck.break_seconds:
            if visit.starts < truck.break_from + truck.break_seconds:
                yield "takes its break too early"
            return
        if visit.starts > truck.break_by:
            break
    yield "has had no break in time"


def _choice_faults(problem: Problem, number: int, route: list[Visit]) -> Iterator[str]:
    truck = problem.trucks[number]
    for index in (visit.task for visit in route if visit.task is not None):
        task = problem.tasks[index]
        lacks_slots = task.skip is not None and truck.slots is None
        if lacks_slots or task.services - truck.services or task.pinned_to not in (None, number):
            yield f"may not take task {index}"


def _load_faults(problem: Problem, truck: Truck, route: list[Visit]) -> Iterator[str]:
    kg = Fraction(truck.kg)
    litres = Fraction(truck.litres)
    aboard = set(truck.aboard)
    is_loaded = bool(kg or litres or aboard)
    for visit in route:
        if visit.task is not None:
            task = problem.tasks[visit.task]
            kg += Fraction(task.kg * visit.units, task.units)
            litres += Fraction(task.litres * visit.units, task.units)
            aboard |= task.services
            is_loaded = True
            if kg > max(truck.max_kg, truck.kg) or litres > max(truck.max_litres, truck.litres):
                yield f"is overloaded at task {visit.task}"
        elif visit.site is not None:
            taken = problem.sites[visit.site].services
            if taken is not None and aboard - taken:
                yield f"brings site {visit.site} what it does not take"
            kg = litres = Fraction(0)
            aboard = set()
            is_loaded = False
    if problem.sites and is_loaded:
        yield "returns loaded"


def _order_faults(problem: Problem, truck: Truck, route: list[Visit]) -> Iterator[str]:
    has_done_others = False
    for visit in route:
        if visit.task is None:
            continue
        task = problem.tasks[visit.task]
        if not task.is_express or task.opens > truck.leaves + LONGEST_WAIT_FOR_EXPRESS:
            has_done_others = True
        elif has_done_others:
            yield f"does other work before the express task {visit.task}"
