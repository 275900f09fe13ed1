"""One week of the standing work, for the panel of trucks by days and its map."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import select

from aso.dispatch.week.contracts import Contracts
from aso.dispatch.week.figures import Figures, Timer
from aso.dispatch.week.lanes import Lane, LaneKey, Lanes, lanes_between
from aso.dispatch.week.rule_moves import WEEK
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, monday_of
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.fleet.lookup import active_fleet
from aso.records.fleet.models import Vehicle
from aso.work.pickups.models import Pickup
from aso.work.rounds.lookup import Rounds
from aso.work.rounds.models import Weeks


@dataclass(frozen=True, kw_only=True)
class WeekRequest:
    date: dt.date | None = None


@dataclass(frozen=True, kw_only=True)
class LaneLabel:
    weekday: int
    round_id: int | None
    name: str | None
    weeks: Weeks | None
    vehicle: Vehicle | None
    driver_id: int | None
    driver_name: str | None


@dataclass(frozen=True, kw_only=True)
class WeekLane(LaneLabel):
    date: dt.date
    figures: Figures
    service_plan_ids: list[int]


@dataclass(frozen=True)
class MovedPickup:
    service_plan_id: int
    rule_date: dt.date
    date: dt.date


@dataclass(frozen=True, kw_only=True)
class Week:
    from_date: dt.date
    number: int
    weeks: Weeks
    lanes: list[WeekLane]
    vehicles: list[Vehicle]
    plans: list[dict[str, Any]]
    moved: list[MovedPickup]


def week_overview(asked: WeekRequest) -> Week:
    """By default it is the next whole week, the first that can still be changed whole."""
    monday = monday_of(asked.date or clock.today() + WEEK - DAY)
    sunday = monday + WEEK - DAY
    fleet = active_fleet()
    contracts = Contracts.running_since(monday)
    lanes = lanes_between(monday, sunday, contracts.plans, Rounds.since(monday), fleet)
    figures = figures_by_lane(lanes, Timer(fleet, contracts))
    names = driver_names(list(lanes.values()))

    shown = []
    for lane in lanes.values():
        shown.append(
            WeekLane(
                **vars(label_of(lane, names)),
                date=lane.key.date,
                figures=figures[lane.key],
                service_plan_ids=list(lane.quantities),
            )
        )
    due_ids = {id for lane in lanes.values() for id in lane.quantities}
    return Week(
        from_date=monday,
        number=monday.isocalendar().week,
        weeks=Weeks.of(monday),
        lanes=shown,
        vehicles=sorted(fleet.vehicles.values(), key=lambda vehicle: vehicle.name_key),
        plans=[each._asdict() for each in contracts.by_id.values() if each.id in due_ids],
        moved=_moved_pickups(monday, sunday),
    )


def figures_by_lane(lanes: Lanes, timer: Timer) -> dict[LaneKey, Figures]:
    """A truck with two rounds on one day is overfull if both together are."""
    figures = {key: timer.figures_of(lane) for key, lane in lanes.items()}
    worked_s: Counter[tuple[dt.date, Vehicle | None]] = Counter()
    for key, lane in lanes.items():
        worked_s[key.date, lane.vehicle] += figures[key].duration_s
    for key, lane in lanes.items():
        shift_s = figures[key].shift_s
        if shift_s and worked_s[key.date, lane.vehicle] > shift_s:
            figures[key] = replace(figures[key], is_overfull=True)
    return figures


def label_of(lane: Lane, names: dict[int, str]) -> LaneLabel:
    return LaneLabel(
        weekday=lane.key.date.isoweekday(),
        round_id=lane.key.round_id or None,
        name=lane.round.name if lane.round else None,
        weeks=lane.round.lineup.weeks if lane.round else None,
        vehicle=lane.vehicle,
        driver_id=lane.driver_id,
        driver_name=names.get(lane.driver_id or 0),
    )


# A round's driver may have been deactivated.
@unscoped()
def driver_names(lanes: Sequence[Lane]) -> dict[int, str]:
    drivers = select(User.id, User.name).where(User.id.in_({lane.driver_id for lane in lanes}))
    return dict(db.session.execute(drivers).all())


def _moved_pickups(first: dt.date, last: dt.date) -> list[MovedPickup]:
    moved = select(Pickup.service_plan_id, Pickup.rule_date, Pickup.date).where(
        Pickup.rule_date.is_distinct_from(Pickup.date),
        Pickup.service_plan_id.is_not(None),
        Pickup.rule_date.between(first, last),
        Pickup.is_moved,
        ~Pickup.is_withdrawn,
    )
    return [MovedPickup(**row) for row in db.session.execute(moved).mappings()]
