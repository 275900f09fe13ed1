"""Ruin and recreate for skip trucks. It chooses the jobs' order, and `tours.py` does the rest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import NamedTuple

from aso.planner.effort import Effort, Listener, Pace
from aso.planner.legs import nearness
from aso.planner.model import Problem, Step, Wishes, tasks_in
from aso.planner.rules import holds, may_carry, takes
from aso.planner.skips.tours import BROKEN_RULE, Driver, Tour, body_of, steps_in, with_errands
from aso.planner.skips.ways import Ways

HOUR = 3600
# In seconds of driving, as in the search for bins.
_LEFT_OUT = 1_000_000
# A step here does the work of about this many of the compiled search.
_COMPILED_STEPS_IN_ONE = 10
# As shares of what a job costs on average.
_FIRST_HEAT = 0.08
_LAST_HEAT = 0.005
_LONGEST_STRING = 4
_MOST_STRINGS = 3
# The gaps that look best are worked out exactly, until so many have fitted or have been tried.
_ENOUGH_FITTING_GAPS = 3
_MOST_TRIED_GAPS = 12
_MOST_TRIED_TRUCKS = 8
_CHANCE_OF_BLINK = 0.05
_WEIGHT_OF_FAIRNESS = 1.0
_LONGEST_FAIR_SHIFT = 12 * HOUR


class _Plan(NamedTuple):
    # By truck. It lacks one that cannot even get home in time.
    tours: dict[int, Tour]
    left: list[int]


class _Gap(NamedTuple):
    estimate: float
    truck: int
    position: int


def search_skips(
    problem: Problem,
    effort: Effort,
    wishes: Wishes,
    listener: Listener = lambda share: None,
    takes_all: bool = False,
) -> list[list[Step]]:
    """For each truck. With `takes_all`, it breaks a rule rather than leave a task out."""
    steps = effort.steps and math.ceil(effort.steps / _COMPILED_STEPS_IN_ONE)
    pace = Pace(replace(effort, steps=steps))
    search = _Search(problem, wishes, Random(effort.seed), takes_all)
    pace.start(enough_steps=100 + 20 * len(problem.tasks) ** 2, seconds_to_spare=0)
    tours = search.cooled(search.first_plan(), pace, listener).tours
    return [
        steps_in(tours[number]) if number in tours else with_errands(problem, truck, [])
        for number, truck in enumerate(problem.trucks)
    ]


class _Search:
    def __init__(self, problem: Problem, wishes: Wishes, random: Random, takes_all: bool) -> None:
        self._problem = problem
        self._wishes = wishes
        self._random = random
        self._takes_all = takes_all
        ways_of = cache(partial(Ways, problem))
        self._drivers = [
            Driver(problem, truck, ways_of(body_of(truck)), is_strict=not takes_all)
            for truck in problem.trucks
        ]
        self._homes = {
            task: truck for truck, steps in enumerate(wishes.given) for task in tasks_in(steps)
        }
        self._takers = [self._takers_of(task) for task in range(len(problem.tasks))]
        self._neighbours = cache(self._by_nearness)

    def first_plan(self) -> _Plan:
        """The given one, less what breaks a rule, and with what is missing fitted in."""
        tours = {}
        for truck, driver in enumerate(self._drivers):
            tour = driver.tour([])
            if tour is None:
                continue
            for task in tasks_in(self._wishes.given[truck] if self._wishes.given else []):
                if truck in self._takers[task] and self._homes[task] == truck:
                    tour = driver.tour([*tour.order, task], like=tour) or tour
            tours[truck] = tour
        placed = {task for tour in tours.values() for task in tour.order}
        missing = [
            task for task, trucks in enumerate(self._takers) if trucks and task not in placed
        ]
        missing.sort(key=self._price_of_leaving, reverse=True)
        return _Plan(tours, [task for task in missing if not self._insert(tours, task, math.inf)])

    def cooled(self, plan: _Plan, pace: Pace, listener: Listener) -> _Plan:
        placed = sum(len(tour.order) for tour in plan.tours.values())
        if not placed:
            return plan
        # Broken rules are in the cost too, and must not heat the search.
        usual = min(sum(tour.cost for tour in plan.tours.values()) / placed, HOUR)
        usual *= 1 + 2 * _WEIGHT_OF_FAIRNESS * self._wishes.is_fair
        best = plan
        cost = best_cost = self._cost(plan)
        steps = 0
        while (done := pace.share_done(steps)) < 1:
            steps += 1
            heat = usual * _FIRST_HEAT * (_LAST_HEAT / _FIRST_HEAT) ** done
            changed = self._changed(plan)
            changed_cost = self._cost(changed) if changed else math.inf
            if changed and changed_cost <= cost - heat * math.log(1 - self._random.random()):
                plan, cost = changed, changed_cost
                if cost < best_cost:
                    best, best_cost = plan, cost
            if steps % 100 == 0:
                listener(done)
        return best

    def _changed(self, plan: _Plan) -> _Plan | None:
        """None if it is no plan within the rules."""
        orders = {truck: tour.order for truck, tour in plan.tours.items()}
        taken = self._ruin(orders)
        tours = {}
        for truck, order in orders.items():
            old = plan.tours[truck]
            tour = old if order is old.order else self._drivers[truck].tour(order, like=old)
            if tour is None:
                return None
            tours[truck] = tour
        # Of many that are left, only a few get another try.
        left = self._random.sample(plan.left, len(plan.left))
        taken += left[:2]
        self._random.shuffle(taken)
        unplaced = [task for task in taken if not self._insert(tours, task, _MOST_TRIED_GAPS)]
        return _Plan(tours, left[2:] + unplaced)

    def _ruin(self, orders: dict[int, list[int]]) -> list[int]:
        """Takes strings out around one job and its neighbours."""
        random = self._random
        truck_of = {task: truck for truck, order in orders.items() for task in order}
        taken: list[int] = []
        seed = random.choice(list(truck_of)) if truck_of else None
        for _ in range(random.randint(1, _MOST_STRINGS)):
            if seed is None:
                break
            order = orders[truck_of[seed]]
            length = random.randint(1, _LONGEST_STRING)
            start = max(0, order.index(seed) - random.randrange(length))
            taken += order[start : start + length]
            orders[truck_of[seed]] = order[:start] + order[start + length :]
            others = [task for task in self._neighbours(seed) if task in truck_of]
            others = [task for task in others if task not in taken]
            seed = others[int(len(others) * random.random() ** 3)] if others else None
        return taken

    def _insert(self, tours: dict[int, Tour], task: int, most_tries: float) -> bool:
        options: list[tuple[float, int, int, Tour]] = []
        fitting = 0
        for tries, gap in enumerate(self._gaps_for(task, tours)):
            if tries >= most_tries or fitting == _ENOUGH_FITTING_GAPS:
                break
            old = tours[gap.truck]
            order = [*old.order[: gap.position], task, *old.order[gap.position :]]
            tour = self._drivers[gap.truck].tour(order, like=old)
            if tour:
                added = self._tour_cost(gap.truck, tour) - self._tour_cost(gap.truck, old)
                options.append((added, tries, gap.truck, tour))
                fitting += added < BROKEN_RULE / 2
        if options:
            *_, truck, tour = min(options)
            tours[truck] = tour
        return bool(options)

    def _gaps_for(self, task: int, tours: dict[int, Tour]) -> Iterator[_Gap]:
        """Those that look best first, among a few trucks at a time."""
        trucks = [truck for truck in self._takers[task] if truck in tours]
        if len(trucks) > _MOST_TRIED_TRUCKS:
            self._random.shuffle(trucks)
            near = set(self._neighbours(task)[:_MOST_TRIED_TRUCKS])
            trucks.sort(key=lambda truck: near.isdisjoint(tours[truck].order))
        for first in range(0, len(trucks), _MOST_TRIED_TRUCKS):
            some = trucks[first : first + _MOST_TRIED_TRUCKS]
            gaps = [gap for truck in some for gap in self._gaps_in(truck, tours[truck], task)]
            yield from sorted(gaps)

    def _gaps_in(self, truck: int, tour: Tour, task: int) -> Iterator[_Gap]:
        """Estimated as if nothing but the job before decided what the truck has aboard."""
        driver = self._drivers[truck]
        ways = driver.ways
        after = ways.usual_state_after(task)
        seconds = self._problem.tasks[task].seconds
        besides = self._move_cost(task, truck)
        # The estimate may be too high, so half of it must fit.
        slack = 2 * (driver.truck.back_by - tour.back_at - seconds)
        has_hours = any(self._problem.tasks[each].is_limited for each in tour.order)
        states = [driver.start, *map(ways.usual_state_after, tour.order)]
        for position, state in enumerate(states):
            added = ways.to_task(state, task)[0].cost
            if position < len(tour.order):
                onward = tour.order[position]
                added += ways.to_task(after, onward)[0].cost - ways.to_task(state, onward)[0].cost
            else:
                end = driver.truck.end
                added += ways.to_end(after, end)[0].cost - ways.to_end(state, end)[0].cost
            if added > slack and not has_hours and tour.order and not self._takes_all:
                continue
            if self._random.random() < _CHANCE_OF_BLINK:
                added += HOUR
            unfair = self._unfairness(truck, tour.back_at + seconds + added)
            yield _Gap(
                added + besides + unfair - self._unfairness(truck, tour.back_at), truck, position
            )

    def _cost(self, plan: _Plan) -> float:
        driven = sum(self._tour_cost(truck, tour) for truck, tour in plan.tours.items())
        return driven + sum(map(self._price_of_leaving, plan.left))

    def _tour_cost(self, truck: int, tour: Tour) -> float:
        cost = tour.cost + self._unfairness(truck, tour.back_at)
        if self._wishes.move_cost:
            cost += sum(self._move_cost(task, truck) for task in tour.order)
        return cost

    def _move_cost(self, task: int, truck: int) -> int:
        return self._wishes.move_cost if self._homes.get(task, truck) != truck else 0

    def _unfairness(self, number: int, back_at: float) -> float:
        """Its sum is least when all trucks work the same share of their shifts."""
        if not self._wishes.is_fair:
            return 0
        truck = self._problem.trucks[number]
        began = truck.leaves - truck.worked
        shift = max(1, min(truck.back_by - began, _LONGEST_FAIR_SHIFT))
        # The break is no work, or a truck would be sent home just before it.
        rest = min(max(0, back_at - truck.break_due), truck.break_seconds)
        return _WEIGHT_OF_FAIRNESS * (back_at - rest - began) ** 2 / shift

    def _price_of_leaving(self, index: int) -> int:
        task = self._problem.tasks[index]
        return _LEFT_OUT * (4 if task.is_express else 2 if task.pinned_to is not None else 1)

    def _takers_of(self, index: int) -> Sequence[int]:
        problem = self._problem
        task = problem.tasks[index]
        if self._takes_all:
            return range(len(problem.trucks))
        has_site = any(takes(site, task.services) for site in problem.sites)
        if task.has_waste and problem.sites and not has_site:
            return ()
        return [
            number
            for number, truck in enumerate(problem.trucks)
            if may_carry(truck, number, task) and holds(truck, task.kg, task.litres)
        ]

    def _by_nearness(self, index: int) -> list[int]:
        tasks = self._problem.tasks
        legs = self._problem.legs
        others = [other for other in range(len(tasks)) if other != index]
        return sorted(
            others, key=lambda other: nearness(legs, tasks[index].node, tasks[other].node)
        )
