"""The real `aso` command, in a process of its own, with the test's clock."""

import json
import os
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager

from tests.support.company import PASSWORD
from tests.support.installation import MONDAY, instant

_WITH_CLOCK = """
import sys, datetime
from aso.core import clock
clock.set_to(datetime.datetime.fromisoformat(sys.argv.pop(1)))
from aso.cli import main
main()
"""


def _command(environment, arguments, day):
    outside = {name: value for name, value in os.environ.items() if not name.startswith("ASO_")}
    command = [sys.executable, "-c", _WITH_CLOCK, instant(day).isoformat(), *map(str, arguments)]
    return {"args": command, "env": outside | environment, "text": True}


def aso(environment, *arguments, stdin="", day=MONDAY):
    return subprocess.run(**_command(environment, arguments, day), input=stdin, capture_output=True, timeout=300)


def create_admin(environment):
    arguments = "--email", "admin@example.com", "--fullname", "Adéla Správcová", "--password-stdin"
    result = aso(environment, "create-admin", *arguments, stdin=f"{PASSWORD}\n")
    assert result.returncode == 0, result.stderr


class Running:
    def __init__(self, process, port):
        self.process, self.port, self.url = process, port, f"http://127.0.0.1:{port}"

    def wait_for(self, words):
        """The next line of output that has these words."""
        return next(line for line in self.process.stdout if words in line)

    def call(self, path, body=None, token=None, method=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = None if body is None else json.dumps(body).encode()
        try:
            with urllib.request.urlopen(
                urllib.request.Request(f"{self.url}/api/{path}", data, headers, method=method)
            ) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as refusal:
            with refusal:
                raise AssertionError(refusal.read().decode()) from None

    def token(self, email, password=PASSWORD):
        return self.call("auth/login", {"email": email, "password": password})["accessToken"]


@contextmanager
def running(environment, command="serve", day=MONDAY, port=None):
    with socket.create_server(("127.0.0.1", port or 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(**_command(environment, [command, "--port", port], day), stdout=subprocess.PIPE) as process:
        try:
            server = Running(process, port)
            server.wait_for("is running at")
            yield server
        finally:
            process.terminate()


class DemoLogin:
    def __init__(self, demo, email):
        self.session = demo.call("auth/login", {"email": email, "password": "ukazka-aso"})
        self.call = lambda path, body=None: demo.call(path, body, self.session["accessToken"])
