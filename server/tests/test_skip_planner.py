"""The planner alone, on days of skips."""

import os
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from aso.planner.checker import faults_of
from aso.planner.compiling import INTERPRETED
from aso.planner.fitting import with_all_tasks
from aso.planner.legs import whole_table
from aso.planner.loading import whole
from aso.planner.model import (
    BringBack,
    Collect,
    LeftReason,
    Plan,
    Problem,
    Restock,
    Site,
    Task,
    Truck,
    Unload,
    steps_of,
    tasks_in,
)
from aso.planner.timetable import timetable
from tests.support.planning import HOUR, driving, plan
from tests.support.skip_days import (
    CHAIN_LOADER,
    HOOK_LIFT,
    WITH_TRAILER,
    YARD,
    day_with_every_rule,
    each_from_the_yard,
    haulers_day,
    job,
    least_driving,
    skip_truck,
)

SEEDS = range(int(os.environ.get("ASO_TEST_SEEDS", 25)))
# The yard, two sites, and then the customers, along one road.
POSITIONS = np.array([0, 2000, 2500, 1000, 1100, 1200, 1300])
ROAD = whole_table(abs(POSITIONS[:, None] - POSITIONS))
SITES = (Site(1, 600),)


def day(tasks, slots=HOOK_LIFT, sites=SITES, **truck):
    return Problem(ROAD, tasks, [skip_truck(slots, **truck)], sites, [YARD])


def steps(problem):
    found = plan(problem, steps=2000)
    assert not found.left
    return steps_of(found)[0]


def test_a_hook_lift_fetches_each_empty_skip_and_a_chain_loader_nests_them():
    deliveries = [job("deliver", 3), job("deliver", 4, size=7000), job("deliver", 5)]
    fetched = [step for step in steps(day(deliveries)) if isinstance(step, Restock)]
    assert sorted(step.loads for step in fetched) == [(5000,), (5000,), (7000,)]
    first, *others = steps(day(deliveries, CHAIN_LOADER))
    assert first == Restock(0, loads=(5000, 5000, 7000))
    assert all(isinstance(step, Collect) for step in others)


def test_a_tipped_skip_goes_to_the_next_customer_only_if_it_has_their_size():
    removal = job("remove", 6, is_express=True)
    assert steps(day([removal, job("deliver", 5)])) == [Collect(0, 1), Unload(0), Collect(1, 1)]
    assert steps(day([removal, job("deliver", 5, size=7000)]))[2] == Restock(0, (7000,), (5000,))


def test_an_emptied_skip_goes_back_to_its_own_customer_at_once():
    emptying = job("empty", 3, is_express=True)
    assert steps(day([emptying, job("deliver", 6)])) == [
        Collect(0, 1),
        Unload(0),
        BringBack(emptying.skip.home, 5000),
        Restock(0, loads=(5000,)),
        Collect(1, 1),
    ]


def test_a_trailer_takes_two_full_skips_unless_they_are_too_heavy_together():
    removals = [job("remove", 3), job("remove", 4)]
    assert steps(day(removals, WITH_TRAILER)).count(Unload(0)) == 1
    assert steps(day(removals, WITH_TRAILER, max_kg=3000)).count(Unload(0)) == 2


@pytest.mark.parametrize("nearer", [Site(1, 600, frozenset([1])), Site(1, 600, closes=60)])
def test_a_full_skip_passes_a_site_that_refuses_it_or_is_shut(nearer):
    assert steps(day([job("remove", 3)], sites=[nearer, Site(2, 600)]))[-1] == Unload(1)


def test_each_job_that_is_left_has_its_reason():
    tasks = [job("deliver", 3), job("remove", 4), job("remove", 5, waste=1, kg=9000)]
    problem = day(tasks, sites=[Site(1, 600, frozenset([1]))], max_kg=8000)
    assert plan(problem).left == {1: LeftReason.NO_SITE, 2: LeftReason.TOO_BIG}
    without_slots = replace(problem, trucks=[skip_truck(None)])
    assert plan(without_slots).left[0] == LeftReason.NO_VEHICLE


def test_bins_and_skips_of_one_day_go_to_their_own_trucks():
    bins = Task(4, 60, kg=100, services=frozenset([0]))
    trucks = [Truck(0, 0, services=frozenset([0])), skip_truck(HOOK_LIFT)]
    found = plan(Problem(ROAD, [job("remove", 3), bins], trucks, SITES, [YARD]))
    assert [tasks_in(each) for each in steps_of(found)] == [[1], [0]]


@pytest.mark.parametrize(
    ("route", "fault"),
    [
        ([Restock(0, (5000, 5000)), Collect(0, 1)], "0 full and 2 empty"),
        ([Restock(0, (7000,)), Collect(0, 1)], "no empty skip of 5000"),
        ([Collect(1, 1), Collect(2, 1), Unload(0)], "2 full and 0 empty"),
        ([Restock(0, (5000,)), Collect(1, 1), Unload(0)], "1 full and 1 empty"),
        ([Collect(1, 1)], "returns loaded"),
        ([Collect(1, 1), Unload(1)], "has nothing that site 1 takes"),
        ([Collect(2, 1), Unload(0), Collect(0, 1)], "does not bring a skip back"),
    ],
)
def test_the_checker_holds_the_slots(route, fault):
    tasks = [job("deliver", 3), job("remove", 4), job("empty", 5)]
    problem = day(tasks, sites=[*SITES, Site(2, 600, frozenset([1]))])
    visits = timetable(problem, problem.trucks[0], route)
    assert any(fault in each for each in faults_of(problem, Plan([visits])))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_plan_is_valid_and_stays_when_it_is_planned_again(seed):
    problem = day_with_every_rule(Random(seed))
    first = plan(problem, steps=500, seed=seed, is_fair=seed % 2 == 0)
    kept = plan(problem, steps=0, given=steps_of(first))
    assert kept.left.keys() <= first.left.keys()
    if kept.left == first.left:
        assert driving(problem, kept) == driving(problem, first)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_route_holds_every_job_and_keeps_the_given_order(seed):
    random = Random(seed)
    problem = day_with_every_rule(random)
    problem = replace(problem, trucks=[replace(problem.trucks[0], slots=WITH_TRAILER)])
    given = random.sample(range(len(problem.tasks)), len(problem.tasks) // 2)
    route = with_all_tasks(problem, INTERPRETED, [whole(problem, task) for task in given])
    assert sorted(tasks_in(route)) == list(range(len(problem.tasks)))
    assert [task for task in tasks_in(route) if task in given] == given


@pytest.mark.parametrize("slots", [HOOK_LIFT, CHAIN_LOADER, WITH_TRAILER])
@pytest.mark.parametrize("seed", range(3))
def test_a_tiny_day_is_as_short_as_brute_force_finds(seed, slots):
    problem = haulers_day(Random(seed), 5, [slots])
    least = least_driving(problem)
    # The search also counts a tenth of the time at yards and sites.
    assert least <= driving(problem, plan(problem)) <= 1.02 * least


def test_sixty_jobs_take_far_less_driving_than_a_trip_from_the_yard_for_each():
    problem = haulers_day(Random(0), 60, [HOOK_LIFT] * 5, back_by=10 * HOUR)
    found = plan(problem, steps=1000, is_fair=True)
    assert not found.left
    assert driving(problem, found) <= 0.85 * each_from_the_yard(problem)
