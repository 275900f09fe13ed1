"""Downloading an extract from an address that an admin has typed.

The server may reach machines that the admin may not. So each connection, also after a redirect,
goes to the very IP address that was checked, and never through a proxy.
"""

import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import NamedTuple
from urllib.parse import quote, urljoin, urlsplit

from aso.dispatch.maps import problems
from aso.dispatch.maps.extracts import PART_BYTES, store_extract
from aso.foundation.core.settings import settings

MOST_SECONDS = 2 * 3600.0
SILENT_SECONDS = 30.0
_MOST_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_PORTS = {"http": 80, "https": 443}
# These carry an IPv4 address in their last four bytes.
_WRAPPED_IPV4 = [ipaddress.ip_network(each) for each in ("::ffff:0:0/96", "64:ff9b::/96", "::/96")]


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int


def origin_of(url: str) -> Origin:
    """Raises `ValueError` for anything but a plain http or https address."""
    parts = urlsplit(url)
    if parts.scheme not in _PORTS or not parts.hostname or parts.username is not None:
        raise ValueError("the address is not one of http or https")
    host = parts.hostname.encode("idna").decode()
    return Origin(parts.scheme, host, parts.port or _PORTS[parts.scheme])


def download_extract(url: str, extract: str, progress: Callable[[float], None]) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    for _ in range(_MOST_REDIRECTS + 1):
        with _answer_from(url, deadline) as answer:
            if answer.status == 200:
                store_extract(extract, _body_of(answer, deadline, progress), answer.length)
                return
            if answer.status not in _REDIRECTS or "Location" not in answer.headers:
                raise problems.download_failed(f"the server answered {answer.status}.")
            url = urljoin(url, answer.headers["Location"])
    raise problems.download_failed("it is redirected too often.")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in network for network in _WRAPPED_IPV4):
            ip = ipaddress.IPv4Address(ip.packed[-4:])
        elif ip.sixtofour:
            ip = ip.sixtofour
        elif ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


@contextmanager
def _answer_from(url: str, deadline: float) -> Iterator[HTTPResponse]:
    try:
        origin = origin_of(url)
        parts = urlsplit(url)
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        with closing(HTTPConnection(origin.host, origin.port)) as connection:
            connection.default_port = _PORTS[origin.scheme]
            connection.sock = _connect(origin)
            with _cut_off_at(deadline, connection.sock):
                path = quote(target, safe="%/?&=:+,;@")
                connection.request("GET", path, headers={"User-Agent": "ASO"})
                with connection.getresponse() as answer:
                    yield answer
    except HTTPException as error:
        # Its text would repeat what the other side said.
        raise problems.download_failed("the answer is broken.") from error
    except (OSError, ValueError) as error:
        raise problems.download_failed(f"{error}.") from error


def _connect(origin: Origin) -> socket.socket:
    found = socket.getaddrinfo(origin.host, origin.port, type=socket.SOCK_STREAM)
    addresses = [str(address[0]) for *_, address in found]
    mirror = settings().map_mirror
    is_mirror = mirror is not None and origin == origin_of(mirror)
    if not is_mirror and not all(map(is_public, addresses)):
        raise problems.private_address()

    connection = _connect_to_any(addresses, origin.port)
    if origin.scheme == "https":
        return ssl.create_default_context().wrap_socket(connection, server_hostname=origin.host)
    return connection


def _connect_to_any(addresses: list[str], port: int) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), SILENT_SECONDS)
    return socket.create_connection((addresses[-1], port), SILENT_SECONDS)


@contextmanager
def _cut_off_at(deadline: float, connection: socket.socket) -> Iterator[None]:
    """A socket's timeout does not cover an answer that drips."""

    def cut_off() -> None:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(deadline - time.monotonic(), cut_off)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _body_of(
    answer: HTTPResponse, deadline: float, progress: Callable[[float], None]
) -> Iterator[bytes]:
    expected = answer.length
    received = 0
    while part := answer.read1(PART_BYTES):
        received += len(part)
        progress(received / expected if expected else 0)
        yield part
    if time.monotonic() >= deadline:
        raise problems.download_failed("it took too long.")
    if received < (expected or 0):
        raise problems.download_failed("the connection broke before its end.")
