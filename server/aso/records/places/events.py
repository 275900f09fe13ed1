from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.records.places.models import Place


@dataclass(frozen=True)
class PlaceAdded(Event):
    """A place was made for a customer, who is to be linked to it."""

    actor: Actor
    place: Place
    customer_id: int


@dataclass(frozen=True)
class PlacesMoved(Event):
    """These places have other coordinates."""

    actor: Actor
    place_ids: list[int]


@dataclass(frozen=True)
class PlaceActivationChanged(Event):
    """A place was deactivated or restored."""

    actor: Actor
    record: Place
