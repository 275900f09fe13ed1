"""Designing the week, as a job that changes nothing."""

import datetime as dt
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from aso.dispatch.roads.travel import PointFault
from aso.dispatch.routes.searching import long_search
from aso.dispatch.week.design.aligning import aligned
from aso.dispatch.week.design.drafting import Drafter
from aso.dispatch.week.design.proposals import (
    DayMove,
    DesignedWeek,
    Unplaced,
    WeekProposal,
    totals_of,
)
from aso.dispatch.week.design.schemas import DesignSchema
from aso.dispatch.week.design.standing import Standing
from aso.dispatch.week.design.week_problem import Routes, WeekProblem
from aso.dispatch.week.versions import Versions
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.planner.effort import Effort
from aso.planner.model import LeftReason, Plan, Wishes, steps_of, tasks_in
from aso.records.fleet.lookup import active_fleet


@dataclass(frozen=True, kw_only=True)
class DesignRequest:
    from_date: dt.date
    # None stand for all.
    service_ids: Sequence[int] = ()
    move_days: bool
    seconds: float


class _Stage(NamedTuple):
    """One proposal's search. Each starts from the result of the one before."""

    # Of the plans. None lets any number move.
    share_moved: float | None
    share_of_time: float


_ON_PRESENT_DAYS = [_Stage(0, 1)]
_WITH_MOVES = [_Stage(0, 0.2), _Stage(0.1, 0.2), _Stage(0.3, 0.15), _Stage(None, 0.45)]
# Even the boldest proposal moves no plan to save less than this many seconds of driving.
_LEAST_PRICE_OF_A_MOVE = 3
# A proposal with fewer moves is recommended if it has this share of the greatest saving.
_NEARLY_ALL = 0.98


def start_designing(actor: Actor, asked: DesignRequest) -> Job:
    if asked.from_date < clock.today():
        raise invalid("fromDate", "inThePast")
    carried = {id for vehicle in active_fleet().vehicles.values() for id in vehicle.service_ids}
    if not carried.intersection(asked.service_ids or carried):
        raise invalid("serviceIds", "notCarried")
    arguments = vars(asked) | {"from_date": asked.from_date.isoformat()}
    return start_job(actor, design_week, arguments)


@job_kind
def design_week(run: Run) -> Any:
    from_date = dt.date.fromisoformat(run.arguments["from_date"])
    asked = replace(DesignRequest(**run.arguments), from_date=from_date)
    standing = Standing(from_date, asked.service_ids, asked.move_days)
    if not standing.vehicles or not standing.chosen_ids & standing.choices.keys():
        raise conflict("NOTHING_TO_DESIGN", "No truck has plans of these services to collect.")
    week = WeekProblem(standing)
    week.prefer_usual_days()
    drafter = Drafter(week)
    plan_ids = {id for group in week.groups for id in group}
    round_ids = [dated.id for dated in (*standing.rounds.periods, *standing.later_rounds)]
    basis = Versions.stored(plan_ids, round_ids)
    # The job's own writes would expire the vehicles, and each would be read again.
    db.session.expunge_all()

    plans = _search(run, week, asked)
    proposals = _worth_offering([_proposal_of(week, drafter, plan) for plan in plans])
    before = totals_of(week, _routes_as_they_stand(week, on_present_days=plans[0]))
    designed = DesignedWeek(
        from_date=from_date,
        before=before,
        proposals=proposals,
        recommended=_recommended(proposals),
        travel=week.network.travel.kind,
        basis={"plans": list(basis.plans.items()), "rounds": list(basis.rounds.items())},
    )
    return DesignSchema().dump(vars(proposals[designed.recommended]) | vars(designed))


