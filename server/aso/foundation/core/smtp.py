"""The mail server that ASO_SMTP_URL names."""

import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

_TIMEOUT_SECONDS = 20
_WORD = r"[\w!#$%&'*+/=?^`{|}~-]+"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@[\w-]+(\.[\w-]+)*", re.ASCII)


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
        # Only in a web form does a plus stand for a space. Here it belongs to the address.
        options = dict(parse_qsl(parts.query.replace("+", "%2B")))
        user = unquote(parts.username or "")
        if (
            parts.scheme not in ("smtp", "smtps")
            or not parts.hostname
            or options.keys() - {"from", "tls"}
        ):
            raise ValueError(url)
        asked = options.get(
            "tls", "none" if parts.hostname in ("localhost", "127.0.0.1", "::1") else "starttls"
        )
        password = unquote(parts.password or "")
        # smtplib sends nothing but ASCII to log in.
        if asked not in ("none", "starttls") or not (user + password).isascii():
            raise ValueError(url)
        tls = "implicit" if parts.scheme == "smtps" else asked
        port = parts.port or {"implicit": 465, "starttls": 587, "none": 25}[tls]
        # An IPv6 address cannot follow the @.
        own_domain = "localhost" if ":" in own_host else own_host
        sender = options.get("from") or (user if "@" in user else f"aso@{own_domain}")
        if not _ADDRESS.fullmatch(sender):
            raise ValueError(url)
        return cls(parts.hostname, port, tls, user, password, sender)

    @contextmanager
    def connected(self) -> Iterator[smtplib.SMTP]:
        context = ssl.create_default_context()
        connection: smtplib.SMTP
        if self.tls == "implicit":
            connection = smtplib.SMTP_SSL(
                self.host, self.port, timeout=_TIMEOUT_SECONDS, context=context
            )
        else:
            connection = smtplib.SMTP(self.host, self.port, timeout=_TIMEOUT_SECONDS)
        try:
            if self.tls == "starttls":
                connection.starttls(context=context)
            if self.user:
                connection.login(self.user, self.password)
            yield connection
        finally:
            # A server that hangs up without a goodbye has still taken its mail.
            with suppress(OSError):
                connection.quit()
            connection.close()
