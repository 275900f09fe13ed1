"""Trucks that share work, as a problem for PyVRP."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyvrp
from numpy.typing import NDArray

from aso.planner.driving import Step, Unload, sites_for
from aso.planner.model import UNLIMITED, Problem, Truck

# Far above any route's seconds, so that a stop is dropped only when it cannot fit.
_PRIZE = 1_000_000
# A second over a fair share costs as much as this many of driving.
_OVERTIME_COST = 4
# The load by which a stop is kept off the trucks that may not take it.
_BARRED = 100


class Formulation:
    """`takers` gives, for each task to plan, the indexes of the `trucks` that may take it."""

    def __init__(
        self, problem: Problem, trucks: Sequence[Truck], takers: Mapping[int, frozenset[int]]
    ) -> None:
        self.problem, self.trucks, self.tasks, self._takers = problem, trucks, list(takers), takers
        self._classes = sorted(
            {each for each in takers.values() if len(each) < len(trucks)}, key=sorted
        )
        self._sites = sorted(
            {site for truck in trucks for site in sites_for(problem, truck.services)}
        )
        self._starts = list(dict.fromkeys(truck.start for truck in trucks))
        self._endings = [self._ending(truck) for truck in trucks]
        self._ends = list(
            dict.fromkeys(
                (truck.end, sites) for truck, (sites, _) in zip(trucks, self._endings, strict=True)
            )
        )
        resting = [truck for truck in trucks if truck.break_seconds]
        self._break_after = min((truck.break_after for truck in resting), default=UNLIMITED)
        self._break_seconds = max((truck.break_seconds for truck in resting), default=0)
        self._nodes = [
            *(problem.sites[index].node for index in self._sites),
            *self._starts,
            *(end for end, _ in self._ends),
            *(problem.tasks[index].node for index in self.tasks),
        ]

    def data(
        self, is_optional: bool = False, shares: Sequence[int] | None = None
    ) -> pyvrp.ProblemData:
        """`shares` are the seconds that each truck may work before it costs extra."""
        sites = [self.problem.sites[index] for index in self._sites]
        depots = [
            pyvrp.Depot(n, *self._window(s.opens, s.closes), s.seconds) for n, s in enumerate(sites)
        ]
        depots += [pyvrp.Depot(n) for n in range(len(sites), len(self._nodes) - len(self.tasks))]
        clients = []
        for location, index in enumerate(self.tasks, len(depots)):
            task = self.problem.tasks[index]
            opens, closes = self._window(task.opens, task.closes)
            clients.append(
                pyvrp.Client(
                    location,
                    pickup=self._loads(
                        task.kg,
                        task.litres,
                        [_BARRED * (self._takers[index] == c) for c in self._classes],
                    ),
                    service_duration=task.seconds,
                    tw_early=opens,
                    tw_late=closes,
                    prize=_PRIZE
                    * (4 if task.is_express else 2 if task.pinned_to is not None else 1)
                    * is_optional,
                    required=not is_optional,
                )
            )
        vehicles = [
            self._vehicle(number, shares[number] if shares else None)
            for number in range(len(self.trucks))
        ]
        # Alike trucks as one type spare the search from trying each of them in turn.
        self._of_type: dict[str, list[int]] = {}
        for number, vehicle in enumerate(vehicles):
            self._of_type.setdefault(repr(vehicle), []).append(number)
        types = [
            pyvrp.VehicleType(len(alike), **vehicles[alike[0]]) for alike in self._of_type.values()
        ]
        locations = [pyvrp.Location(0, 0)] * len(self._nodes)
        driving, durations = (
            _OnDemand(partial(self._matrix, with_unloading)) for with_unloading in (False, True)
        )
        return pyvrp.ProblemData(locations, clients, depots, types, [driving], [durations])  # type: ignore[list-item]

    def routes_of(self, solution: pyvrp.Solution) -> dict[int, list[Any]]:
        """Each used truck's activities, without its start and end."""
        free = [list(alike) for alike in self._of_type.values()]
        return {free[route.vehicle_type()].pop(0): list(route)[1:-1] for route in solution.routes()}

    def solution_of(
        self, data: pyvrp.ProblemData, routes: Mapping[int, list[Any]]
    ) -> pyvrp.Solution:
        type_of = {
            truck: number for number, alike in enumerate(self._of_type.values()) for truck in alike
        }
        plain = {
            truck: [pyvrp.Activity(each.type, each.idx) for each in route]
            for truck, route in routes.items()
        }
        return pyvrp.Solution(
            data, [pyvrp.Route(data, route, type_of[truck]) for truck, route in plain.items()]
        )

    def steps_of(self, route: Sequence[Any]) -> list[Step]:
        return [
            self.tasks[each.idx] if each.is_client() else Unload(self._sites[each.idx])
            for each in route
        ]

    def _vehicle(self, number: int, share: int | None) -> dict[str, Any]:
        truck, (final_sites, back_by) = self.trucks[number], self._endings[number]
        back_by = max(
            truck.leaves, back_by - (truck.break_seconds if back_by > truck.break_after else 0)
        )
        room = [UNLIMITED * (number in takers) for takers in self._classes]
        vehicle = {
            "capacity": self._loads(truck.max_kg, truck.max_litres, room),
            "initial_load": self._loads(
                min(truck.kg, truck.max_kg), min(truck.litres, truck.max_litres), [0] * len(room)
            ),
            "start_depot": len(self._sites) + self._starts.index(truck.start),
            "end_depot": len(self._sites)
            + len(self._starts)
            + self._ends.index((truck.end, final_sites)),
            "tw_early": truck.leaves,
            "start_late": truck.leaves,
            "tw_late": back_by,
            "reload_depots": [
                self._sites.index(site) for site in sites_for(self.problem, truck.services)
            ],
        }
        fair = {
            "shift_duration": share,
            "max_overtime": UNLIMITED,
            "unit_overtime_cost": _OVERTIME_COST,
        }
        return vehicle if share is None else vehicle | fair

    def _loads(self, kg: int, litres: int, classes: list[int]) -> list[int]:
        # Each dimension slows the search, so one that limits no truck is left out.
        limits = (
            (kg, [truck.max_kg for truck in self.trucks]),
            (litres, [truck.max_litres for truck in self.trucks]),
        )
        return [load for load, most in limits if min(most) < UNLIMITED] + classes

    def _window(self, opens: int, closes: int) -> tuple[int, int]:
        """PyVRP knows no breaks, so what may come after one must be reached that much sooner."""
        if closes > self._break_after:
            closes = max(self._break_after, closes - self._break_seconds)
        return opens, max(opens, closes)

    def _ending(self, truck: Truck) -> tuple[tuple[int, ...], int]:
        """The sites for the last unloading, and a time to be back by that keeps each one open."""
        last_leg = {
            index: (
                site.opens,
                site.closes,
                site.seconds + int(self.problem.seconds[site.node, truck.end]),
            )
            for index in sites_for(self.problem, truck.services)
            for site in [self.problem.sites[index]]
        }
        usable = {
            index: closes + rest
            for index, (opens, closes, rest) in last_leg.items()
            if opens + rest <= truck.back_by
        }
        back_by = min(truck.back_by, max(usable.values(), default=truck.back_by))
        return tuple(index for index, latest in usable.items() if latest >= back_by), back_by

    def _matrix(self, with_unloading: bool) -> NDArray[np.int64]:
        """An end is reached through the best site, since a truck unloads before it returns."""
        sites, seconds, nodes = self.problem.sites, self.problem.seconds, self._nodes
        first_task = len(nodes) - len(self.tasks)
        matrix, columns = np.empty((len(nodes), len(nodes)), np.int64), np.array(nodes)
        for row, node in enumerate(nodes):
            matrix[row] = seconds[node, columns]
        for column, (end, final_sites) in enumerate(self._ends, first_task - len(self._ends)):
            if final_sites:
                via = np.array(
                    [
                        seconds[nodes[first_task:], sites[n].node] + seconds[sites[n].node, end]
                        for n in final_sites
                    ]
                )
                unloading = np.array(
                    [sites[index].seconds * with_unloading for index in final_sites]
                )
                matrix[first_task:, column] = via.min(axis=0) + unloading[via.argmin(axis=0)]
        return matrix


class _OnDemand:
    """A matrix that exists only while PyVRP copies it. A city's takes 60 MB."""

    def __init__(self, build: Callable[[], NDArray[np.int64]]) -> None:
        self._build = build

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[np.int64]:
        return self._build()
