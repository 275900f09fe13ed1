"""Files that a call answers with are made in a process of their own, while the call waits.

Jobs have another process, so a file neither queues behind one nor slows one that has the turn to
write. A call hands over two descriptors with its order: the file to fill, and a socket for the
outcome. Nothing passes through the database, and a maker that dies closes that socket.
"""

import json
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from typing import IO

from flask import Flask, Response, current_app, g

from aso.foundation.core.problems import Problem, unauthorized
from aso.foundation.core.scope import scoped_to
from aso.foundation.jobs.running import actor_of_user
from aso.foundation.web.access import current_actor, visible_rows
from aso.foundation.web.admission import Lane, step_aside
from aso.foundation.web.downloads import file_response
from aso.foundation.web.errors import as_problem

# It writes the file of the record with this id, and sees what the caller sees.
Maker = Callable[[IO[bytes], int], None]

_MESSAGE_BYTES = 4096
_WAIT_SECONDS = 1800
_MAKERS: dict[str, Maker] = {}
# One for each kind of file, so that a quick kind does not wait for a slow one.
_LANES: dict[str, Lane] = {}


@dataclass(frozen=True)
class _Order:
    kind: str
    record_id: int
    user_id: int


def file_kind(make: Maker) -> Maker:
    _MAKERS[make.__name__] = make
    _LANES[make.__name__] = Lane(at_once=3, for_one=2)
    return make


def download(make: Maker, record_id: int, name: str, mimetype: str | None = None) -> Response:
    """It may end the call's transaction. Outside a server, it makes the file itself."""
    return file_response(name, partial(have_made, make, record_id), mimetype)


def have_made(make: Maker, record_id: int, file: IO[bytes]) -> None:
    if "aso_file_orders" not in current_app.extensions:
        make(file, record_id)
        return
    user_id = current_actor().id
    assert user_id
    _place_order(_Order(kind=make.__name__, record_id=record_id, user_id=user_id), file)


def open_file_orders(app: Flask) -> socket.socket:
    """Call it before forking. It gives the maker's end, where orders outlast a maker's restart."""
    callers, makers = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    app.extensions["aso_file_orders"] = callers
    return makers


def make_files(app: Flask, orders: socket.socket, wait_for_stop: Callable[[], None]) -> None:
    def take_orders() -> None:
        while True:
            message, descriptors, _, _ = socket.recv_fds(orders, _MESSAGE_BYTES, 2)
            arguments = app, _Order(**json.loads(message)), *descriptors
            threading.Thread(target=_fill, args=arguments, daemon=True).start()

    threading.Thread(target=take_orders, daemon=True).start()
    wait_for_stop()


def _place_order(order: _Order, file: IO[bytes]) -> None:
    step_aside()
    with _LANES[order.kind].place_for(order.user_id):
        outcome = _send_and_wait(order, file)
    if not outcome:
        raise Problem(503, "INTERRUPTED", "The file could not be finished. Try again.")
    if problem := json.loads(outcome):
        raise Problem(*problem)


def _send_and_wait(order: _Order, file: IO[bytes]) -> bytes:
    """Empty if the maker has died or hangs."""
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            orders = current_app.extensions["aso_file_orders"]
            message = json.dumps(asdict(order)).encode()
            socket.send_fds(orders, [message], [file.fileno(), theirs.fileno()])
        ours.settimeout(_WAIT_SECONDS)
        with suppress(OSError):
            return ours.recv(_MESSAGE_BYTES)
    return b""


def _fill(app: Flask, order: _Order, file_descriptor: int, caller_descriptor: int) -> None:
    with socket.socket(fileno=caller_descriptor) as caller, app.app_context():
        outcome = None
        try:
            with os.fdopen(file_descriptor, "r+b") as file:
                _make(order, file)
        except Exception as error:
            problem = as_problem(error)
            outcome = problem.status, problem.code, problem.message
        # The server may have stopped meanwhile.
        with suppress(OSError):
            caller.sendall(json.dumps(outcome).encode())


def _make(order: _Order, file: IO[bytes]) -> None:
    actor = actor_of_user(order.user_id)
    if actor is None:
        raise unauthorized()
    g.actor = actor
    with scoped_to(actor, visible_rows(actor.profile)):
        _MAKERS[order.kind](file, order.record_id)
