"""The standing week as lanes: what one round, or one driver without a round, has on one day.

It goes by the plans' rules, so holidays, orders and single moved pickups are not in it.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from aso.dispatch.week.contracts import Contracts
from aso.dispatch.week.placing import Order
from aso.foundation.core.days import each_day
from aso.records.fleet.lookup import Fleet
from aso.records.fleet.models import Vehicle
from aso.work.plans.schedule import rule_dates
from aso.work.plans.snapshots import PlanSnapshot
from aso.work.rounds.lookup import DatedRound, Rounds


class LaneKey(NamedTuple):
    """With neither a round nor a driver, it is the day's work that nobody has."""

    date: dt.date
    round_id: int | None = None
    driver_id: int | None = None


@dataclass
class Lane:
    key: LaneKey
    round: DatedRound | None
    vehicle: Vehicle | None
    driver_id: int | None
    # By plan. A round's are in the order of driving.
    quantities: dict[int, Decimal] = field(default_factory=dict)

    @property
    def is_driven(self) -> bool:
        return self.round is not None or self.driver_id is not None


Lanes = dict[LaneKey, Lane]


def lanes_between(
    first: dt.date, last: dt.date, plans: Mapping[int, PlanSnapshot], rounds: Rounds, fleet: Fleet
) -> Lanes:
    due: dict[dt.date, dict[int, Decimal]] = defaultdict(dict)
    for plan in plans.values():
        for day in rule_dates(plan, first, last):
            due[day][plan.id] = plan.terms_on(day).quantity

    lanes: Lanes = {}
    no_rounds = Rounds()
    for day in each_day(first, last):
        left = due[day]
        for dated in rounds.periods:
            if dated.runs_on(day):
                lane = _lane_of_round(dated, day, fleet)
                members = dated.lineup.service_plan_ids
                lane.quantities = {id: left.pop(id) for id in members if id in left}
                lanes[lane.key] = lane
        for plan_id, quantity in left.items():
            driver_id = plans[plan_id].driver_on(day, no_rounds)
            key = LaneKey(day, driver_id=driver_id)
            if key not in lanes:
                vehicle = fleet.vehicle_of(driver_id) if driver_id else None
                lanes[key] = Lane(key, None, vehicle, driver_id)
            lanes[key].quantities[plan_id] = quantity
    return lanes


def vehicle_of_round(dated: DatedRound, fleet: Fleet) -> Vehicle | None:
    return fleet.vehicle_of(dated.lineup.driver_id or 0, dated.lineup.vehicle_id)


def order_of(lane: Lane, fleet: Fleet, contracts: Contracts) -> Order:
    """Plans that are in no round have no order, so they get a plausible one."""
    if lane.round:
        return Order(list(lane.quantities), lane.vehicle, fleet, contracts)
    order = Order([], lane.vehicle, fleet, contracts)
    for plan_id in lane.quantities:
        order.add(plan_id)
    return order


def _lane_of_round(dated: DatedRound, day: dt.date, fleet: Fleet) -> Lane:
    key = LaneKey(day, round_id=dated.id)
    return Lane(key, dated, vehicle_of_round(dated, fleet), dated.lineup.driver_id)
