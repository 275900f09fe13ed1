"""Chromium against the real server. The browser is far from the hauler's time zone, on purpose."""

import json
import os
import shutil
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from aso.demo.installation import open_demo
from aso.foundation.core import clock
from aso.foundation.core.database import db
from tests.support.installation import MONDAY, ROOT, set_clock
from tests.support.machine import chromium_path
from tests.support.server import running

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    if not (path := chromium_path()):
        pytest.skip("Chromium is not on the PATH, and ASO_CHROMIUM does not name it")
    # Nothing but loopback resolves, so a page cannot reach outside.
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def server(app, environment):
    """On the database that `company` builds in."""
    with running(environment) as server:
        yield server


@pytest.fixture(scope="session")
def seeded_demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeded")
    set_clock(MONDAY)
    with (
        patch.dict(os.environ, ASO_DATA_DIR=str(folder)),
        open_demo("http://127.0.0.1", say=print) as app,
        app.app_context(),
    ):
        db.engine.dispose()
    clock.set_to(None)
    return folder / "demo"


@pytest.fixture
def demo(seeded_demo, tmp_path):
    """`aso demo`, on a copy of its own."""
    shutil.copytree(seeded_demo, tmp_path / "demo")
    with running({"ASO_DATA_DIR": str(tmp_path)}, "demo") as demo:
        yield demo


@pytest.fixture
def open_page(browser, request):
    """Opens an address in a browser of its own, logged in if given a caller.

    A script error fails the test.
    """
    pages, errors = [], []

    def open_page(server, path="/", caller=None, locale=None, **options):
        stored = {
            name: v if isinstance(v, str) else json.dumps(v)
            for name, v in (caller.session if caller else {}).items()
        }
        stored |= {"locale": locale} if locale else {}
        origin = {
            "origin": server.url,
            "localStorage": [{"name": name, "value": v} for name, v in stored.items()],
        }
        usual = {"timezone_id": "America/Santiago", "viewport": {"width": 1360, "height": 900}}
        context = browser.new_context(
            base_url=server.url, storage_state={"origins": [origin]}, **usual | options
        )
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        # Refusals that a test provokes are logged by the browser, not by the page.
        page.on(
            "console", lambda line: line.type == "error" and line.args and errors.append(line.text)
        )
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        )
        pages.append(page)
        page.goto(path)
        return page

    yield open_page
    for number, page in enumerate(pages):
        if os.environ.get("ASO_TEST_SCREENSHOTS"):
            page.screenshot(path=ROOT / "test-results" / f"{request.node.name}-{number}.png")
        page.context.close()
    assert errors == []


@pytest.fixture
def office(company, server, open_page):
    return lambda path="/", **options: open_page(server, path, company.admin, **options)
