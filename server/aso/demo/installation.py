"""The demo's own database."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout
from flask import Flask
from sqlalchemy import select

from aso.app import create_app
from aso.demo.company import demo_logins, seed_company
from aso.demo.morning import seed_morning
from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import migrate
from aso.foundation.core.models import Fact
from aso.foundation.core.settings import SetupError, data_dir_of, load_settings, settings
from aso.foundation.steps.kinds import all_at_once
from aso.records.accounts.models import User

_SEEDED_ON = "demo seeded on"


def refuse_demo_database() -> None:
    if db.session.get(Fact, _SEEDED_ON):
        raise SetupError(
            "This is the demo's database, whose passwords are public. Choose another ASO_DATA_DIR."
        )


@contextmanager
def open_demo(url: str, say: Callable[[str], None]) -> Iterator[Flask]:
    """What was tried in the demo lasts for the day.

    On a later day it starts afresh, dated around that one.
    """
    folder = data_dir_of(os.environ) / "demo"
    environ = {
        name: os.environ[name]
        for name in ("ASO_TIMEZONE", "ASO_TILE_URL", "ASO_ARES_URL", "ASO_OSRM_URL", "ASO_OSRM_DIR")
        if name in os.environ
    }
    environ |= {
        "ASO_DATA_DIR": str(folder),
        "ASO_PUBLIC_URL": url,
        "ASO_SAMPLES": "1",
        "ASO_BACKUP_DAYS": "0",
    }
    load_settings(environ)
    try:
        lock = FileLock(folder.with_suffix(".lock")).acquire(timeout=0)
    except Timeout as error:
        raise SetupError(
            "The demo is already running. Stop it, or choose another ASO_DATA_DIR."
        ) from error
    with lock:
        app = create_app(load_settings(environ))
        if _is_outdated(app):
            shutil.rmtree(folder)
            app = create_app(load_settings(environ))
        with app.app_context():
            migrate()
            if not db.session.get(Fact, _SEEDED_ON):
                say("Making up a hauler and half a year of its work…")
                with transaction(), all_at_once():
                    db.session.add(Fact(name=_SEEDED_ON, value=clock.today().isoformat()))
                    seed_company()
                seed_morning()
        app.config["ASO_DEMO_LOGINS"] = demo_logins()
        yield app


def _is_outdated(app: Flask) -> bool:
    with app.app_context():
        migrate()
        seeded = db.session.get(Fact, _SEEDED_ON)
        if seeded is None and db.session.scalar(select(User.id).limit(1)):
            raise SetupError(
                f"{settings().data_dir} holds a real installation. Choose another ASO_DATA_DIR."
            )
        is_outdated = seeded is not None and seeded.value != clock.today().isoformat()
        db.session.remove()
        db.engine.dispose()
    return is_outdated