def _search(run: Run, week: WeekProblem, asked: DesignRequest) -> list[Plan]:
    has_choices = any(len(task.patterns) > 1 for task in week.problem.tasks)
    plan_count = len(week.standing.chosen_ids & week.standing.choices.keys())
    deadline = time.monotonic() + asked.seconds
    given = week.present_routes()
    plans = []
    done = 0.0
    for stage in _WITH_MOVES if has_choices else _ON_PRESENT_DAYS:
        most_moves = None if stage.share_moved is None else int(stage.share_moved * plan_count)

        def report(share: float, done: float = done, stage: _Stage = stage) -> None:
            run.report(0.98 * (done + share * stage.share_of_time))

        time_left = max(deadline - time.monotonic(), asked.seconds * (1 - done) / 2)
        plan = long_search(
            week.on_present_days if most_moves == 0 else week.problem,
            Effort(seconds=time_left * stage.share_of_time / (1 - done)),
            Wishes(given=given, move_cost=_LEAST_PRICE_OF_A_MOVE, most_moves=most_moves),
            report,
        )
        plans.append(plan)
        given = steps_of(plan)
        done += stage.share_of_time
    return plans


def _routes_as_they_stand(week: WeekProblem, on_present_days: Plan) -> Routes:
    """Plans that are in no round are fitted in. If most are in none, all are as planned anew."""
    problem = week.on_present_days
    present = week.present_routes()
    visits = Counter(task for steps in present for task in tasks_in(steps))
    in_rounds = sum(visits[n] == len(task.patterns[0].days) for n, task in enumerate(problem.tasks))
    if in_rounds == len(problem.tasks):
        return present
    if 2 * in_rounds < len(problem.tasks):
        return aligned(week, steps_of(on_present_days))
    return week.completed_routes()


def _proposal_of(week: WeekProblem, drafter: Drafter, plan: Plan) -> WeekProposal:
    routes = aligned(week, steps_of(plan))
    changes = _day_moves(week, routes)
    contracts = week.standing.contracts.by_id
    reasons: dict[int, LeftReason | PointFault] = dict(week.unroutable)
    for task, reason in plan.left.items():
        reasons.update(dict.fromkeys(week.groups[task], reason))
    stuck_ids = {id for id, reason in reasons.items() if reason != LeftReason.NO_ROOM}
    drafts, ended_ids = drafter.rounds_of(routes, stuck_ids)
    return WeekProposal(
        after=totals_of(week, routes),
        rounds=drafts,
        ended_round_ids=ended_ids,
        changes=changes,
        unplaced=[Unplaced(id, contracts[id].name, reason) for id, reason in reasons.items()],
        moved_customer_count=len({contracts[each.service_plan_id].customer_id for each in changes}),
    )


def _day_moves(week: WeekProblem, routes: Routes) -> list[DayMove]:
    days = defaultdict(set)
    for truck_day, steps in zip(week.truck_days, routes, strict=True):
        for task in tasks_in(steps):
            days[task].add(truck_day.day)
    moves = []
    for task in sorted(days):
        if days[task] == week.problem.tasks[task].patterns[0].days:
            continue
        for id in week.groups[task]:
            choices = week.standing.choices[id]
            [rules] = (choices[each] for each in choices if week.in_cycle(each) == days[task])
            moves.append(DayMove(id, rules))
    return moves


def _rank(proposal: WeekProposal) -> tuple[int, int]:
    return len(proposal.unplaced), proposal.after.distance_m


def _worth_offering(proposals: Sequence[WeekProposal]) -> list[WeekProposal]:
    """From the fewest moves on, each that is better than all before it."""
    offered: list[WeekProposal] = []
    for proposal in sorted(proposals, key=lambda each: (len(each.changes), _rank(each))):
        if not offered or _rank(proposal) < _rank(offered[-1]):
            offered.append(proposal)
    return offered


def _recommended(proposals: Sequence[WeekProposal]) -> int:
    """Its index."""
    first, best = proposals[0], proposals[-1]
    enough = _NEARLY_ALL * (first.after.distance_m - best.after.distance_m)
    for index, proposal in enumerate(proposals):
        saving = first.after.distance_m - proposal.after.distance_m
        if len(proposal.unplaced) == len(best.unplaced) and saving >= enough:
            return index
    return len(proposals) - 1
