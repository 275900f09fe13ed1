"""The mail server that ASO_SMTP_URL names."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    # "implicit", "starttls" or "none".
    tls: str
    user: str
    password: str = field(repr=False)
    sender: str

    @classmethod
    def from_url(cls, url: str, own_host: str) -> "MailServer":
        parts = urlsplit(url)
        options, user = dict(parse_qsl(parts.query)), unquote(parts.username or "")
        if parts.scheme not in ("smtp", "smtps") or not parts.hostname or options.keys() - {"from", "tls"}:
            raise ValueError(url)
        asked = options.get("tls", "none" if parts.hostname in ("localhost", "127.0.0.1", "::1") else "starttls")
        password = unquote(parts.password or "")
        # smtplib sends nothing but ASCII to log in.
        if asked not in ("none", "starttls") or not (user + password).isascii():
            raise ValueError(url)
        tls = "implicit" if parts.scheme == "smtps" else asked
        port = parts.port or {"implicit": 465, "starttls": 587, "none": 25}[tls]
        sender = options.get("from") or (user if "@" in user else f"aso@{own_host}")
        if sender.count("@") != 1 or not sender.isascii():
            raise ValueError(url)
        return cls(parts.hostname, port, tls, user, password, sender)

    @contextmanager
    def connected(self) -> Iterator[smtplib.SMTP]:
        context = ssl.create_default_context()
        with (
            smtplib.SMTP_SSL(self.host, self.port, timeout=_TIMEOUT_SECONDS, context=context)
            if self.tls == "implicit"
            else smtplib.SMTP(self.host, self.port, timeout=_TIMEOUT_SECONDS)
        ) as connection:
            if self.tls == "starttls":
                connection.starttls(context=context)
            if self.user:
                connection.login(self.user, self.password)
            yield connection
