"""Which vehicle a driver takes, what it may carry, and where it starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import SQLColumnExpression, select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.records.fleet.models import Depot, DepotKind, Vehicle


@dataclass(frozen=True)
class Fleet:
    """The active vehicles and depots by id, read once for any number of drivers."""

    vehicles: dict[int, Vehicle]
    depots: dict[int, Depot]

    @property
    def sites(self) -> list[Depot]:
        return [depot for depot in self.depots.values() if depot.kind == DepotKind.DISPOSAL]

    @property
    def yards(self) -> list[Depot]:
        return [depot for depot in self.depots.values() if depot.kind == DepotKind.YARD]

    def vehicle_of(self, driver_id: int, vehicle_id: int | None = None) -> Vehicle | None:
        """The given vehicle if it is active, or else the driver's usual one."""
        if vehicle_id in self.vehicles:
            return self.vehicles[vehicle_id]
        return self._usual_vehicles.get(driver_id)

    @cached_property
    def _usual_vehicles(self) -> dict[int | None, Vehicle]:
        """By driver. Of several, it is the first."""
        return {vehicle.driver_id: vehicle for vehicle in reversed(self.vehicles.values())}

    def yard_of(self, vehicle: Vehicle | None) -> Depot | None:
        """The vehicle's own if it is active, or else the first one."""
        if vehicle and vehicle.yard_id in self.depots:
            return self.depots[vehicle.yard_id]
        return next(iter(self.yards), None)


def active_fleet() -> Fleet:
    return _fleet(Vehicle.is_active)


def fleet_of(driver_id: int, vehicle_id: int | None) -> Fleet:
    """All that one driver's day can need: their own vehicles, the given one, and the depots."""
    return _fleet(
        Vehicle.is_active & ((Vehicle.driver_id == driver_id) | (Vehicle.id == vehicle_id))
    )


@unscoped()
def _fleet(which: SQLColumnExpression[bool]) -> Fleet:
    vehicles = db.session.scalars(select(Vehicle).where(which).order_by(Vehicle.id))
    depots = db.session.scalars(select(Depot).where(Depot.is_active).order_by(Depot.id))
    return Fleet(
        vehicles={vehicle.id: vehicle for vehicle in vehicles},
        depots={depot.id: depot for depot in depots},
    )


def carried_by(
    vehicle: Vehicle | None, instead: Sequence[int] | None = None
) -> frozenset[int] | None:
    """Its services, unless a plan gave it others for the day.

    Without a vehicle nothing is ruled out.
    """
    if vehicle is None:
        return None
    return frozenset(instead or vehicle.service_ids)
