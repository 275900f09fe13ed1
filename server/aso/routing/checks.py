"""What a screen asks before it offers or takes a step."""

from collections.abc import Sequence

from sqlalchemy import select

from aso.core import clock
from aso.core.database import db
from aso.fleet.lookup import active_fleet, carried_by
from aso.pickups.actions import plan_has_pickup_on
from aso.pickups.changes import snapshots
from aso.pickups.models import PLANNED, Pickup, is_among
from aso.routing.queries import stored_route
from aso.services.models import Service


def obstacle_to_retry(pickup_ids: Sequence[int]) -> str | None:
    """Why these pickups cannot be done today."""
    pickups, today = snapshots(Pickup.id.in_(pickup_ids)), clock.today()
    if any(pickup.is_invoiced for pickup in pickups):
        return "invoiced"
    if any(pickup.is_withdrawn for pickup in pickups):
        return "withdrawn"
    periodic = [pickup for pickup in pickups if pickup.rule_date]
    share_a_plan = len({pickup.service_plan_id for pickup in periodic}) < len(periodic)
    if share_a_plan or plan_has_pickup_on([pickup for pickup in periodic if pickup.date != today], today):
        return "planHasPickup"
    return None


def services_not_carried(driver_id: int, pickup_ids: Sequence[int]) -> list[str]:
    """The names of these pickups' services that the vehicle which the driver has on their days may not carry."""
    work = select(Pickup.date, Service.id, Service.name).join(Pickup.service).distinct()
    rows = db.session.execute(work.where(Pickup.id.in_(pickup_ids), is_among(PLANNED))).all()
    fleet, names = active_fleet(), set()
    for day in {row.date for row in rows}:
        route = stored_route(driver_id, day)
        vehicle = fleet.vehicle_of(driver_id, route.vehicle_id if route else None)
        carried = carried_by(vehicle, route.service_ids if route else None)
        if carried is not None:
            names |= {row.name for row in rows if row.date == day and row.id not in carried}
    return sorted(names)
