"""News for the wings above, which this one may not import. `aso/wiring.py` lists who hears it."""

from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.records.fleet.models import Depot


@dataclass(frozen=True)
class DepotChanged(Event):
    """A yard or a disposal site was moved, deactivated or restored."""

    actor: Actor
    record: Depot
