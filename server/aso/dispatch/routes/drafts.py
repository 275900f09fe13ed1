"""A route and its stops as plain values: before they are stored, and as they are read back."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any

from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.loads import size_of
from aso.dispatch.routes.models import Part, Route, SkipMoves, Stop, StopFault, StopKind
from aso.foundation.core.geography import Point
from aso.records.fleet.models import Depot
from aso.records.places.models import Place
from aso.work.pickups.models import HAULS, WITH_EMPTY_SKIP, Pickup, PickupState


@dataclass(frozen=True, kw_only=True)
class StopDraft:
    # None until it is stored.
    id: int | None = None
    kind: StopKind
    name: str
    lat: float | None
    lon: float | None
    eta: datetime | None
    pickup_place_id: int | None = None
    depot_id: int | None = None
    pickup_ids: Sequence[int] = ()
    part: Part | None = None
    skips: SkipMoves | None = None
    break_s: int = 0
    drive_s: int | None = None
    fault: StopFault | None = None
    far_from_road_m: int | None = None

    @classmethod
    def of(cls, stop: Stop) -> "StopDraft":
        return cls(**{name: getattr(stop, name) for name in _STOP_FIELDS})

    @classmethod
    def from_fields(
        cls,
        *,
        kind: str,
        fault: str | None,
        part: dict[str, int] | None = None,
        skips: dict[str, list[int]] | None = None,
        **others: Any,
    ) -> "StopDraft":
        """For a stop that was stored as JSON, where enums are text."""
        return cls(
            kind=StopKind(kind),
            fault=StopFault(fault) if fault else None,
            part=Part(**part) if part else None,
            skips=SkipMoves(**skips) if skips else None,
            **others,
        )

    @property
    def point(self) -> Point | None:
        return point_of(self)

    @property
    def is_errand(self) -> bool:
        """It comes between pickups, and nobody reports it."""
        if self.kind == StopKind.YARD:
            return self.skips is not None
        return self.kind != StopKind.PICKUP

    def is_return_of(self, pickup_ids: Container[int]) -> bool:
        jobs = self.skips.pickup_ids if self.skips else []
        return self.kind == StopKind.RETURN and all(id in pickup_ids for id in jobs)


_STOP_FIELDS = [field.name for field in fields(StopDraft)]


@dataclass(frozen=True, kw_only=True)
class RouteDraft:
    """The defaults stand for a day that has no route."""

    vehicle_id: int | None = None
    service_ids: Sequence[int] | None = None
    stops: Sequence[StopDraft] = ()
    distance_m: int = 0
    duration_s: int = 0
    travel: TravelMode = TravelMode.STRAIGHT
    is_ordered_by_hand: bool = False
    basis: str | None = None
    rounds_key: str | None = None

    @classmethod
    def of(cls, route: Route | None, stops: Sequence[StopDraft] | None = None) -> "RouteDraft":
        """`stops` are the route's, for a caller who has read them already."""
        if route is None:
            return cls()
        if stops is None:
            stops = [StopDraft.of(stop) for stop in route.stops]
        return cls(
            vehicle_id=route.vehicle_id,
            service_ids=route.service_ids,
            stops=stops,
            distance_m=route.distance_m,
            duration_s=route.duration_s,
            travel=route.travel,
            is_ordered_by_hand=route.is_ordered_by_hand,
            basis=route.basis,
            rounds_key=route.rounds_key,
        )

    @property
    def pickup_ids(self) -> list[int]:
        """In the order of driving. A pickup of several loads stands at its first."""
        return list(dict.fromkeys(id for stop in self.stops for id in stop.pickup_ids))

    def with_untimed_in_order(self, pickup_ids: Sequence[int]) -> "RouteDraft":
        """Stops that are not on the map come last, where a round still knows their order."""
        ranks = {id: rank for rank, id in enumerate(pickup_ids)}

        def rank_of(stop: StopDraft) -> int:
            if stop.eta or not stop.pickup_ids:
                return -1
            return min(ranks.get(id, len(ranks)) for id in stop.pickup_ids)

        return replace(self, stops=sorted(self.stops, key=rank_of))

    def stop_positions(self) -> dict[int, int]:
        """By pickup, the position of its stop, or of its last load."""
        positions = {}
        for position, stop in enumerate(self.stops):
            for pickup_id in stop.pickup_ids:
                positions[pickup_id] = position
        return positions


def point_of(where: Place | Depot | StopDraft) -> Point | None:
    if where.lat is None or where.lon is None:
        return None
    return (where.lat, where.lon)


def stop_at_depot(depot: Depot, eta: datetime, fault: StopFault | None = None) -> StopDraft:
    return StopDraft(
        kind=StopKind(depot.kind),
        name=depot.name,
        lat=depot.lat,
        lon=depot.lon,
        eta=eta,
        depot_id=depot.id,
        fault=fault,
    )


def stop_for(
    pickups: Sequence[Pickup],
    eta: datetime | None,
    fault: StopFault | None = None,
    break_s: int = 0,
    part: Part | None = None,
) -> StopDraft:
    place = pickups[0].pickup_place
    return StopDraft(
        kind=StopKind.PICKUP,
        name=place.name,
        lat=place.lat,
        lon=place.lon,
        eta=eta,
        pickup_place_id=place.id,
        pickup_ids=[pickup.id for pickup in pickups],
        part=part,
        skips=_skip_moves(pickups),
        break_s=break_s,
        fault=fault,
    )


def return_stop(job: Pickup, eta: datetime) -> StopDraft:
    moves = SkipMoves(unloaded=[size_of(job)], pickup_ids=[job.id])
    return replace(stop_for([job], eta), kind=StopKind.RETURN, pickup_ids=[], skips=moves)


def _skip_moves(pickups: Sequence[Pickup]) -> SkipMoves | None:
    """A job that has failed moves nothing, and is not among them."""
    if not any(each.skip_action for each in pickups):
        return None
    jobs = [each for each in pickups if each.skip_action and each.state != PickupState.FAILED]
    return SkipMoves(
        loaded=[size_of(job) for job in jobs if job.skip_action in HAULS],
        unloaded=[size_of(job) for job in jobs if job.skip_action in WITH_EMPTY_SKIP],
        pickup_ids=[job.id for job in jobs],
    )


def by_place(pickups: Iterable[Pickup]) -> list[list[Pickup]]:
    groups: dict[int, list[Pickup]] = defaultdict(list)
    for pickup in pickups:
        groups[pickup.pickup_place_id].append(pickup)
    return list(groups.values())
