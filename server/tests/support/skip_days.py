"""Made-up days of skip trucks, and the least driving that any plan of a tiny one has."""

import heapq
from dataclasses import replace
from itertools import pairwise, product
from random import Random

import numpy as np

from aso.planner.legs import leg, whole_table
from aso.planner.model import (
    UNLIMITED,
    Cargo,
    Full,
    Problem,
    Site,
    SkipHome,
    SkipJob,
    Slots,
    Task,
    Truck,
)
from tests.support.planning import HOUR, town, with_break

HOOK_LIFT = Slots(full=1, empty=1)
CHAIN_LOADER = Slots(full=1, empty=4)
WITH_TRAILER = Slots(full=2, empty=2)
SIZES = (5000, 7000, 10_000)
WASTES = frozenset(range(3))
YARD = Site(node=0, seconds=300)


def job(action, node, size=5000, waste=0, kg=2000, seconds=600, **more):
    home = SkipHome(node=node, seconds=seconds // 2, job=node) if action == "empty" else None
    skip = SkipJob(size, action in ("deliver", "exchange"), action != "deliver", home)
    kg = kg if skip.takes else 0
    return Task(node, seconds, kg, services=frozenset([waste]), skip=skip, **more)


def skip_truck(slots, **more):
    return Truck(**{"start": 0, "end": 0, "services": WASTES, "slots": slots} | more)


def haulers_day(random: Random, job_count: int, slots: list[Slots], **shift: int) -> Problem:
    """A yard in the middle, and three sites of which each waste has two."""
    sites = [Site(1 + n, 600, WASTES - {n}) for n in range(3)]
    actions = random.choices(["deliver", "exchange", "empty", "remove"], [3, 3, 1, 3], k=job_count)
    tasks = [
        job(action, 4 + number, random.choice(SIZES), random.randrange(3))
        for number, action in enumerate(actions)
    ]
    trucks = [skip_truck(each, **shift) for each in slots]
    seconds = town(random, 4 + job_count, width=1300).known
    nodes = list(range(len(seconds)))
    # No detour may be a short cut.
    for via in nodes:
        seconds = np.minimum(seconds, seconds[:, [via]] + seconds[via])
    nodes.insert(0, nodes.pop(seconds.sum(axis=1).argmin()))
    return Problem(whole_table(seconds[nodes][:, nodes]), tasks, trucks, sites, [YARD])


def day_with_every_rule(random):
    def hours():
        opens = random.randint(6, 11) * HOUR
        limited = {"opens": opens, "closes": opens + random.randint(1, 6) * HOUR}
        return limited if random.random() < 0.3 else {}

    def truck():
        owed = Full(5000, frozenset([0]), 2000, home=SkipHome(node=5, seconds=300, job=-1))
        full = Full(7000, frozenset([1]), 2000)
        cargos = [Cargo(), Cargo(empties=(5000,)), Cargo(fulls=(full,)), Cargo(owed=(owed,))]
        slots = random.choice([HOOK_LIFT, CHAIN_LOADER, WITH_TRAILER, Slots(2, 5), None])
        return skip_truck(
            slots,
            start=random.choice([0, 4]),
            back_by=random.randint(8, 15) * HOUR,
            max_kg=random.choice([3000, 5000, UNLIMITED]),
            services=frozenset(random.sample(range(3), random.randint(2, 3))),
            cargo=random.choice(cargos) if slots else Cargo(),
            **with_break(6 * HOUR, random.randint(14, 20) * HOUR // 2, random.choice([0, 1800])),
        )

    def task(node):
        action = random.choice(["deliver", "exchange", "empty", "remove", "loose"])
        made = job(
            action,
            node,
            size=random.choice(SIZES[:2]),
            waste=random.randrange(3),
            kg=random.randint(500, 3500),
            is_express=random.random() < 0.1,
            pinned_to=random.randrange(len(trucks)) if random.random() < 0.1 else None,
            **hours(),
        )
        return replace(made, skip=None, litres=1000) if action == "loose" else made

    trucks = [truck() for _ in range(random.randint(1, 4))]
    tasks = [task(5 + number) for number in range(random.randint(1, 20))]
    takers = [None, WASTES - {0}, WASTES - {2}]
    sites = [Site(1 + n, 600, takers[n], **hours()) for n in range(random.choice([0, 1, 3, 3]))]
    yards = [YARD, Site(4, 300)][: random.randint(1, 2)]
    return Problem(town(random, 25), tasks, trucks, sites, yards)


def each_from_the_yard(problem: Problem) -> int:
    """The driving if every job is a trip of its own, by the best site for that trip."""

    def along(*nodes):
        return sum(leg(problem.legs, *pair) for pair in pairwise(nodes))

    total = 0
    for task in problem.tasks:
        sites = [site.node for site in problem.sites if task.services <= site.services]
        back = [task.node] if task.skip.home else []
        hauls = [along(0, task.node, site, *back, 0) for site in sites]
        total += min(hauls) if task.skip.takes else along(0, task.node, 0)
    return total


def least_driving(problem: Problem) -> int:
    """Over every sharing of the jobs and every sequence of single moves. It knows no clock."""
    costs = [_least_for_each_set(problem, truck) for truck in problem.trucks]
    jobs = range(len(problem.tasks))
    return min(
        sum(
            own[frozenset(n for n in jobs if owners[n] == truck)] for truck, own in enumerate(costs)
        )
        for owners in product(range(len(costs)), repeat=len(jobs))
    )


def _least_for_each_set(problem, truck):
    least = {}
    seen = set()
    # The node, the jobs done, the empty sizes, and the jobs whose skips are full or owed.
    waiting = [(0, (truck.start, (), (), (), ()))]
    while waiting:
        cost, state = heapq.heappop(waiting)
        if state in seen:
            continue
        seen.add(state)
        node, done, _, fulls, owed = state
        if node == truck.end and not fulls and not owed:
            least.setdefault(frozenset(done), cost)
        for after in _moves(problem, state):
            used = len(after[3]) / truck.slots.full + len(after[2] + after[4]) / truck.slots.empty
            if used <= 1 and after not in seen:
                heapq.heappush(waiting, (cost + leg(problem.legs, node, after[0]), after))
    return least


def _moves(problem, state):
    _, done, empties, fulls, owed = state
    tasks = problem.tasks
    for n in owed:
        yield tasks[n].node, done, empties, fulls, _less(owed, n)
    if owed:
        return
    yield YARD.node, done, empties, fulls, owed
    for size in {task.skip.size for n, task in enumerate(tasks) if n not in done}:
        yield YARD.node, done, _plus(empties, size), fulls, owed
    for size in empties:
        yield YARD.node, done, _less(empties, size), fulls, owed
    for site in problem.sites:
        taken = [n for n in fulls if tasks[n].services <= site.services]
        free = [tasks[n].skip.size for n in taken if not tasks[n].skip.home]
        rest = tuple(n for n in fulls if n not in taken)
        owed_now = tuple(n for n in taken if tasks[n].skip.home)
        yield site.node, done, _plus(empties, *free), rest, owed_now
    for n, task in enumerate(tasks):
        if n not in done and (not task.skip.brings or task.skip.size in empties):
            rest = _less(empties, task.skip.size) if task.skip.brings else empties
            yield (
                task.node,
                _plus(done, n),
                rest,
                _plus(fulls, n) if task.skip.takes else fulls,
                owed,
            )


def _plus(items, *more):
    return tuple(sorted([*items, *more]))


def _less(items, item):
    at = items.index(item)
    return items[:at] + items[at + 1 :]
