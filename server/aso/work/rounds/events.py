from collections.abc import Sequence
from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event


@dataclass(frozen=True)
class RoundsChanged(Event):
    actor: Actor
    # The plans whose pickups may get other drivers.
    plan_ids: Sequence[int]
