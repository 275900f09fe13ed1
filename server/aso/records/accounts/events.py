from dataclasses import dataclass

from aso.foundation.core.actor import Actor
from aso.foundation.core.events import Event
from aso.records.accounts.models import User


@dataclass(frozen=True)
class DriverAvailabilityChanged(Event):
    """A user was deactivated or restored, got another role, or had a change of absences."""

    actor: Actor
    record: User


@dataclass(frozen=True)
class UserJoinedCustomer(Event):
    """A login was made for a customer, or given to another one."""

    user: User
