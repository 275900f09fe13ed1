"""A day's trucks in two fleets, those for skips and the others, each with a problem of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aso.planner.model import MOST_LOOSE_ON_SKIP_TRUCKS, Collect, Problem, Step, Wishes
from aso.planner.rules import may_carry

_NO_TRUCK = -1


@dataclass(frozen=True)
class Fleet:
    whole: Problem
    # Their indexes in the whole problem.
    trucks: list[int]
    tasks: list[int]

    @property
    def problem(self) -> Problem:
        numbers = {truck: number for number, truck in enumerate(self.trucks)}
        tasks = []
        for task in (self.whole.tasks[index] for index in self.tasks):
            if task.pinned_to is not None:
                task = replace(task, pinned_to=numbers.get(task.pinned_to, _NO_TRUCK))
            tasks.append(task)
        trucks = [self.whole.trucks[truck] for truck in self.trucks]
        return replace(self.whole, tasks=tasks, trucks=trucks)

    def own_wishes(self, wishes: Wishes) -> Wishes:
        if not wishes.given:
            return wishes
        numbers = {task: number for number, task in enumerate(self.tasks)}
        given = [_renumbered(wishes.given[truck], numbers) for truck in self.trucks]
        return replace(wishes, given=given)

    def in_whole(self, routes: Sequence[Sequence[Step]]) -> dict[int, list[Step]]:
        """By truck."""
        indexes = dict(enumerate(self.tasks))
        return {
            truck: _renumbered(steps, indexes)
            for truck, steps in zip(self.trucks, routes, strict=True)
        }


def skips_and_others(problem: Problem) -> tuple[Fleet, Fleet]:
    """Loose waste goes to the skip trucks only if no other may take it."""
    for_skips = [number for number, truck in enumerate(problem.trucks) if truck.slots]
    others = [number for number, truck in enumerate(problem.trucks) if not truck.slots]

    def may_take(trucks: Sequence[int], index: int) -> bool:
        return any(may_carry(problem.trucks[n], n, problem.tasks[index]) for n in trucks)

    indexes = range(len(problem.tasks))
    jobs = [index for index in indexes if problem.tasks[index].skip]
    loose = [index for index in indexes if not problem.tasks[index].skip]
    only_theirs = [n for n in loose if may_take(for_skips, n) and not may_take(others, n)]
    theirs = {*jobs, *only_theirs[: MOST_LOOSE_ON_SKIP_TRUCKS * len(for_skips)]}
    return (
        Fleet(problem, for_skips, sorted(theirs)),
        Fleet(problem, others, [index for index in indexes if index not in theirs]),
    )


def _renumbered(steps: Sequence[Step], numbers: dict[int, int]) -> list[Step]:
    """Without the tasks that have no number."""
    kept: list[Step] = []
    for step in steps:
        if not isinstance(step, Collect):
            kept.append(step)
        elif step.task in numbers:
            kept.append(Collect(numbers[step.task], step.units))
    return kept
