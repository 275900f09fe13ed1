from dataclasses import dataclass

from aso.foundation.core.events import Event


@dataclass(frozen=True)
class PopulationChanged(Event):
    """A customer has another population on some days."""

    customer_id: int


@dataclass(frozen=True)
class CustomerFeesChanged(Event):
    """A customer pays other fees by the tonne on some days, or at other rates."""

    customer_id: int
