"""The one rule for whether a stored route still fits its driver's day."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aso.dispatch.routes.drafts import StopDraft
from aso.records.fleet.lookup import Fleet
from aso.records.fleet.models import Depot, DepotKind
from aso.work.pickups.models import Pickup, PickupState


class Work(NamedTuple):
    """What the rule needs to know of a pickup."""

    pickup_id: int
    state: str
    lat: float | None
    lon: float | None

    @classmethod
    def of(cls, pickup: Pickup) -> "Work":
        return cls(pickup.id, pickup.state, pickup.pickup_place.lat, pickup.pickup_place.lon)


def is_stale(
    stops: Sequence[StopDraft], work: Iterable[Work], fleet: Fleet, yard: Depot | None
) -> bool:
    """It has lost a pickup, lacks an open one, or leads to a place or a depot that is no longer
    there.
    """
    stop_of = {id: stop for stop in stops for id in stop.pickup_ids}
    theirs = {each.pickup_id: each for each in work}
    if stop_of.keys() - theirs.keys():
        return True
    still_open = {id: each for id, each in theirs.items() if each.state == PickupState.PLANNED}
    if not still_open:
        return False
    if any(id not in stop_of or _has_moved(stop_of[id], each) for id, each in still_open.items()):
        return True
    if any(stop.kind == DepotKind.YARD and _has_moved(stop, yard) for stop in stops):
        return True
    for stop in reversed(stops):
        if any(id not in still_open for id in stop.pickup_ids):
            # The unloadings before a finished stop are over, wherever their sites are now.
            break
        if stop.kind == DepotKind.DISPOSAL and _has_moved(
            stop, fleet.depots.get(stop.depot_id or 0)
        ):
            return True
    return False


def _has_moved(stop: StopDraft, now: Work | Depot | None) -> bool:
    return now is None or (now.lat, now.lon) != (stop.lat, stop.lon)
