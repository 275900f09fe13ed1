"""A driver with a vehicle on one day, and what they already have behind them."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from sqlalchemy import select

from aso.dispatch.routes.drafts import RouteDraft, StopDraft, stop_for
from aso.dispatch.routes.loads import load_of, total
from aso.dispatch.routes.queries import day_pickups, stored_route, weighings_of
from aso.dispatch.routes.staleness import Work, is_stale
from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.geography import Point
from aso.foundation.core.settings import settings
from aso.planner.model import UNLIMITED, Truck
from aso.records.fleet.lookup import Fleet, active_fleet, carried_by
from aso.records.fleet.models import Depot, DepotKind, Vehicle
from aso.work.pickups.models import Pickup, PickupState, Report
from aso.work.weighings.models import Weighing

USUAL_START = time(6)
LATEST_BREAK_SECONDS = int(4.5 * 3600)


def seconds_of(moment: time | datetime | None, otherwise: int = 0) -> int:
    if isinstance(moment, datetime):
        moment = moment.astimezone(settings().timezone).time()
    return otherwise if moment is None else moment.hour * 3600 + moment.minute * 60 + moment.second


@dataclass
class Crew:
    driver_id: int
    day: date
    vehicle: Vehicle | None
    yard: Depot | None
    pickups: Sequence[Pickup]
    fleet: Fleet
    # As it is stored.
    route: RouteDraft
    service_ids: frozenset[int] | None = None
    # The stops that are finished, and the unloadings between them, as the route shows them.
    behind: list[StopDraft] = field(default_factory=list)
    aboard: Sequence[Pickup] = ()
    is_full: bool = False

    @classmethod
    def of(
        cls,
        driver_id: int,
        day: date,
        vehicle_id: int | None = None,
        service_ids: Sequence[int] = (),
    ) -> "Crew":
        """With the given vehicle and services, or else with those of the stored route."""
        fleet, route = active_fleet(), RouteDraft.of(stored_route(driver_id, day))
        vehicle = fleet.vehicle_of(driver_id, vehicle_id or route.vehicle_id)
        crew = cls(
            driver_id=driver_id,
            day=day,
            vehicle=vehicle,
            yard=fleet.yard_of(vehicle),
            pickups=day_pickups(driver_id, day),
            fleet=fleet,
            route=route,
            service_ids=carried_by(vehicle, service_ids if vehicle_id else route.service_ids),
        )
        weighings = weighings_of(driver_id, day)
        crew.behind = _behind(crew.pickups, route)
        crew.aboard, crew.is_full = crew._not_unloaded(weighings), crew._is_reported_full(weighings)
        return crew

    @property
    def is_stale(self) -> bool:
        return is_stale(self.route.stops, map(Work.of, self.pickups), self.fleet, self.yard)

    def basis(self) -> str:
        """A digest of all that a route is made from, but for the time of day."""
        equipment = [
            (each.id, each.version) for each in (self.vehicle, self.yard, *self.fleet.sites) if each
        ]
        load = [pickup.id for pickup in self.aboard], self.is_full
        facts = equipment, load, [_bearing_on_route(pickup) for pickup in self.pickups]
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    @property
    def open_pickups(self) -> list[Pickup]:
        return [pickup for pickup in self.pickups if pickup.state == PickupState.PLANNED]

    @property
    def home(self) -> Point | None:
        return (self.yard.lat, self.yard.lon) if self.yard else None

    @property
    def position(self) -> Point | None:
        return next((stop.point for stop in reversed(self.behind) if stop.point), self.home)

    @property
    def shift_starts(self) -> int:
        return seconds_of((self.vehicle and self.vehicle.shift_from) or USUAL_START)

    def truck(self, start: int, end: int, services: frozenset[int]) -> Truck:
        vehicle = self.vehicle or Vehicle()
        begins, ends = self.shift_starts, seconds_of(vehicle.shift_to, 24 * 3600)
        leaves = max(begins, seconds_of(clock.now()) if self.day == clock.today() else 0)
        break_after = begins + min(LATEST_BREAK_SECONDS, (ends - begins) // 2)
        max_kg = int(vehicle.capacity_kg or UNLIMITED)
        max_litres = (
            int(vehicle.capacity_litres * vehicle.compaction)
            if vehicle.capacity_litres
            else UNLIMITED
        )
        load = total(load_of(p.service, p.collected_quantity, p.weight_kg) for p in self.aboard)
        return Truck(
            *(start, end, leaves, ends, max_kg, max_litres, services, break_after),
            # Past its time, the break is taken to be over.
            break_seconds=60 * (vehicle.break_minutes or 0) if leaves <= break_after else 0,
            kg=max_kg if self.is_full else load.kg,
            litres=load.litres,
            aboard=frozenset(pickup.service_id for pickup in self.aboard),
            worked=leaves - begins if self.behind else 0,
        )

    def _not_unloaded(self, weighings: Sequence[Weighing]) -> list[Pickup]:
        since = max(
            (n for n, stop in enumerate(self.behind) if stop.kind == DepotKind.DISPOSAL), default=-1
        )
        ids = {id for stop in self.behind[since + 1 :] for id in stop.pickup_ids}
        ids -= {id for weighing in weighings for id in weighing.pickup_ids}
        return [
            pickup
            for pickup in self.pickups
            if pickup.id in ids and pickup.state == PickupState.DONE
        ]

    def _is_reported_full(self, weighings: Sequence[Weighing]) -> bool:
        """By this driver's last report since a weighing, wherever its pickup has gone, or the
        office's for them.
        """
        is_on_their_behalf = Report.pickup_id.in_(
            [p.id for p in self.pickups]
        ) & ~Report.author.has(role=Role.DRIVER)
        times = [weighing.time for weighing in weighings if weighing.time]
        since = clock.instant_of(self.day, max(times)) + timedelta(minutes=1) if times else None
        reports = select(Report.reason).where(
            (Report.author_id == self.driver_id) | is_on_their_behalf,
            Report.at >= (since or clock.instant_of(self.day, time.min)),
            Report.at < clock.instant_of(self.day + DAY, time.min),
            Report.state != PickupState.PLANNED,
        )
        return db.session.scalar(reports.order_by(Report.id.desc()).limit(1)) == "truckFull"


def _bearing_on_route(pickup: Pickup) -> object:
    place = pickup.pickup_place
    where = place.lat, place.lon, place.window_from, place.window_to
    load = load_of(pickup.service, pickup.collected_quantity, pickup.weight_kg)
    return pickup.id, pickup.state, pickup.is_express, where, load


def _behind(pickups: Sequence[Pickup], route: RouteDraft) -> list[StopDraft]:
    """The finished stops in the order of their reports. Two visits to one place stay two."""
    stop_of, rank = route.stop_of, {id: position for position, id in enumerate(route.pickup_ids)}
    finished = [pickup for pickup in pickups if pickup.reported_at]
    # A route that is closed from paper is reported all at once, so its stored order decides.
    finished.sort(key=lambda pickup: (pickup.reported_at, rank.get(pickup.id, len(rank))))
    visits: dict[tuple[int, int | None], list[Pickup]] = defaultdict(list)
    for pickup in finished:
        visits[pickup.pickup_place_id, stop_of.get(pickup.id)].append(pickup)

    stops = []
    for (_, position), here in visits.items():
        # An unloading counts as done once the stop that follows it is.
        if (
            position
            and route.stops[position - 1].kind == DepotKind.DISPOSAL
            and any(pickup.state == PickupState.DONE for pickup in here)
        ):
            stops.append(route.stops[position - 1])
        stops.append(stop_for(here, here[-1].reported_at))
    return stops
