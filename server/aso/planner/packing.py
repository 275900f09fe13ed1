"""A problem as the arrays of a search, and its plans as rows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from aso.planner.kernel import records
from aso.planner.kernel.records import (
    NONE,
    OFF,
    Errand,
    Row,
    Search,
    Table,
    columns,
    new_list,
    new_table,
)
from aso.planner.loading import sites_for
from aso.planner.model import (
    MOST_LOADS,
    UNLIMITED,
    Collect,
    Pattern,
    Problem,
    Step,
    Task,
    Truck,
    Unload,
)
from aso.planner.rules import may_carry, takes, units_per_load

R = TypeVar("R")
Rows = NDArray[Any]

# Far above any route's seconds, so that a task is left out only when it cannot fit.
_PENALTY = 1_000_000
_NEIGHBOURS = 48
# Unloadings that a step makes before it drops others.
_SPARE_MARGIN = 8


class _Kind(NamedTuple):
    """Tasks of one kind may go on the same trucks and to the same sites."""

    services: frozenset[int]
    pinned_to: int | None


def pack(problem: Problem, homes: Mapping[int, int], move_cost: int, is_fair: bool) -> Search:
    """With blank chains and no neighbours. `homes` has the tasks' trucks in the given plan."""
    kinds = _kinds(problem)
    days = 1 + max(truck.day for truck in problem.trucks)
    for patterns in {id(task.patterns): task.patterns for task in problem.tasks}.values():
        days = max(days, 1 + max(max(pattern.days) for pattern in patterns))
    patterns_at = _pattern_offsets(problem.tasks)
    carries = _carries(problem, kinds)
    if days > 1:
        homes = {}
    errands = _errands(problem, kinds, patterns_at, homes)
    loads = _most_loads(problem, carries, columns(errands)["kind"])
    columns(errands)["is_divisible"][: len(loads)] = loads > 1

    first_start = len(problem.tasks) * days
    visits = [max(len(pattern.days) for pattern in task.patterns) for task in problem.tasks]
    most_collects = int((loads * visits).sum())
    most_unloadings = (most_collects + len(problem.trucks) + _SPARE_MARGIN) * bool(problem.sites)
    spares = most_collects - sum(visits) + most_unloadings
    stop_count = first_start + 2 * len(problem.trucks) + spares + 1
    has_express = any(task.is_express for task in problem.tasks)
    tallies = new_table(records.Tally, 2, np.int64)
    tallies[0].spare = first_start + 2 * len(problem.trucks)
    return Search(
        legs=problem.legs,
        errands=errands,
        patterns=_patterns(patterns_at),
        carries=carries,
        accepts=_accepts(problem, kinds),
        neighbours=np.zeros((len(problem.tasks), _NEIGHBOURS), np.int32),
        task_count=len(problem.tasks),
        site_count=len(problem.sites),
        days=days,
        move_cost=move_cost,
        has_preferences=bool(is_fair or has_express or (homes and move_cost)),
        has_express=has_express,
        stops=_blank_stops(problem, errands, days, stop_count),
        routes=_routes(problem.trucks, first_start),
        tallies=tallies,
        kept_stops=new_table(records.Stop, 0),
        kept_routes=new_table(records.Route, 0),
        times=new_table(records.Times, stop_count),
        best=new_table(Row, most_collects + most_unloadings + 1),
        fleet=np.zeros(0, np.int32),
        seeds=np.zeros(0, np.int32),
        touched_stops=new_list(stop_count),
        touched_routes=new_list(len(problem.trucks)),
        hand=new_list(len(problem.tasks)),
        cuts=new_list(_NEIGHBOURS + 1),
        candidates=new_list(5 * (_NEIGHBOURS + 1)),
        gaps=np.zeros((days, 3), np.int64),
        random=np.ones(1, np.int64),
    )


def rows_of(problem: Problem, routes: Mapping[int, Sequence[Step]]) -> Rows:
    rows = []
    for truck, steps in routes.items():
        for step in steps:
            if isinstance(step, Collect):
                rows.append((truck, step.task, step.units))
            elif isinstance(step, Unload):
                rows.append((truck, len(problem.tasks) + step.site, 0))
    return np.array(rows, columns(new_table(Row, 0)).dtype)


def steps_in(problem: Problem, rows: Rows) -> list[list[Step]]:
    """For each truck."""
    routes: list[list[Step]] = [[] for _ in problem.trucks]
    for truck, errand, units in rows.tolist():
        site = errand - len(problem.tasks)
        routes[truck].append(Collect(errand, units) if site < 0 else Unload(site))
    return routes


def _kinds(problem: Problem) -> dict[_Kind, int]:
    kinds = [_Kind(task.services, task.pinned_to) for task in problem.tasks]
    kinds += [_Kind(truck.aboard, None) for truck in problem.trucks]
    return {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}


def _carries(problem: Problem, kinds: Iterable[_Kind]) -> NDArray[np.bool_]:
    """No truck carries what no site would take."""
    table = []
    for kind in kinds:
        task = Task(node=0, services=kind.services, pinned_to=kind.pinned_to)
        has_site = not problem.sites or bool(sites_for(problem, kind.services))
        table.append([has_site and may_carry(t, n, task) for n, t in enumerate(problem.trucks)])
    return np.array(table).T.copy()


def _accepts(problem: Problem, kinds: Mapping[_Kind, int]) -> NDArray[np.bool_]:
    at_sites = [[takes(site, kind.services) for kind in kinds] for site in problem.sites]
    at_yard = [not problem.sites] * len(kinds)
    return np.array([*at_sites, at_yard])


