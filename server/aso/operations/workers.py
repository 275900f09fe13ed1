"""The worker process: a server's own, or one alone on another machine."""

import hmac
import json
import signal
import sys
from collections.abc import Callable, Sequence

from alembic.runtime.migration import MigrationContext
from flask import Flask

from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import schema_of
from aso.foundation.core.models import Fact
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.jobs.queue import create_queue
from aso.foundation.jobs.worker import Loop, start_worker, stop_worker
from aso.foundation.web.logs import log_to_stderr
from aso.operations.children import waiting_for_stop
from aso.operations.chores import LOOPS

_SERVERS_SETTINGS = "settings of the server"
_COMPARE_SECONDS = 2


def work(app: Flask, loops: Sequence[Loop], wait_for_stop: Callable[[], None]) -> None:
    # A thread that has the turn to write gives way at each query, and must soon get back.
    sys.setswitchinterval(0.0005)
    start_worker(app, loops)
    wait_for_stop()
    # A job that holds the turn to write must not keep the process for long.
    signal.alarm(10)
    stop_worker(app)


def work_alone(app: Flask, announce: Callable[[], None]) -> None:
    """It stops with an error when the server is upgraded, or is given other settings."""
    log_to_stderr()
    with app.app_context():
        revision, is_current = schema_of(db.session.connection())
        if not is_current:
            raise SetupError(
                "The database is empty, or from an older release. Run aso serve first."
            )
        _require_match(revision)
        create_queue()
    mismatches: list[SetupError] = []

    def compare_with_server() -> None:
        try:
            _require_match(revision)
        except SetupError as error:
            mismatches.append(error)

    wait_for_stop = waiting_for_stop(unless=lambda: bool(mismatches))
    announce()
    work(app, [*LOOPS, Loop(compare_with_server, _COMPARE_SECONDS)], wait_for_stop)
    if mismatches:
        raise mismatches[0]


def publish_settings() -> None:
    """For workers on other machines to compare theirs with."""
    if settings().postgres_url and _published_settings() != _digests_of_settings():
        with transaction():
            db.session.merge(Fact(name=_SERVERS_SETTINGS, value=json.dumps(_digests_of_settings())))


def _require_match(revision: str | None) -> None:
    """With other settings it would drop mail, write dead links, or plan on other roads."""
    if MigrationContext.configure(db.session.connection()).get_current_revision() != revision:
        raise SetupError("The server has been upgraded. Upgrade this worker too.")
    published = _published_settings()
    if not published:
        raise SetupError("No server has used this database yet. Run aso serve first.")
    own = _digests_of_settings()
    differing = [name for name in own if own[name] != published.get(name)]
    if "ASO_SECRET_KEY" in differing:
        # The other digests depend on it.
        differing = ["ASO_SECRET_KEY"]
    if differing:
        raise SetupError(f"A worker needs the server's {', '.join(differing)}.")


def _published_settings() -> dict[str, str]:
    fact = db.session.get(Fact, _SERVERS_SETTINGS)
    return json.loads(fact.value) if fact else {}


def _digests_of_settings() -> dict[str, str]:
    own = settings()
    shared = {
        "ASO_SECRET_KEY": "",
        "ASO_PUBLIC_URL": own.public_url,
        "ASO_TIMEZONE": own.timezone.key,
        # Another machine may reach these two by other addresses.
        "ASO_SMTP_URL": own.mail_server.sender if own.mail_server else "",
        "ASO_OSRM_URL": str(bool(own.osrm_url)),
    }
    return {
        name: hmac.new(own.secret_key.encode(), f"{name}={value}".encode(), "sha256").hexdigest()
        for name, value in shared.items()
    }
