from collections.abc import Sequence
from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.work.plans.models import Plan


@dataclass(frozen=True)
class PlanChanged(Event):
    """Its terms, days or drivers were edited."""

    actor: Actor
    record: Plan


@dataclass(frozen=True)
class PlansReconciled(Event):
    """These plans' pickups are in line with them again."""

    actor: Actor
    plans: Sequence[Plan]
