"""The planner on made-up days of skips: beside a trip from the yard for each, and brute force."""

import time
from random import Random
from statistics import mean

from aso.planner.checker import faults_of
from aso.planner.compiling import INTERPRETED
from aso.planner.effort import Effort
from aso.planner.model import Problem, Slots, Wishes
from aso.planner.planning import plan_day
from benchmarks.measure import chosen_parts
from tests.support.planning import HOUR, driving, with_break
from tests.support.skip_days import (
    CHAIN_LOADER,
    HOOK_LIFT,
    WITH_TRAILER,
    each_from_the_yard,
    haulers_day,
    least_driving,
)

_SHIFT = {"back_by": 17 * HOUR} | with_break(6 * HOUR, 21 * HOUR // 2)
_FLEETS = {
    "hook-lifts": [HOOK_LIFT] * 5,
    "chain loaders": [CHAIN_LOADER] * 5,
    "mixed": [HOOK_LIFT, HOOK_LIFT, CHAIN_LOADER, CHAIN_LOADER, WITH_TRAILER],
}
_SEEDS = range(100, 105)


def _planned_driving(problem: Problem, seconds: float, is_fair: bool = False) -> int:
    plan = plan_day(problem, INTERPRETED, Effort(seconds=seconds), Wishes(is_fair=is_fair))
    if plan.left or faults_of(problem, plan):
        raise SystemExit("The plan leaves a job out, or breaks a rule.")
    return driving(problem, plan)


def _saving(seed: int, jobs: int, fleet: list[Slots]) -> float:
    problem = haulers_day(Random(seed), jobs, fleet, **_SHIFT)
    return 1 - _planned_driving(problem, seconds=10, is_fair=True) / each_from_the_yard(problem)


def days() -> None:
    print(f"60 jobs for five trucks, 10 s, {len(_SEEDS)} days: less driving than from the yard")
    for name, fleet in _FLEETS.items():
        savings = [_saving(seed, 60, fleet) for seed in _SEEDS]
        print(f"  {name}: {mean(savings):.1%}, at least {min(savings):.1%}")


def large() -> None:
    started = time.perf_counter()
    saving = _saving(_SEEDS[0], 600, _FLEETS["mixed"] * 10)
    print(f"600 jobs for 50 trucks: {saving:.1%} less, in {time.perf_counter() - started:.0f} s")


def brute() -> None:
    print("Six jobs, 40 days each: driving above the least possible")
    fleets = {"hook-lift": [HOOK_LIFT], "chain loader": [CHAIN_LOADER], "trailer": [WITH_TRAILER]}
    for name, fleet in (fleets | {"hook-lift and chain loader": [HOOK_LIFT, CHAIN_LOADER]}).items():
        problems = [haulers_day(Random(seed), 6, fleet) for seed in range(100, 140)]
        gaps = [_planned_driving(each, seconds=1) / least_driving(each) - 1 for each in problems]
        print(f"  {name}: {mean(gaps):.2%}, at most {max(gaps):.1%}, none on {gaps.count(0)}")


if __name__ == "__main__":
    parts = {"days": days, "large": large, "brute": brute}
    for part in chosen_parts(list(parts)):
        parts[part]()
