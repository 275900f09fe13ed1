from dataclasses import dataclass

from aso.foundation.core.events import Event
from aso.work.usings.models import Using


@dataclass(frozen=True)
class UsingChanged(Event):
    """An order was placed, edited or cancelled."""

    using: Using
    is_new: bool = False
    # It is the free visit that answers a complaint.
    makes_amends: bool = False
