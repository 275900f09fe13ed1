"""The sums that a margin is worked out from. Only the office asks, so they read bare tables."""

from typing import Any

from sqlalchemy import ColumnElement, Float, Subquery, and_, case, cast, func, null, select

from aso.foundation.core.models import table
from aso.insight.margins.groups import Groups
from aso.insight.margins.rates import Rates
from aso.insight.statistics.filters import WorkFilter
from aso.insight.statistics.queries import UNPRICED_COUNT
from aso.money.charges.models import Charge
from aso.records.services.units import per_unit
from aso.work.pickups.models import Pickup, PickupState, SkipAction

# Stopping takes time, however little there is to load.
_MINUTES_TO_STOP = 1
# As `Exact` stores a quantity.
_STORED_UNIT = 10_000


def revenues(asked: WorkFilter, groups: Groups) -> Any:
    first, second = groups.keys(Charge)
    keys = first.label("first_key"), second.label("second_key")
    sums = select(*keys, func.sum(Charge.amount), UNPRICED_COUNT)
    return sums.where(asked.on(Charge)).group_by("first_key", "second_key")


def done_work(asked: WorkFilter, groups: Groups, rates: Rates) -> Any:
    """For a period in which no rate changes. A pickup of several loads has a row for each."""
    shares = table("weighing_shares")
    tickets = table("weighings")
    days = _costs_of_a_minute(asked, rates)
    is_counted = shares.c.is_further.is_not(True)
    truck_cost = case((is_counted, days.c.cost * _minutes(rates)))
    measured_kg = case((shares.c.quantity.is_(None), Pickup.weight_kg))
    known_kg = func.coalesce(case((tickets.c.net_kg.is_not(None), shares.c.kg)), measured_kg)
    has_waste = Pickup.skip_action.is_distinct_from(SkipAction.DELIVER)
    is_unweighed = has_waste & known_kg.is_(None)
    units = func.coalesce(shares.c.quantity, Pickup.reported_quantity, Pickup.quantity)
    first, second = groups.keys(Pickup)
    return (
        select(
            first.label("first_key"),
            second.label("second_key"),
            Pickup.service_id,
            tickets.c.depot_id,
            tickets.c.waste_code,
            func.count(case((is_counted, 1))).label("pickup_count"),
            func.count(truck_cost).label("routed_count"),
            func.sum(truck_cost).label("truck_cost"),
            func.count(known_kg).label("weighed_count"),
            func.sum(known_kg).label("kg"),
            func.count(case((is_unweighed, 1))).label("unweighed_count"),
            func.sum(case((is_unweighed, units))).label("unweighed_units"),
        )
        .select_from(Pickup)
        .outerjoin(days, and_(days.c.driver_id == Pickup.driver_id, days.c.date == Pickup.date))
        .outerjoin(shares, shares.c.pickup_id == Pickup.id)
        .outerjoin(tickets, tickets.c.id == shares.c.weighing_id)
        .where(asked.on_pickups(PickupState.DONE))
        .group_by(
            "first_key", "second_key", Pickup.service_id, tickets.c.depot_id, tickets.c.waste_code
        )
    )


def _costs_of_a_minute(asked: WorkFilter, rates: Rates) -> Subquery:
    """By driver and day: the route's cost, over the minutes of all that was done on it."""
    route = table("routes").c
    trucks = rates.of_trucks(asked.from_date)
    per_metre = {id: float(cost.cost_per_km) / 1000 for id, cost in trucks.items()}
    per_second = {id: float(cost.cost_per_hour) / 3600 for id, cost in trucks.items()}
    driving = route.distance_m * _looked_up(per_metre, route.vehicle_id)
    working = route.duration_s * _looked_up(per_second, route.vehicle_id)
    minutes = (
        select(func.sum(_minutes(rates)))
        .where(
            Pickup.driver_id == route.driver_id,
            Pickup.date == route.date,
            # As a plain comparison, SQLite would take the index of states.
            Pickup.state.concat("") == PickupState.DONE.value,
        )
        .scalar_subquery()
    )
    days = select(route.driver_id, route.date, ((driving + working) / minutes).label("cost")).where(
        route.date.between(asked.from_date, asked.to_date), route.duration_s > 0
    )
    # With a limit neither database merges it into the outer query, to work it out for each pickup.
    return days.limit(2**31).subquery()


def _minutes(rates: Rates) -> ColumnElement[float]:
    of_a_unit = {
        id: float(per_unit(service).minutes) / _STORED_UNIT
        for id, service in rates.services.items()
    }
    units = cast(func.coalesce(Pickup.reported_quantity, Pickup.quantity), Float)
    return units * _looked_up(of_a_unit, Pickup.service_id) + _MINUTES_TO_STOP


def _looked_up(values: dict[int, float], id: Any) -> ColumnElement[float]:
    return cast(case(values, value=id) if values else null(), Float)
