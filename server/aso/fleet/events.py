from dataclasses import dataclass

from aso.core.actor import Actor
from aso.core.events import Event
from aso.fleet.models import Depot


@dataclass(frozen=True)
class DepotChanged(Event):
    """A yard or a disposal site was moved, deactivated or restored."""

    actor: Actor
    record: Depot
