"""The planner alone, on days that each show one of its rules."""

from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest

from aso.planner import compiling, dividing
from aso.planner.compiling import INSTALLED, INTERPRETED, compiled, is_compiled, kernel_for
from aso.planner.effort import Effort
from aso.planner.legs import leg, nearness, straight_lines, whole_table
from aso.planner.model import Collect, Pattern, Problem, Site, Task, Truck, Wishes, steps_of
from aso.planner.planning import plan_day
from tests.support.planning import HOUR, driving, plan, town, with_break

PAPER, GLASS = frozenset([1]), frozenset([2])


def city(stops, trucks, seed=0):
    random = Random(seed)
    tasks = [Task(node, 240, kg=random.randint(50, 300)) for node in range(2, stops + 2)]
    truck = Truck(0, 0, back_by=15 * HOUR, max_kg=5000, **with_break(6 * HOUR, 10 * HOUR))
    return Problem(town(random, stops + 2), tasks, [truck] * trucks, [Site(1, 900)])


def trucks_by_task(found):
    return {v.task: n for n, route in enumerate(found.routes) for v in route if v.task is not None}


@pytest.mark.parametrize("opens", [10 * HOUR, 8 * HOUR - 600])
def test_the_break_falls_where_the_truck_waits(opens):
    tasks = [Task(n, 600, opens=opens + n * 700, closes=opens + n * 700 + 120) for n in range(4)]
    truck = Truck(4, 4, back_by=12 * HOUR, **with_break(4 * HOUR, 8 * HOUR))
    found = plan(Problem(town(Random(0), 5, width=60), tasks, [truck]))
    assert found.left == {}
    assert [visit.break_seconds for visit in found.routes[0]] == [1800, 0, 0, 0, 0]


def test_a_truck_that_never_waits_takes_its_break_when_it_is_due():
    [route] = plan(city(stops=60, trucks=1)).routes
    [after] = [position for position, visit in enumerate(route) if visit.break_seconds]
    assert route[after - 2].leaves <= 10 * HOUR < route[after - 1].leaves


def test_a_job_larger_than_the_truck_is_several_loads_of_whole_units():
    three_skips = Task(1, 1800, kg=9000, units=3)
    one_boulder = Task(1, kg=9000)
    trucks = [Truck(0, 0, max_kg=5000)] * 2
    found = plan(Problem(town(Random(0), 3), [three_skips, one_boulder], trucks, [Site(2)]))
    assert [visit.units for visit in max(found.routes, key=len)] == [1, 0, 1, 0, 1, 0, 0]
    assert found.left == {1: "tooBig"}


def test_a_second_kind_of_waste_is_searched_for_like_the_first():
    legs = town(Random(3), 13)
    tasks = [Task(node, services=PAPER if node < 9 else GLASS) for node in range(3, 13)]
    sites = [Site(1, services=PAPER), Site(2, services=GLASS)]
    problem = Problem(legs, tasks, [Truck(0, 0, services=PAPER | GLASS)], sites)

    def load(start, nodes, site):
        paths = ([start, *order, site] for order in permutations(nodes))
        return min(sum(map(leg, [legs] * 9, path, path[1:])) for path in paths)

    paper, glass = range(3, 9), range(9, 13)
    paper_first = load(0, paper, 1) + load(1, glass, 2) + leg(legs, 2, 0)
    glass_first = load(0, glass, 2) + load(2, paper, 1) + leg(legs, 1, 0)
    assert driving(problem, plan(problem, steps=10_000)) <= min(paper_first, glass_first)


@pytest.mark.parametrize(("stops", "trucks"), [(18, 3), (60, 3), (150, 7)])
def test_like_trucks_get_like_hours_unless_fair_shares_are_off(stops, trucks):
    problem = city(stops, trucks)
    hours = [route[-1].leaves - 6 * HOUR for route in plan(problem, 10_000, is_fair=True).routes]
    assert max(hours) < 1.15 * min(hours)
    assert [] in plan(problem).routes


def test_fair_shares_keep_only_one_truck_waiting_for_late_windows():
    problem = city(stops=26, trucks=3)
    late = [replace(task, opens=12 * HOUR, closes=14 * HOUR) for task in problem.tasks[:4]]
    found = plan(replace(problem, tasks=[*late, *problem.tasks[4:]]), 10_000, is_fair=True)
    first, second, third = sorted(route[-1].leaves - 6 * HOUR for route in found.routes)
    assert second < 1.15 * first < 4 * HOUR < third


def test_express_stops_far_apart_do_not_queue_for_one_truck():
    problem = city(stops=30, trucks=3)
    express = [replace(task, is_express=True) for task in problem.tasks[:3]]
    found = plan(replace(problem, tasks=[*express, *problem.tasks[3:]]), is_fair=True)
    assert sorted(route[0].task for route in found.routes) == [0, 1, 2]


def test_an_overfull_day_keeps_the_express_stop_and_fills_the_truck():
    tasks = [Task(node, HOUR, is_express=node == 12) for node in range(1, 13)]
    problem = Problem(town(Random(2), 13, width=45), tasks, [Truck(0, 0, back_by=5 * HOUR + 1200)])
    found = plan(problem)
    assert (found.routes[0][0].task, list(found.left.values())) == (11, ["noRoom"] * 7)


