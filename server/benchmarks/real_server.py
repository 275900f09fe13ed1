"""A real `aso serve` on a day of one's choice, and people who call it over HTTP."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from tests.support.machine import free_port, new_database

_EMAIL = "admin@example.com"
_PASSWORD = "only for the benchmark"
_ON_DAY = """
import datetime, importlib, sys
clock = importlib.import_module(sys.argv.pop(1))
clock.set_to(datetime.datetime.fromisoformat(sys.argv.pop(1) + "T07:00Z"))
from aso.__main__ import main
main()
"""

Environment = dict[str, str]


class Refused(Exception):
    pass


def aso_on(day: str) -> list[str]:
    """The command of this checkout."""
    return [sys.executable, "-c", _ON_DAY, "aso.foundation.core.clock", day]


def release_on(day: str, python: str) -> list[str]:
    """The command of the release that is installed for that interpreter."""
    return [python, "-I", "-c", _ON_DAY, "aso.core.clock", day]


class Client:
    def __init__(self, port: int, email: str = _EMAIL, password: str = _PASSWORD) -> None:
        self._port = port
        self._session: dict[str, str] = {}
        self._session = self.call("auth/login", {"email": email, "password": password})

    def logged_in_as(self, email: str, password: str) -> "Client":
        return Client(self._port, email, password)

    def refresh(self) -> None:
        self._session = self.call("auth/refresh", {"refreshToken": self._session["refreshToken"]})

    def call(self, path: str, body: object = None, method: str = "POST") -> Any:
        """Without a body it is a GET."""
        token = self._session.get("accessToken")
        with closing(http.client.HTTPConnection("127.0.0.1", self._port)) as connection:
            connection.request(
                "GET" if body is None else method,
                f"/api/{path}",
                body=body if body is None or isinstance(body, bytes) else json.dumps(body),
                headers={"Authorization": f"Bearer {token}"} if token else {},
            )
            answer = connection.getresponse()
            content = answer.read()
        if answer.status >= 400:
            raise Refused(f"{path}: {content.decode()}")
        return json.loads(content)

    def result_of(self, job: Any) -> Any:
        while job["status"] in ("queued", "running"):
            time.sleep(0.4)
            job = self.call(f"jobs/{job['id']}")
        if job["error"]:
            raise Refused(job["error"])
        return job["result"]


@contextmanager
def new_installation(postgres_url: str | None, aso: Sequence[str]) -> Iterator[Environment]:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"ASO_DATA_DIR": folder, "ASO_BACKUP_DAYS": "0"}
        # Or the release's own processes would import this checkout.
        environment.pop("PYTHONPATH", None)
        environment["ASO_DATABASE_URL"] = new_database(postgres_url) if postgres_url else ""
        admin = ["create-admin", "--email", _EMAIL, "--fullname", "Admin", "--password-stdin"]
        subprocess.run(
            [*aso, *admin],
            env=environment,
            input=_PASSWORD.encode(),
            capture_output=True,
            check=True,
        )
        yield environment


@contextmanager
def serving(aso: Sequence[str], environment: Environment) -> Iterator[Client]:
    """Gives its admin."""
    port = free_port()
    with subprocess.Popen(
        [*aso, "serve", "--port", str(port)],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            # It greets once it is ready.
            if not (process.stdout and process.stdout.readline()):
                raise SystemExit("The server did not start.")
            yield Client(port)
        finally:
            process.terminate()
