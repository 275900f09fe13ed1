"""Turning plans that have only a driver into rounds: one for each driver and weekday."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Text, cast, select

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.loads import total
from aso.dispatch.routes.models import Route
from aso.dispatch.routes.progress import Progress
from aso.dispatch.routes.round_names import name_for_round
from aso.dispatch.routes.sequencing import ordered_route, searched_route
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.pacing import short_transaction
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.steps.waiting import finish_own_change
from aso.records.accounts.models import User
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.models import Plan, PlanValues
from aso.work.plans.recurrence import weekdays_of
from aso.work.plans.snapshots import plan_snapshots
from aso.work.rounds.actions import RoundDraft, store_rounds
from aso.work.rounds.lineups import Lineup, merged_order
from aso.work.rounds.lookup import DatedRound, Rounds, rounds_as_of
from aso.work.rounds.models import Weeks

# How far back a dispatcher's own order is looked for.
_REMEMBERED = 56 * DAY


@dataclass(frozen=True)
class Duty:
    """The plans that one driver has on one weekday."""

    driver_id: int
    weekday: int
    plan_ids: list[int]


def duties_without_round() -> list[Duty]:
    """A plan counts on each weekday that its rules name, from today on."""
    today = clock.today()
    rounds = Rounds.since(today)
    driver_ids = set(db.session.scalars(select(User.id).where(User.can_drive)))
    has_driver = Plan.driver_id.is_not(None) | (cast(Plan.weekday_drivers, Text) != "{}")
    running = select(Plan.id).where(has_driver, Plan.valid_to.is_(None) | (Plan.valid_to >= today))
    duties = defaultdict(list)
    for plan in plan_snapshots(db.session.scalars(running).all()).values():
        in_rounds = {dated.lineup.weekday for dated in rounds.of_plan(plan.id)}
        for weekday in _weekdays_of(plan, today) - in_rounds:
            driver_id = plan.weekday_drivers.get(str(weekday), plan.driver_id)
            if driver_id in driver_ids:
                duties[weekday, driver_id].append(plan.id)
    return [Duty(driver_id, weekday, ids) for (weekday, driver_id), ids in sorted(duties.items())]


@job_kind
def make_first_rounds(run: Run) -> dict[str, int]:
    """Each round is stored as soon as it is ordered, so a second run goes on with the rest."""
    duties = duties_without_round()
    made = {"rounds": 0, "servicePlans": 0}
    plan_ids = set()
    for number, duty in enumerate(duties):
        run.report(number / len(duties))
        order, vehicle_id = _order_and_truck(duty)
        plan_ids.update(duty.plan_ids)
        made = {"rounds": number + 1, "servicePlans": len(plan_ids)}
        with short_transaction():
            _store(run, replace(duty, plan_ids=order), vehicle_id)
            run.record(made)
        finish_own_change()
    return made


def _weekdays_of(plan: PlanValues, today: dt.date) -> set[int]:
    ahead = [plan.terms_on(today), *(each for each in plan.terms if each.effective_from > today)]
    return set(weekdays_of(rule for terms in ahead for rule in terms.parsed_rules))


def _order_and_truck(duty: Duty) -> tuple[list[int], int | None]:
    """That of the driver's round, or the order that a dispatcher last gave, or else a search's."""
    standing = _standing_round(duty)
    members = standing.lineup.service_plan_ids if standing else ()
    pickups = _one_pickup_of_each_plan([*members, *duty.plan_ids])
    # A day that has not begun, so that the route starts with the shift.
    day = clock.today() + ((duty.weekday - clock.today().isoweekday() - 1) % 7 + 1) * DAY
    decided = _last_decided_route(duty)
    crew = replace(
        Crew.of(duty.driver_id, day, decided.vehicle_id if decided else None),
        pickups=pickups,
        route=RouteDraft(),
        progress=Progress(stops=[], aboard=[], load=total([]), is_full=False),
        units_taken={},
    )
    vehicle_id = crew.equipment.vehicle.id if crew.equipment.vehicle else None
    if not pickups:
        return duty.plan_ids, vehicle_id

    pickup_of = {pickup.service_plan_id: pickup.id for pickup in pickups}
    known = [pickup_of[id] for id in members or _plans_on(decided) if id in pickup_of]
    is_known = bool(members) or 2 * len(known) > len(pickups)
    route = ordered_route(crew, known) if is_known else searched_route(crew)
    plan_of = {pickup_id: plan_id for plan_id, pickup_id in pickup_of.items() if plan_id}
    order = [plan_of[id] for id in route.pickup_ids]
    # One that is out of season has no pickup to find its place by, and follows a plan at its place.
    return list(merged_order(order, _by_place(duty.plan_ids))), vehicle_id


def _standing_round(duty: Duty) -> DatedRound | None:
    """One that the driver already has on that day of every week."""
    for dated in rounds_as_of(clock.today()):
        lineup = dated.lineup
        is_that_day = lineup.weekday == duty.weekday and lineup.weeks == Weeks.ALL
        if is_that_day and lineup.driver_id == duty.driver_id:
            return dated
    return None


def _one_pickup_of_each_plan(plan_ids: Sequence[int]) -> list[Pickup]:
    """As if the fortnightly and the monthly ones all fell into one week."""
    ahead = select(Pickup.service_plan_id, Pickup.id).where(
        Pickup.service_plan_id.in_(plan_ids),
        Pickup.rule_date >= clock.today(),
        Pickup.state == PickupState.PLANNED,
        ~Pickup.is_withdrawn,
    )
    ids = dict(db.session.execute(ahead.order_by(Pickup.rule_date.desc())).all())
    return list(db.session.scalars(select(Pickup).where(Pickup.id.in_(ids.values()))))


def _last_decided_route(duty: Duty) -> Route | None:
    routes = select(Route).where(
        Route.driver_id == duty.driver_id,
        Route.date >= clock.today() - _REMEMBERED,
        Route.revision > 0,
    )
    for route in db.session.scalars(routes.order_by(Route.date.desc())).all():
        if route.date.isoweekday() == duty.weekday and route.stops:
            return route
    return None


def _plans_on(route: Route | None) -> list[int | None]:
    pickup_ids = RouteDraft.of(route).pickup_ids
    plans = select(Pickup.id, Pickup.service_plan_id).where(Pickup.id.in_(pickup_ids))
    plan_of = dict(db.session.execute(plans).all())
    return [plan_of.get(id) for id in pickup_ids]


def _by_place(plan_ids: Sequence[int]) -> Sequence[int]:
    plans = select(Plan.id).where(Plan.id.in_(plan_ids))
    return db.session.scalars(plans.order_by(Plan.pickup_place_id, Plan.id)).all()


def _store(run: Run, duty: Duty, vehicle_id: int | None) -> None:
    """Someone may have put a plan into a round meanwhile, and there it stays."""
    today = clock.today()
    taken = {
        plan_id
        for dated in Rounds.since(today).periods
        if dated.lineup.weekday == duty.weekday
        for plan_id in dated.lineup.service_plan_ids
    }
    standing = _standing_round(duty)
    if standing:
        members = standing.lineup.service_plan_ids
        free = [id for id in duty.plan_ids if id in members or id not in taken]
        lineup = replace(standing.lineup, service_plan_ids=merged_order(members, free))
        store_rounds(
            run.actor, [RoundDraft(id=standing.id, name=standing.name, lineup=lineup)], today
        )
        return
    plan_ids = tuple(id for id in duty.plan_ids if id not in taken)
    if not plan_ids:
        return
    lineup = Lineup(
        weekday=duty.weekday,
        vehicle_id=vehicle_id,
        driver_id=duty.driver_id,
        service_plan_ids=plan_ids,
    )
    store_rounds(run.actor, [RoundDraft(name=name_for_round(plan_ids), lineup=lineup)], today)
