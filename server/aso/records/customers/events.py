from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.places.events import PlaceActivationChanged
from aso.records.services.events import NeedOfTripChanged, ServiceActivationChanged


@dataclass(frozen=True)
class CustomerActivationChanged(Event):
    """A customer was deactivated or restored."""

    actor: Actor
    record: Customer


@dataclass(frozen=True)
class PlaceLinkChanged(Event):
    """A customer was given a place, or lost it."""

    actor: Actor
    record: CustomerPlace


# The events that decide whether work is served. `queries.depends_on` finds the work of their
# records.
ServingChanged = (
    CustomerActivationChanged
    | PlaceActivationChanged
    | PlaceLinkChanged
    | ServiceActivationChanged
    | NeedOfTripChanged
)
