"""Walking one truck through its stops: times, loads, unloading and the break."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from aso.planner.model import NO_ROAD, Problem, Truck, Visit


class Unload(NamedTuple):
    site: int


# A task's index, or an unloading.
Step = int | Unload


def sites_for(problem: Problem, services: frozenset[int]) -> list[int]:
    return [
        n
        for n, site in enumerate(problem.sites)
        if site.services is None or site.services >= services
    ]


@dataclass(frozen=True)
class Drive:
    """A truck part-way through its day.

    Each step gives a new one, so steps can be tried and dropped.
    """

    problem: Problem
    truck: Truck
    aboard: frozenset[int]
    node: int
    time: int
    kg: int
    litres: int
    is_loaded: bool
    is_rested: bool = False
    is_valid: bool = True
    visits: tuple[Visit, ...] = ()

    @classmethod
    def start(cls, problem: Problem, truck: Truck) -> "Drive":
        load = truck.kg, truck.litres
        return cls(
            problem, truck, truck.aboard, truck.start, truck.leaves, *load, is_loaded=any(load)
        )

    @property
    def sites(self) -> list[int]:
        """Those that take what is aboard."""
        return sites_for(self.problem, self.aboard)

    def leg(self, start: int, end: int) -> int:
        return int(self.problem.seconds[start, end])

    def collect(self, index: int) -> "Drive":
        """Unloads first if the task would not fit, or no site takes it together with the load."""
        task, truck = self.problem.tasks[index], self.truck
        fits = self.kg + task.kg <= truck.max_kg and self.litres + task.litres <= truck.max_litres
        aboard = self.aboard | task.services
        fits = fits and (not self.problem.sites or bool(sites_for(self.problem, aboard)))
        if not fits and self.is_loaded and self.sites:
            return self.unload_towards(task.node).collect(index)
        rest = truck.break_seconds if not self.is_rested and self.time > truck.break_after else 0
        starts = max(self.time + rest + self.leg(self.node, task.node), task.opens)
        visit = Visit(task.node, starts, starts + task.seconds, task=index, break_seconds=rest)
        load = {"kg": self.kg + task.kg, "litres": self.litres + task.litres}
        moved = self._after(visit, fits and starts <= task.closes)
        return replace(
            moved,
            kg=load["kg"],
            litres=load["litres"],
            aboard=aboard,
            is_loaded=True,
            is_rested=self.is_rested or rest > 0,
        )

    def unload(self, index: int) -> "Drive":
        site = self.problem.sites[index]
        starts = max(self.time + self.leg(self.node, site.node), site.opens)
        moved = self._after(
            Visit(site.node, starts, starts + site.seconds, site=index),
            starts <= site.closes and index in self.sites,
        )
        return replace(moved, kg=0, litres=0, aboard=frozenset(), is_loaded=False)

    def unload_towards(self, node: int) -> "Drive":
        def cost(drive: Drive) -> tuple[bool, bool, int]:
            onward = self.leg(drive.node, node)
            return (
                not drive.is_valid,
                drive.time + onward > self.truck.back_by,
                self.leg(self.node, drive.node) + onward,
            )

        return min(map(self.unload, self.sites), key=cost)

    def finish(self) -> "Drive":
        drive = self.unload_towards(self.truck.end) if self.is_loaded and self.sites else self
        back = drive.time + self.leg(drive.node, self.truck.end)
        return drive._after(Visit(self.truck.end, back, back), back <= self.truck.back_by)

    def follow(self, steps: Iterable[Step], is_strict: bool = True) -> tuple["Drive", list[int]]:
        """Where the steps lead, and the tasks that had to be left out to keep every rule."""
        drive, left = self, []
        unloading: Drive | None = None
        for step in steps:
            if isinstance(step, Unload):
                unloading = drive.unload(step.site) if drive.is_loaded else None
                continue
            tries = [start.collect(step) for start in (unloading, drive) if start]
            valid = next((each for each in tries if each.finish().is_valid), None)
            if valid or not is_strict:
                drive, unloading = valid or tries[-1], None
            else:
                left.append(step)
        return drive, left

    def _after(self, visit: Visit, is_valid: bool) -> "Drive":
        is_valid = self.is_valid and is_valid and self.leg(self.node, visit.node) < NO_ROAD
        return replace(
            self,
            node=visit.node,
            time=visit.leaves,
            is_valid=is_valid,
            visits=(*self.visits, visit),
        )


def cheapest_gap(problem: Problem, path: Sequence[int], node: int) -> tuple[int, int]:
    """The least detour by which a path of nodes can take in another, and the index of the node
    before it.
    """
    before, after, seconds = list(path[:-1]), list(path[1:]), problem.seconds
    detours = seconds[before, node] + seconds[node, after] - seconds[before, after]
    return int(detours.min()), int(detours.argmin())
