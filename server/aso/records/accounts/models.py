from collections.abc import Iterable
from datetime import datetime

from flask_appbuilder.security.sqla.models import User as AppBuilderUser
from sqlalchemy import ForeignKey, Text
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column, synonym

from aso.foundation.core.actor import Access, Profile, Role
from aso.foundation.core.columns import Instant, OneOf
from aso.foundation.core.models import Base, Named, Record

USUAL_LOCALE = "cs"


class AsoUser(Record, Named, AppBuilderUser):
    role: Mapped[str] = mapped_column(ForeignKey("ab_role.name"))
    # Only an admin has one.
    access: Mapped[Access | None] = mapped_column(OneOf(Access))
    phone: Mapped[str | None] = mapped_column(Text)
    locale: Mapped[str] = mapped_column(Text, default=USUAL_LOCALE)
    customer_id: Mapped[int | None] = mapped_column(ForeignKey("customers.id"), index=True)
    wants_reminders: Mapped[bool] = mapped_column(default=False)
    # Set while the user's customer is deactivated; apart from `active`, so that restoring is exact.
    is_suspended: Mapped[bool] = mapped_column(default=False)
    invitation_digest: Mapped[str | None] = mapped_column(Text, unique=True)
    invitation_expires_at: Mapped[datetime | None] = mapped_column(Instant)
    # Why the last mail to this address did not arrive, as a code of `mail/faults.py`.
    mail_error: Mapped[str | None] = mapped_column(Text)
    totp_secret: Mapped[str | None] = mapped_column(Text)
    # The time step of the last code that was used.
    totp_step: Mapped[int | None]
    recovery_digests: Mapped[str | None] = mapped_column(Text, deferred=True)
    is_active: Mapped[bool] = synonym("active")

    @property
    def profile(self) -> Profile:
        return Profile(self.access or self.role)

    @property
    def has_full_access(self) -> bool:
        return self.access == Access.FULL and self.is_active

    @property
    def can_log_in(self) -> bool:
        return bool(self.active) and not self.is_suspended

    @hybrid_property
    def can_drive(self) -> bool:
        return (self.role == Role.DRIVER) & self.is_active

    @property
    def has_password(self) -> bool:
        return self.password is not None

    @property
    def has_totp(self) -> bool:
        return self.totp_secret is not None

    def other_search_terms(self) -> Iterable[str | None]:
        return (self.email,)


# Flask-AppBuilder finds its own class by the name "User", so ours cannot be declared under it.
User = AsoUser
# A driver needs none.
User.__table__.c.email.nullable = True


class Login(Base):
    """One device's stay, or one program's. Its tokens work only while this row exists."""

    __tablename__ = "logins"

    id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("ab_user.id"), index=True)
    # The newest refresh token that has been used. Older ones are dead.
    generation: Mapped[int] = mapped_column(default=0)
    expires_at: Mapped[datetime | None]
    created_at: Mapped[datetime]
    seen_at: Mapped[datetime]
    address: Mapped[str | None]
    device: Mapped[str | None]
    # Only an API token has one.
    name: Mapped[str | None]
    is_read_only: Mapped[bool] = mapped_column(default=False)


class Guess(Base):
    """An attempt at a password that has not proved right."""

    __tablename__ = "guesses"

    id: Mapped[int] = mapped_column(primary_key=True)
    account: Mapped[str] = mapped_column(index=True)
    address: Mapped[str] = mapped_column(index=True)
    made_at: Mapped[datetime]
