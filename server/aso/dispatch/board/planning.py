"""Planning the whole fleet's day, as a job that changes nothing."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from aso.dispatch.board.plan_request import PlanRequest, completed
from aso.dispatch.board.planning_schemas import ProposalSchema
from aso.dispatch.board.proposals import (
    Basis,
    DayTotals,
    Proposal,
    ProposedRoute,
    Unassigned,
    UsedDefaults,
)
from aso.dispatch.roads.travel import PointFault
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.itinerary import route_from_visits
from aso.dispatch.routes.queries import open_pickups, revision_of
from aso.dispatch.routes.searching import long_search
from aso.dispatch.routes.sequencing import ordered_route
from aso.dispatch.routes.times import MINUTE
from aso.dispatch.routes.unloadings import stored_steps
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.planner.compiling import INTERPRETED
from aso.planner.effort import Effort
from aso.planner.model import LeftReason, Plan, Wishes
from aso.records.services.units import per_unit
from aso.work.pickups.models import Pickup

# The rest is for turning the plan into routes.
_PROGRESS_OF_SEARCH = 0.98
# The driving that it must save to take a stop from its driver, once the trucks are out.
_MOVE_MINUTES_UNDER_WAY = 10
# Python fits in this many pairs of stops within seconds. The compiled search would take 120 MB
# here, beside the planner's own process.
_MOST_PAIRS_INTERPRETED = 250_000


def start_planning(actor: Actor, asked: PlanRequest) -> Job:
    return start_job(actor, plan_routes, completed(asked).as_json())


@job_kind
def plan_routes(run: Run) -> Any:
    asked = PlanRequest.from_json(run.arguments)
    stored = Crew.of_each([crew.driver_id for crew in asked.crews], asked.date)
    crews = [
        crew.with_vehicle(wanted.vehicle_id, wanted.service_ids)
        for crew, wanted in zip(stored, asked.crews, strict=True)
    ]
    pickups, pinned = _work_to_plan(asked)
    day = DayProblem(crews, pickups, pinned=pinned)
    basis = Basis(
        versions={pickup.id: pickup.version for pickup in pickups},
        revisions={crew.driver_id: revision_of(crew.driver_id, asked.date) for crew in crews},
    )
    before = _totals_as_they_stand(crews)
    wishes = Wishes(
        is_fair=asked.balance,
        given=[stored_steps(day, crew) for crew in crews],
        move_cost=_move_cost(asked, crews),
    )
    # The job's own writes would expire every pickup, and each would be read again.
    db.session.expunge_all()

    effort = Effort(seconds=asked.seconds, steps=asked.steps, seed=asked.seed)
    plan = long_search(
        day.problem, effort, wishes, lambda share: run.report(share * _PROGRESS_OF_SEARCH)
    )
    unassigned = _unassigned(day, plan, pickups)
    # What cannot be routed, or is pinned and does not fit, stays with its driver.
    staying_ids = day.unroutable.keys() | (pinned.keys() & {each.pickup_id for each in unassigned})
    proposal = Proposal(
        date=asked.date,
        routes=_routes(day, plan, [pickup for pickup in pickups if pickup.id in staying_ids]),
        unassigned=unassigned,
        travel=day.network.travel.kind,
        before=before,
        defaults=_defaults_used(pickups),
        basis=basis.as_json(),
    )
    return ProposalSchema().dump(proposal)


def _move_cost(asked: PlanRequest, crews: Sequence[Crew]) -> int:
    if asked.move_minutes is not None:
        return asked.move_minutes * MINUTE
    is_under_way = any(crew.progress.stops for crew in crews)
    return _MOVE_MINUTES_UNDER_WAY * MINUTE if is_under_way else 0


def _work_to_plan(asked: PlanRequest) -> tuple[list[Pickup], Mapping[int, int]]:
    """The pickups, and for those that must stay with their driver, the index of that crew."""
    crew_indexes = {crew.driver_id: index for index, crew in enumerate(asked.crews)}
    chosen_ids = None if asked.pickup_ids is None else set(asked.pickup_ids)
    pickups = []
    pinned = {}
    for pickup in open_pickups(asked.date):
        if pickup.driver_id in crew_indexes:
            pickups.append(pickup)
            was_passed_over = chosen_ids is not None and pickup.id not in chosen_ids
            if pickup.is_pinned or was_passed_over:
                pinned[pickup.id] = crew_indexes[pickup.driver_id]
        elif _may_be_taken_in(pickup, chosen_ids):
            pickups.append(pickup)
    return pickups, pinned


def _may_be_taken_in(pickup: Pickup, chosen_ids: Container[int] | None) -> bool:
    """For a pickup that none of the crews has."""
    if chosen_ids is None:
        return pickup.driver_id is None
    is_pinned_to_another = pickup.is_pinned and pickup.driver_id is not None
    return pickup.id in chosen_ids and not is_pinned_to_another


def _totals_as_they_stand(crews: Sequence[Crew]) -> DayTotals:
    """Of each stored order of stops, with those that it lacks fitted in."""
    pairs = sum(len(crew.pickups) ** 2 for crew in crews if crew.is_stale)
    fitting = INTERPRETED if pairs <= _MOST_PAIRS_INTERPRETED else None
    routes = [ordered_route(crew, crew.route.pickup_ids, fitting) for crew in crews if crew.pickups]
    return DayTotals(
        distance_m=sum(route.distance_m for route in routes),
        duration_s=sum(route.duration_s for route in routes),
        pickup_count=sum(len(crew.pickups) for crew in crews),
    )


def _unassigned(day: DayProblem, plan: Plan, pickups: Sequence[Pickup]) -> list[Unassigned]:
    reasons: dict[int, LeftReason | PointFault] = dict(day.unroutable)
    for task_index, reason in plan.left.items():
        for pickup in day.groups[task_index]:
            reasons[pickup.id] = reason
    return [
        Unassigned(pickup_id=pickup.id, name=pickup.pickup_place.name, reason=reasons[pickup.id])
        for pickup in pickups
        if pickup.id in reasons
    ]


def _routes(day: DayProblem, plan: Plan, staying: Sequence[Pickup]) -> list[ProposedRoute]:
    routes = []
    for index, crew in enumerate(day.crews):
        unplaced = [pickup for pickup in staying if pickup.driver_id == crew.driver_id]
        route = route_from_visits(day, index, visits=plan.routes[index], unplaced=unplaced)
        routes.append(ProposedRoute(**vars(route), date=crew.day, driver_id=crew.driver_id))
    return routes


def _defaults_used(pickups: Sequence[Pickup]) -> list[UsedDefaults]:
    services = {pickup.service for pickup in pickups}
    used = []
    for service in sorted(services, key=lambda service: service.name_key):
        if None not in (service.container_litres, service.typical_kg, service.minutes):
            continue
        unit = per_unit(service)
        defaults = UsedDefaults(
            service_id=service.id,
            name=service.name,
            litres=float(unit.litres) if service.container_litres is None else None,
            kg=float(unit.kg) if service.typical_kg is None else None,
            minutes=float(unit.minutes) if service.minutes is None else None,
        )
        used.append(defaults)
    return used
