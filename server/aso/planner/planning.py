"""From a day's problem to a plan that keeps every rule, and a reason for each stop that is left."""

import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from aso.planner.driving import Drive, Step, sites_for
from aso.planner.formulation import Formulation
from aso.planner.model import LeftReason, Plan, Problem, Truck
from aso.planner.search import search

Takers = dict[int, frozenset[int]]
_MOST_CORES = 8
# An express stop that opens later than this is not worth waiting for.
_LONGEST_WAIT = 1800


def plan_day(
    problem: Problem, seconds: float, balance: bool = True, seed: int = 0, cores: int | None = None
) -> Plan:
    deadline = time.perf_counter() + seconds
    given = problem
    problem = replace(problem, trucks=_with_one_site_each(problem))
    drives = [_set_off(problem, truck) for truck in problem.trucks]
    takers, left = _takers(problem, drives)
    _express_first(drives, takers)
    # Leave time to walk the routes afterwards.
    steps = _search_parts(
        problem, drives, takers, (deadline - time.perf_counter()) * 0.97, balance, seed, cores
    )
    routes = []
    for number, drive in enumerate(drives):
        allowed = (
            step
            for step in steps.get(number, ())
            if not isinstance(step, int) or number in takers[step]
        )
        drive, _ = drive.follow(allowed)
        drive = _with_other_loads(drive, number, given.trucks[number].services, left)
        routes.append(list(drive.finish().visits) if drive.visits or drive.truck.worked else [])
    for task in left:
        if left[task] == LeftReason.NO_VEHICLE and any(
            given.tasks[task].services <= truck.services for truck in given.trucks
        ):
            left[task] = LeftReason.NO_ROOM
    planned = {visit.task for route in routes for visit in route}
    return Plan(routes, left | {task: LeftReason.NO_ROOM for task in takers if task not in planned})


def _with_other_loads(
    drive: Drive, number: int, services: frozenset[int], left: dict[int, LeftReason]
) -> Drive:
    """Waste that goes to another site follows in loads of its own, nearest stop first, and is taken
    off `left`.
    """
    tasks = drive.problem.tasks
    waiting = [
        index
        for index, reason in left.items()
        if reason == LeftReason.NO_VEHICLE
        and tasks[index].services <= services
        and tasks[index].pinned_to in (None, number)
    ]
    while waiting:
        index = min(
            waiting,
            key=lambda i: (
                not tasks[i].is_express,
                tasks[i].services != drive.aboard,
                drive.leg(drive.node, tasks[i].node),
            ),
        )
        waiting.remove(index)
        if (after := drive.collect(index)).finish().is_valid:
            drive = after
            del left[index]
    return drive


def _with_one_site_each(problem: Problem) -> list[Truck]:
    """A load goes to one site.

    A truck whose services no site takes together keeps those most in need of it.
    """
    work = Counter(service for task in problem.tasks for service in task.services)
    trucks: list[Truck] = []
    for truck in problem.trucks:
        truck = replace(truck, services=truck.services & frozenset(work))
        if problem.sites and not sites_for(problem, truck.services):
            served = Counter(service for other in trucks for service in other.services)
            choices = [truck.services & (site.services or frozenset()) for site in problem.sites]
            truck = replace(
                truck,
                services=max(
                    choices, key=lambda some: sum(work[s] / (1 + served[s]) for s in some)
                ),
            )
        trucks.append(truck)
    return trucks


def _set_off(problem: Problem, truck: Truck) -> Drive:
    drive = Drive.start(problem, truck)
    is_full = truck.kg >= 0.9 * truck.max_kg or truck.litres >= 0.9 * truck.max_litres
    is_foreign = not sites_for(problem, truck.aboard | truck.services)
    return (
        drive.unload_towards(truck.start)
        if (is_full or is_foreign) and drive.is_loaded and drive.sites
        else drive
    )


