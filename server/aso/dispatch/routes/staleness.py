"""The one rule for whether a stored route still fits its driver's day."""

from collections.abc import Container, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from aso.dispatch.routes.drafts import StopDraft
from aso.dispatch.routes.models import StopKind
from aso.records.fleet.lookup import Fleet
from aso.records.fleet.models import Depot
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.part_loads import units_in


class PickupFacts(NamedTuple):
    """What the rule needs to know of a pickup."""

    id: int
    state: PickupState
    lat: float | None
    lon: float | None
    quantity: Decimal

    @classmethod
    def of(cls, pickup: Pickup) -> "PickupFacts":
        place = pickup.pickup_place
        return cls(pickup.id, pickup.state, place.lat, place.lon, pickup.quantity)


def is_stale(
    stops: Sequence[StopDraft], pickups: Sequence[PickupFacts], fleet: Fleet, yard: Depot | None
) -> bool:
    """It has lost a pickup, lacks an open one, or leads to where a place or a depot used to be.

    Or its loads no longer add up to a pickup that takes several, or its skip jobs have gone
    otherwise than it counts on.
    """
    stop_of = {pickup_id: stop for stop in stops for pickup_id in stop.pickup_ids}
    lost_ids = stop_of.keys() - {pickup.id for pickup in pickups}
    if lost_ids:
        return True

    still_open = [pickup for pickup in pickups if pickup.state == PickupState.PLANNED]
    if not still_open:
        return False
    for pickup in still_open:
        if pickup.id not in stop_of or _has_moved(stop_of[pickup.id], pickup):
            return True
        part = stop_of[pickup.id].part
        if part and part.whole != max(units_in(pickup.quantity), part.before + 1):
            return True
    if _has_other_skips_aboard(stops, {pickup.id: pickup.state for pickup in pickups}):
        return True
    ends = [stop for stop in stops if stop.kind == StopKind.YARD and not stop.is_errand]
    if any(_has_moved(stop, yard) for stop in ends):
        return True
    return _has_site_ahead_moved(stops, {pickup.id for pickup in still_open}, fleet)


def _has_other_skips_aboard(stops: Sequence[StopDraft], states: Mapping[int, PickupState]) -> bool:
    """A job has failed, is back after failing, or was finished out of turn."""
    is_earlier_open = False
    for stop in stops:
        if not stop.skips:
            continue
        for pickup_id in stop.pickup_ids:
            state = states[pickup_id]
            is_counted_on = pickup_id in stop.skips.pickup_ids
            if is_counted_on == (state == PickupState.FAILED):
                return True
            if state == PickupState.PLANNED:
                is_earlier_open = True
            elif is_earlier_open:
                return True
    return False


def _has_site_ahead_moved(
    stops: Sequence[StopDraft], open_ids: Container[int], fleet: Fleet
) -> bool:
    for stop in reversed(stops):
        if any(pickup_id not in open_ids for pickup_id in stop.pickup_ids):
            # The unloadings before a finished stop are over, wherever their sites are now.
            return False
        if stop.is_errand and stop.depot_id and _has_moved(stop, fleet.depots.get(stop.depot_id)):
            return True
    return False


def _has_moved(stop: StopDraft, now: PickupFacts | Depot | None) -> bool:
    return now is None or (now.lat, now.lon) != (stop.lat, stop.lon)
