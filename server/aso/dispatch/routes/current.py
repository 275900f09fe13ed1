"""A route as people see it: its stored order of stops, with their pickups as they are now."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import count

from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.drafts import RouteDraft, StopDraft, by_place, stop_for
from aso.dispatch.routes.forecast import Timing, forecast_of
from aso.dispatch.routes.loads import planned_load
from aso.dispatch.routes.models import StopFault, StopKind
from aso.dispatch.routes.queries import contact_phones, day_pickups, stored_route
from aso.dispatch.routes.sightings import sightings_by_driver
from aso.dispatch.routes.staleness import PickupFacts, is_stale
from aso.dispatch.routes.timetable import Timetable, Work
from aso.dispatch.routes.vehicles import Equipment, equipment_on
from aso.records.fleet.lookup import fleet_of
from aso.records.fleet.models import Depot
from aso.records.places.models import Place
from aso.work.pickups.models import Pickup, PickupState
from aso.work.rounds.lookup import Rounds
from aso.work.weighings.part_loads import Taken, loads_taken_on, units_taken


@dataclass(frozen=True, kw_only=True)
class CurrentStop(StopDraft):
    planned_eta: datetime | None = None
    collected_units: int = 0
    pickup_place: Place | None = None
    pickups: Sequence[Pickup] = ()
    phones: Sequence[str] = ()

    @property
    def open_pickups(self) -> list[Pickup]:
        if self.part and self.part.until <= self.collected_units:
            return []
        return [pickup for pickup in self.pickups if pickup.state == PickupState.PLANNED]

    def is_shown(self, job_ids: Container[int]) -> bool:
        if self.kind == StopKind.RETURN:
            return self.is_return_of(job_ids)
        return self.kind != StopKind.PICKUP or bool(self.pickups)


@dataclass(frozen=True, kw_only=True)
class CurrentRoute:
    date: date
    driver_id: int
    vehicle_id: int | None
    vehicle_name: str | None
    round_names: Sequence[str]
    distance_m: int
    duration_s: int
    travel: TravelMode
    is_ordered_by_hand: bool
    is_stale: bool
    stops: Sequence[CurrentStop]
    unrouted: Sequence[CurrentStop]
    printed_at: datetime | None
    printed_pickup_ids: Sequence[int]
    # How long its next report is overdue.
    overdue_s: int
    is_silent: bool
    # Where the driver may unload.
    sites: Sequence[Depot]


def current_route(driver_id: int, day: date, draft: RouteDraft | None = None) -> CurrentRoute:
    """The stored route, or `draft` in its place.

    Work that was taken away is left out, and new work is `unrouted`. Times follow the reports.
    """
    stored = stored_route(driver_id, day)
    route = draft or RouteDraft.of(stored)
    fleet = fleet_of(driver_id, route.vehicle_id)
    equipment = equipment_on(route, fleet, driver_id)
    pickups = day_pickups(driver_id, day)
    view = _StopView(pickups, contact_phones(driver_id, day), equipment, loads_taken_on(day))

    timetable = Timetable(
        day=day,
        stops=route.stops,
        work={pickup.id: _work_of(pickup) for pickup in pickups},
        vehicle=equipment.vehicle,
        depots=fleet.depots,
    )
    sightings = sightings_by_driver([driver_id], day)[driver_id]
    forecast = forecast_of(timetable, sightings, is_printed=bool(stored and stored.printed_at))
    stops = [
        view.of(_retimed(stop, timing), planned_eta=stop.eta)
        for stop, timing in zip(route.stops, forecast.timings, strict=True)
    ]
    routed_ids = set(route.pickup_ids)
    new_work = by_place(pickup for pickup in pickups if pickup.id not in routed_ids)
    facts = [PickupFacts.of(pickup) for pickup in pickups]
    not_failed_ids = {pickup.id for pickup in pickups if pickup.state != PickupState.FAILED}
    return CurrentRoute(
        date=day,
        driver_id=driver_id,
        vehicle_id=route.vehicle_id,
        vehicle_name=equipment.vehicle.name if equipment.vehicle else None,
        round_names=_round_names(route, pickups),
        distance_m=route.distance_m,
        duration_s=route.duration_s,
        travel=route.travel,
        is_ordered_by_hand=route.is_ordered_by_hand,
        is_stale=is_stale(route.stops, facts, fleet, equipment.yard),
        stops=[stop for stop in stops if stop.is_shown(not_failed_ids)],
        unrouted=[view.of(stop_for(at_place, eta=None)) for at_place in new_work],
        printed_at=stored.printed_at if stored else None,
        printed_pickup_ids=(stored and stored.printed_pickup_ids) or [],
        overdue_s=forecast.overdue_s,
        is_silent=forecast.is_silent,
        sites=fleet.sites,
    )


def _work_of(pickup: Pickup) -> Work:
    return Work(
        is_open=pickup.state == PickupState.PLANNED,
        seconds=planned_load(pickup).seconds,
        window_from=pickup.pickup_place.window_from,
        window_to=pickup.pickup_place.window_to,
    )


def _retimed(stop: StopDraft, timing: Timing) -> StopDraft:
    fault = stop.fault
    has_caught_up = timing.eta and stop.eta and timing.eta < stop.eta
    if timing.late_s:
        fault = fault or StopFault.LATE
    elif fault == StopFault.LATE and timing.is_ahead and has_caught_up:
        fault = None
    return replace(stop, eta=timing.eta, break_s=timing.break_s, fault=fault)


def _round_names(route: RouteDraft, pickups: Sequence[Pickup]) -> list[str]:
    """In the order of driving. A few stops of another round do not make it that round."""
    positions = route.stop_positions()
    rounds = Rounds.on({pickup.rule_date for pickup in pickups if pickup.rule_date})
    counts: Counter[str] = Counter()
    for pickup in sorted(pickups, key=lambda pickup: positions.get(pickup.id, 0)):
        if pickup.service_plan_id and pickup.rule_date:
            dated = rounds.round_of(pickup.service_plan_id, pickup.rule_date)
            if dated:
                counts[dated.name] += 1
    return [name for name, size in counts.items() if 5 * size >= len(pickups)]


class _StopView:
    """Brings the stops of one route up to date."""

    def __init__(
        self,
        pickups: Sequence[Pickup],
        phones: Mapping[int, str],
        equipment: Equipment,
        taken: Mapping[int, Sequence[Taken]],
    ) -> None:
        self._taken = taken
        self._pickups = {pickup.id: pickup for pickup in pickups}
        self._phones = phones
        self._equipment = equipment
        # Screens tell stops apart by id, so those that are not stored get negative ones.
        self._spare_ids = count(start=-1, step=-1)

    def of(self, stop: StopDraft, planned_eta: datetime | None = None) -> CurrentStop:
        stop_id = stop.id or next(self._spare_ids)
        pickups = [self._pickups[id] for id in stop.pickup_ids if id in self._pickups]
        if not pickups:
            return replace(CurrentStop(**vars(stop)), id=stop_id, planned_eta=planned_eta)

        place = pickups[0].pickup_place
        phones = [self._phones[pickup.id] for pickup in pickups if pickup.id in self._phones]
        to_collect = [each.service_id for each in pickups if each.state == PickupState.PLANNED]
        return CurrentStop(
            id=stop_id,
            kind=stop.kind,
            name=place.name,
            lat=place.lat,
            lon=place.lon,
            eta=stop.eta,
            planned_eta=planned_eta,
            drive_s=stop.drive_s,
            pickup_place_id=stop.pickup_place_id,
            pickup_ids=[pickup.id for pickup in pickups],
            part=stop.part,
            skips=stop.skips,
            collected_units=units_taken(self._taken.get(pickups[0].id, ())),
            break_s=stop.break_s,
            fault=stop.fault if self._equipment.may_carry(to_collect) else StopFault.NOT_CARRIED,
            far_from_road_m=stop.far_from_road_m,
            pickup_place=place,
            pickups=pickups,
            phones=list(dict.fromkeys(phones)),
        )
