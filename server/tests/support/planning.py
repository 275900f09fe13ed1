"""Made-up problems for the planner alone."""

from itertools import pairwise

import numpy as np

from aso.planner.checker import faults_of
from aso.planner.compiling import INSTALLED, compiled
from aso.planner.effort import Effort
from aso.planner.legs import leg, whole_table
from aso.planner.model import UNLIMITED, Pattern, Plan, Problem, Site, Task, Truck, Wishes
from aso.planner.planning import plan_day

HOUR = 3600


def plan(problem, steps=3000, seed=0, cores=2, kernel=None, **wishes):
    """A plan that the checker has passed."""
    effort = Effort(steps=steps, seed=seed, cores=cores)
    found = plan_day(problem, kernel or compiled(INSTALLED), effort, Wishes(**wishes))
    assert faults_of(problem, found) == []
    return found


def town(random, size, width=900):
    """One-way streets make the times differ by direction."""
    points = np.array([[random.uniform(0, width) for _ in "xy"] for _ in range(size)])
    detours = np.array([[random.uniform(1, 1.4) for _ in points] for _ in points])
    return whole_table((np.linalg.norm(points[:, None] - points, axis=2) * detours).astype(int))


def with_break(leaves: int, due: int, seconds: int = 1800) -> dict[str, int]:
    length = due - leaves
    return {
        "leaves": leaves,
        "break_seconds": seconds,
        "break_from": leaves + length // 2,
        "break_due": due,
        "break_by": due + length // 4,
    }


def driving(problem: Problem, plan: Plan) -> int:
    total = 0
    for truck, route in zip(problem.trucks, plan.routes, strict=True):
        nodes = [truck.start, *(visit.node for visit in route)]
        total += sum(leg(problem.legs, *pair) for pair in pairwise(nodes))
    return total


def random_problem(random, most_tasks=45, most_trucks=4, days=1, most_units=6):
    """It has some of every rule."""

    def services():
        return frozenset(random.sample(range(3), random.randint(1, 3)))

    def hours():
        if random.random() > 0.3:
            return {}
        opens = random.randint(6, 12) * HOUR
        closes = opens + random.randint(1, 8) * HOUR // 2
        if random.random() > 0.2:
            return {"opens": opens, "closes": closes}
        return {"opens": opens, "shut_from": closes, "shut_to": closes + HOUR}

    def truck(day):
        kg = random.choice([0, 0, 480])
        return Truck(
            start=random.choice([0, 1]),
            end=0,
            back_by=random.randint(8, 15) * HOUR,
            max_kg=random.choice([500, 1500, UNLIMITED]),
            max_litres=random.choice([4000, UNLIMITED]),
            services=services(),
            kg=kg,
            aboard=frozenset([random.randrange(3)] if kg else []),
            day=day,
            **with_break(6 * HOUR, random.randint(14, 20) * HOUR // 2, random.choice([0, 1800])),
        )

    def patterns():
        visits = random.randint(1, days)
        choices = {frozenset(random.sample(range(days), visits)) for _ in range(3)}
        return [Pattern(each, random.choice([0, 1])) for each in sorted(choices, key=sorted)]

    def task(node):
        units = random.randint(2, most_units) if most_units > 1 and random.random() < 0.2 else 1
        return Task(
            node=node,
            seconds=random.randint(60, 1500),
            kg=units * random.randint(0, 520),
            litres=units * random.randint(0, 1100),
            services=frozenset([random.randrange(3)]),
            is_express=random.random() < 0.1,
            pinned_to=random.randrange(len(trucks)) if random.random() < 0.1 else None,
            units=units,
            patterns=patterns(),
            **hours(),
        )

    trucks = [truck(day) for day in range(days) for _ in range(random.randint(1, most_trucks))]
    tasks = [task(5 + number) for number in range(random.randint(1, most_tasks))]
    sites = [
        Site(node, 600, random.choice([None, services()]), **hours())
        for node in range(2, random.randint(2, 5))
    ]
    return Problem(town(random, 5 + most_tasks), tasks, trucks, sites)
