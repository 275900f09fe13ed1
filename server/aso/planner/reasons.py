"""Why a task is left out of a plan."""

from aso.planner.loading import loads_of, sites_for, whole, with_unloadings
from aso.planner.model import LeftReason, Problem, Truck
from aso.planner.rules import holds, may_carry, share_of
from aso.planner.timetable import is_on_time


def why_left(problem: Problem, index: int) -> LeftReason:
    task = problem.tasks[index]
    if task.has_waste and problem.sites and not sites_for(problem, task.services):
        return LeftReason.NO_SITE
    reason = LeftReason.NO_VEHICLE
    tried = set()
    for number, truck in enumerate(problem.trucks):
        if truck in tried or not may_carry(truck, number, task):
            continue
        tried.add(truck)
        if can_do_alone(problem, truck, index):
            return LeftReason.NO_ROOM
        if is_large_enough(problem, truck, index):
            reason = LeftReason.OUT_OF_HOURS
        elif reason == LeftReason.NO_VEHICLE:
            reason = LeftReason.TOO_BIG
    return reason


def can_do_alone(problem: Problem, truck: Truck, index: int) -> bool:
    """Whether the task fits this truck and its hours, if it had no other."""
    steps = with_unloadings(problem, truck, [whole(problem, index)])
    return is_large_enough(problem, truck, index) and is_on_time(problem, truck, steps)


def is_large_enough(problem: Problem, truck: Truck, index: int) -> bool:
    task = problem.tasks[index]
    units = loads_of(problem, truck, index)[0].units
    return holds(truck, share_of(task.kg, units, task), share_of(task.litres, units, task))
