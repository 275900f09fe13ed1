"""Unloadings for steps whose order is given: those that are wanted, and those that are needed."""

from collections import defaultdict
from collections.abc import Sequence

from aso.planner.legs import leg
from aso.planner.model import MOST_LOADS, UNLIMITED, Collect, Problem, Step, Truck, Unload, tasks_in
from aso.planner.rules import holds, return_with_break, share_of, start_after, takes, units_per_load
from aso.planner.skips.tours import with_errands
from aso.planner.timetable import timetable


def sites_for(problem: Problem, services: frozenset[int]) -> list[int]:
    return [number for number, site in enumerate(problem.sites) if takes(site, services)]


def whole(problem: Problem, task: int) -> Collect:
    return Collect(task, problem.tasks[task].units)


def loads_of(problem: Problem, truck: Truck, index: int) -> list[Collect]:
    """Full loads, and then the rest. A task that cannot be divided stays whole."""
    task = problem.tasks[index]
    per_load = task.units if truck.slots else units_per_load(truck, task)
    if not per_load < task.units <= per_load * MOST_LOADS or not sites_for(problem, task.services):
        return [whole(problem, index)]
    firsts = range(0, task.units, per_load)
    return [Collect(index, min(per_load, task.units - first)) for first in firsts]


def with_unloadings(problem: Problem, truck: Truck, steps: Sequence[Step]) -> list[Step]:
    """An unloading is passed over if the truck is empty, or the site would refuse its load.

    One that would come after its site has closed goes to another. A skip truck gets the errands
    that suit its order best, whatever was wanted.
    """
    if truck.slots:
        return with_errands(problem, truck, tasks_in(steps))
    steps = _in_loads(problem, truck, steps)
    as_wanted = _Drive(problem, truck, minds_closing=False).through(steps)
    if all(site.closes == UNLIMITED for site in problem.sites):
        return as_wanted
    for visit in timetable(problem, truck, as_wanted):
        if visit.site is not None and visit.starts > problem.sites[visit.site].closes:
            return _Drive(problem, truck, minds_closing=True).through(steps)
    return as_wanted


def _in_loads(problem: Problem, truck: Truck, steps: Sequence[Step]) -> list[Step]:
    """A task that does not come in the loads that this truck needs is divided anew."""
    given = defaultdict(list)
    for step in steps:
        if isinstance(step, Collect):
            given[step.task].append(step)
    needed = {task: loads_of(problem, truck, task) for task in given}
    wrong = {task for task in given if sorted(given[task]) != sorted(needed[task])}
    divided: list[Step] = []
    for step in steps:
        if isinstance(step, Collect) and step.task in wrong:
            divided += needed.pop(step.task, [])
        else:
            divided.append(step)
    return divided


class _Drive:
    """A truck part-way through its day. Its clock only estimates which sites are open."""

    def __init__(self, problem: Problem, truck: Truck, minds_closing: bool) -> None:
        self._minds_closing = minds_closing
        self._steps: list[Step] = []
        self._problem = problem
        self._truck = truck
        self._node = truck.start
        self._time = truck.leaves
        self._kg = truck.kg
        self._litres = truck.litres
        self._aboard = truck.aboard
        self._is_loaded = truck.is_loaded

    def through(self, steps: Sequence[Step]) -> list[Step]:
        for step in steps:
            if isinstance(step, Unload):
                self._unload_at(step.site)
            elif isinstance(step, Collect):
                self._collect(step)
        self._unload_towards(self._truck.end)
        return self._steps

    def _collect(self, step: Collect) -> None:
        """Unloads first if it would not fit, or no site takes it together with the load."""
        task = self._problem.tasks[step.task]
        kg = share_of(task.kg, step.units, task)
        litres = share_of(task.litres, step.units, task)
        fits = holds(self._truck, self._kg + kg, self._litres + litres)
        if not fits or not sites_for(self._problem, self._aboard | task.services):
            self._unload_towards(task.node)
        self._steps.append(step)
        starts = start_after(task, self._arrival_at(task.node))
        self._time = starts + share_of(task.seconds, step.units, task)
        self._node = task.node
        self._kg += kg
        self._litres += litres
        self._aboard |= task.services
        self._is_loaded = True

    def _unload_at(self, number: int) -> None:
        if not self._is_loaded or not takes(self._problem.sites[number], self._aboard):
            return
        if self._minds_closing and self._is_too_late_for(number):
            self._unload_towards(self._node)
        else:
            self._unload(number)

    def _unload_towards(self, node: int) -> None:
        def drawback(number: int) -> tuple[bool, bool, int]:
            site = self._problem.sites[number]
            onward = leg(self._problem.legs, site.node, node)
            done = start_after(site, self._arrival_at(site.node)) + site.seconds
            return (
                self._is_too_late_for(number),
                return_with_break(self._truck, done + onward) > self._truck.back_by,
                done + onward,
            )

        sites = sites_for(self._problem, self._aboard) if self._is_loaded else []
        if sites:
            self._unload(min(sites, key=drawback))

    def _unload(self, number: int) -> None:
        site = self._problem.sites[number]
        self._steps.append(Unload(number))
        self._time = start_after(site, self._arrival_at(site.node)) + site.seconds
        self._node = site.node
        self._kg = self._litres = 0
        self._aboard = frozenset()
        self._is_loaded = False

    def _is_too_late_for(self, number: int) -> bool:
        site = self._problem.sites[number]
        arrival = return_with_break(self._truck, self._arrival_at(site.node))
        return start_after(site, arrival) > site.closes

    def _arrival_at(self, node: int) -> int:
        return self._time + leg(self._problem.legs, self._node, node)
