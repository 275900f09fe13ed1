"""Running the UI, the API, the socket and the background worker under Gunicorn."""

import signal
import socket
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, cast

from flask import Flask
from gunicorn.app.base import BaseApplication

from aso.foundation.core.database import db
from aso.foundation.core.settings import SetupError
from aso.foundation.jobs.running import hand_back_jobs
from aso.foundation.jobs.worker import Worker, keep_doing
from aso.foundation.socket.api import MAX_SOCKETS
from aso.foundation.web.logs import log_to_stderr
from aso.operations.chores import CHORES, post

_REQUEST_THREADS = 100


def run_server(app: Flask, address: str, announce: Callable[[], None]) -> None:
    log_to_stderr()
    # A short request gives way at each query, and would wait 5 ms each time behind a long one.
    sys.setswitchinterval(0.001)
    _Server(app, address, announce).run()


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise SetupError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error


class _Server(BaseApplication):
    def __init__(self, app: Flask, address: str, announce: Callable[[], None]) -> None:
        self._app = app
        self._address = address
        self._announce = announce
        with app.app_context():
            # A connection must not cross the fork.
            db.engine.dispose()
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
            "graceful_timeout": 10,
            "loglevel": "warning",
            "control_socket_disable": True,
            "forwarded_allow_ips": "",
            "worker_exit": self._hand_back_jobs,
            "post_worker_init": self._start_background,
        }
        for name, value in options.items():
            cast(Any, self.cfg).set(name, value)

    def _hand_back_jobs(self, _arbiter: Any, _process: Any) -> None:
        with self._app.app_context():
            hand_back_jobs()

    def _start_background(self, process: Any) -> None:
        self._close_sockets_on_signals(process)
        Worker(self._app, CHORES).start()
        if self._app.config["ASO"].mail_server:
            keep_doing(self._app, post, pause_seconds=1)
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
