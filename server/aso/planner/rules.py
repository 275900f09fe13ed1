"""The rules of one visit. The search applies them to its records, and the rest to the model."""

from aso.planner.hot import hot
from aso.planner.kernel.records import Errand, Route
from aso.planner.model import Hours, Site, Task, Truck


def takes(site: Site, services: frozenset[int]) -> bool:
    return site.services is None or site.services >= services


def may_carry(truck: Truck, number: int, task: Task) -> bool:
    if task.skip and not truck.slots:
        return False
    return task.services <= truck.services and task.pinned_to in (None, number)


@hot
def holds(truck: Truck | Route, kg: int, litres: int) -> bool:
    return kg <= truck.max_kg and litres <= truck.max_litres


@hot
def share_of(whole: int, units: int, task: Task | Errand) -> int:
    """The part of a task's weight, volume or time that falls to some of its units, rounded up."""
    return (int(whole) * int(units) + int(task.units) - 1) // int(task.units)


@hot
def units_per_load(truck: Truck | Route, task: Task | Errand) -> int:
    units = int(task.units)
    by_weight = int(truck.max_kg) * units // max(int(task.kg), 1)
    by_volume = int(truck.max_litres) * units // max(int(task.litres), 1)
    return min(units, by_weight, by_volume)


@hot
def comes_first(truck: Truck | Route, task: Task | Errand) -> bool:
    return task.urgent_from <= truck.leaves


@hot
def start_after(hours: Hours | Errand, arrival: int) -> int:
    """When the visit starts. That is too late if it is after `hours.closes`."""
    if hours.shut_from < arrival < hours.shut_to:
        return int(hours.shut_to)
    return max(arrival, int(hours.opens))


@hot
def start_before(hours: Hours | Errand, deadline: int) -> int:
    """The last moment to start. There is none if that is before `hours.opens`."""
    if hours.shut_from < deadline < hours.shut_to:
        return int(hours.shut_from)
    return min(deadline, int(hours.closes))


@hot
def arrival_with_break(truck: Truck | Route, arrival: int) -> int:
    """A truck that would arrive before its break may start waits for that."""
    return max(arrival, int(truck.break_from)) + int(truck.break_seconds)


@hot
def return_with_break(truck: Truck | Route, back: int) -> int:
    """When a truck is back, if it would be at `back` with no break, and no wait takes that in."""
    if back > truck.break_due:
        return back + int(truck.break_seconds)
    return back
