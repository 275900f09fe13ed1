"""Mailing the links that set a password."""

from datetime import timedelta

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.records.accounts.actions import invite
from aso.records.accounts.mail import mail_user
from aso.records.accounts.models import User

RESET_LASTS = timedelta(hours=1)
# Nobody can flood a mailbox, or keep spoiling its owner's link.
_ASKED_AGAIN_AFTER = timedelta(minutes=10)

_SUBJECT = Phrase("Choose your password")
_INVITED = Phrase(
    "Choose the password of your pickup account at this link. It works for seven days."
)
_FORGOTTEN = Phrase(
    "Choose a new password at this link. It works for an hour. If you did not ask for it, do "
    "nothing."
)


def send_invitation(user: User) -> str:
    link = invite(user)
    _mail(user, _INVITED, link)
    return link


@unscoped()
def send_reset_link(email: str) -> None:
    user = db.session.scalar(select(User).where(User.email == email.lower()))
    if user is None or not user.can_log_in or settings().mail_server is None:
        return
    if not _has_fresh_reset_link(user):
        _mail(user, _FORGOTTEN, invite(user, RESET_LASTS))


def _has_fresh_reset_link(user: User) -> bool:
    if not user.invitation_digest or not user.invitation_expires_at:
        return False
    left = user.invitation_expires_at - clock.now()
    return RESET_LASTS - _ASKED_AGAIN_AFTER < left <= RESET_LASTS


def _mail(user: User, text: Phrase, link: str) -> None:
    language = Language(user.locale)
    mail_user(
        user,
        language.say(_SUBJECT),
        [language.say(text), link],
        expires_at=user.invitation_expires_at,
    )
