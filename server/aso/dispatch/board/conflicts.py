"""Refusing a step that would overrule what another dispatcher has done meanwhile."""

from collections.abc import Collection, Sequence

from aso.foundation.core.problems import Problem, conflict
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots


def changed_meanwhile() -> Problem:
    return conflict("CHANGED_MEANWHILE", "Someone else has changed this work meanwhile.")


def require_still_with(
    driver_ids: Collection[int | None], pickup_ids: Sequence[int]
) -> list[Snapshot]:
    """Gives the open ones of these pickups. Refuses if one has gone to any other driver."""
    pickups = snapshots(Pickup.id.in_(pickup_ids), is_among(PickupState.PLANNED))
    if any(pickup.driver_id not in driver_ids for pickup in pickups):
        raise changed_meanwhile()
    return pickups
