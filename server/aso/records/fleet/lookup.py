"""Which vehicle a driver takes, what it may carry, and where it starts."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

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

    def vehicle_of(self, driver_id: int, vehicle_id: int | None = None) -> Vehicle | None:
        """The given vehicle if it is active, or else the driver's usual one."""
        if vehicle_id in self.vehicles:
            return self.vehicles[vehicle_id]
        return next(
            (vehicle for vehicle in self.vehicles.values() if vehicle.driver_id == driver_id), None
        )

    def yard_of(self, vehicle: Vehicle | None) -> Depot | None:
        """The vehicle's own if it is active, or else the first one."""
        if vehicle and vehicle.yard_id in self.depots:
            return self.depots[vehicle.yard_id]
        return next((depot for depot in self.depots.values() if depot.kind == DepotKind.YARD), None)


@unscoped()
def active_fleet() -> Fleet:
    vehicles = db.session.scalars(select(Vehicle).where(Vehicle.is_active).order_by(Vehicle.id))
    depots = db.session.scalars(select(Depot).where(Depot.is_active).order_by(Depot.id))
    return Fleet(
        vehicles={each.id: each for each in vehicles}, depots={each.id: each for each in depots}
    )


def carried_by(
    vehicle: Vehicle | None, instead: Sequence[int] | None = None
) -> frozenset[int] | None:
    """Its services, unless a plan gave it others for the day.

    Without a vehicle nothing is ruled out.
    """
    return frozenset(instead or vehicle.service_ids) if vehicle else None
