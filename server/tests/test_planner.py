"""The planner alone, on seeded random days, held to the checker."""

import os
from dataclasses import replace
from itertools import pairwise, permutations
from random import Random

import numpy as np
import pytest

from aso.planner.checker import faults_of
from aso.planner.model import UNLIMITED, Plan, Problem, Site, Task, Truck
from aso.planner.planning import plan_day

HOUR = 3600
SEEDS = range(int(os.environ.get("ASO_TEST_SEEDS", 25)))


def town(random, size):
    """One-way streets make the times differ by direction."""
    points = np.array([[random.uniform(0, 900) for _ in "xy"] for _ in range(size)])
    detours = np.array([[random.uniform(1, 1.4) for _ in points] for _ in points])
    return (np.linalg.norm(points[:, None] - points, axis=2) * detours).astype(np.int32)


def random_day(random):
    def services():
        return frozenset(random.sample(range(3), random.randint(1, 3)))

    def hours():
        opens = random.randint(6, 12) * HOUR
        return (
            {"opens": opens, "closes": opens + random.randint(1, 8) * HOUR // 2}
            if random.random() < 0.3
            else {}
        )

    def truck():
        shift = {
            "leaves": 6 * HOUR,
            "back_by": random.randint(8, 15) * HOUR,
            "break_after": 9 * HOUR,
        }
        limits = {
            "max_kg": random.choice([500, 1500, UNLIMITED]),
            "max_litres": random.choice([4000, UNLIMITED]),
        }
        state = {"kg": random.choice([0, 0, 480]), "break_seconds": random.choice([0, 1800])}
        return Truck(random.choice([0, 1]), 0, services=services(), **shift, **limits, **state)

    trucks = [truck() for _ in range(random.randint(1, 4))]
    tasks = [
        Task(
            node,
            random.randint(60, 1500),
            random.randint(0, 520),
            random.randint(0, 1100),
            frozenset([random.randrange(3)]),
            **hours(),
            is_express=random.random() < 0.1,
            pinned_to=random.randrange(len(trucks)) if random.random() < 0.1 else None,
        )
        for node in range(5, random.randint(6, 50))
    ]
    sites = [
        Site(node, 600, random.choice([None, services()]), **hours())
        for node in range(2, random.randint(2, 5))
    ]
    return Problem(town(random, 50), tasks, trucks, sites)


def driving(problem, plan):
    return sum(
        problem.seconds[leg]
        for route in plan.routes
        for leg in pairwise([0, *(visit.node for visit in route)])
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_every_plan_is_valid(seed):
    problem = random_day(Random(seed))
    assert faults_of(problem, plan_day(problem, 0.1, balance=seed % 2 == 0, seed=seed)) == []


@pytest.mark.parametrize(
    ("task", "truck", "site", "fault"),
    [
        ({"kg": 11}, {"max_kg": 10}, {}, "overloaded"),
        ({"litres": 11}, {"max_litres": 10}, {}, "overloaded"),
        ({"closes": 1}, {}, {}, "its hours"),
        ({"pinned_to": 1}, {}, {}, "may not take"),
        ({}, {"services": frozenset()}, {}, "may not take"),
        ({}, {"back_by": 1}, {}, "end of its shift"),
        ({}, {"break_after": -1, "break_seconds": 60}, {}, "no break"),
        ({}, {}, {"services": frozenset([2])}, "does not take"),
        ({}, {}, {"closes": 1}, "misses site"),
    ],
)
def test_the_checker_catches_each_kind_of_fault(task, truck, site, fault):
    paper = frozenset([1])
    problem = Problem(
        town(Random(0), 3), [Task(1, services=paper)], [Truck(0, 0, services=paper)], [Site(2)]
    )
    plan = plan_day(problem, 0.1)
    [tasks, trucks, sites] = (
        [replace(each[0], **new)]
        for each, new in ((problem.tasks, task), (problem.trucks, truck), (problem.sites, site))
    )
    assert fault in " ".join(faults_of(Problem(problem.seconds, tasks, trucks, sites), plan))
    assert faults_of(problem, Plan([[]])) == ["task 0 appears 0 times"]


@pytest.mark.parametrize("seed", range(3))
def test_a_small_route_is_the_shortest_of_all(seed):
    problem = Problem(town(Random(seed), 8), [Task(node) for node in range(1, 8)], [Truck(0, 0)])
    best = min(
        sum(problem.seconds[leg] for leg in pairwise([0, *order, 0]))
        for order in permutations(range(1, 8))
    )
    assert driving(problem, plan_day(problem, 30)) == best


@pytest.mark.slow
def test_work_is_shared_unless_balance_is_off():
    problem = Problem(
        town(Random(1), 19), [Task(node, 900) for node in range(1, 19)], [Truck(0, 0)] * 3
    )
    fair, short = (plan_day(problem, 30, balance) for balance in (True, False))
    hours = [route[-1].leaves for route in fair.routes]
    assert max(hours) < 1.25 * min(hours)
    assert sorted(map(len, short.routes)) == [0, 0, 19]


def test_an_overfull_day_keeps_the_express_stop_and_fills_the_truck():
    tasks = [Task(node, HOUR, is_express=node == 12) for node in range(1, 13)]
    problem = Problem(town(Random(2), 13) // 20, tasks, [Truck(0, 0, back_by=5 * HOUR + 1200)])
    plan = plan_day(problem, 30)
    assert (plan.routes[0][0].task, list(plan.left.values())) == (11, ["noRoom"] * 7)