def _takers(problem: Problem, drives: list[Drive]) -> tuple[Takers, dict[int, LeftReason]]:
    takers, left = {}, {}
    for index, task in enumerate(problem.tasks):
        carrying = [
            n
            for n, truck in enumerate(problem.trucks)
            if task.services <= truck.services and task.pinned_to in (None, n)
        ]
        large = [
            n
            for n in carrying
            if task.kg <= problem.trucks[n].max_kg and task.litres <= problem.trucks[n].max_litres
        ]
        if any(drives[n].collect(index).finish().is_valid for n in large):
            takers[index] = frozenset(large)
        elif problem.sites and not sites_for(problem, task.services):
            left[index] = LeftReason.NO_SITE
        elif large:
            left[index] = LeftReason.OUT_OF_HOURS
        else:
            left[index] = LeftReason.TOO_BIG if carrying else LeftReason.NO_VEHICLE
    return takers, left


def _express_first(drives: list[Drive], takers: Takers) -> None:
    """Each goes to the truck that gets there soonest, before its other work."""
    problem = drives[0].problem if drives else None
    waiting = {index for index in takers if problem and problem.tasks[index].is_express}
    while waiting:
        options = []
        for index in waiting:
            for number in takers[index]:
                before = drives[number]
                after = before.collect(index)
                wait = (
                    after.problem.tasks[index].opens
                    - before.time
                    - before.leg(before.node, after.node)
                )
                if wait <= _LONGEST_WAIT and after.finish().is_valid:
                    options.append((after.time, index, number, after))
        if not options:
            return
        _, index, number, drives[number] = min(options, key=lambda option: option[:3])
        waiting.remove(index)
        del takers[index]


def _parts(takers: Takers) -> list[list[int]]:
    """Groups of trucks that share no work.

    One model of a whole city finds nothing valid in a minute.
    """
    parts: list[frozenset[int]] = []
    for trucks in set(takers.values()):
        parts = [part for part in parts if not part & trucks] + [
            trucks.union(*(part for part in parts if part & trucks))
        ]
    return sorted(map(sorted, parts))


def _search_parts(
    problem: Problem,
    drives: list[Drive],
    takers: Takers,
    seconds: float,
    balance: bool,
    seed: int,
    cores: int | None,
) -> dict[int, list[Step]]:
    cores = cores or min(os.cpu_count() or 1, _MOST_CORES)
    deadline, parts = time.perf_counter() + seconds, _parts(takers)
    tasks = [
        {
            i: frozenset(map(part.index, trucks))
            for i, trucks in takers.items()
            if min(trucks) in part
        }
        for part in parts
    ]
    # With many parts each core takes its own. With few, all cores work on one after another.
    lanes: list[list[int]] = [[] for _ in range(cores if len(parts) >= 2 * cores else 1)]
    for number in sorted(range(len(parts)), key=lambda number: -len(tasks[number])):
        min(lanes, key=lambda lane: sum(len(tasks[each]) for each in lane)).insert(0, number)

    def work_through(lane: list[int]) -> dict[int, list[Step]]:
        steps: dict[int, list[Step]] = {}
        for position, number in enumerate(lane):
            model = Formulation(
                problem, [_from_here(drives[truck]) for truck in parts[number]], tasks[number]
            )
            share = len(tasks[number]) / sum(len(tasks[each]) for each in lane[position:])
            found = search(
                model, (deadline - time.perf_counter()) * share, cores // len(lanes), balance, seed
            )
            steps |= {parts[number][truck]: route for truck, route in found.items()}
        return steps

    with ThreadPoolExecutor(len(lanes)) as pool:
        return {
            truck: route
            for steps in pool.map(work_through, lanes)
            for truck, route in steps.items()
        }


def _from_here(drive: Drive) -> Truck:
    truck = drive.truck
    rest = 0 if drive.is_rested else truck.break_seconds
    done = {
        "kg": drive.kg,
        "litres": drive.litres,
        "worked": truck.worked + drive.time - truck.leaves,
    }
    return replace(
        truck,
        start=drive.node,
        leaves=drive.time,
        break_seconds=rest,
        kg=done["kg"],
        litres=done["litres"],
        worked=done["worked"],
    )
