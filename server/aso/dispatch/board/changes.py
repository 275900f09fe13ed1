"""What one step on the board changed, and its stored form."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

import orjson

from aso.dispatch.board.weekday_drivers import WeekdayDrivers
from aso.dispatch.routes.drafts import RouteDraft, StopDraft
from aso.work.pickups.snapshots import Snapshot


class Assignment(NamedTuple):
    """All that the board decides about a pickup."""

    driver_id: int | None
    chosen_driver_id: int | None
    is_assigned: bool
    is_pinned: bool

    @classmethod
    def of(cls, pickup: Snapshot) -> "Assignment":
        return cls(pickup.driver_id, pickup.chosen_driver_id, pickup.is_assigned, pickup.is_pinned)


@dataclass(frozen=True)
class PickupChange:
    id: int
    day: date
    before: Assignment
    after: Assignment


@dataclass(frozen=True)
class PlanChange:
    id: int
    before: WeekdayDrivers
    after: WeekdayDrivers


@dataclass(frozen=True)
class RouteChange:
    """A route that the step wrote, or that it only made stale by moving pickups."""

    driver_id: int
    day: date
    before: RouteDraft
    is_written: bool
    is_left_ordered_by_hand: bool


@dataclass(frozen=True)
class NewAbsence:
    id: int
    version: int


@dataclass(frozen=True)
class Changes:
    pickups: list[PickupChange]
    plans: list[PlanChange]
    routes: list[RouteChange]
    absence: NewAbsence | None

    def as_json(self) -> Any:
        return orjson.loads(orjson.dumps(self, default=list))

    @classmethod
    def from_json(cls, stored: Any) -> "Changes":
        return cls(
            pickups=[_pickup_change(each) for each in stored["pickups"]],
            plans=[PlanChange(**each) for each in stored["plans"]],
            routes=[_route_change(each) for each in stored["routes"]],
            absence=stored["absence"] and NewAbsence(**stored["absence"]),
        )


def _pickup_change(stored: Any) -> PickupChange:
    return PickupChange(
        id=stored["id"],
        day=date.fromisoformat(stored["day"]),
        before=Assignment(*stored["before"]),
        after=Assignment(*stored["after"]),
    )


def _route_change(stored: Any) -> RouteChange:
    route = stored["before"]
    stops = [
        StopDraft(**stop | {"eta": stop["eta"] and datetime.fromisoformat(stop["eta"])})
        for stop in route["stops"]
    ]
    before = RouteDraft(**route | {"stops": stops})
    return RouteChange(**stored | {"day": date.fromisoformat(stored["day"]), "before": before})
