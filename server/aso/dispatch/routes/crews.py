"""A driver with a vehicle on one day: all that their route is made from."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from aso.dispatch.roads.queries import stored_map
from aso.dispatch.routes.drafts import RouteDraft, point_of
from aso.dispatch.routes.loads import collected_load, total
from aso.dispatch.routes.progress import Progress, finished_stops, is_reported_full, still_aboard
from aso.dispatch.routes.queries import pickups_by_driver, routes_by_driver, weighings_by_driver
from aso.dispatch.routes.shifts import Shift, shift_of
from aso.dispatch.routes.staleness import PickupFacts, is_stale
from aso.dispatch.routes.vehicles import Equipment, choose_equipment, equipment_on
from aso.foundation.core.geography import Point
from aso.records.fleet.lookup import Fleet, active_fleet
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.coverage import last_weighed
from aso.work.weighings.part_loads import loads_taken_on, units_taken


@dataclass(frozen=True)
class Crew:
    driver_id: int
    day: date
    fleet: Fleet
    equipment: Equipment
    # The finished ones too.
    pickups: Sequence[Pickup]
    # As it is stored.
    route: RouteDraft
    progress: Progress
    # By pickup of that day, anyone's: what is gone in the loads before its last.
    units_taken: Mapping[int, int]

    @classmethod
    def of(
        cls,
        driver_id: int,
        day: date,
        vehicle_id: int | None = None,
        service_ids: Sequence[int] = (),
    ) -> "Crew":
        """With the given vehicle and services, or else with those of the stored route."""
        [crew] = cls.of_each([driver_id], day)
        return crew.with_vehicle(vehicle_id, service_ids)

    @classmethod
    def of_each(cls, driver_ids: Sequence[int], day: date) -> list["Crew"]:
        """In the same order, with the vehicles and services of their stored routes."""
        fleet = active_fleet()
        routes = routes_by_driver(driver_ids, day)
        pickups = pickups_by_driver(driver_ids, day)
        weighings = weighings_by_driver(driver_ids, day)
        taken = loads_taken_on(day)
        units = {pickup_id: units_taken(loads) for pickup_id, loads in taken.items()}
        crews = []
        for driver_id in driver_ids:
            route = RouteDraft.of(routes.get(driver_id))
            equipment = equipment_on(route, fleet, driver_id)
            shift = shift_of(equipment.vehicle, day)
            own, tickets = pickups[driver_id], weighings[driver_id]
            weighed_at = last_weighed(tickets)
            stops = finished_stops(day, own, route, taken, weighed_at)
            aboard = still_aboard(own, stops, weighed_at)
            progress = Progress(
                stops=stops,
                aboard=sorted({pickup for pickup, _ in aboard}, key=lambda pickup: pickup.id),
                load=total(load for _, load in aboard),
                is_full=is_reported_full(driver_id, day, shift, own, tickets),
            )
            crew = cls(
                driver_id=driver_id,
                day=day,
                fleet=fleet,
                equipment=equipment,
                pickups=own,
                route=route,
                progress=progress,
                units_taken=units,
            )
            crews.append(crew)
        return crews

    def with_vehicle(self, vehicle_id: int | None, service_ids: Sequence[int] = ()) -> "Crew":
        """Without one, it stays as it is."""
        if not vehicle_id:
            return self
        equipment = choose_equipment(self.fleet, self.driver_id, vehicle_id, service_ids)
        return replace(self, equipment=equipment)

    @property
    def open_pickups(self) -> list[Pickup]:
        return [pickup for pickup in self.pickups if pickup.state == PickupState.PLANNED]

    @property
    def shift(self) -> Shift:
        return shift_of(self.equipment.vehicle, self.day)

    @property
    def home(self) -> Point | None:
        yard = self.equipment.yard
        return point_of(yard) if yard else None

    @property
    def position(self) -> Point | None:
        """The last finished stop that has coordinates, or else the yard."""
        for stop in reversed(self.progress.stops):
            if stop.point:
                return stop.point
        return self.home

    @property
    def is_stale(self) -> bool:
        pickups = [PickupFacts.of(pickup) for pickup in self.pickups]
        return is_stale(self.route.stops, pickups, self.fleet, self.equipment.yard)

    def basis(self) -> str:
        """A digest of all that a route is made from, but for the time of day."""
        records = [self.equipment.vehicle, self.equipment.yard, *self.fleet.sites]
        versions = [(record.id, record.version) for record in records if record]
        aboard_ids = [pickup.id for pickup in self.progress.aboard]
        work = [_what_shapes_a_route(pickup) for pickup in self.pickups]
        facts: tuple[object, ...] = (versions, (aboard_ids, self.progress.is_full), work)
        loads = [stop.part for stop in self.progress.stops if stop.part]
        if loads:
            facts += (loads,)
        road_map = stored_map()
        if road_map:
            facts += (road_map.key,)
        return hashlib.sha256(repr(facts).encode()).hexdigest()


def _what_shapes_a_route(pickup: Pickup) -> object:
    place = pickup.pickup_place
    where_and_when = (place.lat, place.lon, place.window_from, place.window_to)
    return (pickup.id, pickup.state, pickup.is_express, where_and_when, collected_load(pickup))
