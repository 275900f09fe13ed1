"""How many trucks each day takes, and for how many hours."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import case, func, select

from aso.dispatch.routes.loads import LoadFinder
from aso.dispatch.routes.modelling import USUAL_UNLOAD_MINUTES
from aso.dispatch.routes.models import Route, Stop, StopKind
from aso.dispatch.routes.times import MINUTE
from aso.dispatch.routes.vehicles import share_out_vehicles
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.fleet.lookup import active_fleet
from aso.records.fleet.models import Vehicle
from aso.work.calendar.projection import projected_days
from aso.work.calendar.wanted import Wanted
from aso.work.pickups.models import Pickup, PickupState

# A day, and a driver or nobody.
_Whose = tuple[dt.date, int | None]
_WEEK = 7 * DAY
_WEEKS_REMEMBERED = 4


class Precision(StrEnum):
    ROUTED = "routed"
    # Its route lacks some stops, or its driving is that of an earlier week.
    ESTIMATED = "estimated"
    # Only the work at its stops is known.
    AT_LEAST = "atLeast"


@dataclass(frozen=True, kw_only=True)
class WorkloadRequest:
    from_date: dt.date
    to_date: dt.date
    driver_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class TruckWorkload:
    driver_id: int
    fullname: str
    vehicle: Vehicle | None
    duration_s: int
    precision: Precision


@dataclass(frozen=True, kw_only=True)
class DayWorkload:
    date: dt.date
    trucks: list[TruckWorkload]
    unassigned_s: int


class _EarlierRoute(NamedTuple):
    vehicle_id: int | None
    # Its driving, unloading and break.
    between_stops_s: int


# Whoever drove that day may no longer be a driver, and so be out of a dispatcher's sight.
@unscoped()
def workload(asked: WorkloadRequest) -> list[DayWorkload]:
    """A truck's hours are its route's, and the work at the stops that the route lacks.

    A day without a route borrows the driving of its driver's last one on that weekday.
    """
    stored = select(Route).where(
        Route.date.between(asked.from_date, asked.to_date), Route.stops.any()
    )
    routes = {(route.date, route.driver_id): route for route in db.session.scalars(stored)}
    unrouted_s = _unrouted_seconds(asked)
    people = select(User.id, User.name).where(User.id.in_({whose[1] for whose in unrouted_s}))
    names = dict(db.session.execute(people.order_by(User.name_key, User.id)).all())
    fleet = active_fleet()

    days = []
    for day in sorted({day for day, _ in unrouted_s}):
        driver_ids = [driver_id for driver_id in names if (day, driver_id) in unrouted_s]
        own = {id: routes[day, id] for id in driver_ids if (day, id) in routes}
        earlier = _earlier_routes([id for id in driver_ids if id not in own], day)
        routed = {id: route.vehicle_id for id, route in earlier.items()}
        routed |= {id: route.vehicle_id for id, route in own.items()}
        vehicles = share_out_vehicles(fleet, driver_ids, routed)
        trucks = []
        for driver_id in driver_ids:
            seconds = unrouted_s[day, driver_id]
            precision = Precision.AT_LEAST
            if driver_id in own:
                precision = Precision.ESTIMATED if seconds else Precision.ROUTED
                seconds += own[driver_id].duration_s
            elif driver_id in earlier:
                precision = Precision.ESTIMATED
                seconds += earlier[driver_id].between_stops_s
            truck = TruckWorkload(
                driver_id=driver_id,
                fullname=names[driver_id],
                vehicle=vehicles.get(driver_id),
                duration_s=seconds,
                precision=precision,
            )
            trucks.append(truck)
        days.append(DayWorkload(date=day, trucks=trucks, unassigned_s=unrouted_s[day, None]))
    return days


def _earlier_routes(driver_ids: Sequence[int], day: dt.date) -> dict[int, _EarlierRoute]:
    """By driver, the latest of that weekday. One of the same parity of weeks goes first."""
    if not driver_ids:
        return {}
    # Routes are made a week ahead.
    latest = min(day - _WEEK, clock.today() + _WEEK)
    latest -= (latest - day).days % 7 * DAY
    days = [latest - weeks * _WEEK for weeks in range(_WEEKS_REMEMBERED)]
    days.sort(key=lambda other: (other - day).days % 14)
    unloading_s = case((Stop.kind == StopKind.DISPOSAL, USUAL_UNLOAD_MINUTES * MINUTE), else_=0)
    query = (
        select(
            Route.date,
            Route.driver_id,
            Route.vehicle_id,
            func.sum(Stop.drive_s + Stop.break_s + unloading_s),
        )
        .join(Route.stops)
        .where(Route.date.in_(days), Route.driver_id.in_(driver_ids), Stop.drive_s.is_not(None))
        .group_by(Route.id)
    )
    found: dict[int, _EarlierRoute] = {}
    rows = sorted(db.session.execute(query), key=lambda row: days.index(row.date))
    for _, driver_id, vehicle_id, seconds in rows:
        found.setdefault(driver_id, _EarlierRoute(vehicle_id, int(seconds or 0)))
    return found


def _unrouted_seconds(asked: WorkloadRequest) -> Counter[_Whose]:
    """It has a key for everyone with work, also where all of that is routed."""
    loads = LoadFinder()
    routed_ids = _routed_ids(asked)
    stored = select(
        Pickup.id, Pickup.date, Pickup.driver_id, Pickup.service_id, Pickup.quantity
    ).where(
        Pickup.date.between(asked.from_date, asked.to_date),
        ~Pickup.is_withdrawn,
        Pickup.state != PickupState.CANCELLED,
    )
    if asked.driver_id:
        stored = stored.where(Pickup.driver_id == asked.driver_id)

    seconds: Counter[_Whose] = Counter()
    for pickup_id, day, driver_id, service_id, quantity in db.session.execute(stored).all():
        is_routed = pickup_id in routed_ids[day, driver_id]
        seconds[day, driver_id] += 0 if is_routed else loads.of(service_id, quantity).seconds

    wanted = Wanted(driver_ids=[asked.driver_id] if asked.driver_id else None)
    for each in projected_days(wanted, asked.from_date, asked.to_date):
        one = loads.of(each.service_id, each.quantity)
        seconds[each.date, each.driver_id] += len(each.plan_ids) * one.seconds
    return seconds


def _routed_ids(asked: WorkloadRequest) -> dict[_Whose, set[int]]:
    stops = (
        select(Route.date, Route.driver_id, Stop.pickup_ids)
        .join(Route.stops)
        .where(Route.date.between(asked.from_date, asked.to_date))
    )
    found: dict[_Whose, set[int]] = defaultdict(set)
    for day, driver_id, pickup_ids in db.session.execute(stops).all():
        found[day, driver_id].update(pickup_ids)
    return found
