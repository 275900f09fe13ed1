"""A route as people see it: its stored order of stops, with their pickups as they are now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import count
from typing import Any

from aso.dispatch.routes.drafts import RouteDraft, StopDraft, by_place, stop_for
from aso.dispatch.routes.queries import day_pickups, site_phones, stored_route
from aso.dispatch.routes.staleness import Work, is_stale
from aso.records.fleet.lookup import active_fleet, carried_by
from aso.records.places.models import Place
from aso.work.pickups.models import Pickup, PickupState

# The fault of a stop with waste that the driver's vehicle may not carry.
NOT_CARRIED = "notCarried"


@dataclass(frozen=True, kw_only=True)
class CurrentStop(StopDraft):
    pickup_place: Place | None = None
    pickups: Sequence[Pickup] = ()
    phones: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class CurrentRoute:
    date: date
    driver_id: int
    vehicle_id: int | None
    distance_m: int
    duration_s: int
    travel: str
    is_ordered_by_hand: bool
    is_stale: bool
    stops: Sequence[CurrentStop]
    unrouted: Sequence[CurrentStop]
    printed_at: datetime | None
    printed_pickup_ids: Sequence[int]


def current_route(driver_id: int, day: date, draft: RouteDraft | None = None) -> CurrentRoute:
    """The stored route, or `draft` in its place.

    Work that was taken away is left out, and new work is `unrouted`.
    """
    stored, fleet = stored_route(driver_id, day), active_fleet()
    route = draft or RouteDraft.of(stored)
    vehicle = fleet.vehicle_of(driver_id, route.vehicle_id)
    carried = carried_by(vehicle, route.service_ids)
    pickups = {pickup.id: pickup for pickup in day_pickups(driver_id, day)}
    phones = site_phones(driver_id, day)
    unstored_ids = count(-1, -1)

    def shown(stop: StopDraft) -> CurrentStop:
        values: dict[str, Any] = vars(stop) | {"id": stop.id or next(unstored_ids)}
        if here := [pickups[id] for id in stop.pickup_ids if id in pickups]:
            place = here[0].pickup_place
            values |= {
                "name": place.name,
                "lat": place.lat,
                "lon": place.lon,
                "pickup_place": place,
            }
            values |= {"pickups": here, "pickup_ids": [pickup.id for pickup in here]}
            values["phones"] = list(
                dict.fromkeys(phones[pickup.id] for pickup in here if pickup.id in phones)
            )
        if carried is not None and any(
            p.state == PickupState.PLANNED and p.service_id not in carried for p in here
        ):
            values["fault"] = NOT_CARRIED
        return CurrentStop(**values)

    routed = set(route.pickup_ids)
    unrouted = by_place(pickup for pickup in pickups.values() if pickup.id not in routed)
    return CurrentRoute(
        date=day,
        driver_id=driver_id,
        vehicle_id=route.vehicle_id,
        distance_m=route.distance_m,
        duration_s=route.duration_s,
        travel=route.travel,
        is_ordered_by_hand=route.is_ordered_by_hand,
        is_stale=is_stale(
            route.stops, map(Work.of, pickups.values()), fleet, fleet.yard_of(vehicle)
        ),
        stops=[stop for stop in map(shown, route.stops) if stop.depot_id or stop.pickups],
        unrouted=[shown(stop_for(here, None)) for here in unrouted],
        printed_at=stored.printed_at if stored else None,
        printed_pickup_ids=(stored and stored.printed_pickup_ids) or [],
    )
