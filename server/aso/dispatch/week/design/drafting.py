"""A designed week's routes as rounds, which carry on the present ones where they can."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache

from aso.dispatch.routes.round_names import RoundNamer
from aso.dispatch.week.design.day_choices import FORTNIGHT, Days, weekday_of
from aso.dispatch.week.design.staying import Staying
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
        self._namer = RoundNamer({id for group in week.groups for id in group})
        # The rounds whose plans are dealt out anew, by vehicle and weekday.
        self._replaced: dict[tuple[int | None, int], list[DatedRound]] = defaultdict(list)
        for dated in standing.rounds.periods:
            vehicle = vehicle_of_round(dated, standing.fleet)
            members = set(dated.lineup.service_plan_ids) & standing.choices.keys()
            is_emptied = bool(members) and members <= standing.chosen_ids
            if is_emptied or (vehicle in standing.vehicles and members):
                self._replaced[vehicle.id if vehicle else None, dated.lineup.weekday].append(dated)

    def rounds_of(
        self, routes: Routes, stuck_ids: Collection[int]
    ) -> tuple[list[RoundDraft], list[int]]:
        """The new rounds, and the ids of those that end. No truck can take `stuck_ids`."""
        unused = {dated.id: dated for alike in self._replaced.values() for dated in alike}
        drafts = []
        for lineup in self._lineups(routes):
            forerunner = self._forerunner(lineup, unused)
            if forerunner is None:
                name = self._namer.name_for(lineup.service_plan_ids)
                drafts.append(RoundDraft(name=name, lineup=lineup))
            else:
                del unused[forerunner.id]
                drafts.append(RoundDraft(id=forerunner.id, name=forerunner.name, lineup=lineup))

        staying = Staying(drafts, cache(lambda id: self._days_kept(id, id in stuck_ids)))
        for (vehicle_id, _), alike in self._replaced.items():
            for dated in alike:
                staying.keep_plans_of(dated, vehicle_id)
        drafts = staying.drafts
        ended_ids = unused.keys() - {draft.id for draft in drafts}
        return drafts, sorted(ended_ids | self._overtaken_ids(drafts))

    def _days_kept(self, plan_id: int, is_stuck: bool) -> Days:
        """Those for which the search has not decided its round."""
        standing = self._standing
        if plan_id in standing.ended_plan_ids:
            return frozenset()
        if plan_id not in standing.choices:
            # Such as one that is suspended.
            return frozenset(range(FORTNIGHT))
        if is_stuck or plan_id not in standing.chosen_ids:
            return standing.days_of(plan_id) | standing.later_days_of(plan_id)
        return standing.later_days_of(plan_id)

    def _overtaken_ids(self, drafts: Sequence[RoundDraft]) -> set[int]:
        """The rounds that were to begin later, and all of whose plans are now in others."""
        placed_ids = {id for draft in drafts for id in draft.lineup.service_plan_ids}
        members: dict[int, set[int]] = defaultdict(set)
        for dated in self._standing.later_rounds:
            members[dated.id].update(dated.lineup.service_plan_ids)
        return {id for id, plan_ids in members.items() if plan_ids and plan_ids <= placed_ids}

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
            in_even, in_odd = (week.staffing.driver_of(vehicle, weekday + n) for n in (-1, 6))
            if weekly_in_even and weekly_in_even == weekly_in_odd and in_even == in_odd:
                by_weeks = {Weeks.ALL: merged_order(even, odd)}
            for weeks, plan_ids in by_weeks.items():
                if plan_ids:
                    lineup = Lineup(
                        weekday=weekday,
                        weeks=weeks,
                        vehicle_id=vehicle.id,
                        driver_id=in_odd if weeks == Weeks.ODD else in_even,
                        service_plan_ids=tuple(plan_ids),
                    )
                    lineups.append(lineup)
        return lineups

    def _forerunner(self, lineup: Lineup, unused: dict[int, DatedRound]) -> DatedRound | None:
        """A round keeps its name only if that still fits most of its plans."""
        plan_ids = set(lineup.service_plan_ids)
        for dated in self._replaced.get((lineup.vehicle_id, lineup.weekday), ()):
            kept = plan_ids.intersection(dated.lineup.service_plan_ids)
            if dated.id in unused and 2 * len(kept) >= len(plan_ids):
                return dated
        return None
