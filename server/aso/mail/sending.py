"""Handing queued mail to the mail server, with retries."""

import smtplib
import ssl
from datetime import timedelta

from flask import current_app
from sqlalchemy import delete, select

from aso.core import clock
from aso.core.database import db, transaction
from aso.core.settings import settings
from aso.core.signals import Signal
from aso.core.smtp import MailServer
from aso.mail.models import FAILED, SENT, WAITING, Mail

# The wait after each failed attempt: about two days in all.
RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (0.25, 1, 5, 15, 60, 180, 360, 720, 1440)]
KEPT_FOR = timedelta(days=90)
# For this long no other server takes a mail that one is sending.
_CLAIM = timedelta(minutes=5)

# An attempt has ended, well or not.
mail_settled = Signal[Mail]()


def send_mail() -> None:
    server = settings().mail_server
    while server and (claimed := _claim()):
        id, recipient, message = claimed
        error = _deliver(server, recipient, message)
        if error:
            # A refusal's own words name the recipient.
            reason = error if isinstance(error, ssl.SSLError) else type(error).__name__
            current_app.logger.warning("Mail %d was not sent: %s", id, reason)
        with transaction():
            _settle(db.session.get_one(Mail, id), error)


def forget_old_mail() -> None:
    db.session.execute(delete(Mail).where(Mail.created_at < clock.now() - KEPT_FOR))


def _claim() -> tuple[int, str, bytes] | None:
    due = select(Mail).where(Mail.status == WAITING, Mail.due_at <= clock.now()).order_by(Mail.attempts, Mail.id)
    if db.session.scalar(due.limit(1)) is None:
        return None
    with transaction():
        if (mail := db.session.scalar(due.limit(1))) is None:
            return None
        mail.due_at = clock.now() + _CLAIM
        return mail.id, mail.recipient, mail.message or b""


def _deliver(server: MailServer, recipient: str, message: bytes) -> Exception | None:
    is_taken = False
    try:
        with server.connected() as connection:
            connection.sendmail(server.sender, [_in_ascii(recipient)], message)
            is_taken = True
    except (OSError, UnicodeError) as error:
        # A server that takes the mail and then hangs up must not get it twice.
        return None if is_taken else error
    return None


def _settle(mail: Mail, error: Exception | None) -> None:
    mail.attempts, mail.error = mail.attempts + 1, str(error)[:500] if error else None
    is_refused = isinstance(error, smtplib.SMTPRecipientsRefused) and min(error.recipients.values())[0] >= 500
    if error is None:
        mail.status, mail.message = SENT, None
    elif is_refused or mail.attempts > len(RETRY_AFTER):
        mail.status, mail.message = FAILED, None
    else:
        mail.due_at = clock.now() + RETRY_AFTER[mail.attempts - 1]
    mail_settled.send(mail)


def _in_ascii(address: str) -> str:
    name, _, domain = address.rpartition("@")
    return f"{name}@{domain.encode('idna').decode()}"