def test_a_charge_for_moving_keeps_stops_with_their_trucks():
    problem = city(stops=120, trucks=3)
    morning = plan(problem, is_fair=True)
    noon = replace(problem, tasks=[*problem.tasks, Task(5, 240), Task(70, 240)])
    before = trucks_by_task(morning)

    def moved(move_cost):
        options = {"given": steps_of(morning), "move_cost": move_cost, "is_fair": True}
        after = trucks_by_task(plan(noon, steps=20_000, seed=1, **options))
        assert len(after) == 122
        return sum(after[task] != truck for task, truck in before.items())

    assert moved(move_cost=600) <= 2 < 10 < moved(move_cost=0)


def test_a_seed_and_a_number_of_steps_repeat_exactly(monkeypatch):
    monkeypatch.setattr(dividing, "_WORTH_ANY_PARTING", 1)
    problem = city(stops=700, trucks=12)
    first, again, other = (plan(problem, seed=seed, is_fair=True) for seed in (1, 1, 2))
    assert first == again != other


def test_stops_along_a_one_way_road_are_neighbours():
    legs = whole_table(np.array([[0, 20, 300], [900, 0, 300], [300, 300, 0]]))
    assert nearness(legs, 1, 0) == nearness(legs, 0, 1) == 20


def test_no_more_contracts_change_their_days_than_may():
    problem = city(stops=60, trucks=1)
    trucks = [replace(problem.trucks[0], day=day) for day in range(3)]
    tasks = []
    for number, task in enumerate(problem.tasks):
        days = [frozenset([(number + later) % 3]) for later in range(3)]
        patterns = [Pattern(days[0]), Pattern(days[1], moves=1), Pattern(days[2], moves=1)]
        tasks.append(replace(task, patterns=patterns))
    problem = replace(problem, tasks=tasks, trucks=trucks)
    present = [[Collect(task, 1) for task in range(day, 60, 3)] for day in range(3)]

    def moved(most_moves):
        found = plan(problem, steps=10_000, given=present, move_cost=1, most_moves=most_moves)
        return sum(day != task % 3 for task, day in trucks_by_task(found).items())

    assert 3 <= moved(most_moves=6) <= 6 < 20 < moved(most_moves=None)


def test_a_search_tells_its_progress_and_is_cancelled_by_its_listener():
    heard = []

    def listen(share):
        heard.append(share)
        if share >= 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        plan_day(city(30, 2), compiled(INSTALLED), Effort(steps=2000), Wishes(), listen)
    assert heard == sorted(heard)
    assert heard[0] < 0.1 < heard[-1] < 0.6


def test_days_are_chosen_so_that_each_village_is_visited_once():
    villages = [(3000, 0), (0, 3000), (-3000, 0)]
    points = [(0, 0), *((x + 20 * n, y) for x, y in villages for n in range(6))]
    legs = straight_lines(np.array([(x, y, 0, 1) for x, y in points], float))
    any_day = [Pattern(frozenset([day])) for day in range(3)]
    tasks = [Task(node, 1200, patterns=any_day) for node in range(1, 19)]
    trucks = [Truck(0, 0, back_by=4 * HOUR, day=day) for day in range(3)]
    found = plan(Problem(legs, tasks, trucks))
    assert sorted({v.task // 6 for v in route[:-1]}.pop() for route in found.routes) == [0, 1, 2]
    assert [len(route) for route in found.routes] == [7, 7, 7]


def test_villages_too_large_for_any_step_still_change_their_day():
    random = Random(0)
    # Two in the east and two in the west. Each day has one of each.
    villages = [(3000, 0), (-3000, 0), (3000, 600), (-3000, 600)]
    points = [(random.gauss(x, 20), random.gauss(y, 20)) for x, y in villages for _ in range(70)]
    legs = straight_lines(np.array([(x, y, 0, 1) for x, y in [(0, 0), *points]], float))
    tasks = []
    for index in range(280):
        day = index // 140
        patterns = [Pattern(frozenset([day])), Pattern(frozenset([1 - day]), moves=1)]
        tasks.append(Task(index + 1, 60, patterns=patterns))
    trucks = [Truck(0, 0, back_by=22_000, day=day) for day in range(2)]
    given = [[Collect(task, 1) for task in range(140 * day, 140 * day + 140)] for day in range(2)]
    found = plan(Problem(legs, tasks, trucks), steps=6000, given=given, move_cost=10)
    sides = [{visit.task // 70 % 2 for visit in route[:-1]} for route in found.routes]
    assert sides in ([{0}, {1}], [{1}, {0}])


def test_a_new_data_folder_copies_the_compiled_search_and_nobody_waits_without_one(
    tmp_path, monkeypatch
):
    assert is_compiled(tmp_path / "copied")
    assert list((tmp_path / "copied").rglob("*.nbc"))
    monkeypatch.setattr(compiling, "INSTALLED", tmp_path / "nothing")
    monkeypatch.setattr(compiling, "_loaded", [])
    assert kernel_for(city(20, 1), tmp_path / "new") is INTERPRETED
