"""What a screen asks before it offers or takes a step."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, select

from aso.dispatch.routes.queries import stored_route
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.records.fleet.lookup import active_fleet, carried_by
from aso.records.services.models import Service
from aso.work.pickups.actions import plan_has_pickup_on
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.plans.models import Plan
from aso.work.plans.moves import Lapse, why_lapsed


def obstacle_to_retry(pickup_ids: Sequence[int]) -> str | None:
    """Why these pickups cannot be done today."""
    pickups, today = snapshots(Pickup.id.in_(pickup_ids)), clock.today()
    if any(pickup.is_invoiced for pickup in pickups):
        return "invoiced"
    if any(pickup.is_withdrawn for pickup in pickups):
        return "withdrawn"
    periodic = [pickup for pickup in pickups if pickup.rule_date]
    if obstacle := _obstacle_in_plans(
        [pickup for pickup in periodic if pickup.date != today], today
    ):
        return obstacle
    share_a_plan = len({pickup.service_plan_id for pickup in periodic}) < len(periodic)
    if share_a_plan or plan_has_pickup_on(
        [pickup for pickup in periodic if pickup.date != today], today
    ):
        return "planHasPickup"
    return None


def _obstacle_in_plans(pickups: Sequence[Snapshot], day: date) -> str | None:
    """A pause is named last, since it alone leaves other days open."""
    of_these = select(Plan).where(Plan.id.in_({pickup.service_plan_id for pickup in pickups}))
    plans: dict[int | None, Plan] = {plan.id: plan for plan in db.session.scalars(of_these)}
    if any(plan.is_suspended for plan in plans.values()):
        return "planStopped"
    lapses = {
        why_lapsed(plans[each.service_plan_id], each.rule_date, day)
        for each in pickups
        if each.rule_date
    }
    return next(
        (lapse for lapse in (Lapse.AFTER_END, Lapse.NOT_DUE, Lapse.IN_PAUSE) if lapse in lapses),
        None,
    )


def services_not_carried(
    driver_id: int, which: Sequence[ColumnElement[bool]], on: date | None = None
) -> list[str]:
    """The names of these pickups' services that the driver's vehicle may not carry, `on` that day
    or on their own.
    """
    work = select(Pickup.date, Service.id, Service.name).join(Pickup.service).distinct()
    rows = db.session.execute(work.where(*which, is_among(PickupState.PLANNED))).all()
    fleet, names = active_fleet(), set()
    for day in {row.date for row in rows}:
        route = stored_route(driver_id, on or day)
        vehicle = fleet.vehicle_of(driver_id, route.vehicle_id if route else None)
        carried = carried_by(vehicle, route.service_ids if route else None)
        if carried is not None:
            names |= {row.name for row in rows if row.date == day and row.id not in carried}
    return sorted(names)
