"""Who is acting."""

from dataclasses import dataclass

ADMIN = "Admin"
DRIVER = "Driver"
CUSTOMER = "Customer"
ROLES = (ADMIN, DRIVER, CUSTOMER)
ANYONE = "Anyone"


@dataclass(frozen=True)
class Actor:
    role: str
    id: int | None = None
    customer_id: int | None = None
    login_id: str | None = None
    # With an API token.
    is_program: bool = False
    is_read_only: bool = False

    @property
    def is_admin(self) -> bool:
        return self.role == ADMIN


# The command line and background work.
SYSTEM = Actor(ADMIN)
ANONYMOUS = Actor(ANYONE)
