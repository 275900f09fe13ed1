"""Running the UI, the API and the socket under Gunicorn, with the worker beside them."""

import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any, cast

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from aso.dispatch.maps.serving import wait_until_serving
from aso.foundation.core.bookkeeping import UNAVAILABLE
from aso.foundation.core.database import db
from aso.foundation.core.process_locks import is_any_worker_alive
from aso.foundation.core.settings import SetupError
from aso.foundation.jobs.file_making import make_files, open_file_orders
from aso.foundation.jobs.queue import create_queue, open_queue
from aso.foundation.jobs.running import run_job
from aso.foundation.socket.api import MAX_SOCKETS
from aso.foundation.web.logs import log_to_stderr
from aso.operations.children import Child
from aso.operations.chores import LOOPS, LOOPS_OF_DATA_FOLDER
from aso.operations.workers import publish_settings, work

# Calls that wait for their place hold one each. A thread is started only when it is needed.
_REQUEST_THREADS = 800
_STOPPING_SECONDS = 10
_WORKER_STARTS_WITHIN_SECONDS = 3


def run_server(app: Flask, address: str, announce: Callable[[], None]) -> None:
    log_to_stderr()
    # A short request gives way at each query, and would wait 5 ms each time behind a long one.
    sys.setswitchinterval(0.001)
    with app.app_context():
        publish_settings()
        create_queue()
        # A connection must not cross a fork.
        db.session.remove()
        db.engine.dispose()
    worker = Child("worker", partial(work, app, [*LOOPS, *LOOPS_OF_DATA_FOLDER]))
    file_maker = Child("file maker", partial(make_files, app, open_file_orders(app)))
    _Master(_Server(app, address, announce), [worker, file_maker]).run()


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise SetupError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error


class _Master(Arbiter):
    """Gunicorn's own loop, which here watches ASO's other processes as well."""

    def __init__(self, server: BaseApplication, children: Sequence[Child]) -> None:
        self._children = children
        super().__init__(server)

    def manage_workers(self) -> None:
        super().manage_workers()
        for child in self._children:
            child.keep_alive(after_fork=self._let_go_of_port)

    def stop(self, graceful: bool = True) -> None:
        # Requests that are finishing may still wait for them.
        super().stop(graceful)
        deadline = time.monotonic() + _STOPPING_SECONDS
        for child in self._children:
            child.ask_to_stop()
        for child in self._children:
            child.end_by(deadline)

    def _let_go_of_port(self) -> None:
        for listener in self.LISTENERS:
            listener.close()


class _Server(BaseApplication):
    def __init__(self, app: Flask, address: str, announce: Callable[[], None]) -> None:
        self._app = app
        self._address = address
        self._announce = announce
        super().__init__()

    def load(self) -> Flask:
        return self._app

    def load_config(self) -> None:
        options = {
            "bind": self._address,
            "worker_class": "gthread",
            # Each open socket holds a thread.
            "threads": MAX_SOCKETS + _REQUEST_THREADS,
            "worker_connections": 2 * MAX_SOCKETS,
            "limit_request_line": 8190,
            "timeout": 120,
            "graceful_timeout": _STOPPING_SECONDS,
            "loglevel": "warning",
            "control_socket_disable": True,
            "forwarded_allow_ips": "",
            "post_worker_init": self._get_ready,
        }
        for name, value in options.items():
            cast(Any, self.cfg).set(name, value)

    def _get_ready(self, process: Any) -> None:
        self._close_sockets_on_signals(process)
        with self._app.app_context():
            open_queue(run_job)
            _wait_for_worker()
            # Or else the first routes would be straight lines.
            wait_until_serving(_WORKER_STARTS_WITHIN_SECONDS)
        self._announce()

    def _close_sockets_on_signals(self, process: Any) -> None:
        """Open sockets would hold the shutdown until it times out."""

        def stop(number: int, frame: FrameType | None) -> None:
            self._app.extensions["aso_hub"].close_all()
            process.handle_exit(number, frame)

        def interrupt(number: int, frame: FrameType | None) -> None:
            self._app.extensions["aso_hub"].close_all()
            process.handle_quit(number, frame)

        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, interrupt)
        signal.signal(signal.SIGQUIT, interrupt)


def _wait_for_worker() -> None:
    """So that a server that says it is running is also healthy."""
    deadline = time.monotonic() + _WORKER_STARTS_WITHIN_SECONDS
    with suppress(*UNAVAILABLE):
        while not is_any_worker_alive() and time.monotonic() < deadline:
            time.sleep(0.02)
