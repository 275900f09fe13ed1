"""What the design of a week proposes. It is stored as the job's result, in the API's form."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aso.dispatch.roads.travel import PointFault, TravelMode
from aso.dispatch.routes.best_unloadings import with_best_unloadings
from aso.dispatch.week.design.week_problem import Routes, WeekProblem
from aso.dispatch.week.rule_moves import Rules
from aso.planner.model import LeftReason
from aso.planner.timetable import timetable
from aso.work.rounds.actions import RoundDraft


@dataclass(frozen=True, kw_only=True)
class WeekTotals:
    """The mean of an even and an odd week."""

    distance_m: int
    duration_s: int
    # On the busiest day.
    truck_count: int


class DayMove(NamedTuple):
    service_plan_id: int
    rules: Rules


class Unplaced(NamedTuple):
    service_plan_id: int
    # Of its place.
    name: str
    reason: LeftReason | PointFault


@dataclass(frozen=True, kw_only=True)
class WeekProposal:
    after: WeekTotals
    rounds: Sequence[RoundDraft]
    ended_round_ids: Sequence[int]
    changes: Sequence[DayMove]
    unplaced: Sequence[Unplaced]
    moved_customer_count: int


@dataclass(frozen=True, kw_only=True)
class DesignedWeek:
    from_date: dt.date
    before: WeekTotals
    proposals: Sequence[WeekProposal]
    # Its index.
    recommended: int
    travel: TravelMode
    # The versions of the plans and rounds, in pairs, which applying checks.
    basis: dict[str, list[tuple[int, int]]]


def totals_of(week: WeekProblem, routes: Routes) -> WeekTotals:
    metres = seconds = 0
    trucks_by_day: Counter[int] = Counter()
    for truck, steps in zip(week.problem.trucks, routes, strict=True):
        if not steps:
            continue
        # As its round will be driven, which keeps the order and not the unloadings.
        visits = timetable(week.problem, truck, with_best_unloadings(week.problem, truck, steps))
        drives = week.network.drives_to([truck.start, *(visit.node for visit in visits)])
        metres += sum(drive.metres for drive in drives)
        seconds += visits[-1].leaves - truck.leaves
        trucks_by_day[truck.day] += 1
    weeks = week.day_count // 7
    return WeekTotals(
        distance_m=metres // weeks,
        duration_s=seconds // weeks,
        truck_count=max(trucks_by_day.values(), default=0),
    )
