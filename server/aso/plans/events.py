from collections.abc import Sequence
from dataclasses import dataclass

from aso.core.actor import Actor
from aso.core.events import Event
from aso.plans.models import Plan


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
