"""Who is acting, and what business rules may ask about them."""

from dataclasses import dataclass
from enum import StrEnum

from aso.foundation.core.problems import forbidden


class Role(StrEnum):
    ADMIN = "Admin"
    DRIVER = "Driver"
    CUSTOMER = "Customer"


class Access(StrEnum):
    """The part of the office's work that an admin does."""

    FULL = "full"
    DISPATCHER = "dispatcher"
    ACCOUNTANT = "accountant"
    VIEWER = "viewer"


class Profile(StrEnum):
    """A column of the tables in `aso/rights.py`: an admin's access, or else the role."""

    FULL = Access.FULL.value
    DISPATCHER = Access.DISPATCHER.value
    ACCOUNTANT = Access.ACCOUNTANT.value
    VIEWER = Access.VIEWER.value
    DRIVER = Role.DRIVER.value
    CUSTOMER = Role.CUSTOMER.value
    # Without a login.
    ANYONE = "Anyone"


class Permission(StrEnum):
    # Sees across customers and drivers: every report, the office's filters, and tables without a
    # line of rights.
    SEE_OFFICE = "seeOffice"
    # Decides who drives what, and in what order. Hears of express orders and full trucks.
    DISPATCH = "dispatch"
    # Decides when work is done, and how much. Orders and cancels for any day.
    SCHEDULE = "schedule"
    # Decides what work costs.
    SET_PRICES = "setPrices"


@dataclass(frozen=True)
class Actor:
    profile: Profile
    permissions: frozenset[Permission] = frozenset()
    id: int | None = None
    customer_id: int | None = None
    login_id: str | None = None
    # With an API token.
    is_program: bool = False
    is_read_only: bool = False

    @property
    def is_driver(self) -> bool:
        return self.profile == Profile.DRIVER

    @property
    def is_customer(self) -> bool:
        return self.profile == Profile.CUSTOMER

    def can(self, permission: Permission) -> bool:
        return permission in self.permissions

    def require(self, permission: Permission) -> None:
        if not self.can(permission):
            raise forbidden(f"This needs the permission {permission}.")


# The command line and the daily chores.
SYSTEM = Actor(Profile.FULL, frozenset(Permission))
ANONYMOUS = Actor(Profile.ANYONE)
