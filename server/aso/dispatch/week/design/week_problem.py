"""A standing week as one problem for the planner, with a truck for each vehicle and day."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aso.dispatch.roads.network import Network
from aso.dispatch.roads.travel import PointFault
from aso.dispatch.routes.drafts import point_of
from aso.dispatch.routes.loads import load_of, total
from aso.dispatch.routes.modelling import empty_truck, site_at, task_at
from aso.dispatch.routes.searching import kernel
from aso.dispatch.routes.shifts import shift_of, span_of
from aso.dispatch.routes.times import HOUR
from aso.dispatch.week.design.day_choices import FORTNIGHT, Days, weekday_of
from aso.dispatch.week.design.staffing import Staffing
from aso.dispatch.week.design.standing import Standing
from aso.foundation.core.database import db
from aso.planner.fitting import ONLY_FIT_IN
from aso.planner.loading import whole
from aso.planner.model import Pattern, Problem, Step, Task, Truck, Wishes, tasks_in
from aso.planner.planning import search_steps
from aso.records.fleet.models import Vehicle
from aso.records.services.models import Service
from aso.work.weighings.part_loads import units_in

# The usual length, and then the longer ones that are tried.
_HOURS_OF_A_DAY = (9, 10, 12, 15, 24)
# For each of the problem's trucks.
Routes = list[list[Step]]


class TruckDay(NamedTuple):
    vehicle: Vehicle
    day: int


class _Likeness(NamedTuple):
    """Plans that agree in all of this are one task."""

    place_id: int
    service_id: int
    # The present days are first.
    choices: tuple[Days, ...]
    pinned_to: int | None


class WeekProblem:
    """Truck n is `truck_days[n]`, and task n is the plans `groups[n]`.

    It has a fortnight's days if any plan or crew is fortnightly, and otherwise those of one week.
    Work of other services that these trucks have stays on its truck and day.
    """

    def __init__(self, standing: Standing) -> None:
        self.standing = standing
        self.staffing = Staffing(standing)
        self._plan_ids = [id for id in standing.choices if self._is_concerned(id)]
        all_days = [standing.days_of(id) for id in self._plan_ids]
        is_weekly = all(_in_first_week(days) == _in_second_week(days) for days in all_days)
        self.day_count = 7 if is_weekly and self.staffing.is_weekly else FORTNIGHT
        weekdays = {1, 2, 3, 4, 5} | {weekday_of(day) for days in all_days for day in days}
        self.truck_days = [
            TruckDay(vehicle, day)
            for day in range(self.day_count)
            if weekday_of(day) in weekdays
            for vehicle in standing.vehicles
        ]
        self._truck_numbers = {each: number for number, each in enumerate(self.truck_days)}

        self.network = self._network()
        self._span = span_of(standing.vehicles)
        # The plans that have no place in the problem, and why.
        self.unroutable: dict[int, PointFault] = {}
        groups = self._groups()
        self.groups = list(groups.values())
        sites = [site for site in standing.fleet.sites if not self.network.fault_at(point_of(site))]
        self.problem = Problem(
            legs=self.network.legs,
            tasks=[self._task_of(likeness, ids) for likeness, ids in groups.items()],
            trucks=[self._truck_of(each) for each in self.truck_days],
            sites=[site_at(site, self.network.node(point_of(site)), self._span) for site in sites],
        )

    @property
    def on_present_days(self) -> Problem:
        tasks = [replace(task, patterns=task.patterns[:1]) for task in self.problem.tasks]
        return replace(self.problem, tasks=tasks)

    def prefer_usual_days(self) -> None:
        """Trucks with no end of shift get a usual day. It grows only where work does not fit."""
        unlimited = self.problem
        growing = {n for n, (vehicle, _) in enumerate(self.truck_days) if not vehicle.shift_to}
        if not growing:
            return
        placeable = self._placed()
        trucks = list(unlimited.trucks)
        for hours in _HOURS_OF_A_DAY:
            for number in growing:
                truck = unlimited.trucks[number]
                ends = min(truck.back_by, truck.leaves + hours * HOUR)
                trucks[number] = replace(truck, back_by=ends)
            self.problem = replace(unlimited, trucks=list(trucks))
            left = [unlimited.tasks[index] for index in placeable - self._placed()]
            wanted = {(day, task.services) for task in left for day in task.patterns[0].days}
            growing = {
                n
                for n in growing
                if any(trucks[n].day == day and ids <= trucks[n].services for day, ids in wanted)
            }
            if not growing:
                return

    def completed_routes(self) -> Routes:
        """The present ones, with the other tasks fitted in on their present days."""
        problem = self.on_present_days
        wishes = Wishes(given=self.present_routes())
        return search_steps(problem, kernel(problem), ONLY_FIT_IN, wishes)

    def _placed(self) -> set[int]:
        return {task for steps in self.completed_routes() for task in tasks_in(steps)}

    def present_routes(self) -> Routes:
        """Of the tasks that are in rounds, with no unloadings."""
        standing = self.standing
        positions = {
            (dated.id, id): position
            for dated in standing.rounds.periods
            for position, id in enumerate(dated.lineup.service_plan_ids)
        }
        ranked = defaultdict(list)
        for index, [plan_id, *_] in enumerate(self.groups):
            for day in self.problem.tasks[index].patterns[0].days:
                dated = standing.round_on(plan_id, day)
                truck = self.present_truck(plan_id, day)
                if dated and truck is not None:
                    ranked[truck].append((dated.id, positions[dated.id, plan_id], index))
        return [
            [whole(self.problem, index) for *_, index in sorted(ranked[truck])]
            for truck in range(len(self.truck_days))
        ]

    def present_truck(self, plan_id: int, day: int) -> int | None:
        vehicle = self.standing.vehicle_on(plan_id, day)
        return self._truck_numbers.get(TruckDay(vehicle, day)) if vehicle else None

    def in_cycle(self, days: Days) -> Days:
        return frozenset(day for day in days if day < self.day_count)

    def _is_concerned(self, plan_id: int) -> bool:
        standing = self.standing
        if plan_id in standing.chosen_ids:
            return True
        days = standing.days_of(plan_id)
        return any(standing.vehicle_on(plan_id, day) in standing.vehicles for day in days)

    def _network(self) -> Network:
        fleet, contracts = self.standing.fleet, self.standing.contracts
        yards = [fleet.yard_of(vehicle) for vehicle in self.standing.vehicles]
        hubs = [(depot.lat, depot.lon) for depot in (*yards, *fleet.sites) if depot]
        return Network([*hubs, *filter(None, map(contracts.point_of, self._plan_ids))], hubs)

    def _groups(self) -> dict[_Likeness, list[int]]:
        groups = defaultdict(list)
        for id in self._plan_ids:
            contract = self.standing.contracts.by_id[id]
            fault = self.network.fault_at(contract.point)
            if fault:
                self.unroutable[id] = fault
                continue
            choices = tuple(map(self.in_cycle, self.standing.choices[id]))
            alike = _Likeness(contract.pickup_place_id, contract.service_id, choices, None)
            if id in self.standing.chosen_ids:
                groups[alike].append(id)
                continue
            for day in sorted(choices[0]):
                truck = self.present_truck(id, day)
                if truck is not None:
                    groups[alike._replace(choices=(frozenset([day]),), pinned_to=truck)].append(id)
        return groups

    def _task_of(self, alike: _Likeness, plan_ids: Sequence[int]) -> Task:
        contracts = self.standing.contracts
        service = db.session.get_one(Service, alike.service_id)
        since = self.standing.from_date
        quantities = [contracts.plans[id].terms_on(since).quantity for id in plan_ids]
        first = contracts.by_id[plan_ids[0]]
        task = task_at(
            first,
            node=self.network.node(first.point),
            span=self._span,
            load=total(load_of(service, quantity) for quantity in quantities),
            services=[alike.service_id],
            units=sum(map(units_in, quantities)),
        )
        present, *others = alike.choices
        patterns = [Pattern(present), *(Pattern(days, moves=len(plan_ids)) for days in others)]
        return replace(task, patterns=patterns, pinned_to=alike.pinned_to)

    def _truck_of(self, truck_day: TruckDay) -> Truck:
        vehicle = truck_day.vehicle
        yard = self.standing.fleet.yard_of(vehicle)
        node = self.network.node(point_of(yard) if yard else None)
        # One that stays in the yard that day carries nothing.
        services = vehicle.service_ids if self.staffing.goes_out(*truck_day) else ()
        truck = empty_truck(vehicle, node, shift_of(vehicle), services)
        return replace(truck, day=truck_day.day)


def _in_first_week(days: Days) -> set[int]:
    return {day for day in days if day < 7}


def _in_second_week(days: Days) -> set[int]:
    return {day - 7 for day in days if day >= 7}
