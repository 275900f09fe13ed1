from dataclasses import dataclass

from aso.core.actor import Actor
from aso.core.signals import Signal
from aso.places.models import Place


@dataclass(frozen=True)
class PlacesMoved:
    actor: Actor
    place_ids: list[int]


@dataclass(frozen=True)
class PlaceAdded:
    """A place was made for a customer, who is to be linked to it."""

    actor: Actor
    place: Place
    customer_id: int


places_moved = Signal[PlacesMoved]()
place_added = Signal[PlaceAdded]()
