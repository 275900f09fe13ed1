"""Where one truck unloads when the order of its tasks is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.models import StopKind
from aso.planner.driving import Drive, Step, Unload
from aso.planner.model import Problem


@dataclass(frozen=True)
class Trip:
    """The tasks of one load, and the site that it goes to."""

    tasks: list[int]
    # None if that site can no longer be used.
    site: int | None


def stored_trips(day: DayProblem, crew: Crew) -> list[Trip]:
    """What is left of the stored route, cut at each unloading that is still ahead."""
    finished_stop_ids = {stop.id for stop in crew.progress.stops}
    trips = []
    tasks: list[int] = []
    for stop in crew.route.stops:
        tasks += day.tasks_of(stop.pickup_ids)
        if stop.kind == StopKind.DISPOSAL and stop.id not in finished_stop_ids:
            trips.append(Trip(tasks=tasks, site=day.site_at(stop.depot_id)))
            tasks = []
    return trips


def drive_in_order(problem: Problem, order: Sequence[Step], trips: Sequence[Trip]) -> Drive:
    """Unloads after as many tasks as in `trips`.

    If that changes or overfills the loads, it unloads only when it must, provided that this takes
    fewer unloadings.
    """
    steps: list[Step] = []
    are_loads_unchanged = True
    start = 0
    for trip in trips:
        tasks = order[start : start + len(trip.tasks)]
        start += len(trip.tasks)
        if set(tasks) != set(trip.tasks):
            are_loads_unchanged = False
        steps += tasks
        if trip.site is not None:
            steps.append(Unload(trip.site))
    steps += order[start:]

    as_before = _drive(problem, steps)
    if are_loads_unchanged and _count_unloadings(as_before) <= len(trips):
        return as_before
    only_when_needed = _drive(problem, order)
    return min(as_before, only_when_needed, key=_count_unloadings)


def _drive(problem: Problem, steps: Sequence[Step]) -> Drive:
    """An unloading is passed over if the truck is empty, or the site would refuse its load."""
    drive = Drive.start(problem, problem.trucks[0])
    for step in steps:
        if not isinstance(step, Unload):
            drive = drive.collect(step)
        elif drive.is_loaded and step.site in drive.sites:
            drive = _unload(drive, step.site)
    return drive.finish()


def _unload(drive: Drive, site: int) -> Drive:
    """At that site, or at the best one if it has closed by then."""
    unloaded = drive.unload(site)
    if unloaded.visits[-1].starts <= drive.problem.sites[site].closes:
        return unloaded
    return drive.unload_towards(drive.node)


def _count_unloadings(drive: Drive) -> int:
    return sum(visit.site is not None for visit in drive.visits)
