"""Handing queued mail to the mail server, with retries."""

import smtplib
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta

from flask import current_app
from sqlalchemy import Select, delete, select

from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.core.events import publish
from aso.foundation.core.settings import settings
from aso.foundation.core.smtp import MailServer
from aso.foundation.mail import faults
from aso.foundation.mail.events import MailSettled
from aso.foundation.mail.faults import Fault, MailError
from aso.foundation.mail.models import Mail, MailStatus
from aso.foundation.mail.pausing import end_pause, is_paused, pause_sending

# The wait after each failed attempt: about two days in all.
RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (0.25, 1, 5, 15, 60, 180, 360, 720, 1440)]
_TRIED_FOR = sum(RETRY_AFTER, timedelta())
KEPT_FOR = timedelta(days=90)
# For this long no other server takes a mail that one is sending.
_CLAIM = timedelta(minutes=5)

# An attempt has ended, well or not.


@dataclass(frozen=True)
class _Claimed:
    id: int
    recipient: str
    message: bytes


class _Courier:
    """Hands over many mails on one connection, which it opens at the first."""

    def __init__(self, server: MailServer) -> None:
        self._server = server
        self._closing = ExitStack()
        self._connection: smtplib.SMTP | None = None

    def deliver(self, mail: _Claimed) -> Fault | None:
        is_reused = self._connection is not None
        fault = self._attempt(mail)
        if fault and fault.code == MailError.INTERRUPTED:
            self.hang_up()
            # Many servers take only so many mails on one connection.
            if is_reused:
                return self.deliver(mail)
        return fault

    def hang_up(self) -> None:
        self._closing.close()
        self._connection = None

    def _attempt(self, mail: _Claimed) -> Fault | None:
        recipient = _in_ascii(mail.recipient)
        if recipient is None:
            return Fault(MailError.RECIPIENT_REFUSED)
        try:
            self._connection = self._connection or self._closing.enter_context(
                self._server.connected()
            )
        except OSError as error:
            return faults.fault_of_connecting(error)
        try:
            self._connection.sendmail(self._server.sender, [recipient], mail.message)
        except OSError as error:
            return faults.fault_of_sending(error)
        return None


def send_mail() -> None:
    server = settings().mail_server
    if server is None:
        return
    courier = _Courier(server)
    has_delivered = False
    try:
        while claimed := _claim():
            fault = courier.deliver(claimed)
            if fault:
                # The server's own words would name the recipient.
                current_app.logger.warning(
                    "Mail %d was not sent: %s", claimed.id, faults.IN_ENGLISH[fault.code]
                )
            with transaction():
                # Anonymising may have erased it meanwhile.
                if mail := db.session.get(Mail, claimed.id):
                    _settle(mail, fault, has_delivered)
            has_delivered = has_delivered or fault is None
    finally:
        courier.hang_up()


def forget_old_mail() -> None:
    db.session.execute(delete(Mail).where(Mail.created_at < clock.now() - KEPT_FOR))


def _next_due() -> Select[Mail]:
    """Those tried least go first, so that one troublesome mail holds no other back."""
    due = select(Mail).where(Mail.status == MailStatus.WAITING, Mail.due_at <= clock.now())
    return due.order_by(Mail.attempts, Mail.id).limit(1)


def _claim() -> _Claimed | None:
    if is_paused() or db.session.scalar(_next_due()) is None:
        return None
    with transaction():
        while mail := db.session.scalar(_next_due()):
            if mail.expires_at is None or clock.now() < mail.expires_at:
                mail.due_at = clock.now() + _CLAIM
                return _Claimed(mail.id, mail.recipient, mail.message or b"")
            mail.status, mail.message = MailStatus.FAILED, None
            _note(mail, Fault(MailError.EXPIRED))
    return None


def _settle(mail: Mail, fault: Fault | None, has_delivered: bool) -> None:
    mail.attempts += 1
    if fault is None:
        mail.status, mail.message = MailStatus.SENT, None
        end_pause()
    elif fault.stops_all_mail and not _is_refused_alone(mail, fault, has_delivered):
        mail.due_at = clock.now()
        pause_sending(fault)
    elif fault.is_final or _has_waited_too_long(mail):
        mail.status, mail.message = MailStatus.FAILED, None
    else:
        mail.due_at = clock.now() + RETRY_AFTER[min(mail.attempts, len(RETRY_AFTER)) - 1]
    _note(mail, fault)


def _is_refused_alone(mail: Mail, fault: Fault, has_delivered: bool) -> bool:
    """The server keeps refusing to relay this mail, while it takes others."""
    return fault.code == MailError.RELAY_REFUSED and has_delivered and _has_waited_too_long(mail)


def _has_waited_too_long(mail: Mail) -> bool:
    return mail.attempts > len(RETRY_AFTER) and mail.created_at < clock.now() - _TRIED_FOR


def _note(mail: Mail, fault: Fault | None) -> None:
    mail.error = str(fault) if fault else None
    mail.error_code = fault.code if fault else None
    mail.reply = fault.reply if fault else None
    publish(MailSettled(mail))


def _in_ascii(address: str) -> str | None:
    name, _, domain = address.rpartition("@")
    try:
        return (name.encode("ascii") + b"@" + domain.encode("idna")).decode()
    except UnicodeError:
        return None
