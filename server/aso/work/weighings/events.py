from collections.abc import Collection
from dataclasses import dataclass

from aso.foundation.core.events import Event


@dataclass(frozen=True)
class SharesChanged(Event):
    """These pickups may have another ticket or share, or their ticket another site or code."""

    pickup_ids: Collection[int]
