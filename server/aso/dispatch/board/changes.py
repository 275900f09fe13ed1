"""What one step on the board changed, and its stored form."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

import orjson

from aso.dispatch.board.weekday_drivers import WeekdayDrivers
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.drafts import RouteDraft, StopDraft
from aso.work.pickups.snapshots import Snapshot
from aso.work.rounds.lineups import Period


class Assignment(NamedTuple):
    """All that the board decides about a pickup."""

    driver_id: int | None
    chosen_driver_id: int | None
    is_assigned: bool
    is_pinned: bool

    @classmethod
    def of(cls, pickup: Snapshot) -> "Assignment":
        return cls(
            driver_id=pickup.driver_id,
            chosen_driver_id=pickup.chosen_driver_id,
            is_assigned=pickup.is_assigned,
            is_pinned=pickup.is_pinned,
        )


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
class RoundChange:
    """Its periods from the day before the step on."""

    id: int
    before: list[Period]
    after: list[Period]


@dataclass(frozen=True)
class NewAbsence:
    id: int
    version: int


@dataclass(frozen=True)
class Changes:
    pickups: list[PickupChange]
    plans: list[PlanChange]
    routes: list[RouteChange]
    rounds: list[RoundChange]
    absence: NewAbsence | None

    def as_json(self) -> Any:
        # orjson knows dataclasses and dates, but needs `default` for a named tuple.
        return orjson.loads(orjson.dumps(self, default=list))

    @classmethod
    def from_json(cls, stored: Any) -> "Changes":
        return cls(
            pickups=[_pickup_change(each) for each in stored["pickups"]],
            plans=[PlanChange(**each) for each in stored["plans"]],
            routes=[_route_change(each) for each in stored["routes"]],
            rounds=[_round_change(each) for each in stored.get("rounds", ())],
            absence=NewAbsence(**stored["absence"]) if stored["absence"] else None,
        )


def _pickup_change(stored: Any) -> PickupChange:
    return PickupChange(
        id=stored["id"],
        day=date.fromisoformat(stored["day"]),
        before=Assignment(*stored["before"]),
        after=Assignment(*stored["after"]),
    )


def _round_change(stored: Any) -> RoundChange:
    before, after = (
        [Period.from_json(each) for each in stored[side]] for side in ("before", "after")
    )
    return RoundChange(id=stored["id"], before=before, after=after)


def _route_change(stored: Any) -> RouteChange:
    return RouteChange(
        driver_id=stored["driver_id"],
        day=date.fromisoformat(stored["day"]),
        before=_route(stored["before"]),
        is_written=stored["is_written"],
        is_left_ordered_by_hand=stored["is_left_ordered_by_hand"],
    )


def _route(stored: Any) -> RouteDraft:
    stops = []
    for stop in stored["stops"]:
        eta = datetime.fromisoformat(stop["eta"]) if stop["eta"] else None
        stops.append(StopDraft.from_fields(**stop | {"eta": eta}))
    return RouteDraft(**stored | {"stops": stops, "travel": TravelMode(stored["travel"])})
