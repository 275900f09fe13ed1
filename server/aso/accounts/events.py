from dataclasses import dataclass

from aso.accounts.models import User
from aso.core.actor import Actor
from aso.core.events import Event


@dataclass(frozen=True)
class DriverAvailabilityChanged(Event):
    """A user was deactivated or restored, got another role, or had an absence entered or removed."""

    actor: Actor
    record: User


@dataclass(frozen=True)
class UserJoinedCustomer(Event):
    """A login was made for a customer, or given to another one."""

    user: User
