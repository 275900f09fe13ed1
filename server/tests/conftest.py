"""Tests run on SQLite.

Where ASO_TEST_POSTGRES_URL names a server, those marked for PostgreSQL run on that instead.
"""

import gc
import os
from dataclasses import replace
from datetime import timedelta

import pytest

from aso.app import create_app
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.migrate import migrate
from aso.foundation.core.settings import load_settings
from aso.foundation.core.smtp import MailServer
from aso.foundation.web.rates import limit_rates
from aso.operations.chores import post
from aso.planner.compiling import INSTALLED
from aso.planner.process import compile_in_process
from aso.work.customer_mail.sending import mail_reminders
from tests.support.books import Books
from tests.support.company import Company
from tests.support.installation import MONDAY, empty_tables, new_environment, set_clock
from tests.support.mailbox import smtp_server


def runs_here(test):
    marks = {mark.name for mark in test.iter_markers()}
    if os.environ.get("ASO_TEST_POSTGRES_URL"):
        return "postgres_only" in marks or ("both_databases" in marks and is_repeated(test))
    return "postgres_only" not in marks


def is_repeated(test):
    """Further seeds try the rules and not the database, so SQLite has them alone unless asked."""
    is_further_seed = hasattr(test, "callspec") and test.callspec.indices.get("seed", 0) > 0
    return not is_further_seed or "ASO_TEST_SEEDS" in os.environ


def pytest_sessionstart():
    """Each server and data folder of the tests then starts with the search compiled."""
    compile_in_process(INSTALLED)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not runs_here(item)])
    items[:] = [item for item in items if runs_here(item)]
    items.sort(key=lambda item: not item.get_closest_marker("slow"))
    # As the `aso` command does, for the same reason.
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    return new_environment(tmp_path_factory.mktemp("aso"))


@pytest.fixture(scope="session")
def app(environment):
    app = create_app(load_settings(environment))
    quick = "pbkdf2:sha256:1"
    app.config.update(
        TESTING=True,
        FAB_PASSWORD_HASH_METHOD=quick,
        AUTH_DB_FAKE_PASSWORD_HASH_CHECK=f"{quick}$none$0",
    )
    with app.app_context():
        migrate()
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture(autouse=True)
def _push_request_context():
    """pytest-flask's own would share `g` and the ORM session between a test's requests."""


@pytest.fixture
def empty(app):
    """An installation without a record, on Monday 1 March 2027."""
    empty_tables(app)
    limit_rates(app)
    set_clock(MONDAY)
    yield app
    clock.set_to(None)


@pytest.fixture
def company(empty):
    return Company(empty)


@pytest.fixture
def admin(company):
    return company.admin


@pytest.fixture
def mailbox(company, monkeypatch):
    """`mailbox.arrived()` lets the worker do its round a minute later, and gives the mail that is
    new.
    """
    app = company.app

    def arrived():
        clock.set_to(clock.now() + timedelta(minutes=1))
        mailbox.clear()
        with app.app_context():
            mail_reminders()
            post()
        return list(mailbox)

    with smtp_server() as mailbox:
        monkeypatch.setitem(
            app.config,
            "ASO",
            replace(app.config["ASO"], mail_server=MailServer.from_url(mailbox.url, "")),
        )
        mailbox.arrived = arrived
        yield mailbox


@pytest.fixture
def books(company):
    return Books(company)
