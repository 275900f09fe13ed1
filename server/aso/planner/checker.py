"""Whether a plan keeps every rule.

It shares only data classes with the solver, so it can catch its mistakes.
"""

from collections import Counter
from collections.abc import Iterator

from aso.planner.model import NO_ROAD, Plan, Problem, Visit


def faults_of(problem: Problem, plan: Plan) -> list[str]:
    seen = Counter(
        [
            *(visit.task for route in plan.routes for visit in route if visit.task is not None),
            *plan.left,
        ]
    )
    faults = [
        f"task {task} appears {seen[task]} times"
        for task in range(len(problem.tasks))
        if seen[task] != 1
    ]
    for number, route in enumerate(plan.routes):
        # A truck that is only on its way home can do nothing about the time.
        if any(visit.task is not None for visit in route):
            faults += [
                f"truck {number}: {fault}" for fault in _route_faults(problem, number, route)
            ]
    return faults


def _route_faults(problem: Problem, number: int, route: list[Visit]) -> Iterator[str]:
    truck = problem.trucks[number]
    node, time, kg, litres, rested = truck.start, truck.leaves, truck.kg, truck.litres, 0
    aboard = set(truck.aboard) or None
    for visit in route:
        driving = int(problem.seconds[node, visit.node])
        rested += visit.break_seconds
        if driving >= NO_ROAD or visit.starts < time + visit.break_seconds + driving:
            yield f"cannot reach node {visit.node} in time"
        if visit.task is not None:
            task = problem.tasks[visit.task]
            kg, litres, aboard = (
                kg + task.kg,
                litres + task.litres,
                {*(aboard or ()), *task.services},
            )
            if visit.node != task.node or not task.opens <= visit.starts <= task.closes:
                yield f"misses task {visit.task} or its hours"
            if visit.leaves < visit.starts + task.seconds:
                yield f"hurries task {visit.task}"
            if kg > truck.max_kg or litres > truck.max_litres:
                yield f"is overloaded at task {visit.task}"
            if task.services - truck.services or task.pinned_to not in (None, number):
                yield f"may not take task {visit.task}"
            if time > truck.break_after and rested < truck.break_seconds:
                yield f"has had no break before task {visit.task}"
        elif visit.site is not None:
            site = problem.sites[visit.site]
            is_open = (
                site.opens <= visit.starts <= site.closes
                and visit.leaves >= visit.starts + site.seconds
            )
            if visit.node != site.node or not is_open:
                yield f"misses site {visit.site} or its hours"
            if site.services is not None and (aboard or set()) - site.services:
                yield f"brings site {visit.site} what it does not take"
            kg, litres, aboard = 0, 0, None
        node, time = visit.node, visit.leaves
    if node != truck.end or time > truck.back_by:
        yield "is not back by the end of its shift"
    if problem.sites and aboard is not None:
        yield "returns loaded"
