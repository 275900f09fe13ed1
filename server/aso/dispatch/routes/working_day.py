"""Which date's route a driver is on. After midnight that may still be yesterday's."""

from datetime import date, datetime

from sqlalchemy import select

from aso.dispatch.routes.models import Route
from aso.dispatch.routes.shifts import Shift, shift_of
from aso.dispatch.routes.times import instant_at
from aso.dispatch.routes.vehicles import choose_equipment
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.scope import unscoped
from aso.records.fleet.lookup import active_fleet, fleet_of
from aso.work.pickups.models import Pickup, PickupState


def working_day(driver_id: int) -> date:
    yesterday = clock.today() - DAY
    return yesterday if clock.now() < end_of_day(driver_id, yesterday) else clock.today()


@unscoped()
def drivers_still_out() -> list[int]:
    """Those with open work of yesterday, whose night shift is not over."""
    yesterday = clock.today() - DAY
    shifts = [shift_of(vehicle, yesterday) for vehicle in active_fleet().vehicles.values()]
    if not any(clock.now() < instant_at(yesterday, shift.day_ends) for shift in shifts):
        return []
    with_work = select(Pickup.driver_id).filter_by(date=yesterday, state=PickupState.PLANNED)
    driver_ids = db.session.scalars(with_work.distinct()).all()
    return [id for id in driver_ids if id and working_day(id) == yesterday]


@unscoped()
def end_of_day(driver_id: int, day: date) -> datetime:
    """Midnight, or the end of a night shift. Open work prolongs that, until the next shift."""
    shift = _shift_of_driver(driver_id, day)
    if not shift.is_overnight:
        return instant_at(day, shift.midnight)
    own = select(Pickup.state).where(
        Pickup.driver_id == driver_id, Pickup.date == day, ~Pickup.is_withdrawn
    )
    states = set(db.session.scalars(own.distinct())) - {PickupState.CANCELLED}
    if not states:
        return instant_at(day, shift.midnight)
    shift_ends = instant_at(day, shift.ends)
    if PickupState.PLANNED not in states:
        return shift_ends
    next_shift = instant_at(day + DAY, _shift_of_driver(driver_id, day + DAY).starts)
    return min(instant_at(day, shift.day_ends), max(shift_ends, next_shift))


def _shift_of_driver(driver_id: int, day: date) -> Shift:
    vehicle_id = db.session.scalar(
        select(Route.vehicle_id).filter_by(driver_id=driver_id, date=day)
    )
    fleet = fleet_of(driver_id, vehicle_id)
    return shift_of(choose_equipment(fleet, driver_id, vehicle_id).vehicle, day)
