"""A driver with a vehicle on one day, and what they already have behind them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from sqlalchemy import select

from aso.core import clock
from aso.core.actor import DRIVER
from aso.core.database import db
from aso.core.days import DAY
from aso.core.geography import Point
from aso.core.settings import settings
from aso.fleet.models import DISPOSAL, YARD, Depot, Vehicle
from aso.pickups.models import DONE, PLANNED, Pickup, Report
from aso.routing.loads import load_of, total
from aso.routing.planner.model import UNLIMITED, Truck
from aso.routing.queries import day_pickups, places_of, stored_route, vehicle_and_yard, weighings_of
from aso.web.schemas import Data
from aso.weighings.models import Weighing

USUAL_START = time(6)
LATEST_BREAK_SECONDS = int(4.5 * 3600)


def seconds_of(moment: time | datetime | None, otherwise: int = 0) -> int:
    if isinstance(moment, datetime):
        moment = moment.astimezone(settings().timezone).time()
    return otherwise if moment is None else moment.hour * 3600 + moment.minute * 60 + moment.second


def stop_at_depot(depot: Depot, eta: datetime) -> Data:
    where = {"name": depot.name, "lat": depot.lat, "lon": depot.lon, "eta": eta.isoformat()}
    return where | {"kind": depot.kind, "depot_id": depot.id, "pickup_place_id": None, "pickup_ids": []}


def stop_for(pickups: Sequence[Pickup], eta: datetime | None) -> Data:
    place = pickups[0].pickup_place
    where = {"name": place.name, "lat": place.lat, "lon": place.lon, "eta": eta and eta.isoformat()}
    return where | {
        "kind": "pickup",
        "depot_id": None,
        "pickup_place_id": place.id,
        "pickup_ids": [p.id for p in pickups],
    }


def point_of(stop: Data) -> Point | None:
    return None if stop["lat"] is None else (stop["lat"], stop["lon"])


@dataclass
class Crew:
    driver_id: int
    day: date
    vehicle: Vehicle | None
    yard: Depot | None
    pickups: Sequence[Pickup]
    service_ids: frozenset[int] | None = None
    # The stops that are finished, and the unloadings between them, as the route shows them.
    behind: list[Data] = field(default_factory=list)
    aboard: Sequence[Pickup] = ()
    is_full: bool = False
    # The places of the stored route.
    place_order: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, driver_id: int, day: date, vehicle_id: int | None = None, service_ids: Sequence[int] = ()) -> "Crew":
        route = stored_route(driver_id, day)
        vehicle, yard = vehicle_and_yard(driver_id, vehicle_id or (route.vehicle_id if route else None))
        carried = frozenset(service_ids or vehicle.service_ids) if vehicle else None
        crew = cls(driver_id, day, vehicle, yard, day_pickups(driver_id, day), carried)
        stops, weighings = route.stops if route else [], weighings_of(driver_id, day)
        crew.behind, crew.place_order = _behind(crew.pickups, stops), places_of(stops)
        crew.aboard, crew.is_full = crew._not_unloaded(weighings), crew._is_reported_full(weighings)
        return crew

    @property
    def open_pickups(self) -> list[Pickup]:
        return [pickup for pickup in self.pickups if pickup.state == PLANNED]

    @property
    def home(self) -> Point | None:
        return (self.yard.lat, self.yard.lon) if self.yard else None

    @property
    def position(self) -> Point | None:
        return next(filter(None, map(point_of, reversed(self.behind))), self.home)

    @property
    def shift_starts(self) -> int:
        return seconds_of((self.vehicle and self.vehicle.shift_from) or USUAL_START)

    def truck(self, start: int, end: int, services: frozenset[int]) -> Truck:
        vehicle = self.vehicle or Vehicle()
        begins, ends = self.shift_starts, seconds_of(vehicle.shift_to, 24 * 3600)
        leaves = max(begins, seconds_of(clock.now()) if self.day == clock.today() else 0)
        break_after = begins + min(LATEST_BREAK_SECONDS, (ends - begins) // 2)
        max_kg = int(vehicle.capacity_kg or UNLIMITED)
        max_litres = int(vehicle.capacity_litres * vehicle.compaction) if vehicle.capacity_litres else UNLIMITED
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
        since = max((n for n, stop in enumerate(self.behind) if stop["kind"] == DISPOSAL), default=-1)
        ids = {id for stop in self.behind[since + 1 :] for id in stop["pickup_ids"]}
        ids -= {id for weighing in weighings for id in weighing.pickup_ids}
        return [pickup for pickup in self.pickups if pickup.id in ids and pickup.state == DONE]

    def _is_reported_full(self, weighings: Sequence[Weighing]) -> bool:
        """By this driver's last report since a weighing, wherever its pickup has gone, or the office's for them."""
        is_on_their_behalf = Report.pickup_id.in_([p.id for p in self.pickups]) & ~Report.author.has(role=DRIVER)
        times = [weighing.time for weighing in weighings if weighing.time]
        since = clock.instant_of(self.day, max(times)) + timedelta(minutes=1) if times else None
        reports = select(Report.reason).where(
            (Report.author_id == self.driver_id) | is_on_their_behalf,
            Report.at >= (since or clock.instant_of(self.day, time.min)),
            Report.at < clock.instant_of(self.day + DAY, time.min),
            Report.state != PLANNED,
        )
        return db.session.scalar(reports.order_by(Report.id.desc()).limit(1)) == "truckFull"


def _behind(pickups: Sequence[Pickup], stored: Sequence[Data]) -> list[Data]:
    by_place: dict[int, list[Pickup]] = defaultdict(list)
    for pickup in sorted((p for p in pickups if p.reported_at), key=lambda p: p.reported_at or clock.now()):
        by_place[pickup.pickup_place_id].append(pickup)
    # An unloading counts as done once the stop that follows it is.
    before = {
        stop["pickup_place_id"]: earlier
        for earlier, stop in pairwise(stored)
        if earlier["kind"] == DISPOSAL and stop["kind"] != YARD
    }
    stops = []
    for place_id, here in by_place.items():
        if place_id in before and any(pickup.state == DONE for pickup in here):
            stops.append(before[place_id])
        stops.append(stop_for(here, here[-1].reported_at))
    return stops
