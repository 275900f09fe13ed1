"""An installation in this process, and an admin who calls its API."""

import gc
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from sqlalchemy import select
from werkzeug.test import TestResponse

from aso.app import create_app
from aso.foundation.core.actor import SYSTEM, Role
from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import migrate
from aso.foundation.core.settings import load_settings
from aso.foundation.jobs.running import run_job
from aso.records.accounts.actions import NewUser, create_user
from aso.records.accounts.logins import issue_api_token
from aso.records.accounts.models import User
from aso.work.imports.actions import import_sheet
from aso.work.imports.files import read_file
from aso.work.imports.mapping import Mapping, Sheet
from benchmarks.measure import BRNO_MAPPING, DATABASES, named_or_all, outside_data
from benchmarks.stock import add_stock_api
from tests.support.machine import new_database

ADMIN_EMAIL = "admin@example.com"
ADMIN_PASSWORD = "only for the benchmark"
_ADMIN = NewUser(name="Admin", role=Role.ADMIN, email=ADMIN_EMAIL, password=ADMIN_PASSWORD)


class Office:
    def __init__(self, app: Flask, environment: dict[str, str]) -> None:
        self.app = app
        self.environment = environment
        self.client = app.test_client()
        self.headers = {"Authorization": f"Bearer {self.token_of(ADMIN_EMAIL)}"}

    def token_of(self, email: str) -> str:
        """One that outlasts a long run."""
        with self.app.app_context(), transaction():
            user = db.session.scalars(select(User).filter_by(email=email)).one()
            return issue_api_token(user, "Benchmark", is_read_only=False).token

    def fetch(self, path: str) -> int:
        """Reads an answer without keeping it, and gives its size."""
        with self._answer(path) as answer:
            return sum(len(chunk) for chunk in answer.iter_encoded())

    def call(self, path: str, body: object = None) -> Any:
        """A POST if it has a body, and otherwise a GET."""
        with self._answer(path, body) as answer:
            return answer.get_json(silent=True)

    def result_of(self, job: Any) -> Any:
        with self.app.app_context():
            run_job(job["id"])
        return self.call(f"jobs/{job['id']}")["result"]

    def import_brno(self, file: Path | None = None) -> None:
        grid = read_file((file or outside_data("sites/brno_containers.csv")).read_bytes())
        mapping = Mapping.from_json(json.loads(BRNO_MAPPING.read_bytes()))
        with self.app.app_context():
            import_sheet(SYSTEM, Sheet(grid, mapping))

    def import_text(self, content: str) -> None:
        grid = read_file(content.encode())
        with self.app.app_context():
            import_sheet(SYSTEM, Sheet(grid, None))

    def _answer(self, path: str, body: object = None) -> TestResponse:
        if body is None:
            answer = self.client.get(f"/api/{path}", headers=self.headers)
        else:
            answer = self.client.post(f"/api/{path}", json=body, headers=self.headers)
        if answer.status_code >= 400:
            raise SystemExit(answer.get_data(as_text=True))
        return answer


@contextmanager
def new_office(
    postgres_url: str | None = None, with_stock: bool = False, **settings: str
) -> Iterator[Office]:
    with tempfile.TemporaryDirectory() as folder:
        environment = {"ASO_DATA_DIR": folder, "ASO_BACKUP_DAYS": "0", **settings}
        if postgres_url:
            environment["ASO_DATABASE_URL"] = new_database(postgres_url)
        app = create_app(load_settings(environment))
        if with_stock:
            add_stock_api(app)
        with app.app_context():
            migrate()
            with transaction():
                create_user(_ADMIN)
        # As the `aso` command does, so that calls in this process cost what they do there.
        gc.freeze()
        gc.set_threshold(10_000)
        yield Office(app, environment)


def each_database() -> Iterator[str | None]:
    """The `postgres_url` for a run on each kind of database, whose heading it prints.

    The command may name one.
    """
    chosen = named_or_all(DATABASES)
    if "sqlite" in chosen:
        print("== SQLite", flush=True)
        yield None
    if "postgresql" in chosen:
        print("== PostgreSQL", flush=True)
        yield os.environ["ASO_TEST_POSTGRES_URL"]
