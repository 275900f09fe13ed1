"""Joining tasks end to end into strings, pair by pair."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from aso.planner.kernel.neighbours import Neighbours
from aso.planner.kernel.records import NONE, Search, columns
from aso.planner.model import UNLIMITED, Problem, Truck
from aso.planner.rules import holds

# Two tasks, and the seconds between them.
Pair = tuple[int, int, int]


@dataclass(kw_only=True)
class String:
    first: int
    last: int
    services: frozenset[int]
    kg: int
    litres: int
    # From its first stop to its last.
    seconds: int
    # A truck that may carry it, of the usual size among those.
    truck: Truck
    tasks: list[int] = field(default_factory=list)


def length_of_day(truck: Truck) -> int:
    return truck.back_by - truck.leaves - truck.break_seconds


def single_strings(problem: Problem, s: Search) -> dict[int, String]:
    """By task, for those that fit into their usual truck."""
    kinds = columns(s.errands)["kind"].tolist()

    @cache
    def usual_truck(kind: int) -> Truck | None:
        able = [problem.trucks[number] for number in np.flatnonzero(s.carries[:, kind]).tolist()]
        able.sort(key=lambda truck: (truck.max_kg, truck.max_litres, length_of_day(truck)))
        return able[len(able) // 2] if able else None

    strings = {}
    for index, task in enumerate(problem.tasks):
        truck = usual_truck(kinds[index])
        if truck and holds(truck, task.kg, task.litres):
            strings[index] = String(
                first=index,
                last=index,
                services=task.services,
                kg=task.kg,
                litres=task.litres,
                seconds=task.seconds,
                truck=truck,
                tasks=[index],
            )
    return strings


def neighbour_pairs(
    s: Search, neighbours: Neighbours, by_saving: bool, within: float = UNLIMITED
) -> Iterator[Pair]:
    """The nearest first, or those that save most beside a trip to each."""
    tasks, ranks = np.nonzero((neighbours.tasks != NONE) & (neighbours.seconds <= within))
    others = neighbours.tasks[tasks, ranks]
    apart = neighbours.seconds[tasks, ranks]
    remoteness = columns(s.errands)["remoteness"]
    costs = apart - remoteness[tasks] - remoteness[others] if by_saving else apart
    order = np.argsort(costs, kind="stable")
    # In pieces, since a city's pairs would take 100 MB as Python's numbers.
    for some in np.array_split(order, 1 + len(order) // 20_000):
        yield from zip(
            tasks[some].tolist(), others[some].tolist(), apart[some].tolist(), strict=True
        )


def joined_strings(
    ends: dict[int, String], pairs: Iterable[Pair], may_join: Callable[[String], bool]
) -> list[String]:
    """`ends` has each string under its first task and its last, and is kept so.

    `may_join` sees the string that a pair would make, but for its list of tasks.
    """
    for task, other, apart in pairs:
        if task not in ends or other not in ends or ends[task] is ends[other]:
            continue
        head, tail = ends[task], ends[other]
        joined = String(
            first=head.last if head.first == task else head.first,
            last=tail.last if tail.first == other else tail.first,
            services=head.services | tail.services,
            kg=head.kg + tail.kg,
            litres=head.litres + tail.litres,
            seconds=head.seconds + apart + tail.seconds,
            truck=head.truck,
        )
        if not may_join(joined):
            continue
        joined.tasks = head.tasks if head.last == task else head.tasks[::-1]
        joined.tasks += tail.tasks if tail.first == other else reversed(tail.tasks)
        del ends[task], ends[other]
        ends[joined.first] = ends[joined.last] = joined
    return [string for task, string in ends.items() if string.first == task]
