"""Handing queued mail to the mail server, with retries."""

import smtplib
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from flask import current_app
from sqlalchemy import Select, select

from aso.foundation.core import clock
from aso.foundation.core.bookkeeping import bookkeeping, insist_on, locked
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.forgetting import forget_rows
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.ports import Port
from aso.foundation.core.process_locks import try_holding
from aso.foundation.core.settings import settings
from aso.foundation.core.smtp import MailServer
from aso.foundation.jobs.stopping import uninterrupted
from aso.foundation.mail import faults
from aso.foundation.mail.events import MailSettled
from aso.foundation.mail.faults import Fault, MailError
from aso.foundation.mail.models import Mail, MailStatus
from aso.foundation.mail.pausing import end_pause, is_paused, pause_sending

# The wait after each failed attempt: about two days in all.
RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (0.25, 1, 5, 15, 60, 180, 360, 720, 1440)]
_TRIED_FOR = sum(RETRY_AFTER, timedelta())
KEPT_FOR = timedelta(days=90)
# A mail whose worker died while sending it is tried again after this long.
_CLAIM = timedelta(minutes=5)
_ANNOUNCED_AT_ONCE = 25

# Whether what a mail says has ceased to be true while it waited, by what it is `about`.
is_outdated = Port[[str | None], bool]()


@dataclass(frozen=True)
class _Claimed:
    id: int
    recipient: str
    message: bytes
    about: str | None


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
    """One worker sends at a time, so a mail is not taken again while its outcome waits."""
    server = settings().mail_server
    if server is None or not _is_any_due():
        return
    with try_holding("mail") as is_mine:
        if is_mine:
            _send_all(_Courier(server))


def announce_outcomes() -> None:
    """Apart from sending, since changing users and invoices needs the turn to write."""
    news = select(Mail).where(Mail.unannounced_since.is_not(None))
    oldest = news.order_by(Mail.unannounced_since).limit(_ANNOUNCED_AT_ONCE)
    while db.session.scalar(news.limit(1)):
        with short_transaction():
            for mail in db.session.scalars(oldest.with_for_update()).all():
                mail.unannounced_since = None
                publish(MailSettled(mail))


def forget_old_mail() -> None:
    forget_rows(Mail, Mail.created_at < clock.now() - KEPT_FOR, at_once=50)


def _next_due() -> Select[Mail]:
    """Those tried least go first, so that one troublesome mail holds no other back."""
    due = select(Mail).where(Mail.status == MailStatus.WAITING, Mail.due_at <= clock.now())
    return due.order_by(Mail.attempts, Mail.id).limit(1)


def _is_any_due() -> bool:
    is_due = not is_paused() and db.session.scalar(_next_due()) is not None
    db.session.rollback()
    return is_due


def _send_all(courier: _Courier) -> None:
    has_delivered = False
    try:
        while _is_any_due():
            with uninterrupted():
                claimed = _claim()
                if claimed is None:
                    return
                fault = _objection_to(claimed) or courier.deliver(claimed)
                insist_on(partial(_settle, claimed.id, fault, has_delivered))
            if fault:
                # The server's own words would name the recipient.
                current_app.logger.warning(
                    "Mail %d was not sent: %s", claimed.id, faults.IN_ENGLISH[fault.code]
                )
            has_delivered = has_delivered or fault is None
    finally:
        courier.hang_up()


def _objection_to(mail: _Claimed) -> Fault | None:
    """Asked at the last moment, and without the turn to write."""
    try:
        return Fault(MailError.EXPIRED) if is_outdated(mail.about) else None
    finally:
        db.session.rollback()


def _claim() -> _Claimed | None:
    with bookkeeping():
        while mail := db.session.scalar(_next_due().with_for_update(skip_locked=True)):
            if mail.expires_at is None or clock.now() < mail.expires_at:
                mail.due_at = clock.now() + _CLAIM
                return _Claimed(mail.id, mail.recipient, mail.message or b"", mail.about)
            mail.status, mail.message = MailStatus.FAILED, None
            _note(mail, Fault(MailError.EXPIRED))
    return None


def _settle(mail_id: int, fault: Fault | None, has_delivered: bool) -> None:
    mail = locked(Mail, mail_id)
    if mail is None:
        # Anonymising has erased it meanwhile.
        return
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
    mail.unannounced_since = clock.now()


def _in_ascii(address: str) -> str | None:
    name, _, domain = address.rpartition("@")
    try:
        return (name.encode("ascii") + b"@" + domain.encode("idna")).decode()
    except UnicodeError:
        return None
