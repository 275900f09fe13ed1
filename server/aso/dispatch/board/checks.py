"""What a screen asks before it offers or takes a step."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from enum import StrEnum

from sqlalchemy import ColumnElement, select

from aso.dispatch.routes.queries import stored_route
from aso.dispatch.routes.round_orders import DayPickup, day_pickups_where, order_with
from aso.dispatch.routes.round_routes import equipment_for
from aso.dispatch.routes.vehicles import equipment_on
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.records.fleet.lookup import active_fleet
from aso.records.services.models import Service
from aso.work.pickups.actions import plan_has_pickup_on
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.plans.models import Plan
from aso.work.plans.moves import Lapse, why_lapsed


class Obstacle(StrEnum):
    """Why a failed pickup cannot be tried again today, beside the ways in which a move lapses."""

    PLAN_HAS_PICKUP = "planHasPickup"
    WITHDRAWN = "withdrawn"
    INVOICED = "invoiced"
    PLAN_STOPPED = "planStopped"


def obstacle_to_retry(pickup_ids: Sequence[int]) -> Obstacle | Lapse | None:
    """Why these pickups cannot be done today."""
    pickups = snapshots(Pickup.id.in_(pickup_ids))
    if any(pickup.is_invoiced for pickup in pickups):
        return Obstacle.INVOICED
    if any(pickup.is_withdrawn for pickup in pickups):
        return Obstacle.WITHDRAWN

    today = clock.today()
    periodic = [pickup for pickup in pickups if pickup.rule_date]
    to_move = [pickup for pickup in periodic if pickup.date != today]
    obstacle = _obstacle_in_plans(to_move, today)
    if obstacle:
        return obstacle
    # A plan has at most one pickup a day.
    share_a_plan = len({pickup.service_plan_id for pickup in periodic}) < len(periodic)
    if share_a_plan or plan_has_pickup_on(to_move, today):
        return Obstacle.PLAN_HAS_PICKUP
    return None


def _obstacle_in_plans(pickups: Sequence[Snapshot], day: date) -> Obstacle | Lapse | None:
    their_plans = select(Plan).where(Plan.id.in_({pickup.service_plan_id for pickup in pickups}))
    plans = {plan.id: plan for plan in db.session.scalars(their_plans)}
    if any(plan.is_suspended for plan in plans.values()):
        return Obstacle.PLAN_STOPPED

    lapses = set()
    for pickup in pickups:
        if pickup.service_plan_id and pickup.rule_date:
            lapses.add(why_lapsed(plans[pickup.service_plan_id], pickup.rule_date, day))
    # A pause is named last, since it alone leaves other days open.
    for lapse in (Lapse.AFTER_END, Lapse.NOT_DUE, Lapse.IN_PAUSE):
        if lapse in lapses:
            return lapse
    return None


def services_not_carried(
    driver_id: int, which_pickups: Sequence[ColumnElement[bool]], moved_to: date | None
) -> list[str]:
    """The names of the services that the driver's vehicle may not carry, once they have these.

    A round brings its truck along, which may in turn not carry what the driver had before.
    """
    chosen = select(Pickup.id).where(*which_pickups, is_among(PickupState.PLANNED))
    by_day: dict[date, list[DayPickup]] = defaultdict(list)
    for pickup in day_pickups_where(Pickup.id.in_(chosen.correlate(None))):
        by_day[moved_to or pickup.date].append(pickup)

    fleet = active_fleet()
    refused_ids = set()
    for day, coming in by_day.items():
        before = equipment_on(stored_route(driver_id, day), fleet, driver_id)
        if before.may_carry(pickup.service_id for pickup in coming):
            continue
        order = order_with(day, fleet, driver_id, coming)
        after = equipment_for(day, fleet, driver_id, order)
        own_ids = {each.service_id for each in order.pickups if each.is_open}
        wanted_ids = {pickup.service_id for pickup in coming}
        wanted_ids |= {id for id in own_ids if before.may_carry([id])}
        refused_ids |= {id for id in wanted_ids if not after.may_carry([id])}
    return sorted(set(db.session.scalars(select(Service.name).where(Service.id.in_(refused_ids)))))
