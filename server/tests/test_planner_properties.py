"""The planner alone, on seeded random days, held to the checker and to brute force."""

import os
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from aso.planner import dividing
from aso.planner.checker import faults_of
from aso.planner.compiling import INSTALLED, INTERPRETED, compiled
from aso.planner.fitting import with_all_tasks
from aso.planner.legs import leg
from aso.planner.model import (
    Collect,
    Pattern,
    Plan,
    Problem,
    Site,
    Task,
    Truck,
    Unload,
    Visit,
    steps_of,
)
from tests.support.planning import HOUR, driving, plan, random_problem, town

SEEDS = range(int(os.environ.get("ASO_TEST_SEEDS", 25)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("days", [1, 3])
def test_every_plan_is_valid_and_no_worse_for_being_planned_again(seed, days):
    problem = random_problem(Random(seed), days=days)
    first = plan(problem, steps=1000, seed=seed, is_fair=seed % 2 == 0)
    kept = plan(problem, steps=0, given=steps_of(first))
    assert kept.left.keys() <= first.left.keys()
    if kept.left == first.left:
        assert driving(problem, kept) == driving(problem, first)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_given_plan_becomes_a_valid_one(seed):
    random = Random(seed)
    problem = random_problem(random, days=1 + seed % 2)
    steps = [Collect(index, random.randint(1, 3)) for index in range(len(problem.tasks))]
    steps += [Unload(index) for index in range(len(problem.sites))]
    given = [random.choices(steps, k=20) for _ in problem.trucks]
    assert plan(problem, steps=seed % 3 * 100, given=given, move_cost=600).routes


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_cores_that_share_a_large_day_keep_every_rule(seed, monkeypatch):
    monkeypatch.setattr(dividing, "_LEAST_TASKS", 50)
    monkeypatch.setattr(dividing, "_WORTH_ANY_PARTING", 1)
    random = Random(seed)
    days = [random_problem(random, most_tasks=60, most_trucks=9) for _ in range(20)]
    tasks = [replace(task, seconds=60, pinned_to=None) for day in days for task in day.tasks]
    trucks = [truck for day in days[:4] for truck in day.trucks]
    problem = Problem(days[0].legs, tasks, trucks, [Site(2, 600), *days[0].sites])
    assert len(plan(problem, cores=3, is_fair=seed % 2 == 0).left) < len(tasks) / 2


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_day_in_villages_keeps_every_rule(seed):
    random = Random(seed)
    problem = random_problem(random, most_tasks=12, days=1 + seed % 2)
    small = [replace(task, seconds=30, kg=10, litres=20, units=1) for task in problem.tasks]
    problem = replace(problem, tasks=[*problem.tasks, *small * 12])
    assert plan(problem, steps=500, is_fair=seed % 4 == 0).routes


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_python_finds_the_very_plan_that_the_compiled_search_does(seed):
    problem = random_problem(Random(seed), most_tasks=12, days=1 + seed % 2)
    options = {"steps": 40, "cores": 1, "is_fair": True}
    assert plan(problem, kernel=INTERPRETED, **options) == plan(problem, **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_route_holds_every_task_and_keeps_the_order_that_it_is_given(seed):
    random = Random(seed)
    problem = random_problem(random, most_tasks=20, most_trucks=1)
    truck = replace(problem.trucks[0], services=frozenset(range(3)), kg=0, aboard=frozenset())
    problem = replace(problem, trucks=[truck])
    order = random.sample(range(len(problem.tasks)), len(problem.tasks) // 2)
    given = [Collect(index, problem.tasks[index].units) for index in order]
    steps = with_all_tasks(problem, compiled(INSTALLED), given)
    collects = [step for step in steps if isinstance(step, Collect)]
    for index, task in enumerate(problem.tasks):
        assert sum(step.units for step in collects if step.task == index) == task.units
    assert list(dict.fromkeys(step.task for step in collects if step.task in order)) == order


def ways_to_drive(problem, truck, order):
    """Each choice of unloadings and of the break's place, timed as early as can be."""
    stops = [None, *range(len(problem.sites))]
    for sites in product(stops, repeat=len(order)):
        calls = []
        for task, site in zip(order, sites, strict=True):
            calls += [(task, None)] + ([] if site is None else [(None, site)])
        for rest_before in range(-1, len(calls) + 1 if truck.break_seconds else 0):
            yield timed(problem, truck, [*calls, (None, None)], rest_before)


def timed(problem, truck, calls, rest_before):
    visits = []
    node, time = truck.start, truck.leaves
    for position, (task, site) in enumerate(calls):
        target = Site(truck.end)
        if (task, site) != (None, None):
            target = problem.sites[site] if task is None else problem.tasks[task]
        time += leg(problem.legs, node, target.node)
        rest = truck.break_seconds if position == rest_before else 0
        time = max(max(time, truck.break_from if rest else 0) + rest, target.opens)
        if target.shut_from < time < target.shut_to:
            time = target.shut_to
        units = int(task is not None)
        visits.append(Visit(target.node, time, time + target.seconds, task, units, site, rest))
        node, time = target.node, time + target.seconds
    return visits


def cost_of(problem, truck, route):
    unloading = sum(problem.sites[v.site].seconds // 10 for v in route if v.site is not None)
    return driving(replace(problem, trucks=[truck]), Plan([route])) + unloading


def cheapest_route(problem, truck, tasks):
    alone = replace(problem, trucks=[truck])
    left = {index: None for index in range(len(problem.tasks)) if index not in tasks}
    routes = (
        route for order in permutations(tasks) for route in ways_to_drive(alone, truck, order)
    )
    valid = (route for route in routes if not faults_of(alone, Plan([route], left)))
    return min((cost_of(problem, truck, route) for route in valid), default=None)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tiny_day_is_planned_as_well_as_by_trying_everything(seed):
    problem = random_problem(Random(seed), most_tasks=12, most_trucks=2, most_units=1)
    tasks = [replace(task, is_express=False, pinned_to=None) for task in problem.tasks[:3]]
    empty = {"start": 0, "kg": 0, "aboard": frozenset(), "services": frozenset(range(3))}
    trucks = [replace(truck, **empty) for truck in problem.trucks]
    problem = replace(problem, tasks=tasks, trucks=trucks, sites=problem.sites[:2])

    known = {}
    outcomes = []
    for takers in product([None, *range(len(trucks))], repeat=len(tasks)):
        costs = []
        for number, truck in enumerate(trucks):
            own = tuple(index for index, taker in enumerate(takers) if taker == number)
            if (number, own) not in known:
                known[number, own] = cheapest_route(problem, truck, own) if own else 0
            costs.append(known[number, own])
        if None not in costs:
            outcomes.append((takers.count(None), sum(costs)))

    found = plan(problem)
    costs = [cost_of(problem, *each) for each in zip(trucks, found.routes, strict=True)]
    assert (len(found.left), sum(costs)) == min(outcomes)


@pytest.mark.parametrize("seed", range(3))
def test_a_small_route_is_the_shortest_of_all(seed):
    problem = Problem(town(Random(seed), 8), [Task(node) for node in range(1, 8)], [Truck(0, 0)])
    table = problem.legs.known.tolist()
    best = min(
        sum(table[start][end] for start, end in zip([0, *order], [*order, 0], strict=True))
        for order in permutations(range(1, 8))
    )
    assert driving(problem, plan(problem)) == best


@pytest.mark.parametrize(
    ("task", "truck", "site", "fault"),
    [
        ({"kg": 11}, {"max_kg": 10}, {}, "overloaded"),
        ({"litres": 11}, {"max_litres": 10}, {}, "overloaded"),
        ({"closes": 1}, {}, {}, "its hours"),
        ({"shut_to": HOUR}, {}, {}, "its hours"),
        ({"pinned_to": 1}, {}, {}, "may not take"),
        ({"units": 2}, {}, {}, "not collected whole"),
        ({"patterns": [Pattern(frozenset([1]))]}, {}, {}, "on the days [0]"),
        ({}, {"services": frozenset()}, {}, "may not take"),
        ({}, {"back_by": 1}, {}, "end of its shift"),
        ({}, {"break_due": -1, "break_seconds": 60}, {}, "no break"),
        ({}, {}, {"services": frozenset([2])}, "does not take"),
        ({}, {}, {"closes": 1}, "misses site"),
    ],
)
def test_the_checker_catches_each_kind_of_fault(task, truck, site, fault):
    paper = frozenset([1])
    problem = Problem(
        town(Random(0), 3), [Task(1, services=paper)], [Truck(0, 0, services=paper)], [Site(2)]
    )
    changed = Problem(
        problem.legs,
        [replace(problem.tasks[0], **task)],
        [replace(problem.trucks[0], **truck)],
        [replace(problem.sites[0], **site)],
    )
    assert fault in " ".join(faults_of(changed, plan(problem)))
    assert faults_of(problem, Plan([[]])) == ["task 0 is done on the days []"]


def test_the_checker_wants_express_stops_first():
    problem = Problem(town(Random(0), 3), [Task(1), Task(2)], [Truck(0, 0)])
    found = plan(problem)
    second = found.routes[0][1].task
    tasks = [replace(task, is_express=n == second) for n, task in enumerate(problem.tasks)]
    assert "before the express" in " ".join(faults_of(replace(problem, tasks=tasks), found))