def _pattern_offsets(tasks: Sequence[Task]) -> dict[tuple[Pattern, ...], int]:
    offsets: dict[tuple[Pattern, ...], int] = {}
    count = 0
    for task in tasks:
        if tuple(task.patterns) not in offsets:
            offsets[tuple(task.patterns)] = count
            count += len(task.patterns)
    return offsets


def _patterns(groups: Iterable[Sequence[Pattern]]) -> Table[records.Choice]:
    patterns = [pattern for group in groups for pattern in group]
    table = new_table(records.Choice, len(patterns))
    columns(table)["days"] = [sum(1 << day for day in pattern.days) for pattern in patterns]
    _copy_fields(columns(table), patterns, ["moves"])
    return table


def _errands(
    problem: Problem,
    kinds: Mapping[_Kind, int],
    patterns_at: Mapping[tuple[Pattern, ...], int],
    homes: Mapping[int, int],
) -> Table[Errand]:
    tasks, sites, trucks = problem.tasks, problem.sites, problem.trucks
    errands = new_table(Errand, len(tasks) + len(sites) + 2 * len(trucks))
    every = columns(errands)
    every["units"] = 1
    every["closes"] = every["urgent_from"] = UNLIMITED
    every["home"] = NONE
    of_tasks, of_sites, of_trucks = np.split(every, [len(tasks), len(tasks) + len(sites)])

    visit = ["node", "seconds", "opens", "closes", "shut_from", "shut_to"]
    _copy_fields(of_tasks, tasks, [*visit, "kg", "litres", "units", "urgent_from"])
    of_tasks["kind"] = [kinds[_Kind(task.services, task.pinned_to)] for task in tasks]
    of_tasks["penalty"] = [_penalty(task) for task in tasks]
    of_tasks["first_pattern"] = [patterns_at[tuple(task.patterns)] for task in tasks]
    of_tasks["pattern_count"] = [len(task.patterns) for task in tasks]
    of_tasks["home"][list(homes)] = list(homes.values())

    _copy_fields(of_sites, sites, visit)
    of_sites["site"] = range(len(sites))

    starts, ends = of_trucks[0::2], of_trucks[1::2]
    starts["node"] = [truck.start for truck in trucks]
    starts["kind"] = [kinds[_Kind(truck.aboard, None)] for truck in trucks]
    ends["node"] = [truck.end for truck in trucks]
    ends["closes"] = [truck.back_by for truck in trucks]
    ends["site"] = len(sites)
    return errands


def _penalty(task: Task) -> int:
    """Express stops are the last to be left out, and before them the pinned ones."""
    for_visits = _PENALTY * len(task.patterns[0].days)
    if task.is_express:
        return 4 * for_visits
    return for_visits if task.pinned_to is None else 2 * for_visits


def _most_loads(
    problem: Problem, carries: NDArray[np.bool_], kinds: NDArray[np.int32]
) -> NDArray[np.int64]:
    """For each task, on the smallest truck that could take it."""
    loads = np.ones(len(problem.tasks), np.int64)
    sizes: dict[int, list[Truck]] = {}
    for kind in set(kinds.tolist()):
        able = [problem.trucks[number] for number in np.flatnonzero(carries[:, kind]).tolist()]
        sizes[kind] = list({(truck.max_kg, truck.max_litres): truck for truck in able}.values())
    for index, task in enumerate(problem.tasks):
        if task.units > 1 and problem.sites:
            fitting = [units_per_load(truck, task) for truck in sizes[kinds[index]]]
            least = min(filter(None, fitting), default=task.units)
            loads[index] = min(-(-task.units // least), MOST_LOADS)
    return loads


def _blank_stops(
    problem: Problem, errands: Table[Errand], days: int, count: int
) -> Table[records.Stop]:
    stops = new_table(records.Stop, count)
    every = columns(stops)
    every["truck"] = OFF
    every["sibling"] = NONE
    # This chains the spare ones.
    every["next"] = np.arange(1, count + 1)

    trucks = problem.trucks
    first_of_trucks = len(problem.tasks) + len(problem.sites)
    used = [*np.repeat(range(len(problem.tasks)), days), *range(first_of_trucks, len(errands))]
    every["errand"][: len(used)] = used
    for name in ("node", "units", "kg", "litres", "seconds"):
        every[name][: len(used)] = columns(errands)[name][used]

    first_start = len(problem.tasks) * days
    starts, ends = every[first_start : len(used) : 2], every[first_start + 1 : len(used) : 2]
    starts["truck"] = ends["truck"] = range(len(trucks))
    starts["units"] = [truck.is_loaded for truck in trucks]
    # A truck that is overfull already can still unload.
    starts["kg"] = [min(truck.kg, truck.max_kg) for truck in trucks]
    starts["litres"] = [min(truck.litres, truck.max_litres) for truck in trucks]
    ends["units"] = 0
    ends["trip"] = range(first_start + 1, len(used), 2)
    return stops


def _routes(trucks: Sequence[Truck], first_start: int) -> Table[records.Route]:
    routes = new_table(records.Route, len(trucks))
    every = columns(routes)
    _copy_fields(every, trucks, ["max_kg", "max_litres", "day", "leaves", "back_by", "worked"])
    _copy_fields(every, trucks, ["break_seconds", "break_from", "break_due", "break_by"])
    every["start"] = first_start + 2 * np.arange(len(trucks))
    every["end"] = every["start"] + 1
    return routes


def _copy_fields(table: NDArray[Any], sources: Sequence[object], names: Sequence[str]) -> None:
    for name in names:
        table[name] = [min(getattr(source, name), UNLIMITED) for source in sources]
