"""The one place that decides which vehicle a driver takes on a day."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from aso.dispatch.routes.drafts import RouteDraft
from aso.dispatch.routes.models import Route
from aso.records.fleet.lookup import Fleet, carried_by
from aso.records.fleet.models import Depot, Vehicle


@dataclass(frozen=True)
class Equipment:
    """What a driver sets out with."""

    vehicle: Vehicle | None
    yard: Depot | None
    # What the vehicle may carry. Without a vehicle it is None, and nothing is ruled out.
    service_ids: frozenset[int] | None

    def may_carry(self, service_ids: Iterable[int]) -> bool:
        return self.service_ids is None or self.service_ids.issuperset(service_ids)


def choose_equipment(
    fleet: Fleet,
    driver_id: int,
    vehicle_id: int | None = None,
    service_ids: Sequence[int] | None = None,
) -> Equipment:
    """The given vehicle if it is active, or else the driver's usual one.

    `service_ids` replace the vehicle's own for the day.
    """
    vehicle = fleet.vehicle_of(driver_id, vehicle_id)
    return Equipment(
        vehicle=vehicle, yard=fleet.yard_of(vehicle), service_ids=carried_by(vehicle, service_ids)
    )


def equipment_on(route: Route | RouteDraft | None, fleet: Fleet, driver_id: int) -> Equipment:
    """What the route was made for, as far as it is still active."""
    if route is None:
        return choose_equipment(fleet, driver_id)
    return choose_equipment(fleet, driver_id, route.vehicle_id, route.service_ids)


def share_out_vehicles(
    fleet: Fleet, driver_ids: Iterable[int], routed: Mapping[int, int | None]
) -> dict[int, Vehicle]:
    """By driver, leaving out those without one. `routed` gives the vehicles of the day's routes.

    A driver whose usual vehicle is on someone else's route is left without.
    """
    taken = {}
    for driver_id, vehicle_id in routed.items():
        if vehicle_id in fleet.vehicles:
            taken[driver_id] = fleet.vehicles[vehicle_id]

    vehicles = {}
    for driver_id in driver_ids:
        vehicle = choose_equipment(fleet, driver_id, routed.get(driver_id)).vehicle
        if vehicle and (driver_id in taken or vehicle not in taken.values()):
            vehicles[driver_id] = vehicle
    return vehicles
