from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from aso.core import clock
from aso.core.models import Entity

WAITING, SENT, FAILED = STATUSES = ("waiting", "sent", "failed")


class Mail(Entity):
    __tablename__ = "mails"

    recipient: Mapped[str]
    subject: Mapped[str]
    # Erased once it has left, since it may hold a link that sets a password.
    message: Mapped[bytes | None] = mapped_column(deferred=True)
    # For whoever queued it, such as "invoice:12".
    about: Mapped[str | None]
    status: Mapped[str] = mapped_column(default=WAITING, index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    due_at: Mapped[datetime] = mapped_column(default=clock.now)
