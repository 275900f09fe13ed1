from dataclasses import dataclass

from aso.core.actor import Actor
from aso.core.signals import Signal


@dataclass(frozen=True)
class PlacesMoved:
    actor: Actor
    place_ids: list[int]


places_moved = Signal[PlacesMoved]()
