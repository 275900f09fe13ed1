"""Telling people that the way into their account has changed, in case someone else did it."""

from aso.foundation.core.phrases import Language, Phrase
from aso.records.accounts.mail import mail_user
from aso.records.accounts.models import User

_SUBJECT = Phrase("A change to your account’s security")
_ADVICE = Phrase("If you know nothing of this, tell an administrator at once.")
PASSWORD_CHANGED = Phrase("Your account’s password has been changed.")
# Without the new address, with which a former holder could try their old password.
EMAIL_CHANGED = Phrase("Your account now has another address. This one no longer logs in.")
HANDED_OVER = Phrase("Someone else has taken over your account. Your password no longer works.")
CODES_ON = Phrase("A new authenticator app has been set up for your account.")
CODES_OFF = Phrase("Login codes have been turned off for your account.")
RECOVERY_CODE_USED = Phrase("A recovery code of your account has been used. Codes left: {left}.")
TOKEN_MADE = Phrase("A new API token has been made for your account.")


def alert(user: User, news: Phrase, to: str | None = None, **values: object) -> None:
    language = Language(user.locale)
    paragraphs = [language.say(news, **values), language.say(_ADVICE)]
    mail_user(user, language.say(_SUBJECT), paragraphs, to=to)
