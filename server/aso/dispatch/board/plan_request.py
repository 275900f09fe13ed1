"""What a dispatcher asks the planner for, and its stored form as a job's arguments."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, func, select

from aso.dispatch.roads.network import check_stop_count
from aso.dispatch.routes.round_orders import round_orders
from aso.dispatch.routes.round_routes import equipment_for
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.records.accounts.models import User
from aso.records.fleet.lookup import active_fleet
from aso.records.fleet.queries import absent_on
from aso.records.places.models import Place
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import snapshots


@dataclass(frozen=True)
class CrewRequest:
    driver_id: int
    vehicle_id: int
    # In place of the vehicle's own.
    service_ids: Sequence[int] = ()


@dataclass(frozen=True, kw_only=True)
class PlanRequest:
    date: dt.date
    crews: Sequence[CrewRequest] = ()
    # What may change driver. By default, the crews' own work and all that has no driver.
    pickup_ids: Sequence[int] | None = None
    seconds: float
    balance: bool
    # The driving that it must save to take a stop from its driver.
    move_minutes: int | None = None
    seed: int = 0
    # In place of `seconds`, for a plan that repeats exactly.
    steps: int | None = None

    def as_json(self) -> Any:
        stored = asdict(self) | {"date": self.date.isoformat()}
        if self.pickup_ids is None:
            del stored["pickup_ids"]
        return stored

    @classmethod
    def from_json(cls, stored: Any) -> "PlanRequest":
        return cls(
            date=dt.date.fromisoformat(stored["date"]),
            crews=[CrewRequest(**crew) for crew in stored["crews"]],
            pickup_ids=stored.get("pickup_ids"),
            seconds=stored["seconds"],
            balance=stored["balance"],
            move_minutes=stored.get("move_minutes"),
            seed=stored.get("seed", 0),
            steps=stored.get("steps"),
        )


def completed(asked: PlanRequest) -> PlanRequest:
    """With the usual crews if it names none. Refuses what cannot be planned."""
    crews = asked.crews or _usual_crews(asked.date)
    _check_crews(crews, asked.date)
    if asked.pickup_ids is not None:
        found = snapshots(Pickup.id.in_(asked.pickup_ids), Pickup.date == asked.date)
        if len(found) < len(set(asked.pickup_ids)):
            raise invalid("pickupIds", "notFound")
    check_stop_count(_count_stops(asked, crews))
    return replace(asked, crews=crews)


def _count_stops(asked: PlanRequest, crews: Sequence[CrewRequest]) -> int:
    """So that a day that is too large is refused at once, and not by its job."""
    is_theirs: ColumnElement[bool] = Pickup.driver_id.in_([crew.driver_id for crew in crews])
    if asked.pickup_ids is None:
        is_theirs |= Pickup.driver_id.is_(None)
    points = (
        select(Place.lat, Place.lon)
        .select_from(Pickup)
        .join(Pickup.pickup_place)
        .where(Pickup.date == asked.date, is_among(PickupState.PLANNED), ~Pickup.is_withdrawn)
        .where(is_theirs | Pickup.id.in_(asked.pickup_ids or ()), Place.lat.is_not(None))
        .distinct()
    )
    return db.session.scalar(select(func.count()).select_from(points.subquery())) or 0


def _usual_crews(day: dt.date) -> list[CrewRequest]:
    """Each driver who is present, with their round's vehicle or else their own.

    A vehicle that several would take goes to the first whose round has it.
    """
    fleet = active_fleet()
    present = select(User.id).where(User.can_drive, User.id.not_in(absent_on(day)))
    orders = round_orders(day, fleet, db.session.scalars(present.order_by(User.id)).all())
    on_rounds = [
        (driver_id, equipment_for(day, fleet, driver_id, order).vehicle)
        for driver_id, order in orders.items()
        if order.shares
    ]
    own = [(driver_id, fleet.vehicle_of(driver_id)) for driver_id in orders]
    vehicle_ids: dict[int, int] = {}
    for driver_id, vehicle in (*on_rounds, *own):
        if vehicle and vehicle.id not in vehicle_ids.values():
            vehicle_ids.setdefault(driver_id, vehicle.id)
    return [CrewRequest(*crew) for crew in sorted(vehicle_ids.items())]


def _check_crews(crews: Sequence[CrewRequest], day: dt.date) -> None:
    if not crews:
        raise invalid("crews", "noCrews")
    driver_ids = {crew.driver_id for crew in crews}
    vehicle_ids = {crew.vehicle_id for crew in crews}
    if len(driver_ids) < len(crews) or len(vehicle_ids) < len(crews):
        raise invalid("crews", "repeatedCrew")
    if driver_ids & absent_on(day):
        raise invalid("crews", "absent")
