"""The real `aso` command, in a process of its own, with the test's clock."""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager

from benchmarks.measure import children_of
from tests.support.company import PASSWORD
from tests.support.installation import MONDAY, instant
from tests.support.machine import free_port

_WITH_CLOCK = """
import sys, datetime
from aso.foundation.core import clock
clock.set_to(datetime.datetime.fromisoformat(sys.argv.pop(1)))
from aso.__main__ import main
main()
"""


def _command(environment, arguments, day):
    outside = {name: value for name, value in os.environ.items() if not name.startswith("ASO_")}
    command = [sys.executable, "-c", _WITH_CLOCK, instant(day).isoformat(), *map(str, arguments)]
    return {"args": command, "env": outside | environment, "text": True}


def aso(environment, *arguments, stdin="", day=MONDAY):
    return subprocess.run(
        **_command(environment, arguments, day), input=stdin, capture_output=True, timeout=300
    )


def create_admin(environment):
    arguments = "--email", "admin@example.com", "--fullname", "Adéla Správcová", "--password-stdin"
    result = aso(environment, "create-admin", *arguments, stdin=f"{PASSWORD}\n")
    assert result.returncode == 0, result.stderr


def eventually(condition, seconds=60, pause=0.05):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(pause)


class Refusal(AssertionError):
    def __init__(self, answer):
        super().__init__(answer.read().decode())
        self.status = answer.status


class Running:
    def __init__(self, process, port):
        self.process, self.port, self.url = process, port, f"http://127.0.0.1:{port}"

    def wait_for(self, words):
        """The next line of output that has these words."""
        line = next((line for line in self.process.stdout if words in line), None)
        assert line, f"The server stopped before it said {words!r}."
        return line

    def call(self, path, body=None, token=None, method=None, key=None):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (
            {"Idempotency-Key": key} if key else {}
        )
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            with urllib.request.urlopen(
                urllib.request.Request(f"{self.url}/api/{path}", data, headers, method=method)
            ) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as refusal:
            with refusal:
                raise Refusal(refusal) from None

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)

    def children(self):
        """The ids of its processes, in the order in which they were started."""
        return children_of(self.process.pid)

    def token(self, email, password=PASSWORD):
        return self.call("auth/login", {"email": email, "password": password})["accessToken"]


@contextmanager
def _started(environment, command, day, port=None):
    port = port or free_port()
    arguments = [command] if command == "worker" else [command, "--port", port]
    options = _command(environment, arguments, day)
    with subprocess.Popen(**options, stdout=subprocess.PIPE, process_group=0) as process:
        try:
            yield Running(process, port)
        finally:
            process.terminate()


@contextmanager
def running(environment, command="serve", day=MONDAY, port=None):
    with _started(environment, command, day, port) as server:
        server.wait_for("is running")
        yield server


@contextmanager
def running_together(environments, day):
    """They start at the same moment, and so race to migrate and to top up."""
    with ExitStack() as stack:
        servers = [
            stack.enter_context(_started(environment, "serve", day)) for environment in environments
        ]
        for server in servers:
            server.wait_for("is running at")
        yield servers


class DemoLogin:
    def __init__(self, demo, email):
        self.session = demo.call("auth/login", {"email": email, "password": "ukazka-aso"})
        self.call = lambda path, body=None: demo.call(path, body, self.session["accessToken"])
