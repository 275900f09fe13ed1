"""Mail to a user.

It is filed under them, so that a bounce shows on their page and anonymising finds it.
"""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import update

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.mail.actions import Attachment, queue_mail
from aso.foundation.mail.events import MailSettled
from aso.foundation.mail.faults import MailError
from aso.foundation.mail.models import MailStatus
from aso.records.accounts.models import User

_ABOUT = "user:"


def about(user: User) -> str:
    return f"{_ABOUT}{user.id}"


def mail_user(
    user: User,
    subject: str,
    paragraphs: Sequence[str],
    to: str | None = None,
    files: Sequence[Attachment] = (),
    expires_at: datetime | None = None,
) -> None:
    if recipient := to or user.email:
        queue_mail(recipient, subject, paragraphs, files, about(user), expires_at)


def show_outcome_on_user(event: MailSettled) -> None:
    mail = event.mail
    if not mail.about or not mail.about.startswith(_ABOUT):
        return
    if mail.status not in (MailStatus.SENT, MailStatus.FAILED):
        return
    users = table("ab_user")
    addressee = update(users).where(
        users.c.id == int(mail.about.removeprefix(_ABOUT)), users.c.email == mail.recipient
    )
    if mail.error_code == MailError.EXPIRED:
        # That says nothing about the address, and matters only to someone who still waits for an
        # invitation.
        addressee = addressee.where(users.c.password.is_(None))
    # Past the ORM, since it is nobody's edit and must not raise the version.
    db.session.execute(addressee.values(mail_error=mail.error_code))
