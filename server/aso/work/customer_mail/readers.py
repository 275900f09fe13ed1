"""Who reads a customer's mail: their logins that have accepted an invitation."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import db
from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.core.settings import settings
from aso.foundation.mail.actions import Attachment
from aso.records.accounts.mail import mail_user
from aso.records.accounts.models import User

OVERVIEW = "/dashboard/customer"
_IS_READER = (
    User.customer_id.is_not(None) & User.is_active & ~User.is_suspended & User.password.is_not(None)
)


def readers_by_customer(condition: ColumnElement[bool]) -> dict[int | None, list[User]]:
    readers: dict[int | None, list[User]] = defaultdict(list)
    for user in db.session.scalars(select(User).where(_IS_READER, condition).order_by(User.id)):
        readers[user.customer_id].append(user)
    return readers


def readers_of(customer_id: int) -> list[User]:
    return readers_by_customer(User.customer_id == customer_id)[customer_id]


def mail_reader(
    user: User,
    subject: Phrase,
    paragraphs: Sequence[str],
    path: str,
    files: Sequence[Attachment] = (),
    expires_at: datetime | None = None,
) -> None:
    """The mail ends with a link to the page at `path`."""
    link = f"{settings().public_url}{path}"
    mail_user(
        user,
        Language(user.locale).say(subject),
        [*paragraphs, link],
        files=files,
        expires_at=expires_at,
    )
