"""Which drivers a pickup would take least out of their way."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.searching import kernel
from aso.dispatch.routes.times import MINUTE, seconds_at
from aso.dispatch.routes.unloadings import stored_order
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.planner.fitting import seconds_added
from aso.planner.reasons import can_do_alone
from aso.records.accounts.models import User
from aso.records.fleet.queries import absent_on
from aso.work.pickups.models import Pickup


@dataclass(frozen=True)
class Suggestion:
    driver_id: int
    fullname: str
    # What the pickup adds to their day. None if its place cannot be routed.
    minutes: int | None
    has_vehicle: bool
    can_make_it: bool
    # For an express pickup, the minute of the day from which they could set off for it.
    free_from: int


class _Estimate(NamedTuple):
    minutes: int | None
    can_make_it: bool
    free_from: int = 0


def suggest_drivers(pickup: Pickup) -> list[Suggestion]:
    """Those whose vehicle may carry it, by the minutes that it adds, and then those without one.

    For an express pickup, the wait for a shift to start counts like added minutes.
    Drivers who cannot make it are named only if nobody with a vehicle can.
    """
    present = select(User).where(User.can_drive, User.id.not_in(absent_on(pickup.date)))
    drivers = db.session.scalars(present.order_by(User.name_key)).all()
    crews = Crew.of_each([driver.id for driver in drivers], pickup.date)
    suggestions = []
    for driver, crew in zip(drivers, crews, strict=True):
        if not crew.equipment.may_carry([pickup.service_id]):
            continue
        estimate = _estimate(crew, pickup)
        suggestion = Suggestion(
            driver_id=driver.id,
            fullname=driver.name,
            minutes=estimate.minutes,
            has_vehicle=crew.equipment.vehicle is not None,
            can_make_it=estimate.can_make_it,
            free_from=estimate.free_from,
        )
        suggestions.append(suggestion)

    if any(each.can_make_it and each.has_vehicle for each in suggestions):
        suggestions = [each for each in suggestions if each.can_make_it]
    return sorted(
        suggestions, key=lambda each: (not each.has_vehicle, each.free_from + (each.minutes or 0))
    )


def _estimate(crew: Crew, pickup: Pickup) -> _Estimate:
    others = [each for each in crew.open_pickups if each.id != pickup.id]
    # Coming first, and being the only one pinned, the pickup is task 0 and shares it with none.
    day = DayProblem([crew], [pickup, *others], pinned={pickup.id: 0}, carries_anything=True)
    if pickup.id in day.unroutable:
        return _Estimate(minutes=None, can_make_it=True)

    problem = day.problem
    seconds = seconds_added(problem, kernel(problem), stored_order(day, crew), task=0)
    truck, task = problem.trucks[0], problem.tasks[0]
    # A day that has passed is routed from its start, as if there were still time.
    is_over = seconds_at(crew.day, clock.now()) >= crew.shift.own_time.stop
    return _Estimate(
        minutes=round(seconds / MINUTE),
        can_make_it=not is_over and can_do_alone(problem, truck, 0),
        free_from=max(truck.leaves, task.opens) // MINUTE if pickup.is_express else 0,
    )
