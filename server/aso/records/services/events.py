from dataclasses import dataclass
from datetime import date

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.records.services.models import Service


@dataclass(frozen=True)
class ServiceActivationChanged(Event):
    """A service was deactivated or restored."""

    actor: Actor
    record: Service


@dataclass(frozen=True)
class NeedOfTripChanged(Event):
    """A service has begun or ceased to need a trip."""

    actor: Actor
    record: Service


@dataclass(frozen=True)
class PriceChanged(Event):
    """What a service costs may have changed: for everyone, or for one customer or plan."""

    service_id: int
    customer_id: int | None = None
    plan_id: int | None = None
    since: date | None = None


@dataclass(frozen=True)
class WasteCodeChanged(Event):
    """A service has another waste code from this day on."""

    service_id: int
    since: date
