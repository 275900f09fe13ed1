"""The order of one driver's stops: found by a search, or given and kept.

A route holds all of its driver's pickups, also those that no plan would fit in.
"""

from collections.abc import Sequence
from dataclasses import replace

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.insertion import insert_missing_tasks
from aso.dispatch.routes.itinerary import route_from_visits
from aso.dispatch.routes.unloadings import drive_in_order, stored_trips
from aso.planner.driving import Drive, Step, Unload, sites_for
from aso.planner.model import UNLIMITED, Problem
from aso.planner.planning import plan_day

_TASKS_PER_SECOND_OF_SEARCH = 100
_LONGEST_SEARCH_SECONDS = 10


def searched_route(crew: Crew) -> RouteDraft:
    day = DayProblem([crew], crew.open_pickups, carries_anything=True)
    problem = _without_end_of_shift(day.problem)
    steps = _search(problem)
    insert_missing_tasks(problem, steps)
    drive, _ = Drive.start(problem, problem.trucks[0]).follow(steps, is_strict=False)
    return _route_of(crew, day, drive.finish())


def ordered_route(crew: Crew, pickup_ids: Sequence[int]) -> RouteDraft:
    """The stops come as their first pickups do in `pickup_ids`. Any others are fitted in.

    Each stored stop stays one stop, and the unloadings stay where they are unless the new order
    needs others.
    """
    day = DayProblem([crew], crew.open_pickups, keeps_stops=True, carries_anything=True)
    problem = _without_end_of_shift(day.problem)
    order: list[Step] = list(day.tasks_of(_with_whole_stops(crew.route, pickup_ids)))
    insert_missing_tasks(problem, order)
    drive = drive_in_order(problem, order, stored_trips(day, crew))
    return _route_of(crew, day, drive)


def _route_of(crew: Crew, day: DayProblem, drive: Drive) -> RouteDraft:
    unplaced = [pickup for pickup in crew.open_pickups if pickup.id in day.unroutable]
    route = route_from_visits(day, crew_index=0, visits=drive.visits, unplaced=unplaced)
    return replace(route, service_ids=crew.route.service_ids, basis=crew.basis())


def _without_end_of_shift(problem: Problem) -> Problem:
    """The work is theirs already, so it runs over the shift if it must."""
    truck = replace(problem.trucks[0], back_by=UNLIMITED)
    return replace(problem, trucks=[truck])


def _search(problem: Problem) -> list[Step]:
    truck = problem.trucks[0]
    if sites_for(problem, truck.services):
        return _planned_steps(problem)
    # No one site takes all of this waste, and the planner fills a truck for one site only. So it
    # orders the stops as if nothing were unloaded, and they are then sorted into loads.
    bottomless = replace(truck, max_kg=UNLIMITED, max_litres=UNLIMITED)
    steps = _planned_steps(replace(problem, sites=(), trucks=[bottomless]))
    return sorted(steps, key=lambda step: _load_rank(problem, step))


def _planned_steps(problem: Problem) -> list[Step]:
    seconds = max(1.0, len(problem.tasks) / _TASKS_PER_SECOND_OF_SEARCH)
    plan = plan_day(problem, seconds=min(seconds, _LONGEST_SEARCH_SECONDS))
    steps: list[Step] = []
    for visit in plan.routes[0]:
        if visit.site is not None:
            steps.append(Unload(visit.site))
        elif visit.task is not None:
            steps.append(visit.task)
    return steps


def _load_rank(problem: Problem, step: Step) -> tuple[bool, bool, list[int]]:
    """Express stops first, then together those for the same sites, and last those for none."""
    assert not isinstance(step, Unload), "These steps were planned without sites."
    task = problem.tasks[step]
    sites = sites_for(problem, task.services)
    return (not task.is_express, not sites, sites)


def _with_whole_stops(route: RouteDraft, pickup_ids: Sequence[int]) -> list[int]:
    """Each pickup brings along the others of its stored stop."""
    positions = route.stop_positions()
    whole: list[int] = []
    for pickup_id in pickup_ids:
        if pickup_id in positions:
            whole += route.stops[positions[pickup_id]].pickup_ids
        else:
            whole.append(pickup_id)
    return whole
