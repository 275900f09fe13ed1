"""The order of one driver's stops: found by a search, or given and kept.

A route holds all of its driver's pickups, also those that no plan would fit in.
"""

from collections.abc import Sequence
from dataclasses import replace

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.itinerary import route_from_visits
from aso.dispatch.routes.searching import kernel
from aso.dispatch.routes.unloadings import in_stored_loads, stored_trips, unloading_as_before
from aso.planner.compiling import Kernel
from aso.planner.effort import Effort
from aso.planner.fitting import best_route, missing_from, with_all_tasks
from aso.planner.model import UNLIMITED, Problem, Step
from aso.planner.timetable import timetable

_TASKS_PER_SECOND_OF_SEARCH = 200
_SHORTEST_SEARCH_SECONDS = 0.3
_LONGEST_SEARCH_SECONDS = 5


def searched_route(crew: Crew) -> RouteDraft:
    day = DayProblem([crew], crew.open_pickups, carries_anything=True)
    problem = _without_end_of_shift(day.problem)
    seconds = max(len(problem.tasks) / _TASKS_PER_SECOND_OF_SEARCH, _SHORTEST_SEARCH_SECONDS)
    effort = Effort(seconds=min(seconds, _LONGEST_SEARCH_SECONDS))
    return _route_of(crew, day, best_route(problem, kernel(problem), effort))


def ordered_route(
    crew: Crew, pickup_ids: Sequence[int], fitting: Kernel | None = None
) -> RouteDraft:
    """The stops come as their first pickups do in `pickup_ids`. Any others are fitted in.

    Each stored stop stays one stop, and the unloadings stay where they are unless the new order
    needs others.
    """
    day = DayProblem([crew], crew.open_pickups, keeps_stops=True, carries_anything=True)
    problem = _without_end_of_shift(day.problem)
    order = day.tasks_of(_with_whole_stops(crew.route, pickup_ids))
    steps = unloading_as_before(problem, in_stored_loads(day, crew, order), stored_trips(day, crew))
    if missing_from(problem, steps):
        steps = with_all_tasks(problem, fitting or kernel(problem), steps)
    return _route_of(crew, day, steps)


def _route_of(crew: Crew, day: DayProblem, steps: Sequence[Step]) -> RouteDraft:
    problem = _without_end_of_shift(day.problem)
    visits = timetable(problem, problem.trucks[0], steps)
    unplaced = [pickup for pickup in crew.open_pickups if pickup.id in day.unroutable]
    route = route_from_visits(day, crew_index=0, visits=visits, unplaced=unplaced)
    return replace(route, service_ids=crew.route.service_ids, basis=crew.basis())


def _without_end_of_shift(problem: Problem) -> Problem:
    """The work is theirs already, so it runs over the shift if it must."""
    truck = replace(problem.trucks[0], back_by=UNLIMITED)
    return replace(problem, trucks=[truck])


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
