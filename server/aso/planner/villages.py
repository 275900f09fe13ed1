"""A smaller problem in which stops that lie close together are one task.

Steps that move a few stops cannot take a village to another truck or day, and its stops have no
neighbours outside it. So where much driving is between villages, those are planned first.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from aso.planner.kernel.records import Search
from aso.planner.legs import leg
from aso.planner.loading import whole
from aso.planner.model import Collect, Pattern, Problem, Step, Task, Unload
from aso.planner.rules import holds
from aso.planner.strings import (
    String,
    joined_strings,
    length_of_day,
    neighbour_pairs,
    single_strings,
)
from aso.planner.terrain import Terrain

# A leg between villages is this many times the usual one, and at least so many seconds.
_LONG = 8
_LEAST_LONG = 30
# The share of the driving between stops that long legs must have.
_WORTH_IT = 0.1
# A task is at most this part of a truck's load or day, so that trucks still fill well.
_PIECES_IN_A_TRUCK = 5


@dataclass(frozen=True)
class Villages:
    whole: Problem
    problem: Problem
    # For each of its tasks, those of the whole problem, in an order of driving.
    members: Sequence[Sequence[int]]

    def shrunk(self, steps: Sequence[Step]) -> list[Step]:
        numbers = self._numbers
        return [
            whole(self.problem, numbers[step.task]) if isinstance(step, Collect) else step
            for step in steps
        ]

    def expanded(self, steps: Sequence[Step], start: int) -> list[Step]:
        """Each village is entered at its nearer end."""
        tasks, legs = self.whole.tasks, self.whole.legs
        expanded: list[Step] = []
        node = start
        for step in steps:
            if isinstance(step, Unload):
                expanded.append(step)
                node = self.whole.sites[step.site].node
            if not isinstance(step, Collect):
                continue
            members = self.members[step.task]
            if leg(legs, node, tasks[members[-1]].node) < leg(legs, node, tasks[members[0]].node):
                members = members[::-1]
            if len(members) == 1:
                expanded.append(step._replace(task=members[0]))
            else:
                expanded += [whole(self.whole, task) for task in members]
            node = tasks[members[-1]].node
        return expanded

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {task: number for number, tasks in enumerate(self.members) for task in tasks}


def find_villages(
    problem: Problem,
    s: Search,
    terrain: Terrain,
    routes: Sequence[Sequence[Step]],
    homes: Mapping[int, int],
) -> Villages | None:
    """None if these routes, which may be any fair ones, drive little between villages."""
    lengths = _legs_between_stops(problem, routes)
    long = max(_LONG * median(lengths or [0]), _LEAST_LONG)
    if sum(length for length in lengths if length > long) <= _WORTH_IT * sum(lengths):
        return None

    def likeness(index: int) -> object:
        task = problem.tasks[index]
        days = tuple(pattern.days for pattern in task.patterns)
        return (
            replace(task, node=0, seconds=0, kg=0, litres=0, units=1, patterns=()),
            days,
            homes.get(index),
        )

    kinds: dict[object, int] = {}
    kind_of = [kinds.setdefault(likeness(index), len(kinds)) for index in range(len(problem.tasks))]

    def may_join(joined: String) -> bool:
        is_alike = kind_of[joined.first] == kind_of[joined.last]
        kg, litres = _PIECES_IN_A_TRUCK * joined.kg, _PIECES_IN_A_TRUCK * joined.litres
        is_short = _PIECES_IN_A_TRUCK * joined.seconds <= length_of_day(joined.truck)
        return is_alike and is_short and holds(joined.truck, kg, litres)

    singles = single_strings(problem, s)
    pairs = neighbour_pairs(s, terrain.neighbours, by_saving=False, within=long)
    strings = joined_strings(singles.copy(), pairs, may_join)
    if len(strings) > len(singles) / 2:
        return None
    alone = [[index] for index in range(len(problem.tasks)) if index not in singles]
    tasks = [_as_one_task(problem, string) for string in strings]
    tasks += [problem.tasks[index] for [index] in alone]
    return Villages(
        problem, replace(problem, tasks=tasks), [*(each.tasks for each in strings), *alone]
    )


def _legs_between_stops(problem: Problem, routes: Sequence[Sequence[Step]]) -> list[int]:
    lengths = []
    for steps in routes:
        for step, following in pairwise(steps):
            if isinstance(step, Collect) and isinstance(following, Collect):
                nodes = problem.tasks[step.task].node, problem.tasks[following.task].node
                lengths.append(leg(problem.legs, *nodes))
    return lengths


def _as_one_task(problem: Problem, string: String) -> Task:
    members = [problem.tasks[index] for index in string.tasks]
    middle = members[len(members) // 2]
    if len(members) == 1:
        return middle
    patterns = [
        Pattern(pattern.days, moves=sum(task.patterns[number].moves for task in members))
        for number, pattern in enumerate(middle.patterns)
    ]
    return replace(
        middle,
        seconds=string.seconds,
        kg=string.kg,
        litres=string.litres,
        units=1,
        patterns=patterns,
    )
