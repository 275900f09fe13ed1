"""What went wrong with a mail, and whether the fault lies with it or with the mail server."""

import re
import smtplib
import ssl
from dataclasses import dataclass
from enum import StrEnum


class MailError(StrEnum):
    # These stop every mail.
    UNREACHABLE = "unreachable"
    INSECURE = "insecure"
    LOGIN_REFUSED = "loginRefused"
    SENDER_REFUSED = "senderRefused"
    RELAY_REFUSED = "relayRefused"
    # These hold one mail back for a while.
    DEFERRED = "deferred"
    INTERRUPTED = "interrupted"
    # These are the end of one mail.
    RECIPIENT_REFUSED = "recipientRefused"
    MESSAGE_REFUSED = "messageRefused"
    EXPIRED = "expired"


IN_ENGLISH = {
    MailError.UNREACHABLE: "The mail server cannot be reached.",
    MailError.INSECURE: "The connection to the mail server cannot be secured.",
    MailError.LOGIN_REFUSED: "The mail server refuses ASO's user name or password.",
    MailError.SENDER_REFUSED: "The mail server refuses the sender's address.",
    MailError.RELAY_REFUSED: "The mail server refuses to pass on ASO's mail.",
    MailError.DEFERRED: "The mail server asked to try again later.",
    MailError.INTERRUPTED: "The connection to the mail server broke off.",
    MailError.RECIPIENT_REFUSED: "The recipient's address takes no mail.",
    MailError.MESSAGE_REFUSED: "The mail server rejected the message.",
    MailError.EXPIRED: "It waited until it was out of date.",
}

_CLOSING = 421
_LOGIN_NEEDED = (530, 535, 538)
_TOO_LARGE = 552
_ANY_ADDRESS = re.compile(r"\S+@\S+")
# Servers use 550 and 554 for every refusal of a recipient, so only their words tell whose fault it
# is.
_BLAMES_SENDER = re.compile(r"\bsender\b|\b5\.1\.[78]\b", re.I)
_BLAMES_MAILBOX = re.compile(
    r"\b[45]\.[12]\.\d+\b|\b(unknown|no such) (user|recipient)|\buser unknown", re.I
)
_BLAMES_US = re.compile(r"relay|rcpthosts|authenticat|\bauth\b|client host|access denied", re.I)
_BLAMES_RECIPIENT = re.compile(r"recipient|mailbox", re.I)


@dataclass(frozen=True)
class Fault:
    code: MailError
    reply: str | None = None

    @property
    def stops_all_mail(self) -> bool:
        return self.code in (
            MailError.UNREACHABLE,
            MailError.INSECURE,
            MailError.LOGIN_REFUSED,
            MailError.SENDER_REFUSED,
            MailError.RELAY_REFUSED,
        )

    @property
    def is_final(self) -> bool:
        return self.code in (
            MailError.RECIPIENT_REFUSED,
            MailError.MESSAGE_REFUSED,
            MailError.EXPIRED,
        )

    def __str__(self) -> str:
        return f"{IN_ENGLISH[self.code]} ({self.reply})" if self.reply else IN_ENGLISH[self.code]


def fault_of_connecting(error: OSError) -> Fault:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return Fault(MailError.LOGIN_REFUSED, _reply(error.smtp_code, error.smtp_error))
    if isinstance(error, smtplib.SMTPResponseException):
        return Fault(MailError.UNREACHABLE, _reply(error.smtp_code, error.smtp_error))
    if isinstance(error, ssl.SSLError):
        return Fault(MailError.INSECURE, getattr(error, "verify_message", None) or error.reason)
    if isinstance(error, smtplib.SMTPException) and not isinstance(
        error, smtplib.SMTPServerDisconnected
    ):
        # The server offers no STARTTLS, or no way to log in.
        return Fault(
            MailError.INSECURE if "STARTTLS" in str(error) else MailError.LOGIN_REFUSED, str(error)
        )
    return Fault(MailError.UNREACHABLE, error.strerror)


def fault_of_sending(error: OSError) -> Fault:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(status, words)] = error.recipients.values()
        reply = _reply(status, words)
        return Fault(_blame_for_recipient(status, reply), reply)
    if not isinstance(error, smtplib.SMTPResponseException):
        return Fault(MailError.INTERRUPTED, error.strerror)

    status, reply = error.smtp_code, _reply(error.smtp_code, error.smtp_error)
    if status == _CLOSING:
        return Fault(MailError.INTERRUPTED, reply)
    if status in _LOGIN_NEEDED:
        return Fault(MailError.LOGIN_REFUSED, reply)
    if isinstance(error, smtplib.SMTPSenderRefused) and status != _TOO_LARGE:
        return Fault(MailError.SENDER_REFUSED if status >= 500 else MailError.UNREACHABLE, reply)
    return Fault(MailError.MESSAGE_REFUSED if status >= 500 else MailError.DEFERRED, reply)


def _blame_for_recipient(status: int, reply: str) -> MailError:
    words = _ANY_ADDRESS.sub("", reply)
    if status == _CLOSING:
        return MailError.INTERRUPTED
    if status in _LOGIN_NEEDED:
        return MailError.LOGIN_REFUSED
    if status >= 500 and _BLAMES_SENDER.search(words):
        return MailError.SENDER_REFUSED
    if not _BLAMES_MAILBOX.search(words):
        # 5.7 is a refusal by policy.
        is_policy = " 5.7." in words and not _BLAMES_RECIPIENT.search(words)
        if is_policy or _BLAMES_US.search(words):
            return MailError.RELAY_REFUSED
    return MailError.RECIPIENT_REFUSED if status >= 500 else MailError.DEFERRED


def _reply(status: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join([str(status), *printable.split()])[:400]
