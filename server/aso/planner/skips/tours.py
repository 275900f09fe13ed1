"""The best tippings and yard calls for one truck's jobs in a given order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aso.planner.model import Problem, Restock, Step, Truck
from aso.planner.rules import arrival_with_break, comes_first, start_after
from aso.planner.skips.cargo import Body
from aso.planner.skips.ways import State, Way, Ways

# In seconds of driving.
BROKEN_RULE = 100_000
_EXPRESS_SECOND = 2
# Of the different loads that a truck may have after a job, only the cheapest are followed.
_MOST_STATES = 8


class _Progress(NamedTuple):
    """One way through the first jobs."""

    cost: float
    time: int
    is_break_ahead: bool
    state: int
    way: Way | None = None
    before: "_Progress | None" = None


class Tour(NamedTuple):
    order: list[int]
    # Before each job, and after the last.
    stages: list[list[_Progress]]
    end: _Progress

    @property
    def cost(self) -> float:
        return self.end.cost

    @property
    def back_at(self) -> int:
        return self.end.time


def body_of(truck: Truck) -> Body:
    assert truck.slots
    return Body(truck.slots, truck.max_kg, truck.max_litres)


class Driver:
    """Makes one truck's tours. Unless `is_strict`, it breaks rules where it must, at a price."""

    def __init__(self, problem: Problem, truck: Truck, ways: Ways, is_strict: bool) -> None:
        self.truck = truck
        self.ways = ways
        self.start = ways.number_of(State(truck.start, truck.cargo))
        self._tasks = problem.tasks
        self._is_strict = is_strict
        self._is_first = [comes_first(truck, task) for task in problem.tasks]

    def tour(self, order: list[int], like: Tour | None = None) -> Tour | None:
        """None if it is strict and a rule is broken. What `like` has in common is not redone."""
        truck = self.truck
        if like:
            stages = like.stages[: 1 + _common_length(order, like.order)]
        else:
            stages = [[_Progress(0, truck.leaves, truck.break_seconds > 0, self.start)]]
        for position in range(len(stages) - 1, len(order)):
            task = order[position]
            is_put_off = (
                self._is_first[task] and position and not self._is_first[order[position - 1]]
            )
            stage = self._next_stage(stages[-1], task, broken=1 if is_put_off else 0)
            if not stage:
                return None
            stages.append(stage)
        end = min(self._ends(stages[-1]), key=_cost, default=None)
        return Tour(order, stages, end) if end else None

    def _next_stage(self, stage: list[_Progress], task: int, broken: int) -> list[_Progress]:
        best: dict[int, _Progress] = {}
        for before in stage:
            for way in self.ways.to_task(before.state, task):
                rival = best.get(way.state)
                if rival and rival.cost <= before.cost + way.cost:
                    continue
                time, is_break_ahead, late = self._drive(before, way)
                if self._is_strict and (late or broken or time > self.truck.back_by):
                    continue
                cost = before.cost + way.cost + BROKEN_RULE * (late + broken)
                if self._is_first[task]:
                    cost += _EXPRESS_SECOND * (time - self.truck.leaves)
                if not rival or cost < rival.cost:
                    best[way.state] = _Progress(cost, time, is_break_ahead, way.state, way, before)
        if len(best) > _MOST_STATES:
            return sorted(best.values(), key=_cost)[:_MOST_STATES]
        return list(best.values())

    def _ends(self, stage: list[_Progress]) -> Iterator[_Progress]:
        truck = self.truck
        for before in stage:
            for way in self.ways.to_end(before.state, truck.end):
                time, is_break_ahead, late = self._drive(before, way)
                time += self.ways.drive_from(way.state, truck.end)
                if is_break_ahead and time > truck.break_due:
                    time = arrival_with_break(truck, time)
                late += time > truck.back_by
                if not (late and self._is_strict):
                    cost = before.cost + way.cost + BROKEN_RULE * late
                    yield _Progress(cost, time, False, way.state, way, before)

    def _drive(self, before: _Progress, way: Way) -> tuple[int, bool, int]:
        """When it is through, whether the break is still ahead, and how many calls are late.

        The break comes as soon as it is due. `timetable` may later find it a better place.
        """
        truck = self.truck
        time = before.time
        is_break_ahead = before.is_break_ahead
        late = 0
        for _, hours, driving, stay in way.calls:
            starts = start_after(hours, time + driving)
            if is_break_ahead and (time >= truck.break_due or starts > truck.break_by):
                is_break_ahead = False
                starts = start_after(hours, arrival_with_break(truck, time + driving))
            late += starts > hours.closes
            time = starts + stay
        return time, is_break_ahead, late


def steps_in(tour: Tour) -> list[Step]:
    """Backwards, so that each yard loads the empties that the jobs after it take from there."""
    steps: list[Step] = []
    needed: Counter[int] = Counter()
    progress: _Progress | None = tour.end
    while progress and progress.way:
        if progress.way.from_yard is not None:
            needed[progress.way.from_yard] += 1
        for call in reversed(progress.way.calls):
            step = call.step
            if isinstance(step, Restock):
                aboard = Counter(step.leaves)
                step = Restock(step.yard, _sizes(needed - aboard), _sizes(aboard - needed))
                needed.clear()
            steps.append(step)
        progress = progress.before
    return steps[::-1]


def with_errands(problem: Problem, truck: Truck, order: list[int]) -> list[Step]:
    """These jobs, with all that must happen between them."""
    driver = Driver(problem, truck, Ways(problem, body_of(truck)), is_strict=False)
    tour = driver.tour(order)
    assert tour
    return steps_in(tour)


def _sizes(counts: Counter[int]) -> tuple[int, ...]:
    return tuple(sorted(counts.elements()))


def _cost(progress: _Progress) -> float:
    return progress.cost


def _common_length(one: Sequence[int], other: Sequence[int]) -> int:
    for position, (first, second) in enumerate(zip(one, other, strict=False)):
        if first != second:
            return position
    return min(len(one), len(other))
