"""An installation in this process, and an admin who calls its API."""

import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from sqlalchemy import select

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
from benchmarks.measure import BRNO_MAPPING, outside_data
from benchmarks.stock import add_stock_api
from tests.support.machine import new_database

_LOGIN = {"email": "admin@example.com", "password": "only for the benchmark"}


class Office:
    def __init__(self, app: Flask, environment: dict[str, str]) -> None:
        self.app, self.environment, self.client = app, environment, app.test_client()
        self.headers = {"Authorization": f"Bearer {self.token_of(_LOGIN['email'])}"}

    def token_of(self, email: str) -> str:
        """One that outlasts a long run."""
        with self.app.app_context(), transaction():
            user = db.session.scalars(select(User).filter_by(email=email)).one()
            return issue_api_token(user, "Benchmark", is_read_only=False).token

    def fetch(self, path: str) -> int:
        """Reads an answer without keeping it, and gives its size."""
        with self.client.get(f"/api/{path}", headers=self.headers) as answer:
            if answer.status_code >= 400:
                raise SystemExit(answer.get_data(as_text=True))
            return sum(map(len, answer.iter_encoded()))

    def call(self, path: str, body: Any = None, **options: Any) -> Any:
        options |= {} if body is None else {"json": body}
        method = "POST" if options else "GET"
        with self.client.open(
            f"/api/{path}", method=method, headers=self.headers, **options
        ) as answer:
            if answer.status_code >= 400:
                raise SystemExit(answer.get_data(as_text=True))
            return answer.get_json(silent=True)

    def result_of(self, job: Any) -> Any:
        with self.app.app_context():
            run_job(job["id"])
        return self.call(f"jobs/{job['id']}")["result"]

    def import_brno(self) -> None:
        grid = read_file(outside_data("sites/brno_containers.csv").read_bytes())
        with self.app.app_context():
            import_sheet(
                SYSTEM, Sheet(grid, Mapping.from_json(json.loads(BRNO_MAPPING.read_bytes())))
            )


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
                create_user(
                    NewUser(
                        name="Admin",
                        role=Role.ADMIN,
                        email=_LOGIN["email"],
                        password=_LOGIN["password"],
                    )
                )
        yield Office(app, environment)


@contextmanager
def timed(label: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{label:<52} {time.perf_counter() - started:7.2f} s", flush=True)
