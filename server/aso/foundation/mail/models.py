from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core import clock
from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import Base, Entity
from aso.foundation.mail.faults import MailError


class MailStatus(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


class Mail(Entity):
    __tablename__ = "mails"

    recipient: Mapped[str]
    subject: Mapped[str]
    # Erased once it has left, since it may hold a link that sets a password.
    message: Mapped[bytes | None] = mapped_column(deferred=True)
    # For whoever queued it, such as "invoice:12".
    about: Mapped[str | None]
    status: Mapped[MailStatus] = mapped_column(
        OneOf(MailStatus), default=MailStatus.WAITING, index=True
    )
    attempts: Mapped[int] = mapped_column(default=0)
    # The last fault: in English, as a key that screens translate, and in the mail server's own
    # words.
    error: Mapped[str | None]
    error_code: Mapped[MailError | None] = mapped_column(OneOf(MailError))
    reply: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    due_at: Mapped[datetime] = mapped_column(default=clock.now)
    # After this it would mislead, as a late reminder or a dead link does.
    expires_at: Mapped[datetime | None]
    # When a try ended whose outcome its user or invoice does not show yet.
    unannounced_since: Mapped[datetime | None] = mapped_column(index=True)


class Pause(Base):
    """The mail server takes no mail at all, so every mail waits."""

    __tablename__ = "mail_pauses"

    # A digest of the server's settings. Under corrected ones the pause no longer holds.
    server: Mapped[str] = mapped_column(primary_key=True)
    error_code: Mapped[MailError] = mapped_column(OneOf(MailError))
    reply: Mapped[str | None]
    attempts: Mapped[int]
    since: Mapped[datetime]
    retry_at: Mapped[datetime]
