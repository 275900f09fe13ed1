from collections.abc import Sequence
from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.work.plans.snapshots import PlanSnapshot


@dataclass(frozen=True)
class PlansChanged(Event):
    """Their terms, days or drivers were edited."""

    actor: Actor
    ids: Sequence[int]
    # Those whose pickups may get other days or drivers.
    rescheduled_ids: frozenset[int]


@dataclass(frozen=True)
class PlansReconciled(Event):
    """These plans' pickups are in line with them again."""

    actor: Actor
    plans: Sequence[PlanSnapshot]
    # Only time has passed since each plan's `reconciled_on`.
    is_routine: bool = False
