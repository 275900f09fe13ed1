"""A designed week's routes as rounds, which carry on the present ones where they can."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from aso.dispatch.routes.round_names import RoundNamer
from aso.dispatch.week.design.day_choices import weekday_of
from aso.dispatch.week.design.week_problem import Routes, WeekProblem
from aso.dispatch.week.lanes import vehicle_of_round
from aso.planner.model import tasks_in
from aso.records.fleet.models import Vehicle
from aso.work.rounds.actions import RoundDraft
from aso.work.rounds.lineups import Lineup, merged_order
from aso.work.rounds.lookup import DatedRound
from aso.work.rounds.models import Weeks


class Drafter:
    def __init__(self, week: WeekProblem) -> None:
        self._week = week
        self._standing = standing = week.standing
        self._designed_ids = {id for group in week.groups for id in group}
        self._namer = RoundNamer(self._designed_ids)
        # The rounds whose plans are dealt out anew, by vehicle and weekday.
        self._replaced: dict[tuple[int | None, int], list[DatedRound]] = defaultdict(list)
        for dated in standing.rounds.periods:
            vehicle = vehicle_of_round(dated, standing.fleet)
            members = set(dated.lineup.service_plan_ids) & standing.choices.keys()
            is_emptied = bool(members) and members <= standing.chosen_ids
            if is_emptied or (vehicle in standing.vehicles and members):
                self._replaced[vehicle.id if vehicle else None, dated.lineup.weekday].append(dated)

    def rounds_of(self, routes: Routes) -> tuple[list[RoundDraft], list[int]]:
        """The new rounds, and the ids of those that end."""
        unused = {dated.id: dated for alike in self._replaced.values() for dated in alike}
        drafts = []
        for lineup in self._lineups(routes):
            forerunner = self._forerunner(lineup, unused)
            if forerunner is None:
                drafts.append(
                    RoundDraft(name=self._namer.name_for(lineup.service_plan_ids), lineup=lineup)
                )
                continue
            del unused[forerunner.id]
            lineup = self._with_undesigned_plans(lineup, forerunner)
            drafts.append(RoundDraft(id=forerunner.id, name=forerunner.name, lineup=lineup))
        return drafts, sorted(unused)

    def _lineups(self, routes: Routes) -> list[Lineup]:
        week = self._week
        orders: dict[tuple[Vehicle, int], list[list[int]]] = defaultdict(list)
        # How often each plan is collected on each weekday of the cycle.
        visits: Counter[tuple[int, int]] = Counter()
        for (vehicle, day), steps in zip(week.truck_days, routes, strict=True):
            order = [id for task in tasks_in(steps) for id in week.groups[task]]
            orders[vehicle, weekday_of(day)].append(order)
            visits.update((id, weekday_of(day)) for id in order)

        lineups = []
        for (vehicle, weekday), by_week in orders.items():
            even, odd = by_week[0], by_week[-1]
            weekly_in_even = [id for id in even if visits[id, weekday] == len(by_week)]
            weekly_in_odd = [id for id in odd if visits[id, weekday] == len(by_week)]
            by_weeks: dict[Weeks, Sequence[int]] = {Weeks.EVEN: even, Weeks.ODD: odd}
            if weekly_in_even and weekly_in_even == weekly_in_odd:
                by_weeks = {Weeks.ALL: merged_order(even, odd)}
            for weeks, plan_ids in by_weeks.items():
                if plan_ids:
                    lineup = Lineup(
                        weekday=weekday,
                        weeks=weeks,
                        vehicle_id=vehicle.id,
                        driver_id=self._driver_of(vehicle, weekday, weeks),
                        service_plan_ids=tuple(plan_ids),
                    )
                    lineups.append(lineup)
        return lineups

    def _driver_of(self, vehicle: Vehicle, weekday: int, weeks: Weeks) -> int | None:
        """Whoever drives that vehicle on that day now, or else its usual driver."""
        for dated in self._replaced.get((vehicle.id, weekday), ()):
            if dated.lineup.driver_id and dated.lineup.weeks.overlaps(weeks):
                return dated.lineup.driver_id
        return vehicle.driver_id

    def _forerunner(self, lineup: Lineup, unused: dict[int, DatedRound]) -> DatedRound | None:
        """A round keeps its name only if that still fits most of its plans."""
        plan_ids = set(lineup.service_plan_ids)
        for dated in self._replaced.get((lineup.vehicle_id, lineup.weekday), ()):
            kept = plan_ids.intersection(dated.lineup.service_plan_ids)
            if dated.id in unused and 2 * len(kept) >= len(plan_ids):
                return dated
        return None

    def _with_undesigned_plans(self, lineup: Lineup, forerunner: DatedRound) -> Lineup:
        """Such as one that is suspended, or not on the map. They stay where they were."""
        plan_ids = set(lineup.service_plan_ids)
        before = forerunner.lineup.service_plan_ids
        staying = [id for id in before if id in plan_ids or id not in self._designed_ids]
        if forerunner.lineup.weeks not in (Weeks.ALL, lineup.weeks):
            return lineup
        return replace(lineup, service_plan_ids=merged_order(lineup.service_plan_ids, staying))
