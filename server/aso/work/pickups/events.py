import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.work.pickups.snapshots import Change


@dataclass(frozen=True)
class PickupsChanged(Event):
    """Pickups were made or changed."""

    actor: Actor
    changes: Sequence[Change] = ()
    # The driver and the date of each pickup that is new, or that its plan has resized.
    new_work: frozenset[tuple[int, dt.date]] = frozenset()
